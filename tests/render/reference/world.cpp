#include "tests/render/reference/world.h"

#include "tests/render/reference/sampler.h"

#include <cmath>

namespace glint::reference {
namespace {

/// Counter-clockwise, seen from the tip of the axis (0, 1 or 2).
glm::dmat4 turn(int axis, double degrees)
{
    const int from = (axis + 1) % 3;
    const int to = (axis + 2) % 3;
    glm::dmat4 matrix(1);
    matrix[from][from] = matrix[to][to] = std::cos(glm::radians(degrees));
    matrix[from][to] = std::sin(glm::radians(degrees));
    matrix[to][from] = -matrix[from][to];
    return matrix;
}

glm::dmat4 matrixOf(const Node &node)
{
    glm::dmat4 translation(1);
    glm::dmat4 scale(1);
    for (int axis = 0; axis < 3; ++axis) {
        translation[3][axis] = node.position[axis];
        scale[axis][axis] = node.scale[axis];
    }
    return translation * turn(1, node.rotation.y) * turn(0, node.rotation.x) * turn(2, node.rotation.z) * scale;
}

glm::dmat4 matrixOf(const Camera &camera)
{
    const glm::dvec3 back = unit(camera.position - camera.target);
    const glm::dvec3 right = unit(glm::cross(glm::dvec3(0, 1, 0), back));
    return {{right, 0}, {glm::cross(back, right), 0}, {back, 0}, {camera.position, 1}};
}

} // namespace

glm::dvec3 unit(const glm::dvec3 &vector)
{
    const double length = std::sqrt(vector.x * vector.x + vector.y * vector.y + vector.z * vector.z);
    return length > 0 ? vector / length : vector;
}

World::World(Scene source, const ModelSource &modelOf)
    : scene(std::move(source)), sky(scene), worldFromView(matrixOf(scene.camera)),
      viewFromWorld(glm::inverse(worldFromView))
{
    for (const Node &node : std::as_const(scene.nodes))
        add(node, glm::dmat4(1), modelOf);
}

glm::dvec3 World::working(const Color &picked) const
{
    return scene.colorSpace == ColorSpace::Linear ? decoded(picked) : glm::dvec3(picked);
}

void World::add(const Node &node, const glm::dmat4 &worldFromParent, const ModelSource &modelOf)
{
    if (!node.enabled)
        return;
    const std::array followed{worldFromParent, worldFromView, turn(1, scene.sky.rotation)};
    const glm::dmat4 matrix = followed[size_t(node.follow)] * matrixOf(node);
    if (const std::optional<Light> &light = node.light) {
        lights.push_back({*light, working(light->color) * light->intensity, matrix[3],
                          unit(glm::dmat3(matrix) * light->direction)});
    }
    if (!node.mesh.isEmpty()) {
        const std::shared_ptr<const Model> model = modelOf(node);
        for (const PartPlacement &placement : model->placements)
            meshes.push_back({model, model->parts[placement.part], node.material, matrix * placement.modelFromPart,
                              model->hasSrgbColors && scene.colorSpace == ColorSpace::Linear});
    }
    for (const Node &child : node.children)
        add(child, matrix, modelOf);
}

} // namespace glint::reference
