#pragma once

#include "core/editing/presets.h"
#include "ui/document/operations.h"

class QMimeData;

namespace glint {

class Workbench;

/// Saves the tuned material, or the scene's lighting, among the user's presets. A name that is taken is numbered.
/// Gives its file.
Result<QString> addPreset(const Document &document, PresetKind kind, const QString &name);
Result<void> removePreset(const Preset &preset);

/// Whether a material preset leaves a mesh its own colour, normal and occlusion maps. It is remembered.
bool presetsKeepMaps();
void setPresetsKeepMaps(bool keepsMaps);

/// A sky or a rig replaces that part of the lighting, and a scene is opened. A material replaces the one being
/// tuned, or if it was dropped on a mesh, what that mesh alone has there.
void applyPreset(Workbench &workbench, const Preset &preset, const std::optional<MaterialUse> &droppedOn = {});

/// What a preset's thumbnail shows.
Result<Scene> previewOf(const Preset &preset, Assets &assets);

QMimeData *dragOf(const Preset &preset);
std::optional<Preset> draggedPreset(const QMimeData &data);

} // namespace glint
