#include "core/export/engines/unity/texture_import.h"

#include "core/scene/texture_settings.h"
#include "core/shading/effect_uniforms.h"
#include "core/shading/templates.h"
#include "core/unity/project.h"

namespace glint::engines {

TextureImport::TextureImport(const Property &property, const Texture &texture)
    : content(property.has("Normal")     ? Content::Normal
              : property.isSrgb(texture) ? Content::Color
                                         : Content::Linear),
      sampler(property.samplerOf(texture)), kind(property.textureKind), isRamp(texture.image.isGradient())
{
}

QString TextureImport::metaText() const
{
    // Unity numbers the wrap modes as Wrap does.
    return fillTemplate("exports/unity/texture.meta.in", {{"srgb", int(content == Content::Color)},
                                                          {"type", int(content == Content::Normal)},
                                                          {"filter", sampler.filter == Filter::Nearest ? 0 : 2},
                                                          {"wrapU", int(sampler.wrap.u)},
                                                          {"wrapV", int(sampler.wrap.v)},
                                                          {"isCube", kind == TextureKind::Cube},
                                                          {"isRamp", isRamp}});
}

QString TextureImport::label() const
{
    static const QStringList contents{"color", "linear", "normal"};
    return contents[int(content)] + (sampler == Sampler() ? QString() : ", " + samplerName(sampler));
}

QString TextureImport::adviceOn(const QString &meta) const
{
    const QString srgb = unity::metaValue(meta, "sRGBTexture");
    const QString type = unity::metaValue(meta, "textureType");
    const bool isNormal = content == Content::Normal;
    if (!type.isEmpty() && (type == "1") != isNormal)
        return QString("set its Texture Type to %1").arg(isNormal ? "Normal map" : "Default");
    if (!srgb.isEmpty() && !isNormal && (srgb == "1") != (content == Content::Color))
        return QString("switch its sRGB %1").arg(content == Content::Color ? "on" : "off");
    if (isNormal && unity::metaValue(meta, "flipGreenChannel") == "1")
        return "switch its Flip Green Channel off, as the shader flips green wherever the material does";
    if (kind == TextureKind::Flat && unity::samplerOfMeta(meta).wrap != sampler.wrap)
        return QString("set its Wrap Mode to %1 in U and %2 in V")
            .arg(choicesOf<Wrap>()[int(sampler.wrap.u)].label, choicesOf<Wrap>()[int(sampler.wrap.v)].label);
    if (unity::samplerOfMeta(meta).filter != sampler.filter)
        return QString("set its Filter Mode to %1").arg(sampler.filter == Filter::Nearest ? "Point" : "Trilinear");
    return {};
}

TextureImport firstImport(const QList<Material> &materials, const ImageRef &image)
{
    for (const Material &material : materials) {
        for (const Property &property : material.look.effect.properties) {
            if (const Texture texture = material.look.texture(property.name); texture.image == image)
                return {property, texture};
        }
    }
    return {};
}

} // namespace glint::engines
