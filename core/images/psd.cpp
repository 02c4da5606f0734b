#include "core/images/psd.h"

#include "core/images/image_size.h"

#include <QtEndian>
#include <glm/glm.hpp>

#include <algorithm>

namespace glint {
namespace {

/// Hands out big-endian numbers and runs of bytes, and never any beyond its end.
class PsdCursor
{
public:
    PsdCursor(QByteArrayView bytes, const Place &place) : m_rest(bytes), m_place(&place) {}

    QByteArrayView rest() const { return m_rest; }

    QByteArrayView take(quint64 count)
    {
        if (count > quint64(m_rest.size()))
            reject(*m_place, "this Photoshop document is damaged or cut short");
        const QByteArrayView taken = m_rest.first(qsizetype(count));
        m_rest.slice(qsizetype(count));
        return taken;
    }

    template<class Number>
    Number number()
    {
        return qFromBigEndian<Number>(take(sizeof(Number)).data());
    }

    /// What follows its own length, which in a large document may have 8 bytes.
    PsdCursor section(bool isLong = false)
    {
        return {take(isLong ? number<quint64>() : number<quint32>()), *m_place};
    }

private:
    QByteArrayView m_rest;
    const Place *m_place;
};

class PsdReader
{
public:
    PsdReader(QByteArrayView bytes, const Place &place) : m_cursor(bytes, place), m_place(place) {}

    QImage read()
    {
        readHeader();
        m_palette = m_cursor.section().rest();
        if (m_mode == Indexed && (m_palette.size() < 768 || m_depth != 8))
            reject(m_place, "this Photoshop document's palette is damaged");
        checkIsMerged(m_cursor.section());
        m_isTransparent = statesTransparency(m_cursor.section(m_isLarge));
        findRows();
        if (m_depth == 8)
            return merged<quint8>(QImage::Format_RGBA8888, 255);
        return m_depth == 16 ? merged<quint16>(QImage::Format_RGBA64, 65535)
                             : merged<float>(QImage::Format_RGBA32FPx4, 1);
    }

private:
    enum Mode { Grey = 1, Indexed = 2, Rgb = 3 };

    int colorChannels() const { return m_mode == Rgb ? 3 : 1; }
    int channelsRead() const { return std::min(m_channels, colorChannels() + 1); }
    qsizetype rowBytes() const { return m_width * m_depth / 8; }

    void readHeader()
    {
        m_cursor.take(4);
        m_isLarge = m_cursor.number<quint16>() == 2;
        m_cursor.take(6);
        m_channels = m_cursor.number<quint16>();
        m_height = m_cursor.number<quint32>();
        m_width = m_cursor.number<quint32>();
        m_depth = m_cursor.number<quint16>();
        m_mode = m_cursor.number<quint16>();
        checkImageSize(m_width, m_height, m_place);
        if (m_mode != Grey && m_mode != Indexed && m_mode != Rgb)
            reject(m_place,
                   "this Photoshop document's mode is not RGB, grey or indexed; change it under Image > Mode");
        if ((m_depth != 8 && m_depth != 16 && m_depth != 32) || m_channels < colorChannels())
            reject(m_place, "this Photoshop document's header is damaged");
    }

    /// Without "Maximize Compatibility", a blank stands where the merged picture would.
    void checkIsMerged(PsdCursor resources) const
    {
        constexpr quint16 versionInfo = 1057;
        while (resources.rest().size() >= 12) {
            resources.take(4);
            const auto id = resources.number<quint16>();
            resources.take(resources.number<quint8>() | 1U); // a name, padded to an even length with its count
            const QByteArrayView data = resources.section().rest();
            resources.take(std::min(data.size() % 2, resources.rest().size()));
            if (id == versionInfo && data.size() > 4 && data[4] == 0)
                reject(m_place,
                       "this Photoshop document has no merged picture; save it with Maximize Compatibility");
        }
    }

