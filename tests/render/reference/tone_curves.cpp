#include "tests/render/reference/tone_curves.h"

#include <algorithm>

namespace glint::reference {
namespace {

glm::dvec3 byRows(const glm::dvec3 &first, const glm::dvec3 &second, const glm::dvec3 &third, const glm::dvec3 &v)
{
    return {glm::dot(first, v), glm::dot(second, v), glm::dot(third, v)};
}

glm::dvec3 khronosNeutral(glm::dvec3 c)
{
    const double x = std::min({c.r, c.g, c.b});
    c -= x < 0.08 ? x - (6.25 * x * x) : 0.04;
    const double p = std::max({c.r, c.g, c.b});
    if (p < 0.76)
        return c;
    const double q = 1 - (0.0576 / (p - 0.52));
    return glm::mix(c * q / p, glm::dvec3(q), 1 - (1 / ((0.15 * (p - q)) + 1)));
}

glm::dvec3 hillsAces(const glm::dvec3 &c)
{
    const glm::dvec3 v =
        byRows({0.59719, 0.35458, 0.04823}, {0.07600, 0.90834, 0.01566}, {0.02840, 0.13383, 0.83777}, c / 0.6);
    return byRows({1.60475, -0.53108, -0.07367}, {-0.10208, 1.10813, -0.00605}, {-0.00327, -0.07276, 1.07602},
                  (v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.432951) + 0.238081));
}

/// The way back is found by inverting, where the shader has its matrices written out.
glm::dvec3 agx(const glm::dvec3 &c)
{
    const glm::dmat3 wideFromNarrow(0.6274, 0.0691, 0.0164, 0.3293, 0.9195, 0.0880, 0.0433, 0.0113, 0.8956);
    const glm::dmat3 inset(0.856627, 0.137319, 0.111898, 0.095121, 0.761242, 0.076799, 0.048252, 0.101439,
                           0.811302);
    const glm::dmat3 outsetsInverse(0.899797, 0.111421, 0.111421, 0.087200, 0.875576, 0.087200, 0.013004, 0.013004,
                                    0.801379);
    const glm::dvec3 stops = glm::log2(glm::max(inset * wideFromNarrow * c, 1e-10) / 0.18);
    const glm::dvec3 x = glm::clamp((stops + 10.0) / 16.5, 0.0, 1.0);
    glm::dvec3 sigmoid(0);
    glm::dvec3 power(1);
    for (const double coefficient : {-0.00232, 0.1191, 0.4298, -6.868, 31.96, -40.14, 15.5}) {
        sigmoid += coefficient * power;
        power *= x;
    }
    return glm::inverse(wideFromNarrow)
           * glm::pow(glm::max(glm::inverse(outsetsInverse) * sigmoid, 0.0), glm::dvec3(2.2));
}

} // namespace

glm::dvec3 toneMapped(const glm::dvec3 &light, ToneMap curve)
{
    const glm::dvec3 c = glm::max(light, 0.0);
    const std::array all{c, khronosNeutral(c), hillsAces(c), agx(c)};
    return glm::clamp(all[size_t(curve)], 0.0, 1.0);
}

} // namespace glint::reference
