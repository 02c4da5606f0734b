#pragma once

namespace glint {

class Workbench;
struct Scene;

bool hasUnityEdits(const Scene &scene);

/// Writes the edited values back to every Unity file that the scene links to, and nothing else.
bool saveToUnity(Workbench &workbench);

/// The commands that copy and paste a Properties block.
void installUnityCommands(Workbench &workbench);

} // namespace glint
