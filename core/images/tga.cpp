#include "core/images/tga.h"

#include "core/images/images.h"

#include <QtEndian>

#include <algorithm>
#include <array>
#include <span>
#include <vector>

// After Truevision's "TGA File Format Specification", version 2.0.

namespace glint {
namespace {

using Pixel = std::array<uchar, 4>;

constexpr qsizetype headerBytes = 18;

enum class Kind { Palette = 1, Color = 2, Grey = 3 };

struct Header
{
    int idBytes;
    bool hasPalette;
    Kind kind;
    bool isRunLengthCoded;
    int firstEntry;
    int entries;
    int entryBits;
    QSize size;
    int pixelBits;
    int alphaBits;
    Qt::Orientations flips;
};

constexpr qsizetype bytesOf(int bits)
{
    return (bits + 7) / 8;
}

std::optional<Header> readHeader(QByteArrayView bytes)
{
    if (bytes.size() < headerBytes)
        return std::nullopt;
    const auto byte = [&](int at) { return int(uchar(bytes[at])); };
    const auto word = [&](int at) { return int(qFromLittleEndian<quint16>(bytes.data() + at)); };
    const int type = byte(2) & ~8;
    if (byte(1) > 1 || type < 1 || type > 3)
        return std::nullopt;
    Header header{.idBytes = byte(0),
                  .hasPalette = byte(1) == 1,
                  .kind = Kind(type),
                  .isRunLengthCoded = (byte(2) & 8) != 0,
                  .firstEntry = word(3),
                  .entries = word(5),
                  .entryBits = byte(7),
                  .size = {word(12), word(14)},
                  .pixelBits = byte(16),
                  .alphaBits = byte(17) & 15};
    header.flips.setFlag(Qt::Horizontal, (byte(17) & 16) != 0);
    header.flips.setFlag(Qt::Vertical, (byte(17) & 32) == 0);

    const auto isColor = [](int bits) { return bits == 15 || bits == 16 || bits == 24 || bits == 32; };
    const bool hasDepth =
        header.kind == Kind::Color ? isColor(header.pixelBits) : header.pixelBits == 8 || header.pixelBits == 16;
    const bool hasColors = header.hasPalette ? isColor(header.entryBits) : header.kind != Kind::Palette;
    return hasDepth && hasColors && !header.size.isEmpty() ? std::optional(header) : std::nullopt;
}

Pixel colorAt(const uchar *data, int bits)
{
    if (bits >= 24)
        return {data[2], data[1], data[0], bits == 32 ? data[3] : uchar(255)};
    const int packed = qFromLittleEndian<quint16>(data);
    const auto channel = [&](int shift) { return uchar((((packed >> shift) & 31) * 255 + 15) / 31); };
    return {channel(10), channel(5), channel(0), uchar(packed & 0x8000 ? 255 : 0)};
}

class Decoder
{
public:
    Decoder(QByteArrayView bytes, const Header &header, Place place)
        : m_rest(bytes), m_header(header), m_place(std::move(place))
    {
    }

    QImage decode()
    {
        take(headerBytes + m_header.idBytes);
        for (int entry = 0; m_header.hasPalette && entry < m_header.entries; ++entry)
            m_palette.push_back(colorAt(take(bytesOf(m_header.entryBits)), m_header.entryBits));

        // A packet holds at most 128 pixels, so a small file cannot ask for a large image.
        const qsizetype count = qsizetype(m_header.size.width()) * m_header.size.height();
        if (count / 128 > m_rest.size())
            reject(m_place, "the image is cut short");
        QImage image(m_header.size, QImage::Format_RGBA8888);
        if (image.isNull())
            reject(m_place, noMemoryForImage);
        const std::span pixels(reinterpret_cast<Pixel *>(image.bits()), size_t(count));
        readPixels(pixels);
        if (!hasAlpha(pixels)) {
            for (Pixel &pixel : pixels)
                pixel[3] = 255;
        }
        image.flip(m_header.flips);
        return image;
    }

private:
    const uchar *take(qsizetype count)
    {
        if (m_rest.size() < count)
            reject(m_place, "the image is cut short");
        const char *data = m_rest.data();
        m_rest.slice(count);
        return reinterpret_cast<const uchar *>(data);
    }

    Pixel takePixel()
    {
        const uchar *data = take(bytesOf(m_header.pixelBits));
        const bool isWide = m_header.pixelBits == 16;
        if (m_header.kind == Kind::Color)
            return colorAt(data, m_header.pixelBits);
        if (m_header.kind == Kind::Grey)
            return {data[0], data[0], data[0], isWide ? data[1] : uchar(255)};
        const int entry = (isWide ? qFromLittleEndian<quint16>(data) : data[0]) - m_header.firstEntry;
        if (entry < 0 || entry >= m_header.entries)
            reject(m_place, "a pixel names a colour that the palette does not hold");
        return m_palette[size_t(entry)];
    }

    /// Packets may run on from one row into the next.
    void readPixels(std::span<Pixel> pixels)
    {
        while (!pixels.empty()) {
            const uchar packet = m_header.isRunLengthCoded ? *take(1) : 127;
            const std::span run = pixels.first(std::min(size_t(packet & 127) + 1, pixels.size()));
            if (packet & 128)
                std::ranges::fill(run, takePixel());
            else
                std::ranges::generate(run, [this] { return takePixel(); });
            pixels = pixels.subspan(run.size());
        }
    }

    /// Writers often misstate the alpha bits, so an undeclared fourth byte counts unless it is all zero.
    bool hasAlpha(std::span<const Pixel> pixels) const
    {
        const int bits = m_header.kind == Kind::Palette ? m_header.entryBits : m_header.pixelBits;
        const bool isPacked = m_header.kind != Kind::Grey && bits <= 16;
        const bool isUsed = std::ranges::any_of(pixels, [](const Pixel &pixel) { return pixel[3] != 0; });
        return isPacked ? m_header.alphaBits > 0 && isUsed : m_header.alphaBits > 0 || isUsed;
    }

    QByteArrayView m_rest;
    Header m_header;
    Place m_place;
    std::vector<Pixel> m_palette;
};

} // namespace

std::optional<QSize> tgaSize(QByteArrayView bytes)
{
    return readHeader(bytes).transform([](const Header &header) { return header.size; });
}

Result<QImage> decodeTga(QByteArrayView bytes, const Place &place)
{
    const std::optional<Header> header = readHeader(bytes);
    if (!header)
        return failure(place, "this is not a TGA image");
    return attempt([&] { return Decoder(bytes, *header, place).decode(); });
}

} // namespace glint
