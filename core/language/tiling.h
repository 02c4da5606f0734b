#pragma once

#include "core/language/writes.h"

namespace glint::language {

// tex2D applies a texture's tiling and offset, which code from Unity is used to applying itself.

/// The `uv` of `uv * _Map_ST.xy + _Map_ST.zw`, where `tiling` is that _Map_ST; any other place as it is.
Expression withoutTiling(Expression place, const Declaration &tiling);

/// Whether the place that a checked Sample reads at is already scaled or moved by the texture's own tiling.
bool isTiledTwice(const Expression &sample, const Writes &writes);

/// Has a checked place read `uv2` wherever it reads the `uv` of one of Glint's structs.
void useSecondUv(Expression &place);

/// Whether a Sample's place gets such a `uv` through a variable or a function, where useSecondUv() cannot see it.
bool getsUvIndirectly(const Expression &sample, const Writes &writes);

} // namespace glint::language
