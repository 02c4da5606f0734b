#include "core/images/block_compression.h"

#include <QtEndian>

#include <algorithm>
#include <cmath>

namespace glint {
namespace {

using ChannelBlock = std::array<uchar, 16>;

glm::ivec4 from565(quint16 packed)
{
    const glm::ivec3 color(packed >> 11, packed >> 5 & 63, packed & 31);
    return {color << glm::ivec3(3, 2, 3) | color >> glm::ivec3(2, 4, 2), 255};
}

/// In BC1 alone, the order of the two colours chooses a mode in which the fourth is a hole.
TexelBlock colorBlock(const uchar *block, bool mayHaveHoles)
{
    const auto first = qFromLittleEndian<quint16>(block);
    const auto second = qFromLittleEndian<quint16>(block + 2);
    const glm::ivec4 a = from565(first);
    const glm::ivec4 b = from565(second);
    const bool hasHoles = mayHaveHoles && first <= second;
    const std::array palette{a, b, hasHoles ? (a + b) / 2 : (2 * a + b) / 3,
                             hasHoles ? glm::ivec4(0) : (a + 2 * b) / 3};
    const auto indices = qFromLittleEndian<quint32>(block + 4);
    TexelBlock texels{};
    for (int i = 0; i < 16; ++i)
        texels[i] = palette[indices >> (2 * i) & 3];
    return texels;
}

ChannelBlock channelBlock(const uchar *block, bool isSigned)
{
    const auto endpoint = [&](int at) { return isSigned ? int(qint8(block[at])) : int(block[at]); };
    const auto level = [&](int at) {
        return isSigned ? (std::max(endpoint(at), -127) + 127) * 255.0 / 254 : block[at];
    };
    const int steps = endpoint(0) > endpoint(1) ? 7 : 5;
    std::array<double, 8> palette{level(0), level(1), 0, 0, 0, 0, 0, 255};
    for (int step = 1; step < steps; ++step)
        palette[step + 1] = std::lerp(level(0), level(1), double(step) / steps);
    const quint64 indices = qFromLittleEndian<quint64>(block) >> 16;
    ChannelBlock values{};
    for (int i = 0; i < 16; ++i)
        values[i] = uchar(std::lround(palette[indices >> (3 * i) & 7]));
    return values;
}

TexelBlock greyBlock(const uchar *block, bool isSigned)
{
    TexelBlock texels{};
    std::ranges::transform(channelBlock(block, isSigned), texels.begin(),
                           [](uchar grey) { return glm::u8vec4(grey, grey, grey, 255); });
    return texels;
}

TexelBlock redAndGreenBlock(const uchar *block, bool isSigned)
{
    TexelBlock texels{};
    std::ranges::transform(channelBlock(block, isSigned), channelBlock(block + 8, isSigned), texels.begin(),
                           [](uchar red, uchar green) { return glm::u8vec4(red, green, 0, 255); });
    return texels;
}

} // namespace

TexelBlock decodeBc1(const uchar *block)
{
    return colorBlock(block, true);
}

TexelBlock decodeBc2(const uchar *block)
{
    TexelBlock texels = colorBlock(block + 8, false);
    const auto alphas = qFromLittleEndian<quint64>(block);
    for (int i = 0; i < 16; ++i)
        texels[i].a = uchar(17 * (alphas >> (4 * i) & 15));
    return texels;
}

TexelBlock decodeBc3(const uchar *block)
{
    TexelBlock texels = colorBlock(block + 8, false);
    const ChannelBlock alphas = channelBlock(block, false);
    for (int i = 0; i < 16; ++i)
        texels[i].a = alphas[i];
    return texels;
}

TexelBlock decodeBc4(const uchar *block)
{
    return greyBlock(block, false);
}

TexelBlock decodeSignedBc4(const uchar *block)
{
    return greyBlock(block, true);
}

TexelBlock decodeBc5(const uchar *block)
{
    return redAndGreenBlock(block, false);
}

TexelBlock decodeSignedBc5(const uchar *block)
{
    return redAndGreenBlock(block, true);
}

} // namespace glint
