#include "core/authoring/literals.h"

#include "core/authoring/outline.h"
#include "core/authoring/property_text.h"
#include "core/base/text.h"
#include "core/scene/roles.h"
#include "core/shading/effects.h"

#include <QRegularExpression>

#include <cmath>

namespace glint::authoring {
namespace {

const QRegularExpression &highlightWords()
{
    static const QRegularExpression words("spec|highlight|gloss", QRegularExpression::CaseInsensitiveOption);
    return words;
}

class Source
{
public:
    explicit Source(const QString &text) : m_text(text), m_code(codeOf(text)), m_outline(outlineOf(m_code)) {}

    const Lexemes &code() const { return m_code; }

    /// Nothing unless the lexeme is a number in the code.
    std::optional<double> numberAt(qsizetype index) const
    {
        static const QRegularExpression suffix("[fhulFHUL]$");
        if (m_code.value(index).kind != Lexeme::Kind::Number || (block() && block()->holds(index)))
            return std::nullopt;
        return parseNumber(QString(m_code[index].text).remove(suffix));
    }

    /// Tells a highlight's exponent from a rim's or Fresnel's, which is low and raises one minus a cosine.
    bool isHighlightExponent(qsizetype index) const
    {
        if (!numberAt(index) || !isExponent(index) || isNameTaken(m_text, usualName(Role::Exponent)))
            return false;
        const qsizetype open = openerAround(m_code, index);
        const bool isOfComplement = numberAt(open + 1) == 1.0 && m_code[open + 2].text == "-";
        return !isOfComplement && (*numberAt(index) >= 8 || targetOf(index).contains(highlightWords()));
    }

    /// Whether more than its size says that an exponent is the highlight's.
    bool isPlainlyOfHighlight(qsizetype index) const
    {
        return targetOf(index).contains(highlightWords())
               || std::ranges::any_of(m_outline, [&](const Definition &one) {
                      return one.holds(index) && one.name.startsWith("lighting", Qt::CaseInsensitive);
                  });
    }

    Promotion promote(qsizetype index) const
    {
        const Lexeme &number = m_code[index];
        const bool isHighlight = isHighlightExponent(index);
        const QString label =
            freeLabel(m_text, isExponent(index) ? QString("Exponent") : wordFor(targetOf(index)));
        const QString name = isHighlight ? usualName(Role::Exponent) : propertyNameFor(label);
        const double value = *numberAt(index);

        const auto [place, addition] =
            propertyInsertion(m_text, isHighlight ? exponentLine(value) : sliderLine(name, label, value));
        QString before = m_text.first(number.from);
        QString after = m_text.sliced(number.to());
        if (!isHighlight && squaresAnySign(index))
            before.insert(m_code[index - 1].from, ')')
                .insert(m_code[openerAround(m_code, index) + 1].from, "abs(");
        if (dividesIntegers(index)) {
            before += "int(";
            after.prepend(')');
        }
        if (place <= number.from)
            before.insert(place, addition);
        else
            after.insert(after.size() - (m_text.size() - place), addition);
        return {before + name + after, name, before.size() + name.size()};
    }

private:
    const Definition *block() const
    {
        const auto found = std::ranges::find(m_outline, Definition::Kind::Properties, &Definition::kind);
        return found == m_outline.end() ? nullptr : &*found;
    }

    bool isExponent(qsizetype index) const
    {
        return m_code.value(index - 1).text == "," && m_code.value(index + 1).text == ")"
               && m_code.value(openerAround(m_code, index) - 1).text == "pow";
    }

    /// An even exponent that is written out takes a negative base, as a property does not.
    bool squaresAnySign(qsizetype index) const
    {
        if (!isExponent(index) || std::fmod(*numberAt(index), 2) != 0)
            return false;
        const qsizetype base = openerAround(m_code, index) + 1;
        const bool isOneCall = m_code[index - 2].text == ")" && openerAround(m_code, index - 3) == base + 1;
        return !isOneCall || !QStringList{"abs", "saturate"}.contains(m_code[base].text);
    }

    bool isInteger(qsizetype index) const
    {
        static const QRegularExpression digits("^\\d+$");
        const QString text = m_code.value(index).text;
        const QList<Variable> declared = declaredIn(m_code, 0, std::max<qsizetype>(index, 0));
        const auto last = std::ranges::find_last(declared, text, &Variable::name);
        return last.empty() ? text.contains(digits) : last.front().type == "int";
    }

    bool dividesIntegers(qsizetype index) const
    {
        return isInteger(index) && std::ranges::any_of(std::array{-1, 1}, [&](qsizetype side) {
                   return m_code.value(index + side).text == "/" && isInteger(index + 2 * side);
               });
    }

    /// The name that the statement around a lexeme gives a value.
    QString targetOf(qsizetype index) const
    {
        if (m_code.value(index - 2).kind == Lexeme::Kind::Directive)
            return m_code[index - 1].text;
        for (; index > 1 && !QString(";{}").contains(m_code[index].text); --index) {
            const bool isCompound = QString("+-*/").contains(m_code[index - 1].text);
            const Lexeme &target = m_code[index - (isCompound ? 2 : 1)];
            if (m_code[index].text == "=" && m_code.value(index + 1).text != "="
                && target.kind == Lexeme::Kind::Name)
                return target.text;
        }
        return {};
    }

    static QString wordFor(const QString &name)
    {
        const QString words = labelFor(name);
        return words.size() < 3 || !words[0].isLetter() ? QString("Value") : words;
    }

    QString m_text;
    Lexemes m_code;
    QList<Definition> m_outline;
};

} // namespace

bool isAtNumber(const QString &text, qsizetype offset)
{
    const Source source(text);
    return source.numberAt(lexemeAt(source.code(), offset)).has_value();
}

Result<Promotion> promoteNumber(const QString &file, const QString &text, qsizetype offset)
{
    const Place place{file, lineAt(text, offset)};
    if (!isAtNumber(text, offset))
        return failure(place, "put the cursor on a number in the code");
    if (const Result<Effect> before = parseEffect(file, text); !before)
        return std::unexpected(before.error());
    const Source source(text);
    Promotion made = source.promote(lexemeAt(source.code(), offset));
    if (const Result<Effect> after = parseEffect(file, made.text); !after)
        return failure(place, "this number cannot be a property: " + after.error().cause);
    return made;
}

std::optional<qsizetype> writtenExponent(const QString &text)
{
    const Source source(text);
    std::optional<qsizetype> first;
    for (qsizetype index = 0; index < source.code().size(); ++index) {
        if (!source.isHighlightExponent(index))
            continue;
        if (source.isPlainlyOfHighlight(index))
            return source.code()[index].from;
        first = first.value_or(source.code()[index].from);
    }
    return first;
}

} // namespace glint::authoring
