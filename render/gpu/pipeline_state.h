#pragma once

#include "core/scene/pass_state.h"

#include <rhi/qrhi.h>

namespace glint {

/// Sets culling, blending, the depth test and the stencil test.
void setPassState(QRhiGraphicsPipeline &pipeline, const PassState &state);

} // namespace glint
