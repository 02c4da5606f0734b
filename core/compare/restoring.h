#pragma once

#include "core/editing/settings.h"

namespace glint {

/// Gives the scene a snapshot's look. Its cameras, other variants, comparisons, comments and export settings stay.
///
/// A linked material or effect stays linked where it, or its file, already is as the snapshot has it. Otherwise it
/// becomes the scene's own, so that no file which others use changes, and the result names those files. With
/// Reach::AllUsers, and for the document's own file, it stays linked as an edit. An entity's instance stays one,
/// and overrides what differs, unless a material that its file names has moved; the result names that file too.
QStringList restoreSnapshot(Scene &scene, const QString &name, Reach reach = Reach::OwnerOnly);

/// The look `pinned` as an edit of `live`, whose Unity file and comments it keeps.
Look asEditOf(const Look &pinned, Look live);

} // namespace glint
