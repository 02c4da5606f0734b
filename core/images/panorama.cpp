#include "core/images/panorama.h"

#include "core/images/exr.h"
#include "core/images/images.h"
#include "core/images/radiance.h"
#include "core/scene/color.h"

#include <numbers>

namespace glint {
namespace {

/// Far above the sun in any unit, and far below what a sum of floats can hold.
constexpr float brightestTexel = 1e15F;
/// Lossy compression leaves smaller negative numbers in sound files.
constexpr float leastUnremarkable = -0.1F;

int shrunkLength(int length, int most)
{
    return length / ((length + most - 1) / most);
}

/// Which of `kept` cells one of `length` texels falls into.
int cellOf(int texel, int length, int kept)
{
    return int(qint64(texel) * kept / length);
}

int texelsInCell(int cell, int length, int kept)
{
    const auto first = [&](int of) { return int(((qint64(of) * length) + kept - 1) / kept); };
    return first(cell + 1) - first(cell);
}

void addEightBitRows(const QImage &image, PanoramaBuilder &builder)
{
    std::array<float, 256> linear{};
    for (size_t i = 0; i < linear.size(); ++i)
        linear[i] = float(decodeSrgb(Color(double(i) / 255)).r);
    std::vector<glm::vec3> row(image.width());
    for (int y = 0; y < image.height(); ++y) {
        const uchar *pixel = image.constScanLine(y);
        for (glm::vec3 &texel : row) {
            texel = {linear[pixel[0]], linear[pixel[1]], linear[pixel[2]]};
            pixel += 4;
        }
        builder.addRow(y, row);
    }
}

PanoramaBuilder readRows(const QByteArray &bytes, const Place &place)
{
    if (isRadiance(bytes))
        return readRadiance(bytes, place);
    if (isExr(bytes))
        return readExr(bytes, place);
    if (imageEnding(bytes).isEmpty())
        reject(place, bytes.isEmpty() ? "the file is empty" : "this is not a Radiance, OpenEXR or 8-bit image");
    const QImage image = require(decodeImage(bytes, place));
    PanoramaBuilder builder(image.width(), image.height(), place);
    addEightBitRows(image, builder);
    return builder;
}

} // namespace

glm::dvec3 Panorama::direction(int x, int y) const
{
    const double longitude = 2 * std::numbers::pi * (((x + 0.5) / width) - 0.5);
    const double fromZenith = std::numbers::pi * (y + 0.5) / height;
    return {std::sin(fromZenith) * std::cos(longitude), std::cos(fromZenith),
            std::sin(fromZenith) * std::sin(longitude)};
}

double Panorama::solidAngle(int y) const
{
    const double step = std::numbers::pi / height;
    return (std::cos(step * y) - std::cos(step * (y + 1))) * 2 * std::numbers::pi / width;
}

PanoramaBuilder::PanoramaBuilder(qint64 width, qint64 height, Place place) : m_place(std::move(place))
{
    if (width < 1 || height < 1 || width > maxPanoramaSize.width() || height > maxPanoramaSize.height()) {
        reject(m_place, QString("the image is %1x%2; a sky can be from 1x1 to %3x%4")
                            .arg(width)
                            .arg(height)
                            .arg(maxPanoramaSize.width())
                            .arg(maxPanoramaSize.height()));
    }
    m_size = {int(width), int(height)};
    m_sums = {shrunkLength(m_size.width(), keptPanoramaSize.width()),
              shrunkLength(m_size.height(), keptPanoramaSize.height())};
}

void PanoramaBuilder::addRow(int y, std::span<const glm::vec3> row)
{
    const size_t start = size_t(cellOf(y, m_size.height(), m_sums.height)) * m_sums.width;
    const bool isShrunk = m_sums.width < m_size.width();
    for (int x = 0; x < m_size.width(); ++x) {
        const size_t cell = start + (isShrunk ? cellOf(x, m_size.width(), m_sums.width) : x);
        for (int channel = 0; channel < 3; ++channel) {
            const float value = row[x][channel];
            if (value >= 0 && value <= brightestTexel) {
                m_sums.texels[cell][channel] += value;
                m_brightest = std::max(m_brightest, value);
            } else if (value > 0) {
                m_infinities.resize(m_sums.texels.size());
                ++m_infinities[cell][channel];
                ++m_infiniteCount;
            } else if (std::isnan(value)) {
                ++m_nanCount;
            } else if (value < leastUnremarkable) {
                ++m_negativeCount;
            }
        }
    }
}

Panorama PanoramaBuilder::finish(Problems &warnings)
{
    for (size_t i = 0; i < m_infinities.size(); ++i)
        m_sums.texels[i] += m_infinities[i] * m_brightest;
    for (int y = 0; QSize(m_sums.width, m_sums.height) != m_size && y < m_sums.height; ++y) {
        const int rows = texelsInCell(y, m_size.height(), m_sums.height);
        for (int x = 0; x < m_sums.width; ++x)
            m_sums.at(x, y) /= float(rows * texelsInCell(x, m_size.width(), m_sums.width));
    }

    const auto note = [&](qint64 count, const char *kind, const char *outcome) {
        if (count > 0) {
            warnings.append(
                warning(m_place, QString("%1 of the image's values %2 %3, and taken as %4")
                                     .arg(QString::number(count), count == 1 ? "is" : "are", kind, outcome)));
        }
    };
    note(m_infiniteCount, "infinite", "its brightest other value");
    note(m_nanCount, "not a number", "0");
    note(m_negativeCount, "negative", "0");
    if (const double aspect = double(m_size.width()) / m_size.height();
        m_size.height() >= 64 && std::abs(aspect - 2) > 0.1) {
        warnings.append(warning(
            m_place,
            QString("the image is %1x%2, and is stretched around the scene: a panorama is twice as wide as high")
                .arg(m_size.width())
                .arg(m_size.height())));
    }
    return std::move(m_sums);
}

Result<Panorama> decodePanorama(const QByteArray &bytes, const Place &place, Problems &warnings)
{
    return attempt([&] { return readRows(bytes, place).finish(warnings); });
}

} // namespace glint
