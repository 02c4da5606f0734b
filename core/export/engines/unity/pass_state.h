#pragma once

#include "core/scene/pass_state.h"
#include "core/shaderlab/shaderlab.h"

namespace glint::engines {

/// The state that an exported shader's commands set, the later over the earlier. It throws a Rejection at a
/// command that Glint would not have written.
PassState stateSetBy(const QList<unity::shaderlab::Command> &commands, const QString &file);

} // namespace glint::engines
