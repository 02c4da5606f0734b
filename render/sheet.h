#pragma once

#include "core/compare/cells.h"
#include "render/picture.h"

namespace glint {

struct SheetOptions
{
    PictureOptions cell;
    bool isBare = false; ///< No labels, marks or gaps.
    int columns = 0;     ///< Where a single sweep or a row of snapshots wraps; 0 for nowhere.
};

/// The size of what renderSheet() would give, or why it would refuse.
Result<QSize> sheetSize(const Scene &scene, const SheetOptions &options);

/// A contact sheet of the scene's comparison, on which each cell is exactly the single render of its value.
/// Snapshots that are shown as a difference get that as a third cell. What the cells cost is added to `cost`.
Result<QImage> renderSheet(Offscreen &offscreen, Assets &assets, const Scene &scene, const SheetOptions &options,
                           FrameStats *cost = nullptr);

} // namespace glint
