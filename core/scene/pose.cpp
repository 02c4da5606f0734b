#include "core/scene/pose.h"

#include "core/scene/node_placement.h"
#include "core/scene/placing.h"

#include <algorithm>

namespace glint {
namespace {

glm::dmat4 aroundPivot(const Pose &pose, double degrees)
{
    return rotationAround(pose.pivot, {0, 1, 0}, degrees);
}

bool followsCamera(const QList<const Node *> &lineage)
{
    return std::ranges::contains(lineage, Follow::Camera, &Node::follow);
}

double degreesOf(const Pose &pose, const QList<const Node *> &lineage)
{
    if (followsCamera(lineage))
        return -pose.turntable;
    if (lineage.isEmpty() || !isBareLight(*lineage.last()))
        return 0;
    const bool ridesOnMesh = std::ranges::any_of(lineage, [](const Node *node) { return !node->mesh.isEmpty(); });
    return pose.lightOrbit - (ridesOnMesh ? 0 : pose.turntable);
}

Camera turned(Camera camera, const Pose &pose, double degrees)
{
    if (degrees != 0) {
        camera.position = transformPoint(aroundPivot(pose, degrees), camera.position);
        camera.target = transformPoint(aroundPivot(pose, degrees), camera.target);
    }
    return camera;
}

} // namespace

Scene Pose::applied(Scene scene) const
{
    if (turntable == 0 && lightOrbit == 0)
        return scene;
    for (const PlacedLight &light : placeLights(scene)) {
        const QList<const Node *> lineage = scene.lineage(light.node);
        if (followsCamera(lineage) || std::ranges::contains(lineage, Follow::Sky, &Node::follow)
            || !isBareLight(*lineage.last()))
            continue;
        const glm::dmat4 turn = aroundPivot(*this, degreesOf(*this, lineage));
        const glm::dmat4 worldFromParent = scene.worldFromParent(light.node);
        Node &node = *scene.editNode(light.node);
        moveTo(node, worldFromParent, transformPoint(turn, light.position));
        aim(node, worldFromParent, glm::dmat3(turn) * light.direction);
    }
    scene.sky.rotation += lightOrbit - turntable;
    scene.camera = cameraFor(scene, Id::None);
    return scene;
}

glm::dmat4 Pose::posedFromWorld(const Scene &scene, Id node) const
{
    return aroundPivot(*this, degreesOf(*this, scene.lineage(node)));
}

Camera Pose::cameraFor(const Scene &scene, Id node) const
{
    if (turntable == 0 && lightOrbit == 0)
        return scene.camera;
    return turned(scene.camera, *this, -turntable - degreesOf(*this, scene.lineage(node)));
}

} // namespace glint
