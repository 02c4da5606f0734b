#pragma once

#include <QByteArray>

namespace glint {

/// libtiff multiplies colours by an alpha that a TIFF calls "unassociated", which loses the colour of whatever is
/// clear. This gives the file with that alpha called "unspecified", which is read as it stands. For a grey
/// image it is the other way round.
QByteArray withStraightAlpha(QByteArray tiff);

} // namespace glint
