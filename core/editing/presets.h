#pragma once

#include "core/editing/settings.h"
#include "core/scene/placing.h"

namespace glint {

enum class PresetKind { Material, Sky, Rig, Scene };

struct Preset
{
    PresetKind kind = PresetKind::Material;
    QString name;
    QString file;  ///< For a sky, its name as `sky.image` has it.
    QString group; ///< Of a material.

    bool isUsers() const;
};

/// Glint's own, by their groups, then the user's.
QList<Preset> listPresets(PresetKind kind);

/// Where the user's own preset of that name is kept.
QString usersPresetFile(PresetKind kind, const QString &name);

/// A preset material, sized to suit the meshes that have `material`.
Result<Look> presetLook(const QString &file, const PlacedMeshes &meshes, Id material, Problems &warnings);

/// The lights, ambient and sky of a .glint, which is all that a light rig is.
Result<Scene> readRig(const QString &file, Problems &warnings);

// A material's "preset" and the scene's "rig" are settings that can be swept and set, but hold no value: setting
// one applies the preset. Glint's own go by their files' names, "wet-stone", and any other by its path.

bool isPresetSetting(const Setting &setting);
Property presetProperty(const Setting &setting);
/// Sizes the preset to suit `meshes`. The name "current" changes nothing.
Result<void> applyPresetNamed(Scene &scene, const Setting &setting, const QString &name,
                              const PlacedMeshes &meshes);

} // namespace glint
