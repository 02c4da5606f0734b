#include "render/cut_out.h"

#include <glm/gtc/type_precision.hpp>

namespace glint {
namespace {

/// Not white, so that light which is added to it still shows.
constexpr double backingGrey = 0.5;

/// From one pixel as it is over black and over the grey.
Color unmixed(const glm::dvec3 &overBlack, const glm::dvec3 &overGrey)
{
    glm::dvec3 through = glm::clamp((overGrey - overBlack) / backingGrey, 0.0, 1.0);
    // A channel that the grey has pushed beyond white may let through more than it seems to.
    const double most = std::max({through.r, through.g, through.b});
    through = glm::mix(through, glm::dvec3(most), glm::greaterThan(overGrey, glm::dvec3(0.998)));
    const double least = std::min({through.r, through.g, through.b});
    // A glow hides nothing, but straight alpha can only show light where it hides as much.
    const double alpha = std::max({1 - least, overBlack.r, overBlack.g, overBlack.b});
    if (alpha < 0.5 / 255)
        return Color(0);
    // One alpha cannot filter by colour, so tinted glass gets its tint as a colour of its own.
    return {glm::min((overBlack + (backingGrey * (through - least))) / alpha, 1.0), alpha};
}

} // namespace

QImage cutOut(View view, const std::function<QImage(const View &)> &draw)
{
    const bool isLinear = view.holdsLinearLight();
    const auto encoded = [&](const Color &color) { return isLinear ? encodeSrgb(color) : color; };
    const auto decoded = [&](const glm::vec4 &color) {
        return isLinear ? decodeSrgb(Color(color)) : Color(color);
    };
    view.isCutOut = true;
    view.scene.background = {0, 0, 0, 1};
    const QImage overBlack = draw(view);
    view.scene.background = encoded({glm::dvec3(backingGrey), 1});
    const QImage overGrey = draw(view);

    QImage picture(overBlack.size(), QImage::Format_RGBA8888);
    if (picture.isNull())
        throw std::bad_alloc();
    for (int y = 0; y < picture.height(); ++y) {
        const auto *black = reinterpret_cast<const glm::vec4 *>(overBlack.constScanLine(y));
        const auto *grey = reinterpret_cast<const glm::vec4 *>(overGrey.constScanLine(y));
        auto *line = reinterpret_cast<glm::u8vec4 *>(picture.scanLine(y));
        for (int x = 0; x < picture.width(); ++x) {
            if (x > 0 && black[x] == black[x - 1] && grey[x] == grey[x - 1]) {
                line[x] = line[x - 1];
                continue;
            }
            const Color color =
                black[x] == grey[x] ? Color(black[x]) : encoded(unmixed(decoded(black[x]), decoded(grey[x])));
            line[x] = glm::round(color * 255.0);
        }
    }
    return picture;
}

} // namespace glint
