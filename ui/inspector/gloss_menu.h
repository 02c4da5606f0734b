#pragma once

namespace glint {

class Workbench;

/// Lets the user choose between roughness and smoothness, in the View menu and in the menus of those rows.
void installGlossMenu(Workbench &workbench);

} // namespace glint
