#include "core/images/radiance.h"

#include <QRegularExpression>

namespace glint {
namespace {

using Rgbe = glm::u8vec4;

constexpr int exponentBias = 128 + 8;
constexpr int longestRun = 127;

/// Only rows of these lengths can be stored as runs of one channel after another.
bool allowsRuns(qsizetype width)
{
    return width >= 8 && width <= 0x7fff;
}

glm::vec3 fromRgbe(const Rgbe &texel)
{
    static const std::array<float, 256> units = [] {
        std::array<float, 256> all{};
        for (int exponent = 1; exponent < 256; ++exponent)
            all[exponent] = std::ldexp(1.0F, exponent - exponentBias);
        return all;
    }();
    return glm::vec3(texel) * units[texel.w];
}

Rgbe toRgbe(const glm::vec3 &color)
{
    const float largest = std::max({color.r, color.g, color.b});
    if (largest < 1e-30F)
        return {};
    // The factor allows for a mantissa that would round up to 256.
    const int exponent = int(std::bit_cast<quint32>(largest * (256 / 255.5F)) >> 23) - 126;
    const auto perUnit = std::bit_cast<float>(quint32(127 + 8 - exponent) << 23);
    return {glm::min((color * perUnit) + 0.5F, 255.0F), exponent + 128};
}

class RadianceReader
{
public:
    RadianceReader(QByteArrayView bytes, Place place) : m_rest(bytes), m_place(std::move(place)) {}

    PanoramaBuilder read()
    {
        const bool isXyz = readHeader();
        static const QRegularExpression pattern(R"(^([-+])Y +(\d{1,9}) +([-+])X +(\d{1,9})$)");
        const QRegularExpressionMatch size = pattern.match(QString::fromLatin1(nextLine()));
        if (!size.hasMatch())
            reject(m_place, R"(the header must end with the image's size by rows, as in "-Y 512 +X 1024")");
        const int width = size.captured(4).toInt();
        const int height = size.captured(2).toInt();
        PanoramaBuilder builder(width, height, m_place);

        // By column: CIE XYZ to Rec. 709.
        const glm::mat3 rgbFromXyz(3.2406F, -0.9689F, 0.0557F, -1.5372F, 1.8758F, -0.2040F, -0.4986F, 0.0415F,
                                   1.0570F);
        std::vector<Rgbe> stored(width);
        std::vector<glm::vec3> row(width);
        for (m_row = 0; m_row < height; ++m_row) {
            readRow(stored);
            std::ranges::transform(stored, row.begin(), [&](const Rgbe &texel) {
                return isXyz ? rgbFromXyz * fromRgbe(texel) : fromRgbe(texel);
            });
            if (size.capturedView(3) == u"-")
                std::ranges::reverse(row);
            builder.addRow(size.capturedView(1) == u"-" ? m_row : height - 1 - m_row, row);
        }
        return builder;
    }

private:
    QByteArrayView nextLine()
    {
        const qsizetype end = m_rest.indexOf('\n');
        if (end < 0)
            reject(m_place, "the image is cut short in its header");
        return take(end + 1).trimmed();
    }

    /// Gives whether the texels are in CIE XYZ.
    bool readHeader()
    {
        QByteArrayView format = "32-bit_rle_rgbe";
        for (QByteArrayView line = nextLine(); !line.isEmpty(); line = nextLine()) {
            if (line.startsWith("FORMAT="))
                format = line.sliced(7).trimmed();
        }
        if (format != "32-bit_rle_rgbe" && format != "32-bit_rle_xyze")
            reject(m_place, "the header names a FORMAT other than 32-bit_rle_rgbe and 32-bit_rle_xyze");
        return format.endsWith("xyze");
    }

    QByteArrayView take(qsizetype count)
    {
        if (m_rest.size() < count)
            reject(m_place, QString("the image is cut short in row %1").arg(m_row + 1));
        return std::exchange(m_rest, m_rest.sliced(count)).first(count);
    }

    Rgbe takeTexel()
    {
        const QByteArrayView bytes = take(4);
        return {uchar(bytes[0]), uchar(bytes[1]), uchar(bytes[2]), uchar(bytes[3])};
    }

