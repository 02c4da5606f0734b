#pragma once

#include "core/scene/texture.h"

#include <QHash>
#include <QSet>

namespace glint {

/// What an FBX file says and Assimp does not pass on.
struct FbxObjects
{
    QHash<QString, WrapPair> wraps; ///< By the texture's path as written, for those that do not repeat.
    QSet<QStringList> hiddenNodes;  ///< By the names from the top down, since one name may stand for several.
    bool hasBlendedShapes = false;  ///< One of them has a weight.
    bool isAnimated = false;
};

/// Binary or text. It stops at whatever it cannot follow, since Assimp judges whether the file is sound.
FbxObjects scanFbx(QByteArrayView bytes);

} // namespace glint
