#pragma once

#include "core/scene/material.h"

namespace glint {

class Assets;

/// Five shifts of a look's smoothness map, from dull to sharp, of which one is 0. A map that is glossy already has
/// more of its steps on the rough side, where they can be told apart, and a dull one on the smooth side.
QStringList ladderShifts(const Look &look, Assets &assets);

} // namespace glint
