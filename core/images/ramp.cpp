#include "core/images/ramp.h"

#include "core/scene/gradient.h"

#include <glm/gtc/type_precision.hpp>

namespace glint {

QImage rampImage(const Gradient &gradient)
{
    QImage image(rampWidth, 1, QImage::Format_RGBA8888);
    auto *texels = reinterpret_cast<glm::u8vec4 *>(image.bits());
    for (int x = 0; x < rampWidth; ++x) {
        const double position = x == 0 ? 0 : x == rampWidth - 1 ? 1 : (x + 0.5) / rampWidth;
        texels[x] = glm::round(colorAt(gradient, position) * 255.0);
    }
    return image;
}

} // namespace glint
