#pragma once

#include "app/cli/input.h"
#include "core/documents/saving.h"

namespace glint {

/// The input's scene as the kind of file that `output` names. Throws a Rejection at bad input.
SavePlan planOutput(Input &input, const QString &output);

} // namespace glint
