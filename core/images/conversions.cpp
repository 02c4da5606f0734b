#include "core/images/conversions.h"

#include "core/images/image_size.h"

#include <glm/gtc/type_precision.hpp>

#include <algorithm>
#include <cmath>

namespace glint {
namespace {

/// Reads and writes the texels of either format as numbers from 0 to 1.
glm::vec4 texelAt(const QImage &image, int x, int y)
{
    const size_t at = (size_t(y) * image.width()) + x;
    return image.depth() == 32 ? glm::vec4(constTexelsOf<glm::u8vec4>(image)[at]) / 255.0F
                               : glm::vec4(constTexelsOf<glm::u16vec4>(image)[at]) / 65535.0F;
}

template<class Number, class Direction>
void fillNormals(QImage &map, const Direction &directionAt)
{
    constexpr float full = std::numeric_limits<Number>::max();
    auto texel = texelsOf<glm::vec<4, Number>>(map).begin();
    for (int y = 0; y < map.height(); ++y) {
        for (int x = 0; x < map.width(); ++x)
            *texel++ = glm::vec4((directionAt(x, y) * 0.5F + 0.5F) * full + 0.5F, full);
    }
}

template<class Direction>
QImage normalMapLike(const QImage &image, const Direction &directionAt)
{
    QImage map(image.size(), image.format());
    if (image.depth() == 32)
        fillNormals<quint8>(map, directionAt);
    else
        fillNormals<quint16>(map, directionAt);
    return map;
}

/// Whether `holds` is true of each texel in a few hundred of the rows.
template<class Test>
bool holdsThroughout(const QImage &image, const Test &holds)
{
    for (int y = 0; y < image.height(); y += std::max(image.height() / 256, 1)) {
        for (int x = 0; x < image.width(); ++x) {
            if (!holds(texelAt(image, x, y)))
                return false;
        }
    }
    return true;
}

constexpr float compressionNoise = 12.5F / 255;

/// Over a grid of texels, but for the black that bakers leave between islands. All black gives 0.
template<class Measure>
double meanOf(const QImage &image, const Measure &measure)
{
    double sum = 0;
    double count = 0;
    for (int y = 0; y < image.height(); y += image.height() / 128 | 1) {
        for (int x = 0; x < image.width(); x += image.width() / 128 | 1) {
            if (const glm::vec4 texel = texelAt(image, x, y);
                std::max({texel.r, texel.g, texel.b}) > compressionNoise) {
                sum += double(measure(texel));
                ++count;
            }
        }
    }
    return sum / std::max(count, 1.0);
}

/// In a photograph or a tinted bump map, the channels rise and fall together, and next to nothing is flat blue.
bool isPicture(const QImage &image)
{
    const auto covariance = [&](int a, int b) {
        return meanOf(image, [&](const glm::dvec4 &texel) { return texel[a] * texel[b]; })
               - meanOf(image, [&](const glm::vec4 &texel) { return texel[a]; })
                     * meanOf(image, [&](const glm::vec4 &texel) { return texel[b]; });
    };
    const auto areCorrelated = [&](int a, int b, double least) {
        return covariance(a, b) > least * std::sqrt(std::max(covariance(a, a) * covariance(b, b), 1e-12));
    };
    const auto isFlat = [](const glm::vec4 &texel) {
        return glm::distance(glm::vec3(texel), glm::vec3(0.5F, 0.5F, 1)) < 0.25F;
    };
    return meanOf(image, isFlat) < 0.02 && areCorrelated(0, 1, 0.8) && areCorrelated(1, 2, 0.5);
}

bool lacksBlue(const QImage &image)
{
    const auto isDirection = [](const glm::vec4 &texel) {
        return glm::distance(glm::vec2(texel), glm::vec2(0.5F)) < 0.65F;
    };
    return holdsThroughout(image, [](const glm::vec4 &texel) { return texel.b <= compressionNoise; })
           && meanOf(image, isDirection) > 0.5;
}

glm::vec3 withRebuiltZ(const glm::vec2 &packed)
{
    const glm::vec2 xy = packed * 2.0F - 1.0F;
    return {xy, std::sqrt(std::max(1 - glm::dot(xy, xy), 0.0F))};
}

/// Central differences, with the image repeating beyond its edges.
QImage normalsFromHeights(const QImage &image, double depth)
{
    const auto heightAt = [&](int x, int y) {
        const glm::vec4 texel =
            texelAt(image, (x + image.width()) % image.width(), (y + image.height()) % image.height());
        return (texel.r + texel.g + texel.b) / 3;
    };
    const auto steepness = float(depth * image.width() / 2);
    return normalMapLike(image, [&](int x, int y) {
        const glm::vec2 fall(heightAt(x - 1, y) - heightAt(x + 1, y), heightAt(x, y + 1) - heightAt(x, y - 1));
        return glm::normalize(glm::vec3(steepness * fall, 1));
    });
}

/// "DXT5nm" keeps X in alpha. It fills red, or has Y in all three colours.
bool keepsXInAlpha(const QImage &image)
{
    if (isGrey(image)) {
        return meanOf(image,
                      [](const glm::vec4 &texel) {
                          return glm::distance(glm::vec2(texel.a, texel.g), glm::vec2(0.5F)) < 0.35F;
                      })
               > 0.8;
    }
    const bool isFull = texelAt(image, 0, 0).r > 0.5F;
    return holdsThroughout(image, [&](const glm::vec4 &texel) { return texel.r == (isFull ? 1.0F : 0.0F); })
           && !holdsThroughout(image, [](const glm::vec4 &texel) { return texel.a == 1; });
}

} // namespace

QImage resized(const QImage &image, const QSize &size, QImage::Format format)
{
    if (image.size() == size)
        return image.convertToFormat(format);
    // Qt scales colours multiplied by their alpha, which would blacken whatever is clear.
    QImage color = image.convertToFormat(QImage::Format_RGBX64);
    color =
        color.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).convertToFormat(QImage::Format_RGBA64);
    QImage alpha = image.convertToFormat(QImage::Format_Alpha8);
    alpha.reinterpretAsFormat(QImage::Format_Grayscale8);
    alpha =
        alpha.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).convertToFormat(QImage::Format_RGBA64);
    const std::span texels = texelsOf<glm::u16vec4>(color);
    const std::span alphas = texelsOf<glm::u16vec4>(alpha);
    for (size_t i = 0; i < texels.size(); ++i)
        texels[i].a = alphas[i].r;
    return color.convertToFormat(format);
}

