#include "core/shading/effect_uniforms.h"

namespace glint {
namespace {

using namespace language;

std::optional<std::pair<double, double>> sliderOf(const Property &property)
{
    QList<double> options;
    for (const Choice &option : enumChoices(property))
        options.append(option.name.toDouble());
    if (!options.isEmpty())
        return std::pair(std::ranges::min(options), std::ranges::max(options));
    if (property.type == PropertyType::Range)
        return std::pair(property.slider.min, property.slider.max);
    return property.has("Toggle") ? std::optional(std::pair(0.0, 1.0)) : std::nullopt;
}

/// "Metallic map: Channel (0 Red, 1 Green)", for a uniform's comment.
QString descriptionOf(const Property &property, const QList<Property> &all)
{
    const auto map = std::ranges::find(all, property.needs(), &Property::name);
    QStringList options = property.has("Toggle") ? QStringList{"0 off", "1 on"} : QStringList();
    for (const Choice &option : enumChoices(property))
        options.append(option.name + ' ' + option.label);
    return (map == all.end() || map->label == property.label ? QString() : map->label + ": ") + property.label
           + (options.isEmpty() ? QString() : " (" + options.join(", ") + ')');
}

} // namespace

QString samplerName(const Sampler &sampler)
{
    static const QStringList wraps{"Repeat", "Clamp", "Mirror"};
    return (sampler.filter == Filter::Linear ? "linear" : "nearest") + wraps[int(sampler.wrap.u)]
           + (sampler.wrap.v == sampler.wrap.u ? QString() : wraps[int(sampler.wrap.v)]);
}

Type uniformType(const Property &property)
{
    if (property.type == PropertyType::Texture)
        return {property.textureKind == TextureKind::Cube ? Base::Cube : Base::Texture};
    return floatType(property.isNumber() ? 1 : 4);
}

EffectUniforms::EffectUniforms(const QList<Property> &properties, ColorSpace space, const BoundTextures &textures)
{
    for (const Property &property : properties) {
        Declaration &uniform = add(property.name, uniformType(property), UniformSource::Value, property,
                                   descriptionOf(property, properties));
        uniform.slider = sliderOf(property);
        if (property.type == PropertyType::Texture)
            uniform.sampling = addPartsOf(property, space, textures);
    }
    add("_Time", floatType(4), UniformSource::Frame, {}, "seconds / 20, seconds, 2 * seconds, 3 * seconds");
}

Declaration &EffectUniforms::add(const QString &name, const Type &type, UniformSource source,
                                 const std::optional<Property> &property, const QString &comment)
{
    auto uniform = std::make_unique<Declaration>(Declaration::Kind::Uniform, name);
    uniform->type = type;
    uniform->isProperty = property && source != UniformSource::TexelSize; // an effect may take that name
    uniform->remarks.after = comment;
    // A property of the effect's own wins over a texel size of the same name.
    if (source != UniformSource::Rotation && (source != UniformSource::TexelSize || !m_scope.contains(name)))
        m_scope.insert(name, {uniform.get()});
    return *m_entries.emplace_back(std::move(uniform), source, property).declaration;
}

Sampling EffectUniforms::addPartsOf(const Property &property, ColorSpace space, const BoundTextures &textures)
{
    const auto addPart = [&](const char *ending, int size, UniformSource source, const char *comment) {
        return &add(property.name + ending, floatType(size), source, property, property.label + comment);
    };
    const BoundTexture bound = textures.value(property.name);
    const bool isDecoded = property.isSrgb() && property.unsetColor != Color(0.5, 0.5, 1, 1);
    const Color unset = isDecoded ? workingColor(property.unsetColor, space) : property.unsetColor;
    Sampling sampling{.sampler = samplerName(bound.sampler),
                      .isBound = textures.contains(property.name),
                      .isNormalMap = property.has("Normal"),
                      .flipsGreen = bound.flipsGreen,
                      .unset = {unset.r, unset.g, unset.b, unset.a}};
    if (property.textureKind == TextureKind::Cube)
        return sampling;
    sampling.tiling = addPart("_ST", 4, UniformSource::Tiling, ": tiling (xy) and offset (zw)");
    sampling.readsSecondUv = bound.uvSet == UvSet::Second;
    if (bound.isRotated)
        sampling.rotation = addPart("_Rotation", 2, UniformSource::Rotation, ": cosine and sine of its rotation");
    addPart("_TexelSize", 4, UniformSource::TexelSize, ": 1 / width, 1 / height, width, height");
    return sampling;
}

} // namespace glint
