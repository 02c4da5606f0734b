#include "core/unity/shader_file.h"

#include "core/base/spelling.h"
#include "core/unity/attributes.h"
#include "core/unity/writing.h"

#include <QRegularExpression>

namespace glint::unity {
namespace {

using language::DeclaredProperty;
using language::Scanner;

constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;

struct Outline
{
    QString name;
    QList<DeclaredProperty> properties;
    QString commands; ///< The ShaderLab outside the Properties block, without comments.
    QString programs;
    std::optional<Place> unclosedAt;
};

bool isWord(const QString &word, const char *wanted)
{
    return word.compare(wanted, Qt::CaseInsensitive) == 0;
}

/// Unity ends a program at the first such word, even within a comment.
QString takeProgram(Scanner &scanner, const QString &text)
{
    static const QRegularExpression end(R"(\bEND(CG|HLSL|GLSL)\b)");
    const qsizetype from = scanner.position().offset;
    const QRegularExpressionMatch match = end.matchView(text, from, QRegularExpression::NormalMatch,
                                                        QRegularExpression::DontCheckSubjectStringMatchOption);
    return scanner.take((match.hasMatch() ? match.capturedEnd() : text.size()) - from);
}

Outline readOutline(const SourceText &source)
{
    static const QRegularExpression program("^(CG|HLSL|GLSL)(PROGRAM|INCLUDE)$");
    static const QRegularExpression other(R"("[^"]*+"|[^\s\w"{}/]++|\w++|.)");
    Scanner scanner(source.file(), source.text());
    scanner.skipSpace();
    if (const Scanner start = scanner; !isWord(scanner.takeName(), "Shader"))
        start.failExpecting("\"Shader\"");
    Outline outline{language::readQuoted(scanner)};
    scanner.skipSpace();
    if (scanner.peek() != '{')
        scanner.failExpecting("\"{\"");

    bool hasBlock = false;
    int depth = 0;
    do {
        const language::Position at = scanner.position();
        const QString token = scanner.take(other);
        scanner.skipSpace();
        const bool opensBlock = !hasBlock && scanner.peek() == '{';
        if (isWord(token, "Properties") && (opensBlock || depth == 1)) {
            outline.properties += language::readPropertiesBlock(scanner);
            hasBlock = true;
        } else if (opensBlock && depth == 1 && !didYouMean(token, {"Properties"}).isEmpty()) {
            reject(scanner.place(at), QString(R"(expected "Properties", not "%1")").arg(token));
        } else if (program.match(token).hasMatch()) {
            outline.programs += takeProgram(scanner, source.text());
        } else {
            depth += int(token == "{") - int(token == "}");
            outline.commands += token + ' ';
        }
        scanner.skipSpace();
    } while (depth > 0 && !scanner.atEnd());

    if (depth > 0 && !hasBlock)
        scanner.failExpecting("\"}\"");
    if (depth > 0)
        outline.unclosedAt = scanner.place(scanner.position());
    return outline;
}

Lighting lightingOf(QString code)
{
    static const QRegularExpression comment(R"(//[^\r\n]*+|/\*[\s\S]*?(\*/|\z))");
    static const QRegularExpression halfway(R"(\bhalf_?(Dir|Vec|way)|NdotH|\bnh\b)", anyCase);
    static const QList<std::pair<Lighting, QRegularExpression>> signs{
        {Lighting::LegacyBlinn, QRegularExpression(R"(#pragma\s+surface\s+\w+\s+(Mobile)?BlinnPhong\b)")},
        {Lighting::SimpleLit, QRegularExpression("FragmentBlinnPhong|SimpleLitForwardPass")},
        {Lighting::Physical,
         QRegularExpression(
             R"(#pragma\s+surface\s+\w+\s+Standard|FragmentPBR|UnityStandardCore|/LitForwardPass)")}};
    code.remove(comment);
    for (const auto &[lighting, sign] : signs) {
        if (code.contains(sign))
            return lighting;
    }
    static const QRegularExpression reflection(R"(\breflect\s*\()");
    return code.contains(reflection) && !code.contains(halfway) ? Lighting::Phong : Lighting::Unknown;
}

/// Passes after the first draw outlines, shadows and lightmaps, and cull as they please.
bool isTwoSided(const QString &commands)
{
    static const QRegularExpression pass(R"(\bPass \{)", anyCase);
    static const QRegularExpression noCulling(R"(\bCull Off\b)", anyCase);
    return commands.section(pass, 0, 1).contains(noCulling);
}

AlphaMode alphaModeOf(const QString &commands)
{
    static const QRegularExpression cutout(R"re("TransparentCutout"|"Queue" = "AlphaTest)re", anyCase);
    static const QRegularExpression blend(R"re("Queue" = "Transparent)re", anyCase);
    if (commands.contains(cutout))
        return AlphaMode::Cutout;
    return commands.contains(blend) ? AlphaMode::Blend : AlphaMode::Opaque;
}

bool isLegible(const Property &property)
{
    QString shown = property.label + property.tooltip;
    for (const Attribute &attribute : property.attributes)
        shown += attribute.arguments.join(QString());
    return !shown.contains(QChar::ReplacementCharacter);
}

QList<Property> propertiesOf(const QList<DeclaredProperty> &declarations, const SourceText &source,
                             Problems &warnings)
{
    QList<Property> properties;
    for (const DeclaredProperty &declared : declarations) {
        Property &property = properties.emplace_back(declared.property);
        if (property.type == PropertyType::Int
            || (property.type == PropertyType::Texture && declared.typeWord != "2D"))
            property.attributes.append(Attribute{declaredTypeAttribute, {declared.typeWord}});
        if (std::ranges::any_of(declared.numbers,
                                [&](Span span) { return source.text()[span.to - 1].isLetter(); })) {
            warnings.append(warning(language::placeOf(source.file(), declared.defaultAt),
                                    "Unity may refuse the \"f\" after this number"));
        }
    }
    if (const auto garbled = std::ranges::find_if_not(declarations, isLegible, &DeclaredProperty::property);
        garbled != declarations.end()) {
        warnings.append(
            warning(language::placeOf(source.file(), garbled->at),
                    "a label is not UTF-8 text, so some of its letters cannot be shown; save the file as UTF-8"));
    }
    return properties;
}

} // namespace

Shader readShader(const SourceText &source, Problems &warnings)
{
    const Outline outline = readOutline(source);
    if (outline.unclosedAt)
        warnings.append(warning(*outline.unclosedAt, "the shader ends before its last \"}\""));
    Shader shader{.name = outline.name,
                  .properties = propertiesOf(outline.properties, source, warnings),
                  .lighting = lightingOf(outline.programs),
                  .alphaMode = alphaModeOf(outline.commands),
                  .twoSided = isTwoSided(outline.commands)};
    if (const auto exported =
            attempt([&] { return commentedLook(source.text(), source.file(), shader.translation); }))
        shader.exported = *exported;
    else
        warnings.append(warning(exported.error().place, exported.error().cause + "; the preview is a guess"));
    return shader;
}

Shader readShaderFragment(const SourceText &source, Problems &warnings)
{
    Scanner scanner(source.file(), source.text());
    scanner.skipSpace();
    Scanner ahead = scanner;
    const QString word = ahead.takeName();
    if (isWord(word, "Shader"))
        return readShader(source, warnings);
    QList<DeclaredProperty> declarations;
    if (isWord(word, "Properties")) {
        declarations = language::readPropertiesBlock(ahead);
    } else {
        for (; !scanner.atEnd() && declarations.size() < language::maxProperties; scanner.skipSpace())
            declarations.append(language::readProperty(scanner));
    }
    if (declarations.isEmpty())
        scanner.fail("expected a Properties block with at least one property");
    return {.properties = propertiesOf(declarations, source, warnings)};
}

QByteArray shaderWith(const SourceText &source, const QMap<QString, Value> &changes)
{
    QList<Replacement> replacements;
    // A name that is declared twice changes in both places, whichever of them Unity heeds.
    for (const DeclaredProperty &declared : readOutline(source).properties) {
        const Value &old = declared.property.defaultValue;
        const Value value = changes.value(declared.property.name, old);
        if (value.index() != old.index() || declared.numbers.isEmpty())
            continue;
        const QList<double> before = numbersOf(old);
        const QList<double> after = numbersOf(value);
        const qsizetype end = declared.numbers.last().to;
        for (qsizetype i = 0; i < after.size(); ++i) {
            if (float(after[i]) == float(before[i]))
                continue;
            if (i < declared.numbers.size())
                replacements.append({declared.numbers[i], numberSpelling(after[i])});
            else
                replacements.append({{end, end}, ", " + numberSpelling(after[i])});
        }
    }
    return source.with(replacements);
}

} // namespace glint::unity
