#pragma once

#include "ui/compare/studio/studio.h"

class QAction;

namespace glint {

/// The entries of the Compare menu that bars and panels have buttons for.
struct CompareCommands
{
    QAction *refine = nullptr;
    QAction *loupe = nullptr;
    QAction *probe = nullptr;
    QAction *pin = nullptr;
    QAction *picture = nullptr;
    QAction *match = nullptr; ///< The Match panel answers it.
    QAction *flip = nullptr;
    QAction *present = nullptr;
    QAction *hideValues = nullptr;
    QAction *keep = nullptr;
    QAction *share = nullptr;
};

/// Fills the Compare menu and its part of the toolbar, and keeps both in step with the studio.
CompareCommands addCompareCommands(Studio &studio);

} // namespace glint
