#include "packaging/textures/recipes.h"

#include "packaging/textures/noise.h"

#include <algorithm>
#include <numbers>

namespace glint::textures {
namespace {

using Rgb = glm::dvec3;
using glm::mix;
using glm::smoothstep;

constexpr double pi = std::numbers::pi;

/// A place in a grid of blocks.
struct Block
{
    glm::ivec2 name;
    glm::dvec2 within; ///< From 0 to 1.
    double toEdge;     ///< In widths of the image.
};

/// Every other row is moved along by `stagger` blocks.
Block blockAt(glm::dvec2 uv, glm::ivec2 blocks, double stagger = 0)
{
    glm::dvec2 point = glm::fract(uv) * glm::dvec2(blocks);
    point.x += stagger * (int(point.y) % 2);
    const glm::dvec2 within = glm::fract(point);
    const glm::dvec2 toEdges = glm::min(within, 1.0 - within) / glm::dvec2(blocks);
    return {glm::ivec2(point) % blocks, within, std::min(toEdges.x, toEdges.y)};
}

Texel brick(glm::dvec2 uv)
{
    const Block block = blockAt(warped(uv, 16, 0.0016, 1), {4, 12}, 0.5);
    const double face = smoothstep(0.004, 0.008, block.toEdge);
    const double grit = fractal(uv, {48, 48}, 3, 3, 0.7);
    const double stain = fractal(uv, {8, 12}, 4, 4);
    const Rgb clay = mix(Rgb(0.52, 0.23, 0.16), Rgb(0.72, 0.39, 0.26), random(block.name, 5))
                     * (0.82 + 0.22 * std::sqrt(random(block.name, 6)) + 0.1 * stain + 0.07 * grit);
    return {.albedo = mix(Rgb(0.64, 0.61, 0.56) * (1 + 0.12 * grit), clay, face),
            .height = 0.004 * smoothstep(0.003, 0.011, block.toEdge) + 0.0006 * grit + 0.001 * stain};
}

Texel stone(glm::dvec2 uv)
{
    const Cell cell = voronoi(warped(uv, 5, 0.008, 10), 6, 12);
    const double face = smoothstep(0.008, 0.045, cell.toEdge);
    const double lumps = fractal(uv, {14, 14}, 5, 15, 0.45);
    const double specks = fractal(uv, {64, 64}, 3, 16, 0.8);
    const Rgb rock = mix(Rgb(0.47, 0.5, 0.53), Rgb(0.6, 0.55, 0.47), glm::fract(7 * cell.tag))
                     * (0.78 + 0.35 * cell.tag + 0.12 * lumps + 0.08 * specks);
    return {.albedo = mix(Rgb(0.2, 0.2, 0.15) * (1 + 0.3 * specks), rock, face),
            .height = 0.016 * (1 - std::exp(-9 * std::max(cell.toEdge - 0.012, 0.0))) + 0.0022 * lumps,
            .smoothness = mix(0.55, 0.93 + 0.07 * lumps, face)};
}

/// The grain runs along u.
Rgb grain(glm::dvec2 uv, const Rgb &light, const Rgb &dark)
{
    const double rings =
        glm::fract(14 * uv.y + 1.5 * fractal(uv, {1, 3}, 3, 20, 0.4) + 0.08 * noise(uv, {8, 64}, 21));
    const double lateWood = smoothstep(0.1, 0.85, rings) * (1 - smoothstep(0.85, 1.0, rings));
    const double pores = fractal(uv, {6, 96}, 2, 22, 0.9);
    return mix(light, dark, 0.12 + 0.6 * lateWood + 0.24 * pores + 0.25 * noise(uv, {1, 5}, 23));
}

Texel wood(glm::dvec2 uv)
{
    return {.albedo = grain(uv, {0.66, 0.42, 0.22}, {0.36, 0.19, 0.09})};
}

Texel crate(glm::dvec2 uv)
{
    constexpr double batten = 0.13;
    const auto pine = [](glm::dvec2 at) { return grain(at, {0.9, 0.8, 0.63}, {0.68, 0.54, 0.37}); };
    const auto gap = [](double distance) { return mix(0.35, 1.0, smoothstep(0.001, 0.006, std::abs(distance))); };
    const glm::dvec2 inset = glm::min(uv, 1.0 - uv);
    const double inside = std::min(inset.x, inset.y) - batten;
    if (inside < 0) {
        const bool isUpright = inset.y > batten;
        const double nail = smoothstep(0.009, 0.013, glm::distance(inset, glm::dvec2(batten / 2)));
        return {.albedo = mix(Rgb(0.3), pine(isUpright ? glm::dvec2(uv.y, uv.x) : uv), nail) * gap(inside)
                          * gap(inset.y - batten)};
    }
    const double offBrace = std::abs(uv.x - uv.y) / std::numbers::sqrt2 - batten / 2;
    if (offBrace < 0)
        return {.albedo = 0.96 * pine(glm::dvec2(uv.x + uv.y, uv.x - uv.y) / std::numbers::sqrt2) * gap(offBrace)
                          * gap(inside)};
    const Block plank = blockAt(uv, {1, 7});
    const double shade = mix(0.5, 0.86, smoothstep(-0.01, 0.035, std::min(inside, offBrace)));
    return {.albedo = pine(uv + random(plank.name, 25)) * gap(plank.toEdge) * shade};
}

Texel marble(glm::dvec2 uv)
{
    const auto vein = [&](int across, int up, double width, int seed) {
        const double phase = across * uv.x + up * uv.y + 0.75 * fractal(uv, {2, 2}, 7, seed, 0.55);
        return std::exp(-std::abs(std::sin(pi * phase)) / width)
               * smoothstep(-0.7, 0.6, noise(uv, {3, 3}, seed + 1));
    };
    const Rgb ground = mix(Rgb(0.93, 0.92, 0.9), Rgb(0.72, 0.73, 0.75), 0.7 * vein(1, 2, 0.5, 30));
    return {.albedo = mix(mix(ground, Rgb(0.6, 0.52, 0.42), 0.7 * vein(-2, 3, 0.07, 32)), Rgb(0.24, 0.25, 0.29),
                          0.9 * vein(1, 2, 0.09, 30))};
}

Texel tiles(glm::dvec2 uv)
{
    const Block block = blockAt(uv, {6, 6});
    const double face = smoothstep(0.003, 0.006, block.toEdge);
    const double pillow = 1 - std::exp(-std::max(block.toEdge - 0.004, 0.0) / 0.006);
    const glm::dvec2 tilt = glm::dvec2(random(block.name, 40), random(block.name, 41)) - 0.5;
    const Rgb glaze = mix(Rgb(0.04, 0.3, 0.48), Rgb(0.12, 0.58, 0.6), random(block.name, 42))
                      * (1.25 - 0.25 * pillow + 0.1 * fractal(uv, {12, 12}, 3, 43));
    return {.albedo = mix(Rgb(0.8, 0.78, 0.73), glaze, face),
            .height =
                pillow * (0.004 + 0.005 * glm::dot(tilt, block.within - 0.5) + 0.0012 * noise(uv, {14, 14}, 44)),
            .smoothness = mix(0.15, 1.0, face)};
}

Texel leather(glm::dvec2 uv)
{
    const Cell pebble = voronoi(warped(uv, 8, 0.008, 50), 26, 52);
    const double top = 1 - std::exp(-8 * pebble.toEdge);
    return {.albedo = Rgb(0.74 + 0.16 * top + 0.08 * fractal(uv, {3, 3}, 4, 55)),
            .height = 0.0022 * top + 0.003 * fractal(uv, {6, 4}, 2, 56)};
}

Texel hammered(glm::dvec2 uv)
{
    const Cell dent = voronoi(uv, 10, 60);
    return {.height = 0.014 * dent.toCenter * dent.toCenter};
}

Texel brushed(glm::dvec2 uv)
{
    const double streaks = fractal(uv, {2, 64}, 3, 70, 1);
    return {.albedo = Rgb(0.88 + 0.05 * streaks), .height = 0.00022 * streaks};
}

Texel rust(glm::dvec2 uv)
{
    const double patches = fractal(uv, {3, 3}, 7, 80, 0.64);
    const double grit = fractal(uv, {40, 40}, 3, 81, 0.8);
    const double rusted = smoothstep(-0.16, 0.04, patches);
    const Rgb crust =
        mix(Rgb(0.62, 0.32, 0.13), Rgb(0.33, 0.16, 0.09), smoothstep(-0.1, 0.6, patches + 0.3 * grit));
    return {.albedo = mix(Rgb(0.58, 0.58, 0.6) * (1 + 0.04 * grit), crust * (1 + 0.14 * grit), rusted),
            .height = rusted * (0.0008 + 0.0009 * grit),
            .smoothness = mix(0.64 + 0.05 * grit, 0.14, rusted),
            .metallic = 1 - rusted};
}

/// A two-over-two twill. The warp runs along v.
Texel twill(glm::dvec2 uv, int threads, const Rgb &warp, const Rgb &weft)
{
    const Block block = blockAt(uv, glm::ivec2(threads));
    const int step = (block.name.x + threads - block.name.y) % 4;
    const bool isWarp = step < 2;
    const double along = isWarp ? (1 - step + block.within.y) / 2 : (step - 2 + block.within.x) / 2;
    const double across = isWarp ? block.within.x : block.within.y;
    const double bulge = std::sqrt(std::sin(pi * along)) * (0.6 + 0.4 * std::sin(pi * across));
    const double fibres = noise(uv, isWarp ? glm::ivec2(128, 4) : glm::ivec2(4, 128), 90);
    return {.albedo = (isWarp ? warp : weft) * (0.55 + 0.45 * bulge + 0.16 * fibres),
            .height = 0.16 * bulge / threads};
}

Texel carbon(glm::dvec2 uv)
{
    return twill(uv, 8, {0.3, 0.31, 0.33}, {0.12, 0.12, 0.13});
}

Texel denim(glm::dvec2 uv)
{
    Texel texel = twill(uv, 64, {0.17, 0.28, 0.5}, {0.36, 0.47, 0.66});
    texel.albedo *= 1 + 0.12 * noise(uv, {64, 5}, 95) + 0.07 * fractal(uv, {3, 3}, 3, 96);
    return texel;
}

Texel lava(glm::dvec2 uv)
{
    const Cell plate = voronoi(warped(uv, 6, 0.018, 100), 5, 102);
    const double lumps = fractal(uv, {16, 16}, 4, 105, 0.55);
    const double heat = std::exp(-plate.toEdge / (0.04 + 0.025 * noise(uv, {4, 4}, 106))) * (0.9 + 0.2 * lumps);
    return {.albedo = Rgb(0.2, 0.18, 0.18) * (1 + 0.3 * lumps) * (1 - heat),
            .height = 0.01 * smoothstep(0.0, 0.2, plate.toEdge) + 0.003 * lumps,
            .emission = {smoothstep(-0.05, 0.55, heat), 0.78 * smoothstep(0.15, 1.1, heat),
                         0.25 * smoothstep(0.7, 1.1, heat)}};
}

/// Overlapping leaves that hang down, with gaps between them.
Texel leaves(glm::dvec2 uv)
{
    constexpr int cells = 9;
    Texel texel{.albedo = {0.25, 0.47, 0.17}, .alpha = 0};
    double top = 0;
    for (int i = 0; i < 25; ++i) {
        const glm::ivec2 cell = glm::ivec2(uv * double(cells)) + glm::ivec2(i % 5 - 2, i / 5 - 2);
        const auto chance = [&](int seed) { return random((cell + cells) % cells, seed); };
        const glm::dvec2 away =
            uv * double(cells) - glm::dvec2(cell) - 0.15 - 0.7 * glm::dvec2(chance(130), chance(131));
        const double angle = 2.2 * (chance(132) - 0.5);
        const double along = (away.x * std::sin(angle) - away.y * std::cos(angle)) / 0.95;
        const double across = std::abs(away.x * std::cos(angle) + away.y * std::sin(angle));
        const double inside = 0.44 * (1 - along * along) * (1 - 0.25 * along) - across;
        texel.alpha = std::max(texel.alpha, smoothstep(-0.02, 0.02, inside));
        if (inside < 0 || chance(133) < top)
            continue;
        top = chance(133);
        const Rgb green = mix(Rgb(0.2, 0.44, 0.17), Rgb(0.55, 0.74, 0.24), 0.75 * top + 0.25 * chance(134));
        texel.albedo =
            green * (0.8 + 0.2 * smoothstep(0.0, 0.06, inside)) * (1.18 - 0.18 * smoothstep(0.008, 0.03, across));
    }
    return texel;
}

/// For a whole sphere: it repeats only in u, and the ice hides the pinch at the poles.
Texel planet(glm::dvec2 uv)
{
    const double land = fractal(uv, {6, 3}, 7, 117, 0.55) - 0.06;
    const Rgb sea = mix(Rgb(0.05, 0.16, 0.4), Rgb(0.1, 0.38, 0.58), smoothstep(-0.3, 0.02, land));
    const Rgb soil = mix(Rgb(0.22, 0.44, 0.2), Rgb(0.62, 0.53, 0.33), smoothstep(0.05, 0.6, land));
    const double ice = smoothstep(0.39, 0.4, std::abs(uv.y - 0.5) + 0.05 * land);
    return {.albedo = mix(mix(sea, soil, smoothstep(0.0, 0.025, land)), Rgb(0.85, 0.88, 0.9), ice)};
}

} // namespace

std::span<const Recipe> recipes()
{
    using enum Map;
    static const std::vector<Recipe> all{
        {"brick", brick, {Albedo, Normal}},
        {"brushed", brushed, {Albedo, Normal}},
        {"carbon", carbon, {Albedo, Normal}, 256},
        {"crate", crate, {Albedo}},
        {"denim", denim, {Albedo, Normal}},
        {"hammered", hammered, {Normal}},
        {"lava", lava, {Albedo, Normal, Emission}},
        {"leather", leather, {Albedo, Normal}},
        {"marble", marble, {Albedo}, 1024},
        {"planet", planet, {Albedo}, 1024},
        {"rust", rust, {Albedo, Normal, Mask}},
        {"stone", stone, {Albedo, Normal, Mask}},
        {"tiles", tiles, {Albedo, Normal, Mask}},
        {"wood", wood, {Albedo}, 1024},
        {"leaves", leaves, {Cutout}},
    };
    return all;
}

} // namespace glint::textures
