#pragma once

#include "core/language/syntax.h"

#include <span>

namespace glint::language {

/// Gives the value of a uniform.
using Inputs = std::function<Numbers(const Declaration &uniform)>;

/// Gives the four numbers of a texture at a mipmap level. The place is a cube's direction, or a UV to which the
/// texture's tiling is already applied. The level is 0 where a GPU would work it out.
using Texels = std::function<Numbers(const Declaration &texture, const Numbers &place, double level)>;

/// Sees each local variable as it gets its first value.
using Watcher = std::function<void(const Declaration &variable, const Numbers &value)>;

/// Whether a checked expression can be worked out with no inputs and no variables, and without calling a
/// function that is too much work.
bool isConstant(const Expression &expression);
Numbers evaluateConstant(const Expression &expression);

/// Runs a checked function on the CPU, in double precision. Its out parameters are written back to `arguments`.
/// Without `texels`, each texture reads as its default.
Numbers run(const Declaration &function, std::span<Numbers> arguments, const Inputs &inputs,
            const Texels &texels = {}, const Watcher &watcher = {});

/// Where a member's numbers start within its struct's.
qsizetype offsetOf(const Declaration &structure, const QString &member);

} // namespace glint::language
