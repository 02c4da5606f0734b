#include "core/compare/mapped_ladder.h"

#include "core/assets/assets.h"
#include "core/scene/roles.h"

#include <algorithm>

namespace glint {
namespace {

/// That of the glossiest quarter of the map, where the eye looks for the highlight.
double leadingRoughness(const Look &look, const QImage &map)
{
    constexpr int side = 32;
    const QImage samples = map.scaled(side, side).convertToFormat(QImage::Format_RGBA8888);
    const int channel = int(std::clamp(numberFor(look, Role::SmoothnessChannel).value_or(0), 0.0, 3.0));
    const bool isRoughness = numberFor(look, Role::MapIsRoughness).value_or(0) > 0.5;
    const double smoothness = numberFor(look, Role::Smoothness).value_or(1);
    QList<double> roughnesses;
    for (qsizetype at = channel; at < samples.sizeInBytes(); at += 4) {
        const double texel = samples.constBits()[at] / 255.0;
        roughnesses.append(isRoughness ? (1 - smoothness) * texel : 1 - smoothness * texel);
    }
    std::ranges::sort(roughnesses);
    return roughnesses[roughnesses.size() / 4];
}

} // namespace

QStringList ladderShifts(const Look &look, Assets &assets)
{
    const QImage map =
        assets.texture(look.textureImage(nameFor(look.effect, Role::SmoothnessMap))).value_or(QImage());
    const double roughness = map.isNull() ? 0.5 : leadingRoughness(look, map);
    if (roughness < 0.25)
        return {"-0.9", "-0.5", "-0.25", "0", "0.9"};
    if (roughness > 0.7)
        return {"0", "0.3", "0.5", "0.7", "0.85"};
    return {"-0.9", "-0.35", "0", "0.4", "0.8"};
}

} // namespace glint
