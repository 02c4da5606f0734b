#pragma once

#include "core/scene/scene.h"

namespace glint {

// A linked file is a material, an entity or an effect that a scene shows and edits, and that other scenes may use.

/// The link of each part of the scene, by its file. A file that several parts link has several.
QMultiMap<QString, FileLink> linksOf(const Scene &scene);

/// The link of the newest version of `file` that the scene has, as a part or as its own file.
std::optional<FileLink> linkTo(const Scene &scene, const QString &file);

/// Makes all that the scene has from `file` its own, as it is now, so that saving has nothing to write there or to
/// the files that name it.
void detachFile(Scene &scene, const QString &file);

/// Keeps the links to a file that cannot be read now, so that saving neither writes it nor asks about it.
void leaveFileAlone(Scene &scene, const QString &file);

/// Copies all that can be edited in other files into the scene, so that a snapshot stays as it was pinned.
void freeze(Scene &scene);

} // namespace glint
