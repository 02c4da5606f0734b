#pragma once

#include "core/assets/assets.h"
#include "core/base/file_formats.h"
#include "core/base/files.h"

namespace glint {

/// Reads anything that Glint opens. What is not a scene is shown framed under the default lights.
Result<Scene> openFile(const QString &path, Assets &assets, Problems &warnings);

/// Adds an instance of a .gentity to the scene.
Result<Id> addEntity(Scene &scene, const QString &file, Assets &assets, Problems &warnings);

/// What the editor shows when it starts.
Scene starterScene(Assets &assets);

/// Every file that the scene draws from, but for presets and its own .glint.
QStringList filesUsedBy(const Scene &scene, const Assets &assets);

/// Every file that no output may replace: filesUsedBy(), the scene's own, and the images that it or its models
/// name but do not show.
QStringList inputsOf(const Scene &scene, Assets &assets);

/// Brings the materials of the scene's models up to a model, an image or a model's companion that has changed.
/// The files are taken as `assets` has them, so it must have forgotten the old ones.
Result<void> reloadAsset(Scene &scene, const QString &path, Assets &assets, Problems &warnings);

/// Whether the scene's models, textures and sky have been read. Those of its snapshots do not count.
bool areAssetsReady(const Scene &scene, const Assets &assets);
/// Likewise for the snapshots that its comparison shows.
bool areShownSnapshotsReady(const Scene &scene, const Assets &assets);
/// Reads what the cells of the scene's comparison show, so that no frame has to.
void readComparedFiles(const Scene &scene, Assets &assets);

/// What is wrong with a scene that still draws: missing or broken textures and models, and notes on its models.
Problems assetProblems(const Scene &scene, Assets &assets);

} // namespace glint
