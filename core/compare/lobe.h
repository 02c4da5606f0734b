#pragma once

#include "core/scene/color.h"
#include "core/scene/material.h"

namespace glint {

/// A look's highlight, measured by running its effect. Angles are in degrees.
class Lobe
{
public:
    Lobe(Look look, ColorSpace space);

    /// The specular's mean over red, green and blue, where the normal is `angle` away from the half vector.
    double at(double angle) const;
    /// The lobe's value with the light and the eye at these angles from the normal, on its two sides.
    double towards(double lightAngle, double eyeAngle) const;
    /// Where at() first falls to half of at(0). Nothing if there is no highlight, or it never does.
    std::optional<double> halfAngle() const;

private:
    Look m_look;
    ColorSpace m_space;
    bool m_followsEye = true;
};

} // namespace glint
