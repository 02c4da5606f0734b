#pragma once

#include "core/scene/pass_state.h"
#include "tests/render/reference/world.h"

namespace glint::reference {

/// The part of a material that tests/render/scenes/layers.geffect adds to Lambert's model.
struct Layers
{
    explicit Layers(const Look &look);

    bool isUsed = false;
    Blend blend = Blend::Off; ///< Of the main pass.
    double shellWidth = 0;    ///< 0 for no shell.
    Color shellColor{0};
};

struct WorldVertex
{
    glm::dvec3 position;
    glm::dvec3 normal;
    glm::dvec4 tangent;
    glm::dvec4 color;
    glm::dvec2 uv;
};

/// A mesh's vertices where its material puts them.
std::vector<WorldVertex> placeVertices(const WorldMesh &mesh, const Look &look);

} // namespace glint::reference