bool isGrey(const QImage &image)
{
    return holdsThroughout(image, [](const glm::vec4 &texel) {
        const auto [least, most] = std::minmax({texel.r, texel.g, texel.b});
        return most - least <= compressionNoise;
    });
}

QImage asNormalMap(const QImage &image, NormalForm form, double bumpDepth)
{
    if (form != NormalForm::Heights && keepsXInAlpha(image)) {
        return normalMapLike(image, [&](int x, int y) {
            const glm::vec4 texel = texelAt(image, x, y);
            return withRebuiltZ({texel.a, texel.g});
        });
    }
    if (form == NormalForm::Heights || (form == NormalForm::Automatic && (isGrey(image) || isPicture(image))))
        return normalsFromHeights(image, bumpDepth);
    const auto hasRightBlue = [](const glm::vec4 &texel) {
        return std::abs(glm::length(glm::vec3(texel) * 2.0F - 1.0F) - 1) <= compressionNoise && texel.b > 0.49F;
    };
    if (form == NormalForm::Automatic ? !lacksBlue(image) : holdsThroughout(image, hasRightBlue))
        return image;
    return normalMapLike(image, [&](int x, int y) { return withRebuiltZ(texelAt(image, x, y)); });
}

// For a surface, the slope along U changes along V just as the slope along V changes along U.
std::optional<bool> hasGreenDown(const QImage &normalMap)
{
    constexpr double leastCorrelation = 0.2;
    constexpr int leastSamples = 100;
    double product = 0;
    glm::dvec2 squares(0);
    int samples = 0;
    for (int y = 1; y + 1 < normalMap.height(); y += std::max(normalMap.height() / 256, 1)) {
        for (int x = 1; x + 1 < normalMap.width(); ++x) {
            const glm::dvec2 changes(texelAt(normalMap, x, y - 1).r - texelAt(normalMap, x, y + 1).r,
                                     texelAt(normalMap, x + 1, y).g - texelAt(normalMap, x - 1, y).g);
            if (glm::length(changes) > 0.5) // the edge of an island of UVs
                continue;
            product += changes.x * changes.y;
            squares += changes * changes;
            samples += changes.x * changes.y != 0 ? 1 : 0;
        }
    }
    if (samples < leastSamples || std::abs(product) < leastCorrelation * std::sqrt(squares.x * squares.y))
        return std::nullopt;
    return product < 0;
}

