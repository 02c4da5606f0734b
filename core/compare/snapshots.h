#pragma once

#include "core/compare/cells.h"

namespace glint {

/// Keeps the scene's look under `name`, or a free name like it, which is returned.
QString pinSnapshot(Scene &scene, const QString &name);
/// Keeps the look of another scene as a snapshot of this one.
QString pinSnapshot(Scene &scene, const QString &name, Scene look);
/// Adds a picture file as a snapshot named after it.
QString pinPicture(Scene &scene, const QString &file);

/// Comparisons and decisions follow. An empty name changes nothing.
void renameSnapshot(Scene &scene, const QString &name, const QString &wanted);
/// Refuses one that is a decision's candidate.
Result<void> removeSnapshot(Scene &scene, const QString &name);

/// Shows these snapshots. The mark of the choice stays with its snapshot, if that is still there.
void showSnapshots(Comparison &comparison, const QStringList &names);

/// Keeps the comparison as it stands, with its chosen cell. A live candidate is pinned, for it will change.
Result<void> keepDecision(Scene &scene, const QString &note);
/// The comparison with a decision's candidates and choice. What belongs to the other mode stays.
Comparison reopened(const Decision &decision, Comparison comparison);
/// The decision that the scene's comparison shows, or null.
const Decision *shownDecision(const Scene &scene);

} // namespace glint
