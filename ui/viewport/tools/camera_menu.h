#pragma once

namespace glint {

class Workbench;

/// Adds the views from the sides, and the scene's saved cameras, to the View menu.
void addCameraMenu(Workbench &workbench);

} // namespace glint
