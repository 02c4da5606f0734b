#pragma once

#include "core/json/reading.h"
#include "core/scene/pass_state.h"

namespace glint {

// The render state and the samplers in a standalone export's .json. What is usual is left out.

/// On a mirrored mesh, the other side is culled.
void addStateTo(Json &object, PassState state, bool isMirrored);
void addSamplerTo(Json &object, const Sampler &sampler);

// These throw a Rejection at what the two above would not have written.
PassState readState(const JsonAt &object, bool isMirrored);
Sampler readSampler(const JsonAt &object);

std::optional<JsonAt> optionalMember(const JsonAt &object, const QString &key);
JsonAt requiredMember(const JsonAt &object, const QString &key);

} // namespace glint
