#pragma once

#include "core/base/problem.h"
#include "core/scene/placing.h"

namespace glint {

/// Names one value of a scene. Panels, `--set`, sweeps and snapshot differences all go through it.
struct Setting
{
    enum class Group {
        Scene,    ///< "ambient", "rig", and the fields of the scene's parts: "fog.end", "camera.fov".
        Material, ///< "effect", "variant", "preset", and a look's fields: "alphaMode".
        Property, ///< One of a material's properties: "_SpecPower".
        Node,     ///< "mesh", "material", "position"...
        Light,    ///< "radius"...
        Unity,    ///< One of the properties of a material's Unity file: "_Gloss".
    };
    Group group = Group::Scene;
    Id owner = Id::None; ///< The material or node.
    QString name;
    QString part; ///< Narrows the value: "x", "y", "z", or a texture's "scale" or "offset".

    bool operator==(const Setting &) const = default;
};

/// The rows of a panel, in order: only those that have an effect as things stand.
QList<Setting> materialSettings(const Scene &scene, Id material);
QList<Setting> nodeSettings(const Scene &scene, Id node);
QList<Setting> lightSettings(const Scene &scene, Id node);
QList<Setting> sceneSettings(const Scene &scene);

/// Nothing if the scene has no such setting.
std::optional<Property> describe(const Scene &scene, const Setting &setting);
/// The setting must exist.
Value read(const Scene &scene, const Setting &setting);

/// Whether a change to part of a shared entity or material file reaches its other users.
enum class Reach { AllUsers, OwnerOnly };
/// Changes nothing on failure.
Result<void> write(Scene &scene, const Setting &setting, const Value &value, Reach reach = Reach::AllUsers);

/// The key that names this setting and no other: "Red._SpecPower", "Key.radius", "fog.end".
QString keyOf(const Scene &scene, const Setting &setting);
/// All that a key names. If that is nothing, the problem lists what is possible.
Result<QList<Setting>> findSettings(const Scene &scene, const QString &key);

/// A key that changes which other settings there are has a rank below 0, and is applied before them: a rig, a
/// variant, a preset, and then an effect.
int rankOfKey(const QString &key);

/// Applies `--set` values by their keys' ranks, and otherwise in order. Each changes only what its key names. With
/// `modelOf`, presets are sized to suit the meshes. Changes nothing on failure.
Result<void> applyOverrides(Scene &scene, const QList<Override> &overrides, const ModelSource &modelOf = {});

} // namespace glint
