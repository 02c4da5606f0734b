#include "core/images/block_compression.h"

#include <QtEndian>

#include <algorithm>
#include <bit>

namespace glint {
namespace {

// The layouts and tables are those of Khronos's Data Format Specification, "BPTC Compressed Texture Image
// Formats".

struct Bc7Mode
{
    int subsets;
    int partitionBits;
    int rotationBits;
    int selectorBits;
    int colorBits;
    int alphaBits;
    int lowBitsPerSubset; ///< A last bit for all channels: 2 if each endpoint has its own, 1 if they share it.
    int indexBits;
    int secondIndexBits;
};

constexpr std::array<Bc7Mode, 8> bc7Modes{{{3, 4, 0, 0, 4, 0, 2, 3, 0},
                                           {2, 6, 0, 0, 6, 0, 1, 3, 0},
                                           {3, 6, 0, 0, 5, 0, 0, 2, 0},
                                           {2, 6, 0, 0, 7, 0, 2, 2, 0},
                                           {1, 0, 2, 1, 5, 6, 0, 2, 3},
                                           {1, 0, 2, 0, 7, 8, 0, 2, 2},
                                           {1, 0, 0, 0, 7, 7, 2, 4, 0},
                                           {2, 6, 0, 0, 5, 5, 2, 2, 0}}};

// By partition: each texel's subset in one bit or in two, and a bit for each texel whose index is one bit short.
constexpr std::array<quint16, 64> subsetsOfTwo{
    0xcccc, 0x8888, 0xeeee, 0xecc8, 0xc880, 0xfeec, 0xfec8, 0xec80, 0xc800, 0xffec, 0xfe80, 0xe800, 0xffe8,
    0xff00, 0xfff0, 0xf000, 0xf710, 0x008e, 0x7100, 0x08ce, 0x008c, 0x7310, 0x3100, 0x8cce, 0x088c, 0x3110,
    0x6666, 0x366c, 0x17e8, 0x0ff0, 0x718e, 0x399c, 0xaaaa, 0xf0f0, 0x5a5a, 0x33cc, 0x3c3c, 0x55aa, 0x9696,
    0xa55a, 0x73ce, 0x13c8, 0x324c, 0x3bdc, 0x6996, 0xc33c, 0x9966, 0x0660, 0x0272, 0x04e4, 0x4e40, 0x2720,
    0xc936, 0x936c, 0x39c6, 0x639c, 0x9336, 0x9cc6, 0x817e, 0xe718, 0xccf0, 0x0fcc, 0x7744, 0xee22};
constexpr std::array<quint32, 64> subsetsOfThree{
    0xaa685050, 0x6a5a5040, 0x5a5a4200, 0x5450a0a8, 0xa5a50000, 0xa0a05050, 0x5555a0a0, 0x5a5a5050,
    0xaa550000, 0xaa555500, 0xaaaa5500, 0x90909090, 0x94949494, 0xa4a4a4a4, 0xa9a59450, 0x2a0a4250,
    0xa5945040, 0x0a425054, 0xa5a5a500, 0x55a0a0a0, 0xa8a85454, 0x6a6a4040, 0xa4a45000, 0x1a1a0500,
    0x0050a4a4, 0xaaa59090, 0x14696914, 0x69691400, 0xa08585a0, 0xaa821414, 0x50a4a450, 0x6a5a0200,
    0xa9a58000, 0x5090a0a8, 0xa8a09050, 0x24242424, 0x00aa5500, 0x24924924, 0x24499224, 0x50a50a50,
    0x500aa550, 0xaaaa4444, 0x66660000, 0xa5a0a5a0, 0x50a050a0, 0x69286928, 0x44aaaa44, 0x66666600,
    0xaa444444, 0x54a854a8, 0x95809580, 0x96969600, 0xa85454a8, 0x80959580, 0xaa141414, 0x96960000,
    0xaaaa1414, 0xa05050a0, 0xa0a5a5a0, 0x96000000, 0x40804080, 0xa9a8a9a8, 0xaaaaaa44, 0x2a4a5254};
constexpr std::array<quint16, 64> anchorsOfTwo{
    0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001,
    0x8001, 0x8001, 0x8001, 0x8001, 0x0005, 0x0101, 0x0005, 0x0005, 0x0101, 0x0101, 0x8001, 0x0005, 0x0101,
    0x0005, 0x0005, 0x0101, 0x0101, 0x0005, 0x0005, 0x8001, 0x8001, 0x0041, 0x0101, 0x0005, 0x0101, 0x8001,
    0x8001, 0x0005, 0x0101, 0x0005, 0x0005, 0x0005, 0x8001, 0x8001, 0x0041, 0x0041, 0x0005, 0x0041, 0x0101,
    0x8001, 0x8001, 0x0005, 0x0005, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x0005, 0x0005, 0x8001};
constexpr std::array<quint16, 64> anchorsOfThree{
    0x8009, 0x0109, 0x8101, 0x8009, 0x8101, 0x8009, 0x8009, 0x8101, 0x8101, 0x8101, 0x8041, 0x8041, 0x8041,
    0x8021, 0x8009, 0x0109, 0x8009, 0x0109, 0x8101, 0x8009, 0x8009, 0x0109, 0x8041, 0x0501, 0x0029, 0x8101,
    0x0141, 0x0441, 0x8101, 0x8021, 0x8401, 0x8101, 0x8101, 0x8009, 0x8009, 0x0421, 0x0441, 0x0501, 0x0301,
    0x8401, 0x8041, 0x8009, 0x8101, 0x8021, 0x8009, 0x8041, 0x8041, 0x8101, 0x8009, 0x8009, 0x8021, 0x8021,
    0x8021, 0x8101, 0x8021, 0x8401, 0x8021, 0x8401, 0x8101, 0xa001, 0x8009, 0x9001, 0x8009, 0x0109};

class BlockBits
{
public:
    explicit BlockBits(const uchar *block)
        : m_low(qFromLittleEndian<quint64>(block)), m_high(qFromLittleEndian<quint64>(block + 8))
    {
    }

