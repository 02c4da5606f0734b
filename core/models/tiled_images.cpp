#include "core/models/tiled_images.h"

#include "core/base/udim.h"
#include "core/models/assembly/file_search.h"

#include <QFileInfo>
#include <QRect>
#include <QSet>

namespace glint {
namespace {

/// Where in UV space a material's triangles lie.
struct UvCover
{
    QSet<QPoint> squares;
    bool crossesSquares = false; ///< As they do where an image repeats.
};

UvCover coverOf(const Model &model, qsizetype material)
{
    constexpr float margin = 0.001F;
    const auto squareAt = [](const glm::vec2 &uv) {
        const glm::ivec2 square = glm::clamp(glm::floor(uv), -1.0F, 10.0F);
        return QPoint(square.x, square.y);
    };
    QSet<std::pair<QPoint, QPoint>> spans;
    size_t triangles = 0;
    size_t crossing = 0;
    for (const Part &part : model.parts) {
        for (size_t at = 0; part.material == material && at < part.indexCount; at += 3, ++triangles) {
            const auto uv = [&](size_t i) { return model.vertices[model.indices[part.firstIndex + at + i]].uv; };
            const QPoint least = squareAt(glm::min(glm::min(uv(0), uv(1)), uv(2)) + margin);
            const QPoint most = squareAt(glm::max(glm::max(uv(0), uv(1)), uv(2)) - margin);
            crossing += most.x() > least.x() || most.y() > least.y() ? 1 : 0;
            spans.insert({least, most});
        }
    }
    UvCover cover{.crossesSquares = crossing * 50 > triangles};
    for (const auto &[least, most] : std::as_const(spans)) {
        for (int u = least.x(); u <= most.x(); ++u) {
            for (int v = least.y(); v <= most.y(); ++v)
                cover.squares.insert({u, v});
        }
    }
    return cover;
}

} // namespace

QString findImage(const QString &written, const QString &modelFile)
{
    QString pattern = udimPathOf(written);
    if (!written.contains("udim", Qt::CaseInsensitive) || pattern.isEmpty() || QFileInfo::exists(written))
        return findNamedFile(written, modelFile);
    for (const char *tile : {"1001", "1002", "1011"}) {
        if (const QString file =
                findNamedFile(QString(pattern).replace(udimToken, QLatin1StringView(tile)), modelFile);
            QFileInfo::exists(file))
            return udimPathOf(file);
    }
    return pattern;
}

QString withTiles(const QString &file, const Model &model, qsizetype material)
{
    const QList<UdimTile> tiles = udimTiles(udimPathOf(file));
    const auto named = std::ranges::find(tiles, file, &UdimTile::file);
    if (tiles.size() < 2 || named == tiles.end())
        return file;
    const UvCover cover = coverOf(model, material);
    const qsizetype covered =
        std::ranges::count_if(tiles, [&](const UdimTile &tile) { return cover.squares.contains(tile.place); });
    const bool fitsTiles =
        covered > 0 && 2 * covered >= cover.squares.size() && (!cover.crossesSquares || named->place.isNull());
    return fitsTiles && cover.squares != QSet{named->place} ? udimPathOf(file) : file;
}

} // namespace glint
