#pragma once

#include "core/shading/uniforms.h"

namespace glint::unity {

// The numbers that engine.hlsl declares.

/// A scene's lights as Unity's code gets them: the main one, then the other directional ones, then the rest by
/// kind.
class EngineLights
{
public:
    /// The first `casterCount` of them have the shadow maps, in that order.
    explicit EngineLights(const QList<PlacedLight> &lights, qsizetype casterCount = 0);

    /// For ProgramKey::lights.
    QList<LightGroup> groups() const;
    UniformValues uniforms(ColorSpace space) const;

private:
    struct Entry
    {
        PlacedLight placed;
        qsizetype shadowMap = -1;
    };

    QList<Entry> m_lights;
};

/// A camera's projection into OpenGL's clip space, with Unity's usual near and far planes wherever those leave all
/// that `clipFromWorld` shows, and enough precision.
glm::dmat4 engineClipFromWorld(const Camera &camera, double aspect, const glm::dmat4 &clipFromWorld);

/// The camera, the screen, the clock and the fog. For a shadow map, `clipFromWorld` is the light's.
UniformValues cameraUniforms(const Scene &scene, const glm::dmat4 &clipFromWorld, QSizeF screen, double time);

UniformValues objectUniforms(const glm::dmat4 &worldFromPart);

} // namespace glint::unity
