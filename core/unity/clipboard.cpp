#include "core/unity/clipboard.h"

#include "core/scene/roles.h"
#include "core/unity/attributes.h"
#include "core/unity/drives.h"
#include "core/unity/reading.h"
#include "core/unity/recognition.h"
#include "core/unity/writing.h"

namespace glint::unity {
namespace {

/// A block names no images and no render state, so those of the old look stay.
Look withImagesOf(const Look &old, Look pasted)
{
    for (const Property &property : old.effect.properties) {
        if (const Texture texture = old.texture(property.name); texture.isSet())
            setDrivenValue(pasted, property.name, texture);
    }
    if (pasted.alphaMode == AlphaMode::Opaque)
        pasted.alphaMode = old.alphaMode;
    pasted.twoSided |= old.twoSided;
    return pasted;
}

/// A URP export has other names for the colour and the albedo map, and marks them.
const Property *counterpartOf(const Property &pasted, const Effect &effect)
{
    if (const Property *named = effect.property(pasted.name))
        return named;
    if (pasted.has("MainColor"))
        return propertyFor(effect, Role::BaseColor);
    return pasted.has("MainTexture") ? propertyFor(effect, Role::BaseMap) : nullptr;
}

} // namespace

QString copiedBlock(const Look &look)
{
    if (!look.unity)
        return propertiesBlock(look.effect.properties, look);
    QList<Property> properties;
    for (const Property &property : look.unity->properties) {
        if (!property.has(leftoverAttribute) && !isKeywordOnly(property) && !property.has(codeAttribute))
            properties.append(asDeclared(property));
    }
    return ownPropertiesBlock(properties, look.unity->values);
}

Result<void> pasteBlock(Look &look, const QString &text, Problems &warnings)
{
    return attempt([&] {
        const QString place = "Pasted text";
        const Shader shader = readShaderFragment({place, text.toUtf8()}, warnings);
        QMap<QString, Value> values;
        QStringList strangers;
        for (const Property &pasted : shader.properties) {
            const Property *own =
                look.unity ? look.unity->property(pasted.name) : counterpartOf(pasted, look.effect);
            if (!own || !canDrive(*own, pasted) || !validated(*own, pasted.defaultValue))
                strangers.append(pasted.name);
            else if (own->type != PropertyType::Texture) // a block names no images, so they stay
                values.insert(own->name, pasted.defaultValue);
        }
        if (!strangers.isEmpty() && !originOf(look)) {
            look = withImagesOf(look, previewOf(shader, linkOf(shader)));
        } else if (!look.unity) {
            look.values.insert(values);
        } else {
            setOwnValues(look, values);
            if (!strangers.isEmpty())
                warnings.append(
                    warning({place}, "the Unity file has no place for " + strangers.mid(0, 20).join(", ")));
        }
    });
}

} // namespace glint::unity