    [[noreturn]] void rejectRow() const
    {
        reject(m_place, QString("the image is damaged in row %1").arg(m_row + 1));
    }

    void readRow(std::span<Rgbe> row)
    {
        if (!allowsRuns(std::ssize(row)) || m_rest.size() < 4 || !m_rest.startsWith("\2\2")
            || uchar(m_rest[2]) >= 128) {
            readWholeTexels(row);
            return;
        }
        if (const Rgbe start = takeTexel(); (start.z * 256) + start.w != std::ssize(row))
            rejectRow();
        for (int channel = 0; channel < 4; ++channel)
            readRuns(row, channel);
    }

    void readRuns(std::span<Rgbe> row, int channel)
    {
        while (!row.empty()) {
            const int code = uchar(take(1)[0]);
            const bool repeats = code > 128;
            const int count = repeats ? code - 128 : code;
            if (count == 0 || count > std::ssize(row))
                rejectRow();
            const QByteArrayView values = take(repeats ? 1 : count);
            for (int i = 0; i < count; ++i)
                row[i][channel] = uchar(values[repeats ? 0 : i]);
            row = row.subspan(count);
        }
    }

    /// The oldest files repeat a texel by following it with (1, 1, 1, count); each further one gives a higher
    /// byte.
    void readWholeTexels(std::span<Rgbe> row)
    {
        int shift = 0;
        for (size_t x = 0; x < row.size();) {
            const Rgbe texel = takeTexel();
            if (x == 0 || glm::u8vec3(texel) != glm::u8vec3(1)) {
                row[x++] = texel;
                shift = 0;
                continue;
            }
            const size_t count = size_t(texel.w) << shift;
            if (shift > 8 || count > row.size() - x)
                rejectRow();
            std::ranges::fill(row.subspan(x, count), Rgbe(row[x - 1]));
            x += count;
            shift += 8;
        }
    }

    QByteArrayView m_rest;
    Place m_place;
    int m_row = 0;
};

void appendRuns(QByteArray &file, QByteArrayView values)
{
    constexpr qsizetype shortestRun = 4;
    const auto runAt = [&](qsizetype start) {
        qsizetype end = start;
        while (end < values.size() && end - start < longestRun && values[end] == values[start])
            ++end;
        return end - start;
    };
    while (!values.isEmpty()) {
        qsizetype count = runAt(0);
        if (count >= shortestRun) {
            file.append(char(128 + count)).append(values[0]);
        } else {
            while (count < std::min<qsizetype>(values.size(), longestRun) && runAt(count) < shortestRun)
                ++count;
            file.append(char(count)).append(values.first(count));
        }
        values.slice(count);
    }
}

} // namespace

bool isRadiance(QByteArrayView bytes)
{
    return bytes.startsWith("#?");
}

PanoramaBuilder readRadiance(QByteArrayView bytes, const Place &place)
{
    return RadianceReader(bytes, place).read();
}

glm::vec3 roundedToRadiance(const glm::vec3 &color)
{
    return fromRgbe(toRgbe(color));
}

QByteArray radianceBytes(const QImage &image)
{
    const int width = image.width();
    Q_ASSERT(allowsRuns(width));
    const QImage floats = image.convertToFormat(QImage::Format_RGBX32FPx4);
    QByteArray file =
        QString("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %1 +X %2\n").arg(image.height()).arg(width).toLatin1();
    std::vector<Rgbe> row(width);
    QByteArray values(width, 0);
    for (int y = 0; y < image.height(); ++y) {
        std::ranges::transform(std::span(reinterpret_cast<const glm::vec4 *>(floats.constScanLine(y)), width),
                               row.begin(), [](const glm::vec4 &texel) { return toRgbe(texel); });
        file.append("\2\2").append(char(width / 256)).append(char(width % 256));
        for (int channel = 0; channel < 4; ++channel) {
            std::ranges::transform(row, values.begin(), [&](const Rgbe &texel) { return char(texel[channel]); });
            appendRuns(file, values);
        }
    }
    return file;
}

} // namespace glint
