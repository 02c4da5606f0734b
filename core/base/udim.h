#pragma once

#include <QList>
#include <QPoint>
#include <QSize>
#include <QString>

namespace glint {

// A UDIM texture is a file for each square of UV space: 1001 for the first, plus 1 for each step in U and 10 for
// each in V. A path names them all with "<UDIM>" in place of the number.

constexpr QLatin1StringView udimToken("<UDIM>");

struct UdimTile
{
    QPoint place;
    QString file;
};

bool isUdimPath(const QString &path);
/// The path with the token, for one that has another program's spelling of it or the number of a tile; else empty.
QString udimPathOf(const QString &path);
/// The tiles that are on disk, in order. A path without the token has none.
QList<UdimTile> udimTiles(const QString &path);
/// How many columns and rows hold them.
QSize udimGrid(const QList<UdimTile> &tiles);
/// The files that an image's path stands for: its tiles, else itself.
QStringList filesOfImage(const QString &path);

} // namespace glint
