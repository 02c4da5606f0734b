#include "core/shading/program_key.h"

#include "core/scene/roles.h"
#include "core/shading/effect_tags.h"

namespace glint {

namespace {

SkyKind skyKindOf(const Sky &sky)
{
    if (!sky.enabled)
        return SkyKind::None;
    return sky.showsImage() ? SkyKind::Image : SkyKind::Gradient;
}

} // namespace

bool ProgramKey::hasShadows() const
{
    return std::ranges::any_of(lights, [](const LightGroup &group) { return group.casterCount > 0; });
}

size_t qHash(const ProgramKey &key, size_t seed)
{
    return qHashMulti(seed, key.effectName, key.effectText.size(), key.textures.size(), key.lights.size(),
                      int(key.shading), int(key.alphaMode), int(key.fog));
}

QMap<QString, language::Numbers> featureValues(const Look &look)
{
    // A frame asks many times in a row for each look, and a feature that is not set takes a search to decide.
    thread_local Look last;
    thread_local QMap<QString, language::Numbers> values;
    if (look.values == last.values && look.effect.properties == last.effect.properties)
        return values;
    last = {.effect = {.properties = look.effect.properties}, .values = look.values};
    values.clear();
    for (const Property &property : look.effect.properties) {
        if (property.isFeature())
            values.insert(property.name, {std::get<double>(look.value(property))});
    }
    return values;
}

ProgramKey sceneKey(const Scene &scene, const QList<LightGroup> &lights)
{
    return {.colorSpace = scene.colorSpace,
            .lights = lights,
            .fog = scene.fog.mode,
            .sky = skyKindOf(scene.sky),
            .isExposed = scene.display.exposure != 0,
            .toneMap = scene.display.toneMap};
}

BoundTextures boundTextures(const Look &look, const ImageSizes &sizeOf)
{
    BoundTextures textures;
    for (const Property &property : look.effect.properties) {
        if (property.type != PropertyType::Texture)
            continue;
        const auto texture = std::get<Texture>(look.value(property));
        if (texture.isSet() && sizeOf(imageOf(property, texture), property.textureKind)) {
            textures.insert(property.name, {.flipsGreen = texture.flipGreen,
                                            .isRotated = true,
                                            .isSrgb = property.isSrgb(texture),
                                            .uvSet = texture.uvSet,
                                            .sampler = property.samplerOf(texture)});
        }
    }
    return textures;
}

ProgramKey programKey(const Look &look, const Scene &scene, const QList<LightGroup> &lights,
                      const ImageSizes &sizeOf)
{
    ProgramKey key = sceneKey(scene, lights);
    key.effectName = look.effect.name;
    key.effectText = withoutLayout(look.effect.text);
    key.shading = look.shading;
    key.alphaMode = look.alphaMode;
    key.twoSided = look.twoSided;
    key.clampLighting = look.clampLighting;
    key.readsVertexColor = look.value(*look.effect.property(usualName(Role::VertexColors))) != Value(0.0);
    key.textures = boundTextures(look, sizeOf);
    key.constants = featureValues(look);
    const QString emission = usualName(Role::EmissionMap);
    const Texture glow = look.texture(emission);
    key.lacksEmissionMap = !key.textures.contains(emission) && (glow.isSet() || !glow.lostGuid.isEmpty());
    return key;
}

ProgramKey exportKey(const Look &look, const Scene &scene, const QList<LightGroup> &lights,
                     const ImageSizes &sizeOf)
{
    ProgramKey key = programKey(look, scene, lights, sizeOf);
    for (const Property &property : look.effect.properties) {
        if (property.type != PropertyType::Texture) {
            const Property *needed = look.effect.property(property.needs());
            if (needed && needed->type == PropertyType::Texture)
                key.waitingValues.insert(property.name, propertyUniform(look, property, scene.colorSpace));
            continue;
        }
        const auto texture = std::get<Texture>(look.value(property));
        const auto bound = key.textures.find(property.name);
        const QSize size = bound == key.textures.end()
                               ? QSize()
                               : sizeOf(imageOf(property, texture), property.textureKind).value_or(QSize());
        key.constants.insert(property.name + "_TexelSize",
                             uniformValue(look, property, UniformSource::TexelSize, scene.colorSpace, size));
        key.constants.insert(property.name + "_Rotation",
                             uniformValue(look, property, UniformSource::Rotation, scene.colorSpace));
        if (bound != key.textures.end())
            bound->isRotated = texture.rotation != 0;
    }
    return key;
}

} // namespace glint
