#pragma once

namespace glint {

class Workbench;

/// The Graph tab, which shows the selected material's effect as nodes, and its commands.
void installGraphPanel(Workbench &workbench);

} // namespace glint
