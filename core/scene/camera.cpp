#include "core/scene/camera.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace glint {
namespace {

double halfHeight(const Camera &camera)
{
    return std::tan(glm::radians(camera.fov) / 2);
}

} // namespace

glm::dvec3 Camera::forward() const
{
    return position == target ? glm::dvec3(0, 0, -1) : safeNormalize(target - position);
}

glm::dmat4 Camera::worldFromView() const
{
    const glm::dvec3 back = -forward();
    const glm::dvec3 sideways = glm::cross(glm::dvec3(0, 1, 0), back);
    // Looking straight up or down, +Y cannot be up; +X stays to the right.
    const glm::dvec3 right = glm::length(sideways) < 1e-9 ? glm::dvec3(1, 0, 0) : glm::normalize(sideways);
    return {{right, 0}, {glm::cross(back, right), 0}, {back, 0}, {position, 1}};
}

glm::dmat4 Camera::clipFromWorld(double aspect, const Box &visible, bool isEstimate) const
{
    const glm::dmat4 view = viewFromWorld();
    const Box inView = visible.isEmpty() ? Box{glm::dvec3(-1), glm::dvec3(0)} : visible.transformed(view);
    const double farthest = 2 * std::max(-inView.min.z, 1e-9);
    // From inside the scene nothing bounds the near plane but the depth buffer's precision.
    const double closest = std::clamp(0.01 * distance(), farthest * 1e-6, farthest * 1e-4);
    return glm::perspectiveRH_NO(glm::radians(fov), aspect,
                                 std::max(-inView.max.z / (isEstimate ? 32 : 2), closest), farthest)
           * view;
}

Ray Camera::rayThrough(const glm::dvec2 &point, double aspect) const
{
    const glm::dvec4 inView(point * glm::dvec2(aspect, 1) * halfHeight(*this), -1, 0);
    return {position, glm::normalize(glm::dvec3(worldFromView() * inView))};
}

std::optional<glm::dvec2> Camera::project(const glm::dvec3 &point, double aspect) const
{
    const glm::dvec3 inView = transformPoint(viewFromWorld(), point);
    if (inView.z > -1e-6 * distance())
        return std::nullopt;
    return glm::dvec2(inView) / (glm::dvec2(aspect, 1) * halfHeight(*this) * -inView.z);
}

double Camera::heightAt(const glm::dvec3 &point) const
{
    return 2 * halfHeight(*this) * glm::dot(point - position, forward());
}

void Camera::orbit(const glm::dvec2 &degrees)
{
    constexpr double steepest = glm::radians(89.5);
    const glm::dvec3 back = -forward();
    const double yaw = std::atan2(back.x, back.z) + glm::radians(degrees.x);
    const double pitch =
        std::clamp(std::asin(std::clamp(back.y, -1.0, 1.0)) + glm::radians(degrees.y), -steepest, steepest);
    const glm::dvec3 around(std::cos(pitch) * std::sin(yaw), std::sin(pitch), std::cos(pitch) * std::cos(yaw));
    position = target + around * std::max(distance(), 1e-9);
}

void Camera::pan(const glm::dvec2 &amount)
{
    const glm::dvec3 shift(worldFromView() * glm::dvec4(amount * heightAt(target), 0, 0));
    position += shift;
    target += shift;
}

void Camera::dolly(double distanceFactor)
{
    position = target - forward() * std::clamp(distance() * distanceFactor, 1e-6, 1e9);
}

void Camera::dollyTowards(double distanceFactor, const glm::dvec2 &point, double aspect)
{
    const double before = distance();
    dolly(distanceFactor);
    pan(point * glm::dvec2(aspect, 1) / 2.0 * ((before / distance()) - 1));
}

void Camera::lookAlong(const glm::dvec3 &direction)
{
    position = target - direction * std::max(distance(), 1e-9);
}

void Camera::frame(const Box &box, double aspect)
{
    if (box.isEmpty())
        return;
    constexpr double margin = 1.08;
    const glm::dvec2 slopes = glm::dvec2(aspect, 1) * halfHeight(*this) / margin;
    const glm::dmat3 viewAxes(viewFromWorld());
    double needed = 1e-6;
    for (const glm::dvec3 &corner : box.corners()) {
        const glm::dvec3 inView = viewAxes * (corner - box.center());
        needed =
            std::max(needed, inView.z + std::max(std::abs(inView.x) / slopes.x, std::abs(inView.y) / slopes.y));
    }
    position = box.center() - forward() * needed;
    target = box.center();
}

} // namespace glint
