#pragma once

#include "core/graph/canvas.h"
#include "core/scene/scene.h"

namespace glint::graph {

/// An effect that draws the value on a wire in place of its own colour.
struct WireView
{
    Effect effect;
    bool isOfLight = false; ///< The value differs for each light, and is shown for one.

    /// Gives a material this effect, and takes out of the scene whatever would change the value.
    void applyTo(Scene &scene, Id material, Id preferredLight) const;
};

/// In a helper, it is the value in the first statement that calls it; in a loop, that of the last round.
Result<WireView> wireViewOf(const Canvas &canvas, Port output);

} // namespace glint::graph
