#pragma once

#include "core/base/problem.h"

#include <QSize>
#include <glm/glm.hpp>

#include <span>

namespace glint {

/// The largest image that is read as a sky.
constexpr QSize maxPanoramaSize(16384, 8192);
/// A larger one is shrunk by a whole factor while it is read, so that it never lies in memory as floats.
constexpr QSize keptPanoramaSize(4096, 2048);

/// Linear light by longitude and latitude, top row first. Every number is finite, and none is negative.
struct Panorama
{
    int width = 0;
    int height = 0;
    std::vector<glm::vec3> texels = std::vector<glm::vec3>(size_t(width) * size_t(height));

    glm::vec3 &at(int x, int y) { return texels[(size_t(y) * width) + x]; }
    const glm::vec3 &at(int x, int y) const { return texels[(size_t(y) * width) + x]; }
    /// Towards a texel's centre. The middle of the image faces +X.
    glm::dvec3 direction(int x, int y) const;
    /// Of one texel in that row.
    double solidAngle(int y) const;
};

/// Takes an image's rows in any order, and makes them safe to light with.
class PanoramaBuilder
{
public:
    /// It throws a Rejection at a size beyond the limit.
    PanoramaBuilder(qint64 width, qint64 height, Place place);

    void addRow(int y, std::span<const glm::vec3> row);
    /// Adds a warning for each kind of texel that had to be changed.
    Panorama finish(Problems &warnings);

private:
    Place m_place;
    QSize m_size;
    Panorama m_sums;
    std::vector<glm::vec3> m_infinities; ///< How many went into each sum. Empty while there are none.
    float m_brightest = 0;
    qint64 m_infiniteCount = 0;
    qint64 m_nanCount = 0;
    qint64 m_negativeCount = 0;
};

/// Reads a Radiance or OpenEXR file, or an 8-bit image, which it decodes from sRGB.
Result<Panorama> decodePanorama(const QByteArray &bytes, const Place &place, Problems &warnings);

} // namespace glint
