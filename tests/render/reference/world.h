#pragma once

#include "core/scene/placing.h"
#include "tests/render/reference/sky.h"

namespace glint::reference {

/// A zero vector stays zero.
glm::dvec3 unit(const glm::dvec3 &vector);

struct WorldLight
{
    Light light;
    glm::dvec3 color{0}; ///< C: in the working space, times the intensity.
    glm::dvec3 position{0};
    glm::dvec3 direction{0};
};

struct WorldMesh
{
    std::shared_ptr<const Model> model;
    Part part;
    Id material = Id::None;
    glm::dmat4 worldFromPart{1};
    bool decodesColors = false; ///< Of its vertices.
};

/// A scene's camera and enabled nodes, in world space.
struct World
{
    World(Scene source, const ModelSource &modelOf);

    /// A picked colour as the lighting sees it.
    glm::dvec3 working(const Color &picked) const;

    Scene scene;
    SkyLight sky;
    glm::dmat4 worldFromView{1};
    glm::dmat4 viewFromWorld{1};
    std::vector<WorldLight> lights;
    std::vector<WorldMesh> meshes;

private:
    void add(const Node &node, const glm::dmat4 &worldFromParent, const ModelSource &modelOf);
};

} // namespace glint::reference
