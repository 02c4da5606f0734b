#pragma once

#include "core/documents/shared_files.h"

namespace glint {

/// What a save would write. Making one touches no file: its writes go through a WriteGate.
struct SavePlan
{
    Scene scene; ///< As it stands once the files are written.
    QList<FileWrite> writes;
    Problems warnings; ///< What the file has no place for.
};

/// Saves the scene as the kind of file that the path's ending names.
Result<SavePlan> planSave(const Scene &scene, const QString &path, SharedFiles shared);

/// These write one part of a scene to a file of its own, and link the scene to it.
Result<SavePlan> planMaterialSave(const Scene &scene, Id material, const QString &path);
Result<SavePlan> planEntitySave(const Scene &scene, Id node, const QString &path);
/// A draft is written too, but not linked: a scene must open whatever state the file is in.
Result<SavePlan> planEffectSave(const Scene &scene, Id material, const QString &path);

/// The edited values of every Unity file that the scene links to, and nothing else.
Result<SavePlan> planUnitySave(const Scene &scene);

} // namespace glint
