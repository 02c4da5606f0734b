#include "core/sky/resampling.h"

#include <numbers>

namespace glint {
namespace {

struct Tap
{
    int texel = 0;
    float weight = 0;
};

/// The area under a filter, up to x texels from its middle.
using FilterIntegral = double (*)(double x);

double boxIntegral(double x)
{
    return std::clamp(x + 0.5, 0.0, 1.0);
}

double tentIntegral(double x)
{
    const double t = std::clamp(x, -1.0, 1.0);
    return 0.5 + t - (t * std::abs(t) / 2);
}

/// What each of `to` texels takes from `from` others, which may lie beyond either end.
std::vector<std::vector<Tap>> tapsOf(int from, int to, FilterIntegral integral)
{
    std::vector<std::vector<Tap>> all(to);
    const double reach = double(from) / to;
    for (int i = 0; i < to; ++i) {
        const double center = (i + 0.5) * reach;
        if (from == to) {
            all[i] = {{i, 1}};
            continue;
        }
        for (auto texel = int(std::floor(center - reach)); texel < center + reach; ++texel) {
            if (const double weight = integral((texel + 1 - center) / reach) - integral((texel - center) / reach);
                weight > 0)
                all[i].push_back({texel, float(weight)});
        }
    }
    return all;
}

SampleGrid withHeight(const Panorama &source, int height, FilterIntegral filter)
{
    Panorama result{source.width, height};
    std::vector<double> solidAngles;
    std::vector<std::vector<Tap>> taps = tapsOf(source.height, height, filter);
    // Beyond a pole lie the same rows again, half a turn on.
    const auto rowOf = [&](const Tap &tap) {
        return std::clamp(std::min(std::max(tap.texel, -1 - tap.texel), (2 * source.height) - 1 - tap.texel), 0,
                          source.height - 1);
    };
    for (int y = 0; y < height; ++y) {
        float total = 0;
        for (Tap &tap : taps[y]) {
            tap.weight *= float(source.solidAngle(rowOf(tap)));
            total += tap.weight;
        }
        solidAngles.push_back(double(total) * source.height / height);
        for (const Tap &tap : taps[y]) {
            const float share = tap.weight / total;
            const int row = rowOf(tap);
            const int turn = row == tap.texel ? 0 : source.width / 2;
            for (int x = 0; x < source.width; ++x)
                result.at(x, y) += source.at(x < turn ? x - turn + source.width : x - turn, row) * share;
        }
    }
    return {std::move(result), solidAngles};
}

Panorama withWidth(const Panorama &source, int width, FilterIntegral filter)
{
    Panorama result{width, source.height};
    std::vector<std::vector<Tap>> taps = tapsOf(source.width, width, filter);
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

/// A filter takes a row to be alike from its top to its bottom, which holds of its solid angle only if it is thin.
Panorama withThinRows(const Panorama &source, int leastHeight)
{
    const int copies = (leastHeight + source.height - 1) / source.height;
    Panorama result{source.width, source.height * copies};
    for (int y = 0; y < result.height; ++y)
        std::copy_n(&source.at(0, y / copies), source.width, &result.at(0, y));
    return result;
}

} // namespace

Panorama resampled(const Panorama &source, int width, int height)
{
    return withWidth(withHeight(source, height, boxIntegral).radiance, width, boxIntegral);
}

SampleGrid sampleGridOf(const Panorama &source, int width)
{
    if (source.height < width / 2)
        return sampleGridOf(withThinRows(source, width), width);
    SampleGrid grid = withHeight(source, width / 2, tentIntegral);
    grid.radiance = withWidth(grid.radiance, width, tentIntegral);
    for (double &solidAngle : grid.solidAngles)
        solidAngle *= double(source.width) / width;
    return grid;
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
