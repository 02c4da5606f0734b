#pragma once

#include "core/base/problem.h"
#include "core/scene/limits.h"
#include "core/scene/scene.h"

namespace glint {

/// Runs `edit` on a copy of the scene. The copy replaces the scene unless `edit` rejects or a limit is passed.
template<class Edit>
auto tryOn(Scene &scene, const Edit &edit)
{
    Scene edited = scene;
    auto result = attempt([&] { return edit(edited); });
    if (const Result<void> fits = checkLimits(edited); result && !fits)
        result = std::unexpected(fits.error());
    if (result)
        scene = std::move(edited);
    return result;
}

} // namespace glint
