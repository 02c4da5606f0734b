#include "core/unity/new_files.h"

#include "core/scene/roles.h"
#include "core/unity/attributes.h"
#include "core/unity/clipboard.h"
#include "core/unity/drives.h"
#include "core/unity/reading.h"
#include "core/unity/recognition.h"
#include "core/unity/stock_shaders.h"
#include "core/unity/writing.h"

#include <QFileInfo>

namespace glint::unity {
namespace {

Reference shaderFor(const Look &look)
{
    if (const UnityOrigin *origin = originOf(look); origin && !guidOf(origin->file).isEmpty())
        return {NewMaterial().shaderId, guidOf(origin->file)};
    return {propertyFor(look.effect, Role::Metallic) ? standardShaderId : bumpedSpecularShaderId, builtinGuid};
}

/// The built-in effects that preview Unity's shaders have the usual name for each role.
QString stockNameOf(const Property &property, const Effect &effect)
{
    const Role role = roleOf(property);
    return role != Role::None && nameFor(effect, role) == property.name ? usualName(role) : property.name;
}

/// The look's values in the terms of one of Unity's shaders.
UnityLink stockLink(const Look &look, const Shader &shader)
{
    Look stock = previewOf(shader, linkOf(shader));
    const QString specular = usualName(Role::SpecularColor);
    if (!propertyFor(look.effect, {Role::Exponent, Role::Smoothness}))
        setDrivenValue(stock, specular, Color(0, 0, 0, 1));
    // Maps first, as they decide which of Standard's two smoothnesses counts.
    QList<Property> properties = look.effect.properties;
    std::ranges::stable_partition(properties,
                                  [](const Property &one) { return one.type == PropertyType::Texture; });
    for (const Property &property : std::as_const(properties)) {
        const Role role = roleOf(property);
        const bool isMatt =
            role == Role::SpecularColor && stock.values.value(specular) == Value(Color(0, 0, 0, 1));
        const bool isUnset = property.type == PropertyType::Texture && !look.texture(property.name).image.isFile();
        // Standard reads smoothness from its metallic map, and has no other place for an image of it.
        if (!isMatt && !isUnset && role != Role::SmoothnessMap)
            setDrivenValue(stock, stockNameOf(property, look.effect), look.value(property));
    }
    return *stock.unity;
}

} // namespace

QByteArray newShader(const Look &look, const QString &path)
{
    const QString block = copiedBlock(look).trimmed().replace("\n", "\n    ");
    const QString text = QString("Shader \"Glint/%1\"\n{\n    %2\n    Fallback \"Legacy Shaders/Diffuse\"\n}\n")
                             .arg(quotable(QFileInfo(path).completeBaseName()), block);
    return (look.unity ? text : text + '\n' + lookComment(look, path)).toUtf8();
}

QByteArray newMaterial(const Look &look, const QString &path)
{
    const Reference shader = shaderFor(look);
    const std::optional<Shader> stock = stockShader(shader);
    const UnityLink link = stock ? stockLink(look, *stock) : *look.unity;
    NewMaterial material{.name = QFileInfo(path).completeBaseName(),
                         .shaderGuid = shader.guid,
                         .values = link.values,
                         .shaderId = shader.fileId};
    for (const Property &property : link.properties) {
        const Value value = link.values[property.name];
        material.keywords += keywordsOf(property, value).keys(true);
        if (!isKeywordOnly(property))
            material.properties.append(property);
        if (const auto *texture = std::get_if<Texture>(&value))
            material.textureGuids.insert(property.name,
                                         imageGuid(*texture, {.file = path, .path = property.name}));
    }
    material.isEmissive = material.keywords.contains("_EMISSION");
    material.keywords.sort();
    material.keywords.removeDuplicates();
    return materialText(material);
}

QString noteOnNewFile(const Look &look, const QString &path)
{
    if (isShaderFile(path))
        return "this shader holds the properties and no code; export to Unity for one that draws them";
    const std::optional<Shader> stock = stockShader(shaderFor(look));
    return stock ? QString(
                       "this material uses Unity's %1, opaque, with the values that it has a place for; export to "
                       "Unity for the same picture")
                       .arg(stock->name)
                 : QString();
}

QString imageGuid(const Texture &texture, const Place &place)
{
    if (!texture.image.isFile())
        return texture.lostGuid;
    const QString guid = texture.image.embedded < 0 ? guidOf(texture.image.file) : QString();
    if (guid.isEmpty()) {
        reject(place,
               QString("Unity knows an image by its .meta, and %1 has none; put the image into the project, "
                       "let Unity import it, and choose it there")
                   .arg(QFileInfo(texture.image.file).fileName()));
    }
    return guid;
}

} // namespace glint::unity
