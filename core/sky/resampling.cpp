#include "core/sky/resampling.h"

#include <numbers>

namespace glint {
namespace {

struct Tap
{
    int texel = 0;
    float weight = 0;
};

/// The area under a tent of half-width 1, up to x.
double tentIntegral(double x)
{
    const double t = std::clamp(x, -1.0, 1.0);
    return 0.5 + t - (t * std::abs(t) / 2);
}

/// What each of `to` texels takes from `from` others, which may lie beyond either end.
std::vector<std::vector<Tap>> tentTaps(int from, int to)
{
    std::vector<std::vector<Tap>> all(to);
    const double reach = double(from) / to;
    for (int i = 0; i < to; ++i) {
        const double center = (i + 0.5) * reach;
        if (from == to) {
            all[i] = {{i, 1}};
            continue;
        }
        for (auto texel = int(std::floor(center - reach)); texel < center + reach; ++texel)
            all[i].push_back({texel, float(tentIntegral((texel + 1 - center) / reach)
                                           - tentIntegral((texel - center) / reach))});
    }
    return all;
}

Panorama withHeight(const Panorama &source, int height)
{
    Panorama result{source.width, height};
    std::vector<std::vector<Tap>> taps = tentTaps(source.height, height);
    for (int y = 0; y < height; ++y) {
        float total = 0;
        for (Tap &tap : taps[y]) {
            // Beyond a pole lie the same rows again.
            tap.texel =
                std::clamp(std::min(std::max(tap.texel, -1 - tap.texel), (2 * source.height) - 1 - tap.texel), 0,
                           source.height - 1);
            tap.weight *= float(source.solidAngle(tap.texel));
            total += tap.weight;
        }
        for (const Tap &tap : taps[y]) {
            const float share = tap.weight / total;
            for (int x = 0; x < source.width; ++x)
                result.at(x, y) += source.at(x, tap.texel) * share;
        }
    }
    return result;
}

Panorama withWidth(const Panorama &source, int width)
{
    Panorama result{width, source.height};
    std::vector<std::vector<Tap>> taps = tentTaps(source.width, width);
    for (Tap &tap : taps | std::views::join)
        tap.texel = (tap.texel + source.width) % source.width;
    for (int y = 0; y < source.height; ++y) {
        for (int x = 0; x < width; ++x) {
            glm::vec3 sum(0);
            for (const Tap &tap : taps[x])
                sum += source.at(tap.texel, y) * tap.weight;
            result.at(x, y) = sum;
        }
    }
    return result;
}

} // namespace

Panorama resampled(const Panorama &source, int width, int height)
{
    return withWidth(withHeight(source, height), width);
}

glm::dvec3 meanRadiance(const Panorama &panorama)
{
    glm::dvec3 sum(0);
    for (int y = 0; y < panorama.height; ++y) {
        glm::dvec3 row(0);
        for (int x = 0; x < panorama.width; ++x)
            row += panorama.at(x, y);
        sum += row * panorama.solidAngle(y);
    }
    return sum / (4 * std::numbers::pi);
}

} // namespace glint
