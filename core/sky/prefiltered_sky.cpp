#include "core/sky/prefiltered_sky.h"

#include "core/images/radiance.h"
#include "core/sky/convolution.h"
#include "core/sky/resampling.h"

#include <QFloat16>

#include <map>

namespace glint {
namespace {

/// The first levels are the image itself, at these widths or less.
constexpr std::array sharpWidths{2048, 1024, 512};

struct BlurredLevel
{
    double alpha;
    int width;
};

/// Alpha doubles up to roughness 0.4, and roughness then rises by tenths. The last is the irradiance, whose edge
/// behind a sun needs more texels than its neighbours have.
constexpr std::array<BlurredLevel, 11> blurredLevels{{{0.01, 512},
                                                      {0.02, 256},
                                                      {0.04, 256},
                                                      {0.08, 128},
                                                      {0.16, 128},
                                                      {0.25, 64},
                                                      {0.36, 64},
                                                      {0.49, 64},
                                                      {0.64, 64},
                                                      {0.81, 64},
                                                      {1, 128}}};

/// The background is read with a cubic filter, which reaches two texels.
constexpr int levelBorder = 2;
constexpr float largestHalf = 65280; // that a Radiance file holds too

using PanoramaPointer = std::shared_ptr<const Panorama>;

PanoramaPointer shrunkTo(const PanoramaPointer &source, int width)
{
    if (source->width <= width && source->height <= width / 2)
        return source;
    return std::make_shared<const Panorama>(
        resampled(*source, std::min(source->width, width), std::min(source->height, width / 2)));
}

QList<PanoramaPointer> levelsOf(PanoramaPointer source)
{
    QList<PanoramaPointer> levels;
    for (const int width : sharpWidths)
        source = levels.emplaceBack(shrunkTo(source, width));
    std::map<int, SampleGrid> grids;
    for (const auto &[alpha, width] : blurredLevels) {
        if (!grids.contains(width))
            grids.emplace(width, sampleGridOf(*source, width));
        levels.append(std::make_shared<const Panorama>(convolvedWithGgx(grids[width], alpha)));
    }
    return levels;
}

void writeHalves(std::span<const glm::vec4> texels, QImage &image, QPoint start)
{
    qFloatToFloat16(reinterpret_cast<qfloat16 *>(image.scanLine(start.y())) + (qsizetype(4) * start.x()),
                    &texels[0].x, 4 * std::ssize(texels));
}

void drawLevel(const Panorama &level, const QRect &place, SkyAtlas &atlas)
{
    std::vector<glm::vec4> row(level.width + (2 * levelBorder));
    const auto perUnit = float(1 / atlas.scale);
    for (int y = -levelBorder; y < level.height + levelBorder; ++y) {
        // Beyond a pole lie the same rows, half a turn away.
        const int from =
            std::clamp(std::min(std::max(y, -1 - y), (2 * level.height) - 1 - y), 0, level.height - 1);
        int x = ((from == y ? 0 : level.width / 2) + (levelBorder * (level.width - 1))) % level.width;
        for (glm::vec4 &texel : row) {
            texel = {roundedToRadiance(glm::min(level.at(x, from) * perUnit, largestHalf)), 1};
            x = x + 1 == level.width ? 0 : x + 1;
        }
        writeHalves(row, atlas.image, {place.x() - levelBorder, place.y() + y});
    }
}

/// Lays the levels out in rows. Neighbours that are one and the same share their place.
SkyAtlas atlasOf(const QList<PanoramaPointer> &levels, double scale)
{
    constexpr int leastWidth = 1024 + (8 * levelBorder);
    const int width = std::max(levels.first()->width + (2 * levelBorder), leastWidth);
    SkyAtlas atlas{.scale = scale};
    QPoint next;
    int height = 0;
    for (qsizetype i = 0; i < levels.size(); ++i) {
        if (i > 0 && levels[i] == levels[i - 1]) {
            atlas.levels.append(atlas.levels.last());
            continue;
        }
        const QSize size(levels[i]->width, levels[i]->height);
        if (next.x() + size.width() + (2 * levelBorder) > width)
            next = {0, height};
        atlas.levels.append({next + QPoint(levelBorder, levelBorder), size});
        next.rx() += size.width() + (2 * levelBorder);
        height = std::max(height, next.y() + size.height() + (2 * levelBorder));
    }
    atlas.image = QImage(width, height, QImage::Format_RGBX16FPx4);
    if (atlas.image.isNull())
        throw std::bad_alloc();
    atlas.image.fill(Qt::black);
    for (qsizetype i = 0; i < levels.size(); ++i) {
        if (i == 0 || levels[i] != levels[i - 1])
            drawLevel(*levels[i], atlas.levels[i], atlas);
    }
    return atlas;
}

/// A power of two near the mean, unless the sky is in the usual range as it is.
double scaleFor(const Panorama &panorama)
{
    const glm::dvec3 mean = meanRadiance(panorama);
    const double stops = std::round(std::log2(std::max({mean.r, mean.g, mean.b, 1e-20})));
    return std::abs(stops) <= 4 ? 1 : std::exp2(stops);
}

} // namespace

PrefilteredSky prefilterSky(Panorama panorama, SunIs sun)
{
    PrefilteredSky sky{.sun = sun == SunIs::TakenOut ? takeOutSun(panorama) : std::nullopt};
    const auto whole = std::make_shared<const Panorama>(std::move(panorama));
    const QList<PanoramaPointer> levels = levelsOf(whole);
    const double scale = scaleFor(*levels.last());
    sky.lighting = atlasOf(levels, scale);
    if (levels.first() != whole && sun == SunIs::InImage)
        sky.detail = atlasOf(QList<PanoramaPointer>(levels.size(), whole), scale);
    return sky;
}

UniformValues skyUniforms(const SkyAtlas &atlas, const Sky &sky)
{
    const glm::dvec2 whole(atlas.image.width(), atlas.image.height());
    language::Numbers places;
    for (const QRect &level : atlas.levels) {
        // A shader's V runs up from the image's bottom.
        const glm::dvec2 corner(level.x(), whole.y - level.y() - level.height());
        const glm::dvec4 place(corner / whole, glm::dvec2(level.width(), level.height()) / whole);
        places.append(&place.x, 4);
    }
    return {{"skyLevels", places},
            {"skyScale", {atlas.scale * sky.intensity}},
            {"skyTurn", {glm::fract(sky.rotation / 360)}}};
}

QImage halfFloatImage(const Panorama &panorama)
{
    QImage image(panorama.width, panorama.height, QImage::Format_RGBX16FPx4);
    std::vector<glm::vec4> row(panorama.width);
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < panorama.width; ++x)
            row[x] = {glm::min(panorama.at(x, y), largestHalf), 1};
        writeHalves(row, image, {0, y});
    }
    return image;
}

} // namespace glint
