#pragma once

#include "core/scene/scene.h"
#include "core/writing/write_gate.h"

namespace glint {

/// What to do about edits to the materials, entities and effects that a scene keeps in files of their own.
enum class SharedFiles {
    WriteBack, ///< Write those files too, as the editor does.
    Inline,    ///< Leave them alone, and store the changes in the scene: beside the link, where that can be done.
};

/// Settles the edits to a scene's linked files before it is written: each either goes back to its file or into the
/// scene. A file that nobody has edited here is written only if it is gone, or holds something that the scene
/// could not take in, and then the gate asks. It throws a Rejection.
QList<FileWrite> settleSharedFiles(Scene &scene, SharedFiles shared);

/// The `edits` that the material still has, in a user's words: "Exponent (yours 40, theirs 100)".
QStringList describeEdits(const Material &material, const QStringList &edits);

/// The linked files that the scene has unsaved edits to.
QStringList editedFilesOf(const Scene &scene);

/// The write that gives a material's Unity file its edited values. It throws a Rejection.
/// A .mat brings its shader, if that was edited. False if `writes` has other contents for one of those files.
bool saveBackToUnity(Material &material, QList<FileWrite> &writes);

/// Whether the look's effect file holds text that does not compile, which is newer than the last text that did.
bool isEffectFileUnfinished(const Look &look);

/// Whether the file now holds this version.
bool holdsVersion(const QString &file, const FileVersion &version);

} // namespace glint
