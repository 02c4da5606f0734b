#pragma once

#include "core/scene/scene.h"

namespace glint {

/// Unsaved work in a form that outlives its process. The linked files may change or go meanwhile, so the scene
/// owes nothing to those that were edited, and `links` says how to tie it to them again.
struct PendingEdits
{
    Scene scene;
    QByteArray links;
};

PendingEdits pendingEditsOf(const Scene &scene);

/// Makes the edits those of their files again, over what the files hold now. Where a file has changed meanwhile,
/// they count as clashes, so saving asks. Gives the files that stay unlinked: entities, and what cannot be read.
QStringList resumeEdits(Scene &scene, const QByteArray &links);

} // namespace glint
