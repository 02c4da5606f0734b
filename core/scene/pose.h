#pragma once

#include "core/scene/scene.h"

namespace glint {

/// How far the turntable and the light orbit have gone. The meshes never move: the camera and the lights go round
/// them the other way, which looks the same, keeps the ground and the shadow's bounds still, and uploads nothing.
struct Pose
{
    glm::dvec3 pivot{0};
    double turntable = 0; ///< Degrees, counter-clockwise from above.
    double lightOrbit = 0;

    Scene applied(Scene scene) const;
    /// Carries a node from where the document has it to where the posed scene has it.
    glm::dmat4 posedFromWorld(const Scene &scene, Id node) const;
    /// The camera that sees a node of the document where the posed scene shows it. With no node: the meshes.
    Camera cameraFor(const Scene &scene, Id node) const;
};

} // namespace glint
