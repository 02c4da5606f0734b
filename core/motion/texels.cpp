#include "core/motion/texels.h"

#include "core/images/cube_faces.h"

#include <QCache>

namespace glint {
namespace {

int wrappedIndex(double index, int size, Wrap wrap)
{
    if (!std::isfinite(index))
        return 0;
    if (wrap == Wrap::Clamp)
        return int(std::clamp(index, 0.0, size - 1.0));
    const int turn = std::clamp(int(glm::mod(index, 2.0 * size)), 0, 2 * size - 1);
    return wrap == Wrap::Mirror && turn >= size ? 2 * size - 1 - turn : turn % size;
}

/// Each step of a slider makes a new reader, and resampling a panorama is slow.
QList<QImage> recentFacesOf(const QImage &image)
{
    thread_local QCache<qint64, QList<QImage>> recent(4);
    if (!recent.contains(image.cacheKey())) {
        const std::array<QImage, 6> faces = require(cubeFaces(image, {}));
        recent.insert(image.cacheKey(), new QList<QImage>(faces.begin(), faces.end()));
    }
    return *recent[image.cacheKey()];
}

} // namespace

TexelReader::TexelReader(const QImage &image, TextureKind kind, Sampler sampler, bool decodes)
    : m_layers{image}, m_sampler(sampler), m_decodes(decodes)
{
    if (kind == TextureKind::Flat)
        return;
    m_sampler.wrap = {Wrap::Clamp, Wrap::Clamp};
    m_layers = recentFacesOf(image);
}

Color TexelReader::read(const language::Numbers &place) const
{
    if (m_layers.size() == 1)
        return filtered(m_layers[0], {place[0], 1 - place[1]});
    const glm::dvec3 d(place[0], place[1], place[2]);
    const glm::dvec3 size = glm::abs(d);
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    const int face = 2 * axis + (d[axis] < 0 ? 1 : 0);
    const std::array<glm::dvec2, 6> across{
        {{-d.z, -d.y}, {d.z, -d.y}, {d.x, d.z}, {d.x, -d.z}, {d.x, -d.y}, {-d.x, -d.y}}};
    return filtered(m_layers[face], 0.5 + 0.5 * across[face] / size[axis]);
}

Color TexelReader::filtered(const QImage &image, glm::dvec2 at) const
{
    const auto texel = [&](double x, double y) {
        const QRgb pixel = image.pixel(wrappedIndex(x, image.width(), m_sampler.wrap.u),
                                       wrappedIndex(y, image.height(), m_sampler.wrap.v));
        const Color color = Color(qRed(pixel), qGreen(pixel), qBlue(pixel), qAlpha(pixel)) / 255.0;
        return m_decodes ? decodeSrgb(color) : color;
    };
    at *= glm::dvec2(image.width(), image.height());
    if (m_sampler.filter == Filter::Nearest)
        return texel(std::floor(at.x), std::floor(at.y));
    const glm::dvec2 first = glm::floor(at - 0.5);
    const glm::dvec2 weight = at - 0.5 - first;
    return glm::mix(glm::mix(texel(first.x, first.y), texel(first.x + 1, first.y), weight.x),
                    glm::mix(texel(first.x, first.y + 1), texel(first.x + 1, first.y + 1), weight.x), weight.y);
}

} // namespace glint
