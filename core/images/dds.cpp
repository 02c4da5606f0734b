#include "core/images/dds.h"

#include "core/images/block_compression.h"
#include "core/images/image_size.h"

#include <QtEndian>

#include <algorithm>

namespace glint {
namespace {

/// Where the fields of the header are, from the start of the file.
enum DdsField : qsizetype {
    DdsHeight = 12,
    DdsWidth = 16,
    DdsLevels = 28,
    DdsPixelFlags = 80,
    DdsFourCc = 84,
    DdsBitCount = 88,
    DdsMasks = 92,
    DdsCaps2 = 112,
    DdsHeaderEnd = 128,
    DdsDxgiFormat = 128,
    DdsDimension = 132,
    DdsMiscFlags = 136,
    DdsArraySize = 140,
    DdsExtendedEnd = 148,
};

/// Blocks of four by four texels, or single texels whose channels lie under masks.
struct DdsEncoding
{
    int bytes = 0; ///< Of a block or a texel.
    TexelBlock (*decode)(const uchar *) = nullptr;
    glm::u32vec4 masks{0};

    qint64 bytesFor(qint64 width, qint64 height) const
    {
        return bytes * (decode ? ((width + 3) / 4) * ((height + 3) / 4) : width * height);
    }
};

struct NamedDdsEncoding
{
    QList<QByteArray> fourCcs;
    QList<quint32> dxgiFormats;
    DdsEncoding encoding;
};

const QList<NamedDdsEncoding> &ddsEncodings()
{
    static const QList<NamedDdsEncoding> encodings{
        {{"DXT1"}, {70, 71, 72}, {8, decodeBc1}},
        {{"DXT3"}, {73, 74, 75}, {16, decodeBc2}},
        {{"DXT5"}, {76, 77, 78}, {16, decodeBc3}},
        {{"ATI1", "BC4U"}, {79, 80}, {8, decodeBc4}},
        {{"BC4S"}, {81}, {8, decodeSignedBc4}},
        {{"ATI2", "BC5U"}, {82, 83}, {16, decodeBc5}},
        {{"BC5S"}, {84}, {16, decodeSignedBc5}},
        {{}, {97, 98, 99}, {16, decodeBc7}},
        {{}, {27, 28, 29}, {4, nullptr, {0xff, 0xff00, 0xff0000, 0xff000000}}},
        {{}, {87, 90, 91}, {4, nullptr, {0xff0000, 0xff00, 0xff, 0xff000000}}},
        {{}, {88, 92, 93}, {4, nullptr, {0xff0000, 0xff00, 0xff, 0}}},
        {{}, {24}, {4, nullptr, {0x3ff, 0xffc00, 0x3ff00000, 0xc0000000}}},
        {{}, {49}, {2, nullptr, {0xff, 0xff00, 0, 0}}},
        {{}, {56}, {2, nullptr, {0xffff, 0xffff, 0xffff, 0}}},
        {{}, {61}, {1, nullptr, {0xff, 0xff, 0xff, 0}}},
    };
    return encodings;
}

glm::u8vec4 unmasked(quint32 bits, const glm::u32vec4 &masks)
{
    glm::u8vec4 texel(0, 0, 0, 255);
    for (int channel = 0; channel < 4; ++channel) {
        if (const quint64 mask = masks[channel]; mask != 0)
            texel[channel] = uchar(((bits & mask) * 255 + mask / 2) / mask);
    }
    return texel;
}

class DdsReader
{
public:
    DdsReader(QByteArrayView bytes, const Place &place) : m_bytes(bytes), m_place(place) {}

    QImage read() const
    {
        const qint64 width = field(DdsWidth);
        const qint64 height = field(DdsHeight);
        checkImageSize(width, height, m_place);
        const DdsEncoding encoding = findEncoding();
        const int faces = faceCount();
        qint64 faceBytes = 0;
        for (quint32 level = 0; level < std::clamp(field(DdsLevels), 1U, 15U); ++level)
            faceBytes +=
                encoding.bytesFor(std::max<qint64>(width >> level, 1), std::max<qint64>(height >> level, 1));
        const qint64 start = isExtended() ? DdsExtendedEnd : DdsHeaderEnd;
        need(start + (faces - 1) * faceBytes + encoding.bytesFor(width, height));

        if (faces == 1 && encoding.bytes == 2 && encoding.masks == glm::u32vec4(0xffff, 0xffff, 0xffff, 0)) {
            QImage heights = newImage(width, height, QImage::Format_Grayscale16, m_place);
            for (int y = 0; y < height; ++y)
                qFromLittleEndian<quint16>(m_bytes.data() + start + 2 * width * y, width, heights.scanLine(y));
            return heights;
        }
        QImage image = newImage(faces * width, height, QImage::Format_RGBA8888, m_place);
        for (int face = 0; face < faces; ++face) {
            const auto *data = reinterpret_cast<const uchar *>(m_bytes.data() + start + face * faceBytes);
            fill(image, QRect(face * int(width), 0, int(width), int(height)), data, encoding);
        }
        return image;
    }

private:
    void need(qint64 size) const
    {
        if (m_bytes.size() < size)
            reject(m_place, "the image is cut short");
    }

