#pragma once

#include "core/editing/map_names.h"
#include "core/editing/roughness.h"
#include "core/scene/roles.h"

namespace glint {

/// A slot that an image goes into.
struct MapSlot
{
    Role role;
    Channel channel = Channel::Red; ///< If the slot takes one number.
    QMap<Role, Value> values;       ///< Without these the map would not show.
};

QList<MapSlot> slotsFor(MapPurpose purpose);

/// Puts an image in one of a material's slots, with the values that it needs. The effect must have the slot.
Result<void> fillSlot(Scene &scene, Id material, const MapSlot &slot, const Texture &texture);

/// `texture` with another file. A UDIM texture's tiles are fitted in.
Texture withFile(Texture texture, const QString &file);

/// Puts an image in a slot that the user chose. A slot that was empty, or that the image's name speaks of, also
/// gets the values without which its map would not show. An image whose name does not tell is the kind of
/// smoothness map that `word` names.
Result<void> applyImage(Scene &scene, const Setting &slot, const QString &file, GlossWord word);

} // namespace glint
