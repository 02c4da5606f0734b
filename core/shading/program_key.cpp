#include "core/shading/program_key.h"

namespace glint {

size_t qHash(const ProgramKey &key, size_t seed)
{
    return qHashMulti(seed, key.effectName, key.effectText.size(), key.textures.size(), key.lights.size(),
                      int(key.shading), int(key.alphaMode), int(key.fog));
}

ProgramKey programKey(const Look &look, const Scene &scene, const QList<LightGroup> &lights,
                      const std::function<bool(const ImageRef &)> &isReadable)
{
    ProgramKey key{.effectName = look.effect.name,
                   .effectText = look.effect.text,
                   .shading = look.shading,
                   .alphaMode = look.alphaMode,
                   .twoSided = look.twoSided,
                   .clampLighting = look.clampLighting,
                   .readsVertexColor = look.value(*look.effect.property("_UseVertexColor")) != Value(0.0),
                   .colorSpace = scene.colorSpace,
                   .lights = lights,
                   .fog = scene.fog.mode,
                   .hasSky = scene.sky.enabled};
    for (const auto &[name, value] : look.values.asKeyValueRange()) {
        if (!std::holds_alternative<Texture>(value))
            continue;
        const Texture texture = look.texture(name);
        if (texture.isSet() && isReadable(texture.image))
            key.textures.insert(name, {.flipsGreen = texture.flipGreen});
    }
    return key;
}

QMap<QString, language::Numbers> waitingValues(const Look &look, ColorSpace space)
{
    QMap<QString, language::Numbers> values;
    for (const Property &property : look.effect.properties) {
        if (property.has("Needs") && property.type != PropertyType::Texture)
            values.insert(property.name, propertyUniform(look, property, space));
    }
    return values;
}

} // namespace glint
