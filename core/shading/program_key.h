#pragma once

#include "core/scene/unity_code.h"
#include "core/shading/effect_uniforms.h"
#include "core/shading/uniforms.h"

#include <QSize>

namespace glint {

enum class PassRole {
    Color,  ///< It draws into the picture.
    Shadow, ///< It draws into a shadow map.
};

enum class SkyKind { None, Gradient, Image };

/// What a program writes.
enum class Output {
    Picture, ///< Exposed, tone-mapped, clamped and encoded, for a plain 8-bit target.
    Canvas,  ///< Exposed, and held below the uniform `brightest`, for the display step.
    Light,   ///< As it was worked out.
};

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
    bool lacksEmissionMap =
        false; ///< It names one that cannot be read. As white, that would make everything glow.
    /// By the uniform's name: the features, and for an export each texture's rotation and texel size.
    QMap<QString, language::Numbers> constants;
    /// For an export: the values of the properties that wait for a map. Those whose map is not among `textures`
    /// become constants.
    QMap<QString, language::Numbers> waitingValues;

    /// A Unity shader that is drawn in place of the effect. Each of its lights is a group of its own.
    SharedUnityCode code;
    QStringList keywords;
    qsizetype tunedNumber = -1; ///< Where the shader's text spells a number that is a uniform.
    bool isOpaque = true;       ///< By its queue. Only then does it receive shadows.
    bool seesDepth = false;     ///< There is a picture of the camera's depth.

    ColorSpace colorSpace = ColorSpace::Linear;
    QList<LightGroup> lights;
    FogMode fog = FogMode::Off;
    PassRole role = PassRole::Color;
    SkyKind sky = SkyKind::None;
    bool seesBehind = false; ///< There is a picture for behind() to read.

    bool inspects = false; ///< The uniform `viewMode` chooses what is shown.
    Output output = Output::Picture;
    bool isExposed = false;          ///< Of Output::Picture: it has the uniform `exposure`.
    ToneMap toneMap = ToneMap::None; ///< Of Output::Picture.

    bool hasShadows() const;
    bool operator==(const ProgramKey &) const = default;
};

size_t qHash(const ProgramKey &key, size_t seed = 0);

/// For ProgramKey::constants.
QMap<QString, language::Numbers> featureValues(const Look &look);

/// Gives an image's size; nothing if it cannot be read, and its texture then reads as its default.
using ImageSizes = std::function<std::optional<QSize>(const TextureImage &, TextureKind)>;

/// The part of a key that a scene decides, with Output::Picture.
ProgramKey sceneKey(const Scene &scene, const QList<LightGroup> &lights);

/// A look's textures that have an image.
BoundTextures boundTextures(const Look &look, const ImageSizes &sizeOf);

/// For a look in a scene, with Output::Picture. Every texture can be rotated without a new program.
ProgramKey programKey(const Look &look, const Scene &scene, const QList<LightGroup> &lights,
                      const ImageSizes &sizeOf);

/// A key with constants for all that an engine has no slot for, or that waits for a missing map.
ProgramKey exportKey(const Look &look, const Scene &scene, const QList<LightGroup> &lights,
                     const ImageSizes &sizeOf);

} // namespace glint
