#pragma once

#include "core/language/parser.h"

namespace glint::language {

/// Takes out of a parsed module what only some languages have. A function that is announced ahead moves above its
/// first use, default arguments are written into each call, and a function that takes a texture becomes one
/// function for each texture that it is given.
void arrangeFunctions(Module &module);

/// The kind of texture that a parameter takes, as parsed.
std::optional<Base> textureKindOf(const Declaration &parameter);
bool takesTextures(const Declaration &function);

/// A cube without an image, which arrangeFunctions() gives to a function so that it is checked even if unused.
const Declaration &placeholderCube();

} // namespace glint::language
