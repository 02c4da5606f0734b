#include "core/unity/shader_file.h"

#include "core/base/spelling.h"
#include "core/unity/attributes.h"
#include "core/unity/render_state.h"
#include "core/unity/writing.h"

#include <QRegularExpression>

namespace glint::unity {
namespace {

using shaderlab::Declaration;

constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;

QString codeOfPrograms(const shaderlab::File &shader, const QString &text)
{
    QString code;
    for (const shaderlab::Program &program : shader.allPrograms())
        code += text.sliced(program.code.from, program.code.to - program.code.from) + '\n';
    return code;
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

bool isLegible(const Property &property)
{
    QString shown = property.label + property.tooltip;
    for (const Attribute &attribute : property.attributes)
        shown += attribute.arguments.join(QString());
    return !shown.contains(QChar::ReplacementCharacter);
}

QList<Property> propertiesOf(const QList<Declaration> &declarations, const SourceText &source, Problems &warnings)
{
    QList<Property> properties;
    for (const Declaration &declared : declarations) {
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
    if (const auto garbled = std::ranges::find_if_not(declarations, isLegible, &Declaration::property);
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
    const shaderlab::File tree = shaderlab::parse(source.file(), source.text());
    if (tree.unclosedAt) {
        const Place end = language::placeOf(source.file(), *tree.unclosedAt);
        if (!tree.propertiesBlock)
            reject(end, R"(expected "}", not the end of the text)");
        warnings.append(warning(end, "the shader ends before its last \"}\""));
    }
    Shader shader{.name = tree.name,
                  .properties = propertiesOf(tree.properties, source, warnings),
                  .lighting = lightingOf(codeOfPrograms(tree, source.text())),
                  .alphaMode = alphaModeOf(tree),
                  .twoSided = isTwoSided(tree),
                  .hasCode = !tree.allPrograms().isEmpty()};
    if (const auto exported =
            attempt([&] { return commentedLook(source.text(), source.file(), shader.translation); }))
        shader.exported = *exported;
    else
        warnings.append(warning(exported.error().place, exported.error().cause + "; the preview is a guess"));
    return shader;
}

Shader readShaderFragment(const SourceText &source, Problems &warnings)
{
    if (shaderlab::isWholeShader(source.file(), source.text()))
        return readShader(source, warnings);
    return {.properties =
                propertiesOf(shaderlab::parseProperties(source.file(), source.text()), source, warnings)};
}

QByteArray shaderWith(const SourceText &source, const QMap<QString, Value> &changes)
{
    QList<Replacement> replacements;
    // A name that is declared twice changes in both places, whichever of them Unity heeds.
    for (const Declaration &declared : shaderlab::parse(source.file(), source.text()).properties) {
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
