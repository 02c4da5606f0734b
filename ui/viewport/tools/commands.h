#pragma once

namespace glint {

class Navigation;
class Workbench;

/// Adds the viewport's entries to the View menu, and its view box and buttons to the tool bar.
void installViewportCommands(Workbench &workbench, Navigation &navigation);

} // namespace glint
