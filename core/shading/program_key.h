#pragma once

#include "core/shading/effect_code.h"
#include "core/shading/uniforms.h"

namespace glint {

/// All that a program's text depends on. No slider's number is among it, so a slider never recompiles.
struct ProgramKey
{
    QString effectName;
    QString effectText;
    ShadingRate shading = ShadingRate::Pixel;
    AlphaMode alphaMode = AlphaMode::Opaque;
    bool twoSided = false;
    bool clampLighting = false;
    bool readsVertexColor = false;
    BoundTextures textures;
    /// For an export: the values of the properties that wait for a map. Those whose map is not among `textures`
    /// become constants.
    QMap<QString, language::Numbers> waitingValues;

    ColorSpace colorSpace = ColorSpace::Linear;
    QList<LightGroup> lights;
    FogMode fog = FogMode::Off;
    bool hasSky = false;
    bool hasShadows = false;

    bool inspects = false; ///< The uniform `viewMode` chooses what is shown.
    bool clamps = true;
    bool encodes = false; ///< It writes sRGB itself, for a plain 8-bit target.

    bool operator==(const ProgramKey &) const = default;
};

size_t qHash(const ProgramKey &key, size_t seed = 0);

/// For a look in a scene, without shadows. `isReadable` says whether an image can be had; a texture without one
/// reads as its default.
ProgramKey programKey(const Look &look, const Scene &scene, const QList<LightGroup> &lights,
                      const std::function<bool(const ImageRef &)> &isReadable);

/// For ProgramKey::waitingValues.
QMap<QString, language::Numbers> waitingValues(const Look &look, ColorSpace space);

} // namespace glint
