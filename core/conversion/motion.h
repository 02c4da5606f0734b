#pragma once

#include "core/language/syntax.h"

namespace glint::unity {

/// What a pass's vertex stage does to the mesh beside projecting it. It errs towards true.
struct Motion
{
    bool moves = false;
    bool followsCamera = false;
    bool followsLight = false;
};

/// `position` is the struct member that the stage, which `hook` runs, leaves its result in.
Motion motionOf(const language::Declaration &hook, const language::Declaration &position);

} // namespace glint::unity
