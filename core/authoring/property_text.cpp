#include "core/authoring/property_text.h"

#include "core/authoring/outline.h"
#include "core/base/text.h"
#include "core/scene/roles.h"
#include "core/shading/library.h"

#include <QRegularExpression>

#include <cmath>

namespace glint::authoring {
namespace {

double sliderEnd(double value)
{
    if (value == 0 || (value >= 0.1 && value < 1))
        return 1;
    const double decade = std::pow(10, std::floor(std::log10(value)));
    return roundToDigits(decade
                             * (value <= decade         ? 2
                                : value <= 2.5 * decade ? 5
                                : value <= 5 * decade   ? 10
                                                        : 20),
                         1);
}

} // namespace

QString labelFor(QString name)
{
    static const QRegularExpression hump("([a-z])([A-Z])");
    return capitalized(name.replace(hump, "\\1 \\2").replace('_', ' ').simplified().toLower());
}

QString propertyNameFor(const QString &label)
{
    static const QRegularExpression gap("[^A-Za-z0-9]+");
    QString name = "_";
    for (const QString &word : label.split(gap))
        name += capitalized(word);
    return name.size() > 1 ? name : "_Value";
}

bool isNameTaken(const QString &text, const QString &name)
{
    return std::ranges::contains(codeOf(text), name, &Lexeme::text)
           || std::ranges::contains(shaderLibrary().surfaceProperties, name, &Property::name)
           || name.endsWith("Time");
}

QString freeLabel(const QString &text, const QString &wanted)
{
    return uniqueName(wanted, [&](const QString &label) {
        return text.contains('"' + label + '"') || isNameTaken(text, propertyNameFor(label))
               || std::ranges::contains(shaderLibrary().surfaceProperties, label, &Property::label);
    });
}

QString sliderLine(const QString &name, const QString &label, double value)
{
    const double end = sliderEnd(std::abs(value));
    return QString("%1 (\"%2\", Range(%3, %4)) = %5")
        .arg(name, label, numberText(value < 0 ? -end : 0), numberText(end), numberText(value));
}

QString exponentLine(double value)
{
    return QString("[Logarithmic] %1 (\"Exponent\", Range(1, 10000)) = %2")
        .arg(usualName(Role::Exponent), numberText(value));
}

qsizetype startOfCode(const QString &text)
{
    // Not between a function and its own comment.
    const qsizetype gap = text.lastIndexOf("\n\n", codeOf(text).value(0).from);
    const bool isInComment = gap >= 0 && lexemesOf(text.first(gap)).value(0).isOpenComment();
    return gap < 0 || isInComment ? 0 : gap + 2;
}

std::pair<qsizetype, QString> propertyInsertion(const QString &text, const QString &line)
{
    static const QRegularExpression includes(R"((?:#include.*\n)++\n)");
    const Lexemes code = codeOf(text);
    const QList<Definition> outline = outlineOf(code);
    const QString indented = "    " + line + '\n';
    const auto block = std::ranges::find(outline, Definition::Kind::Properties, &Definition::kind);
    if (block == outline.end()) {
        const qsizetype start = startOfCode(text);
        const auto match = includes.matchView(text, start, QRegularExpression::NormalMatch,
                                              QRegularExpression::AnchorAtOffsetMatchOption);
        return {start + match.capturedLength(), "Properties {\n" + indented + "}\n\n"};
    }
    const qsizetype brace = code[block->last].from;
    const qsizetype lineStart = text.lastIndexOf('\n', brace) + 1;
    if (text.sliced(lineStart, brace - lineStart).trimmed().isEmpty())
        return {lineStart, indented};
    return {brace, '\n' + indented};
}

language::Span spanOf(const QString &text, const language::DeclaredProperty &declared)
{
    const Lexemes code = codeOf(text);
    qsizetype first = std::ranges::lower_bound(code, declared.at.offset, {}, &Lexeme::from) - code.begin();
    while (code.value(first - 1).text == "]" && partnerOf(code, first - 1) >= 0)
        first = partnerOf(code, first - 1);
    language::Scanner scanner({}, text, {.offset = declared.at.offset});
    language::readProperty(scanner);
    const auto next = std::ranges::lower_bound(code, scanner.position().offset, {}, &Lexeme::from);
    return {code[first].from, std::prev(next)->to()};
}

} // namespace glint::authoring