    quint32 field(qsizetype at) const
    {
        need(at + 4);
        return qFromLittleEndian<quint32>(m_bytes.data() + at);
    }

    QByteArray fourCc() const
    {
        constexpr quint32 hasFourCc = 4;
        need(DdsHeaderEnd);
        return (field(DdsPixelFlags) & hasFourCc) != 0 ? m_bytes.sliced(DdsFourCc, 4).toByteArray() : QByteArray();
    }

    bool isExtended() const { return fourCc() == "DX10"; }

    int faceCount() const
    {
        constexpr quint32 volume = 0x200000;
        constexpr quint32 allFaces = 0xfe00;
        if ((field(DdsCaps2) & volume) != 0
            || (isExtended() && (field(DdsDimension) == 4 || field(DdsArraySize) > 1)))
            reject(m_place,
                   "this DDS file holds a volume or an array of textures; a slot takes one image or a cube");
        const bool isCube =
            isExtended() ? (field(DdsMiscFlags) & 4) != 0 : (field(DdsCaps2) & allFaces) == allFaces;
        return isCube ? 6 : 1;
    }

    DdsEncoding maskedEncoding() const
    {
        enum Flag : quint32 { HasAlpha = 1, IsRgb = 0x40, IsGrey = 0x20000 };
        const quint32 flags = field(DdsPixelFlags);
        const quint32 bits = field(DdsBitCount);
        if ((flags & (IsRgb | IsGrey)) == 0 || bits == 0 || bits > 32 || bits % 8 != 0)
            refuse("its pixel format");
        glm::u32vec4 masks(field(DdsMasks), field(DdsMasks + 4), field(DdsMasks + 8),
                           (flags & HasAlpha) != 0 ? field(DdsMasks + 12) : 0);
        if ((flags & IsGrey) != 0)
            masks.g = masks.b = masks.r;
        return {int(bits / 8), nullptr, masks};
    }

    DdsEncoding findEncoding() const
    {
        if (fourCc().isEmpty())
            return maskedEncoding();
        const quint32 format = isExtended() ? field(DdsDxgiFormat) : 0;
        for (const NamedDdsEncoding &named : ddsEncodings()) {
            if (named.fourCcs.contains(fourCc()) || named.dxgiFormats.contains(format))
                return named.encoding;
        }
        if (isExtended())
            refuse(format >= 94 && format <= 96 ? "BC6H" : QString("DXGI format %1").arg(format));
        refuse("the encoding " + QString::fromLatin1(fourCc().toPercentEncoding()));
    }

    [[noreturn]] void refuse(const QString &encoding) const
    {
        reject(m_place,
               QString("Glint reads DDS textures of BC1 to BC5, BC7 and plain colours, but not %1").arg(encoding));
    }

    static void fill(QImage &image, const QRect &area, const uchar *data, const DdsEncoding &encoding)
    {
        const std::span texels = texelsOf<glm::u8vec4>(image);
        const int step = encoding.decode ? 4 : 1;
        for (int y = 0; y < area.height(); y += step) {
            for (int x = 0; x < area.width(); x += step, data += encoding.bytes) {
                glm::u8vec4 *corner = &texels[(size_t(y) * image.width()) + area.left() + x];
                if (!encoding.decode) {
                    quint32 bits = 0;
                    std::copy_n(data, encoding.bytes, reinterpret_cast<uchar *>(&bits));
                    *corner = unmasked(qFromLittleEndian(bits), encoding.masks);
                    continue;
                }
                const TexelBlock block = encoding.decode(data);
                for (qsizetype row = 0; row < std::min(4, area.height() - y); ++row)
                    std::copy_n(&block[4 * row], std::min(4, area.width() - x), corner + row * image.width());
            }
        }
    }

    QByteArrayView m_bytes;
    const Place &m_place;
};

} // namespace

QImage readDds(QByteArrayView bytes, const Place &place)
{
    return DdsReader(bytes, place).read();
}

} // namespace glint
