#pragma once

#include <QtGlobal>
#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>

#include <array>

namespace glint {

/// Four rows of four texels, from the top.
using TexelBlock = std::array<glm::u8vec4, 16>;

// Each of these decodes one block: 8 bytes of BC1 or BC4, and 16 of the others. Any bytes are a valid block.

TexelBlock decodeBc1(const uchar *block);
TexelBlock decodeBc2(const uchar *block);
TexelBlock decodeBc3(const uchar *block);
/// As grey. A signed value of -1 becomes 0.
TexelBlock decodeBc4(const uchar *block);
TexelBlock decodeSignedBc4(const uchar *block);
/// As red and green, with no blue.
TexelBlock decodeBc5(const uchar *block);
TexelBlock decodeSignedBc5(const uchar *block);
TexelBlock decodeBc7(const uchar *block);

} // namespace glint
