#pragma once

#include "tests/render/reference/expectation.h"
#include "tests/render/reference/world.h"

namespace glint::reference {

/// What a scene must look like with one sample at each pixel's centre. It knows no ground.
Expectation render(const Scene &scene, const ModelSource &modelOf, QSize size);

} // namespace glint::reference
