#pragma once

#include "core/export/trial.h"
#include "core/scene/scene.h"

#include <QHash>
#include <QRect>

namespace glint {

struct Technique;

/// What a view shows of a surface. All but Shaded and Wireframe are free of fog.
enum class ViewMode {
    Shaded,
    Diffuse,  ///< albedo * sum of diffuse, without ambient light.
    Specular, ///< The sum of specular.
    Normals,  ///< 0.5 + 0.5 N, in world space.
    Uvs,
    Attenuation, ///< The sum of the lights' falloff times cone, as a grey.
    Fog,         ///< Visibility, as a grey.
    Wireframe,
    Albedo,
    Roughness, ///< 1 - smoothness, as a grey.
    Metallic,
    Occlusion,
    Emission,
};

/// The parts of one node's mesh that have one material.
struct MaterialOnNode
{
    Id node = Id::None;
    Id material = Id::None;

    bool operator==(const MaterialOnNode &) const = default;
};

/// One picture of a scene, and its place in the target.
struct View
{
    Scene scene;
    QRect rect;              ///< In pixels, from the target's top left corner.
    QRectF crop{0, 0, 1, 1}; ///< The part of the picture that fills `rect`, from its top left: a loupe, or a tile.
    std::optional<QRect> clip; ///< Draws only the pixels that are also in here: one side of a wipe.
    ViewMode mode = ViewMode::Shaded;
    Id solo = Id::None;    ///< The one light that shines, with no ambient or sky light.
    double time = 0;       ///< Seconds, for `_Time`.
    bool isCutOut = false; ///< The flat background has no sky or fog over it, and of the ground only its shadows.
    /// Drawn in place of those materials' own, as an export is while it is checked.
    QHash<Id, std::shared_ptr<const Technique>> techniques;
    QMap<QString, TrialTexture> images; ///< For the textures of that name, where a Unity export's code is checked.
    bool blendsNearestOnly = false;     ///< A pass that blends shows only its nearest surface.
    bool shadersEncode = false;         ///< The shaders write Output::Picture, as for a plain 8-bit target.
    std::optional<MaterialOnNode> only; ///< Hides all other meshes and parts, which still cast their shadows.

    /// Of the whole picture.
    double aspect() const { return rect.width() / crop.width() / (rect.height() / crop.height()); }
    /// In pixels.
    QSizeF wholeSize() const { return {rect.width() / crop.width(), rect.height() / crop.height()}; }
    /// Whether it shows the scene as it looks, and not one quantity of its surfaces.
    bool showsScene() const { return mode == ViewMode::Shaded || mode == ViewMode::Wireframe; }
    bool showsLight() const { return showsScene() || mode == ViewMode::Diffuse || mode == ViewMode::Specular; }
    /// Whether the canvas holds it as linear light. Normals and the like are shown as the numbers that they are.
    bool holdsLinearLight() const
    {
        return scene.colorSpace == ColorSpace::Linear && !shadersEncode
               && (showsLight() || mode == ViewMode::Albedo || mode == ViewMode::Emission);
    }
    bool operator==(const View &) const = default;
};

} // namespace glint