    int take(int count)
    {
        if (count == 0)
            return 0;
        const int bits = int(m_low & ((1U << count) - 1));
        m_low = m_low >> count | m_high << (64 - count);
        m_high >>= count;
        return bits;
    }

private:
    quint64 m_low;
    quint64 m_high;
};

std::array<glm::ivec4, 6> takeEndpoints(BlockBits &bits, const Bc7Mode &mode)
{
    std::array<glm::ivec4, 6> ends{};
    const int count = 2 * mode.subsets;
    glm::ivec4 widths(mode.colorBits, mode.colorBits, mode.colorBits, mode.alphaBits);
    for (int channel = 0; channel < 4; ++channel) {
        for (int end = 0; end < count; ++end)
            ends[end][channel] = bits.take(widths[channel]);
    }
    for (int end = 0, low = 0; mode.lowBitsPerSubset > 0 && end < count; ++end) {
        if (mode.lowBitsPerSubset == 2 || end % 2 == 0)
            low = bits.take(1);
        ends[end] = ends[end] << 1 | low;
    }
    widths += mode.lowBitsPerSubset > 0 ? 1 : 0;
    for (glm::ivec4 &end : ends) {
        end = end << (8 - widths);
        end = end | end >> widths;
        if (mode.alphaBits == 0)
            end.a = 255;
    }
    return ends;
}

/// For each texel, how far it lies towards its second endpoint, from 0 to 64.
std::array<int, 16> takeWeights(BlockBits &bits, int width, unsigned anchors)
{
    std::array<int, 16> weights{};
    const int last = (1 << width) - 1;
    for (int texel = 0; texel < 16; ++texel)
        weights[texel] = (64 * bits.take(width - int(anchors >> texel & 1)) + last / 2) / last;
    return weights;
}

} // namespace

TexelBlock decodeBc7(const uchar *block)
{
    TexelBlock texels{};
    if (block[0] == 0)
        return texels; // a reserved mode, which is clear black
    BlockBits bits(block);
    const int number = std::countr_zero(block[0]);
    const Bc7Mode &mode = bc7Modes[number];
    bits.take(number + 1);
    const int partition = bits.take(mode.partitionBits);
    const int rotation = bits.take(mode.rotationBits);
    const bool swapsIndices = bits.take(mode.selectorBits) == 1;
    const std::array<glm::ivec4, 6> ends = takeEndpoints(bits, mode);

    const std::array<unsigned, 3> anchors{1, anchorsOfTwo[partition], anchorsOfThree[partition]};
    std::array<int, 16> ofColor = takeWeights(bits, mode.indexBits, anchors[mode.subsets - 1]);
    std::array<int, 16> ofAlpha = mode.secondIndexBits > 0 ? takeWeights(bits, mode.secondIndexBits, 1) : ofColor;
    if (swapsIndices)
        std::swap(ofColor, ofAlpha);

    for (int i = 0; i < 16; ++i) {
        const std::array<size_t, 3> subsets{0, subsetsOfTwo[partition] >> i & 1U,
                                            subsetsOfThree[partition] >> (2 * i) & 3U};
        const size_t first = 2 * subsets[mode.subsets - 1];
        const glm::ivec4 weight(ofColor[i], ofColor[i], ofColor[i], ofAlpha[i]);
        texels[i] = (ends[first] * (64 - weight) + ends[first + 1] * weight + 32) >> 6;
        if (rotation > 0)
            std::swap(texels[i].a, texels[i][rotation - 1]);
    }
    return texels;
}

} // namespace glint
