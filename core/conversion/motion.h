#pragma once

#include "core/language/syntax.h"

namespace glint::unity {

/// What a pass's vertex stage does to the mesh beside projecting it. It errs towards true.
struct Motion
{
    bool moves = false;
    bool followsCamera = false;
};

/// `position` is the struct member that the stage leaves its result in.
Motion motionOf(const language::Declarations &module, const language::Declaration &position);

} // namespace glint::unity
