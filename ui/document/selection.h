#pragma once

#include "core/assets/assets.h"

namespace glint {

struct Selection
{
    Id node = Id::None;
    Id material = Id::None; ///< The material being tuned. It stays when a light is selected.
    QString piece;          ///< Of the node's model, if one was chosen in the tree.

    bool operator==(const Selection &) const = default;
};

/// The selection without what the scene lacks, and with a material to tune wherever there is one.
Selection repaired(const Scene &scene, Selection selection);
/// What an edit makes of the selection: a piece goes with its mesh, and a variant's materials take over.
Selection followed(Selection selection, const Scene &before, const Scene &after, Assets &assets);
/// What there is to tune: the first light, and a material whose effect was left unfinished, or the first mesh's.
Selection firstSelection(const Scene &scene);

} // namespace glint
