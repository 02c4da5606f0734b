#include "core/base/udim.h"

#include <QDir>
#include <QRegularExpression>

namespace glint {
namespace {

constexpr int firstTile = 1001;
constexpr int tileColumns = 10;

} // namespace

bool isUdimPath(const QString &path)
{
    return path.section('/', -1).contains(udimToken);
}

QString udimPathOf(const QString &path)
{
    static const QRegularExpression number(R"((<udim>|%\(udim\)d|(?<=[._])1(0\d\d|100)(?=[._]))(?=[^/]*$))",
                                           QRegularExpression::CaseInsensitiveOption);
    QRegularExpressionMatch last;
    return path.lastIndexOf(number, &last) < 0 || last.captured() == "1000"
               ? QString()
               : QString(path).replace(last.capturedStart(), last.capturedLength(), udimToken);
}

QList<UdimTile> udimTiles(const QString &path)
{
    if (!isUdimPath(path))
        return {};
    const QFileInfo pattern(path);
    const qsizetype at = pattern.fileName().indexOf(udimToken);
    QList<UdimTile> tiles;
    for (const QString &name : pattern.dir().entryList(QDir::Files, QDir::Name)) {
        const QString digits = name.mid(at, 4);
        const int number = digits.toInt() - firstTile;
        if (number >= 0 && number < 100 * tileColumns && name == pattern.fileName().replace(udimToken, digits))
            tiles.append({{number % tileColumns, number / tileColumns}, pattern.dir().filePath(name)});
    }
    return tiles;
}

QSize udimGrid(const QList<UdimTile> &tiles)
{
    QSize grid(1, 1);
    for (const UdimTile &tile : tiles)
        grid = grid.expandedTo({tile.place.x() + 1, tile.place.y() + 1});
    return grid;
}

QStringList filesOfImage(const QString &path)
{
    QStringList files;
    for (const UdimTile &tile : udimTiles(path))
        files.append(tile.file);
    return files.isEmpty() ? QStringList{path} : files;
}

} // namespace glint
