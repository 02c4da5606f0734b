#pragma once

#include "core/scene/geometry.h"
#include "core/scene/property.h"

namespace glint {

struct Camera
{
    glm::dvec3 position{0, 0, 4};
    glm::dvec3 target{0};
    double fov = 40; ///< Vertical, in degrees.
    Extras extras;

    glm::dvec3 forward() const;
    double distance() const { return glm::distance(position, target); }
    glm::dmat4 worldFromView() const;
    glm::dmat4 viewFromWorld() const { return glm::inverse(worldFromView()); }
    /// Into OpenGL's clip space, with near and far planes that enclose what is to be seen.
    /// Where `visible` is only an estimate, the near plane keeps well clear of it.
    glm::dmat4 clipFromWorld(double aspect, const Box &visible, bool isEstimate = false) const;
    /// The ray through a point of the picture, which spans -1 to 1 with Y up.
    Ray rayThrough(const glm::dvec2 &point, double aspect) const;
    /// The inverse of rayThrough(); nothing for a point behind the camera.
    std::optional<glm::dvec2> project(const glm::dvec3 &point, double aspect) const;
    /// How much of the world the picture's height spans at a point's depth.
    double heightAt(const glm::dvec3 &point) const;

    /// Turns around the target, by degrees to the right and up, stopping short of the poles.
    void orbit(const glm::dvec2 &degrees);
    /// Slides sideways and up, in heights of the picture.
    void pan(const glm::dvec2 &amount);
    void dolly(double distanceFactor);
    /// The same towards a point of the picture, as rayThrough() takes it, which stays where it is at the target's
    /// depth.
    void dollyTowards(double distanceFactor, const glm::dvec2 &point, double aspect);
    /// Looks at the same target from the same distance, along a unit vector.
    void lookAlong(const glm::dvec3 &direction);
    /// Moves, without turning, until the box fills the picture.
    void frame(const Box &box, double aspect);

    bool operator==(const Camera &) const = default;
};

} // namespace glint
