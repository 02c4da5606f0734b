#pragma once

#include <glm/glm.hpp>

#include <span>
#include <vector>

namespace glint::textures {

struct Texel
{
    glm::dvec3 albedo{1}; ///< Colours are sRGB.
    double height = 0;    ///< In widths of the image.
    double smoothness = 1;
    double metallic = 0;
    glm::dvec3 emission{0};
    double alpha = 1;
};

enum class Map {
    Albedo,
    Normal,
    Mask, ///< Metallic in red, smoothness in green.
    Emission,
    Cutout, ///< The albedo with its alpha.
};

struct Recipe
{
    const char *name;
    Texel (*texelAt)(glm::dvec2 uv);
    std::vector<Map> maps;
    int size = 512;
};

std::span<const Recipe> recipes();

} // namespace glint::textures
