#pragma once

#include "ui/compare/compare.h"

namespace glint {

class Workbench;

/// All that lives in the main window. The order is that of the menus, the toolbar and the tabs.
void installFeatures(Workbench &workbench);

// The features that are too small for a folder of their own.

/// Takes files that are dropped on the window.
void installDrops(Workbench &workbench, const PictureTaker &takePicture);
/// Reloads the scene's files when they change on disk.
void installFileWatcher(Workbench &workbench);
/// F6, which takes the keyboard from panel to panel.
void installFocusKeys(Workbench &workbench);
/// The searchable list of all commands.
void installCommandList(Workbench &workbench);
/// The pages of docs/, which are compiled in, in a window of their own.
void installManual(Workbench &workbench);
void installHelp(Workbench &workbench);

} // namespace glint
