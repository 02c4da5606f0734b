#pragma once

#include "core/compare/lobe.h"
#include "core/scene/scene.h"

#include <QPointF>

namespace glint {

/// What a plot draws for one cell. All of it comes from running the shader code.
struct Curve
{
    QList<QPointF> points;       ///< Empty where there is nothing to show.
    std::optional<QPointF> mark; ///< The half-brightness angle, or the radius.
};

/// The span of lobeCurve()'s angles, in degrees, which it samples logarithmically.
constexpr Interval lobeAngles{0.1, 90};

/// Brightness, as a share of the peak, by the angle between the normal and the half vector.
Curve lobeCurve(const Lobe &lobe);

/// A lobe by the eye's angle from the normal, -90 to 90, for a light at `lightAngle` on the negative side.
Curve polarCurve(const Lobe &lobe, double lightAngle);

Curve falloffCurve(const Light &light, double farthest);
Curve fogCurve(const Fog &fog, double farthest);

} // namespace glint
