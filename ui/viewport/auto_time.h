#pragma once

namespace glint {

class Viewport;

/// Runs `_Time` while the scene shows a material that moves, except in a comparison, whose cells are read best
/// standing still. Once the user has started or stopped time, that choice stands.
void runTimeWhileAnimated(Viewport &viewport);

} // namespace glint
