#include "tests/render/reference/sampler.h"

#include <QImage>

#include <algorithm>
#include <cmath>

namespace glint::reference {

glm::dvec3 decoded(const glm::dvec3 &srgb)
{
    const auto curve = [](double c) { return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4); };
    return {curve(srgb.r), curve(srgb.g), curve(srgb.b)};
}

glm::dvec3 encoded(const glm::dvec3 &linear)
{
    const auto curve = [](double c) { return c <= 0.0031308 ? c * 12.92 : 1.055 * std::pow(c, 1 / 2.4) - 0.055; };
    return {curve(linear.r), curve(linear.g), curve(linear.b)};
}

Sampler::Sampler(const Texture &texture, bool isDecoded)
    : m_isNearest(texture.filter == Filter::Nearest), m_offset(texture.offset)
{
    if (!texture.isSet())
        return;
    const glm::dvec2 turn(std::cos(glm::radians(texture.rotation)), std::sin(glm::radians(texture.rotation)));
    m_scaleAndTurn = {turn * texture.scale.x, glm::dvec2(-turn.y, turn.x) * texture.scale.y};
    const QImage image(texture.image.file);
    Level level{image.width(), image.height(), texture.wrap.value_or(WrapPair())};
    for (int y = image.height() - 1; y >= 0; --y) {
        for (int x = 0; x < image.width(); ++x) {
            const QRgb pixel = image.pixel(x, y);
            glm::dvec3 color = glm::dvec3(qRed(pixel), qGreen(pixel), qBlue(pixel)) / 255.0;
            if (texture.flipGreen)
                color.g = 1 - color.g;
            level.texels.emplace_back(isDecoded && texture.isSrgb.value_or(true) ? decoded(color) : color,
                                      qAlpha(pixel) / 255.0);
        }
    }
    m_levels.push_back(std::move(level));
    while (m_levels.back().texels.size() > 1)
        m_levels.push_back(m_levels.back().halved());
}

glm::dvec4 Sampler::sample(const Footprint &footprint) const
{
    if (!isSet())
        return glm::dvec4(1);
    const glm::dvec2 texels = glm::dvec2(m_levels[0].width, m_levels[0].height);
    const double stride = std::max(glm::length(m_scaleAndTurn * footprint.acrossPixel * texels),
                                   glm::length(m_scaleAndTurn * footprint.downPixel * texels));
    const double level = std::clamp(std::log2(stride) + footprint.levelBias, 0.0, double(m_levels.size() - 1));
    const glm::dvec2 uv = m_scaleAndTurn * footprint.uv + m_offset;
    if (m_isNearest) {
        const Level &nearest = m_levels[size_t(std::round(level))];
        return nearest.at(int(std::floor(uv.x * nearest.width)), int(std::floor(uv.y * nearest.height)));
    }
    const double blend = level - std::floor(level);
    const glm::dvec4 finer = m_levels[size_t(level)].bilinear(uv);
    return blend > 0 ? glm::mix(finer, m_levels[size_t(level) + 1].bilinear(uv), blend) : finer;
}

const glm::dvec4 &Sampler::Level::at(int x, int y) const
{
    const auto wrapped = [](int index, int size, Wrap mode) {
        if (mode == Wrap::Clamp)
            return size_t(std::clamp(index, 0, size - 1));
        const int tile = int(std::floor(double(index) / size));
        const int within = index - tile * size;
        return size_t(mode == Wrap::Mirror && tile % 2 != 0 ? size - 1 - within : within);
    };
    return texels[wrapped(y, height, wrap.v) * width + wrapped(x, width, wrap.u)];
}

glm::dvec4 Sampler::Level::bilinear(const glm::dvec2 &uv) const
{
    const double s = uv.x * width - 0.5;
    const double t = uv.y * height - 0.5;
    const int x = int(std::floor(s));
    const int y = int(std::floor(t));
    const auto row = [&](int index) { return at(x, index) * (1 - s + x) + at(x + 1, index) * (s - x); };
    return row(y) * (1 - t + y) + row(y + 1) * (t - y);
}

Sampler::Level Sampler::Level::halved() const
{
    Level half{std::max(width / 2, 1), std::max(height / 2, 1), wrap};
    for (int y = 0; y < 2 * half.height; y += 2) {
        for (int x = 0; x < 2 * half.width; x += 2)
            half.texels.push_back((at(x, y) + at(x + 1, y) + at(x, y + 1) + at(x + 1, y + 1)) / 4.0);
    }
    return half;
}

} // namespace glint::reference