    /// A negative count of layers says that the first alpha channel is the picture's transparency. A document of
    /// more than 8 bits says so with a block of its own.
    bool statesTransparency(PsdCursor layers) const
    {
        if (layers.rest().size() < 8)
            return false;
        if (PsdCursor info = layers.section(m_isLarge); info.rest().size() >= 2)
            return info.number<qint16>() < 0;
        const QByteArrayView start = layers.rest().left(64);
        return start.contains("Mt16") || start.contains("Mt32") || start.contains("Mtrn");
    }

    void findRows()
    {
        const auto compression = m_cursor.number<quint16>();
        if (compression > 1)
            reject(m_place, "this Photoshop document's merged picture is zipped, which Glint does not read");
        m_isPacked = compression == 1;
        PsdCursor sizes(m_cursor.take(m_isPacked ? m_channels * m_height * (m_isLarge ? 4 : 2) : 0), m_place);
        for (qint64 row = 0; row < channelsRead() * m_height; ++row) {
            const qint64 size = !m_isPacked ? rowBytes()
                                : m_isLarge ? sizes.number<quint32>()
                                            : sizes.number<quint16>();
            if (size * 64 < rowBytes()) // more than PackBits can save
                reject(m_place, "this Photoshop document is damaged or cut short");
            m_rows.append(m_cursor.take(size));
        }
    }

    /// PackBits: a count, and then either that many bytes or one to repeat.
    QByteArray unpacked(QByteArrayView row) const
    {
        QByteArray bytes;
        for (PsdCursor packed(row, m_place); bytes.size() < rowBytes();) {
            if (const int header = packed.number<quint8>(); header < 128)
                bytes.append(packed.take(header + 1));
            else if (header > 128)
                bytes.append(257 - header, packed.take(1).front());
        }
        return bytes;
    }

    template<class Number>
    QImage merged(QImage::Format format, Number full) const
    {
        using Texel = glm::vec<4, Number>;
        QImage image = newImage(m_width, m_height, format, m_place);
        const std::span texels = texelsOf<Texel>(image);
        std::ranges::fill(texels, Texel(full));
        for (qsizetype row = 0; row < m_rows.size(); ++row) {
            const QByteArray bytes = m_isPacked ? unpacked(m_rows[row]) : m_rows[row].toByteArray();
            const int channel = row / m_height == colorChannels() ? 3 : int(row / m_height);
            for (const char *from = bytes.constData();
                 Texel &texel : texels.subspan(row % m_height * m_width, m_width)) {
                texel[channel] = qFromBigEndian<Number>(from);
                from += sizeof(Number);
            }
        }
        for (Texel &texel : texels)
            texel = finished(texel, full);
        return image;
    }

    template<class Number>
    glm::vec<4, Number> finished(glm::vec<4, Number> texel, Number full) const
    {
        if (m_mode == Grey)
            texel.g = texel.b = texel.r;
        for (int channel = 2; m_mode == Indexed && channel >= 0; --channel)
            texel[channel] = uchar(m_palette[(256 * channel) + int(texel.r)]);
        // Photoshop lays a transparent picture over white.
        if (m_isTransparent && m_depth < 32 && texel.a > 0 && texel.a < full) {
            const float alpha = float(texel.a) / float(full);
            const glm::vec3 color = (glm::vec3(texel) - (1 - alpha) * float(full)) / alpha;
            texel = {glm::round(glm::clamp(color, 0.0F, float(full))), texel.a};
        }
        return texel;
    }

    PsdCursor m_cursor;
    const Place &m_place;
    bool m_isLarge = false;
    int m_channels = 0;
    qint64 m_width = 0;
    qint64 m_height = 0;
    int m_depth = 0;
    int m_mode = 0;
    QByteArrayView m_palette;
    bool m_isTransparent = false;
    bool m_isPacked = false;
    QList<QByteArrayView> m_rows; ///< Of one channel after another.
};

} // namespace

QImage readPsd(QByteArrayView bytes, const Place &place)
{
    return PsdReader(bytes, place).read();
}

} // namespace glint
