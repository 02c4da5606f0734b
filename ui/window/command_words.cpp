#include "ui/window/command_words.h"

#include <array>

namespace glint {
namespace {

struct Synonyms
{
    const char *theirs;
    const char *ours;
};

constexpr auto synonyms = std::to_array<Synonyms>({
    {"hdri hdr skybox ibl panorama cubemap backdrop", "sky skies"},
    {"pbr principled standard", "ggx"},
    {"toon cel anime npr cartoon outline ink contour dissolve wind rim", "stylised"},
    {"stylized", "stylised"},
    {"color albedo diffuse basecolor base tint", "colour"},
    {"gray", "grey"},
    {"opacity transparency transparent cutout translucent", "alpha"},
    {"ao", "occlusion"},
    {"emissive glow", "emission bloom"},
    {"shininess glossiness gloss smoothness roughness power exponent", "exponent roughness smoothness"},
    {"metalness", "metallic"},
    {"bump", "normal"},
    {"displacement parallax", "height"},
    {"subsurface sss", "translucency"},
    {"refraction ior", "transmission glass"},
    {"clearcoat varnish", "coat"},
    {"fuzz", "sheen"},
    {"tonemap tonemapping aces agx filmic", "tone"},
    {"brightness", "exposure intensity"},
    {"mist haze", "fog"},
    {"floor", "ground"},
    {"lamp", "light"},
    {"screenshot capture snapshot png jpeg image picture video gif animation", "render picture"},
    {"fbx obj gltf glb mesh geometry", "model"},
    {"maps substance", "textures"},
    {"load", "open import"},
    {"fullscreen", "present"},
    {"shortcuts hotkeys keyboard", "keys"},
    {"docs documentation help guide tutorial tour", "manual"},
    {"nodes", "graph"},
    {"hlsl glsl source", "code"},
    {"wedge grid", "sweep"},
    {"remove", "delete"},
    {"zoom magnify", "loupe frame"},
    {"analyze", "plots probe"},
});

} // namespace

QStringList ownWordsFor(const QString &typed)
{
    constexpr qsizetype shortestStart = 3;
    QStringList words;
    for (const auto &[theirs, ours] : synonyms) {
        const auto isMeant = [&](const QString &word) {
            return word.startsWith(typed, Qt::CaseInsensitive)
                   && typed.size() >= std::min(word.size(), shortestStart);
        };
        if (std::ranges::any_of(QString(theirs).split(' '), isMeant))
            words += QString(ours).split(' ');
    }
    return words;
}

} // namespace glint
