#include "core/export/engines/unity/names.h"

#include "core/base/files.h"

#include <QRegularExpression>

namespace glint::engines {
namespace {

QRegularExpression namesIn(const QStringList &files)
{
    QStringList patterns;
    for (const QString &file : files)
        patterns.append(presetText("exports/unity/names/" + file + ".regex"));
    return QRegularExpression(QRegularExpression::anchoredPattern(patterns.join('|')),
                              QRegularExpression::ExtendedPatternSyntaxOption);
}

/// A property's name in code, with the sampler and the tiling that go with a texture.
QRegularExpression mentionOf(const QString &name)
{
    return QRegularExpression(R"(\b(sampler)?)" + name + R"((_ST)?\b)");
}

void renameUniform(Pass &pass, const QString &from, const QString &to, const QString &role)
{
    const QRegularExpression mention = mentionOf(from);
    const QString replacement = "\\1" + to + "\\2";
    pass.code.pixel.replace(mention, replacement);
    const bool isRoleFree = std::ranges::none_of(
        pass.uniforms, [&](const Uniform &uniform) { return uniform.property && uniform.property->has(role); });
    const auto rename = [&](Uniform &uniform) {
        uniform.name.replace(mention, replacement);
        if (uniform.name == to && isRoleFree)
            uniform.property.value().attributes.prepend({role});
    };
    std::ranges::for_each(pass.uniforms, rename);
    std::ranges::for_each(pass.resources, rename);
}

} // namespace

void avoidUnityNames(language::Dialect &dialect, const Effect &effect, Pipeline pipeline)
{
    static const QRegularExpression word(R"(\w+)");
    static const QRegularExpression everywhere = namesIn({"everywhere"});
    static const QRegularExpression builtIn = namesIn({"everywhere", "built_in"});
    static const QRegularExpression universal = namesIn({"everywhere", "urp"});
    for (const QRegularExpressionMatch &found : word.globalMatch(effect.text)) {
        if (everywhere.match(found.captured()).hasMatch())
            dialect.taken.insert(found.captured());
    }
    for (const Property &property : effect.properties) {
        // Unity finds a texture's tiling by its name, so the two are renamed together or not at all.
        const bool isTexture = property.type == PropertyType::Texture;
        const QStringList names =
            isTexture ? QStringList{property.name, property.name + "_ST"} : QStringList{property.name};
        const auto isTaken = [&](const QString &name) {
            return (pipeline == Pipeline::BuiltIn ? builtIn : universal).match(name).hasMatch()
                   || dialect.reserves(name);
        };
        if (std::ranges::any_of(names, isTaken))
            dialect.taken.unite({names.begin(), names.end()});
    }
}

void useUrpNames(Pass &pass, const Effect &effect, const QString &replacedShader)
{
    const auto rename = [&](const QString &from, const QString &to, const QString &role) {
        const QRegularExpression declaration(R"((?m)^[ \t]*(\[.*\] *)?)" + from + R"( *\(")");
        if (!effect.text.contains(mentionOf(to)) && !replacedShader.contains(declaration))
            renameUniform(pass, from, to, role);
    };
    rename("_Color", "_BaseColor", "MainColor");
    rename("_MainTex", "_BaseMap", "MainTexture");
}

} // namespace glint::engines
