#pragma once

#include "core/base/comment.h"

#include <QMap>
#include <QStringList>

namespace glint {

/// What a file held beside the values that Glint understands, kept so that a save gives it back.
struct Extras
{
    QStringList keyOrder;
    QMap<QString, QByteArray> unknown; ///< JSON text by key.
    Comments comments;

    bool operator==(const Extras &) const = default;
};

} // namespace glint
