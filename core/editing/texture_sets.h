#pragma once

#include "core/assets/assets.h"
#include "core/editing/map_names.h"
#include "core/scene/roles.h"

namespace glint {

/// One of the images that were dropped together, and where it goes.
struct SetMap
{
    QString file;
    MapPurpose purpose = MapPurpose::Unused;
    Id material = Id::None; ///< None for the material that they were dropped on.

    bool operator==(const SetMap &) const = default;
};

using TextureSet = QList<SetMap>;

/// Whether one of the maps goes into the slot with this role.
bool fills(const TextureSet &set, Role role);

/// The images in a folder, or in its folder "textures" if it has none itself.
QStringList imagesInFolder(const QString &folder);

/// Works out what each file is for, by its name and for a normal map also by its texels. Where the files are for
/// several materials of the scene and say so, each goes to its own. `target` may be None.
TextureSet sortTextureSet(const QStringList &files, const Scene &scene, Id target, Assets &assets);

/// Decodes the images that the functions below look at.
void readTextureSet(const TextureSet &set, Assets &assets);

/// Gives one map another purpose. A map that had nothing but the same slots becomes unused.
void setPurpose(TextureSet &set, qsizetype map, MapPurpose purpose);

/// Whether it gives a material at least two maps.
bool isWholeSet(const TextureSet &set);
/// Whether any of it is metal, which needs something to reflect.
bool holdsMetal(const TextureSet &set, Assets &assets);

/// Wires the maps in. A material whose effect has no slot for one becomes `ggx`. One that gets a colour map and
/// more starts afresh, so that it looks like the set. A Unity material that cannot hold the maps becomes a local
/// one.
Result<void> applyTextureSet(Scene &scene, Id target, const TextureSet &set, Assets &assets);

} // namespace glint