QImage withOpacity(const QImage &color, const QImage &opacity)
{
    const QSize size = opacity.size().expandedTo(color.size());
    QImage merged =
        color.isNull() ? QImage(size, QImage::Format_RGBA8888) : resized(color, size, QImage::Format_RGBA8888);
    if (color.isNull())
        merged.fill(Qt::white);
    QImage mask = resized(opacity, size, QImage::Format_RGBA8888);
    const int channel = transparencyOf(opacity) == Transparency::None ? 1 : 3;
    const std::span texels = texelsOf<glm::u8vec4>(merged);
    const std::span masks = texelsOf<glm::u8vec4>(mask);
    for (size_t i = 0; i < texels.size(); ++i)
        texels[i].a = masks[i][channel];
    return merged;
}

// In a cut-out, a texel that is partly clear lies on an edge, and so has a far clearer or more solid one nearby.
Transparency transparencyOf(const QImage &image)
{
    constexpr int noise = 8;
    constexpr int reach = 2;
    constexpr int edgeContrast = 64;
    const std::span texels = constTexelsOf<glm::u8vec4>(image);
    const auto alphaAt = [&](int x, int y) {
        return int(texels[(size_t(std::clamp(y, 0, image.height() - 1)) * image.width())
                          + std::clamp(x, 0, image.width() - 1)]
                       .a);
    };
    qint64 clear = 0;
    qint64 partial = 0;
    qint64 gradual = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const int alpha = alphaAt(x, y);
            clear += alpha <= noise ? 1 : 0;
            if (alpha <= noise || alpha >= 255 - noise)
                continue;
            ++partial;
            const auto [least, most] = std::minmax({alphaAt(x - reach, y), alphaAt(x + reach, y),
                                                    alphaAt(x, y - reach), alphaAt(x, y + reach), alpha});
            gradual += most - least < edgeContrast ? 1 : 0;
        }
    }
    if (clear + partial == 0)
        return Transparency::None;
    const qint64 shown = qint64(texels.size()) - clear;
    return partial > clear + (shown - partial) || gradual * 50 > shown ? Transparency::Soft : Transparency::Hard;
}

QImage joinTiles(const QList<std::pair<QPoint, QImage>> &tiles, const QSize &grid)
{
    QSize size;
    QImage::Format format = QImage::Format_RGBA8888;
    for (const auto &[place, tile] : tiles) {
        size = size.expandedTo(tile.size());
        format = tile.depth() > 32 ? tile.format() : format;
    }
    size = size.boundedTo({maxImageSide / grid.width(), maxImageSide / grid.height()});
    QImage joined(size.width() * grid.width(), size.height() * grid.height(), format);
    const std::span bytes = texelsOf<uchar>(joined);
    joined.fill(resized(tiles.first().second, {1, 1}, format).pixelColor(0, 0));
    for (const auto &[place, tile] : tiles) {
        QImage fitted = resized(tile, size, format);
        const uchar *from = texelsOf<uchar>(fitted).data();
        const qsizetype top = qsizetype(grid.height() - 1 - place.y()) * size.height();
        for (qsizetype y = 0; y < size.height(); ++y) {
            std::copy_n(from + y * fitted.bytesPerLine(), fitted.bytesPerLine(),
                        &bytes[((top + y) * joined.bytesPerLine()) + (place.x() * fitted.bytesPerLine())]);
        }
    }
    return joined;
}

} // namespace glint
