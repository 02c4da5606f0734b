#pragma once

#include "core/models/assembly/import.h"
#include "core/scene/texture.h"

#include <QImage>

namespace glint {

/// The images that lie inside models, by the model's file.
using ImageHolders = QMap<QString, QList<QByteArray>>;

struct LoadedTexture
{
    QImage image;
    bool isMade = false; ///< It was converted, or put together from several files.
};

/// Whether a file of this name may be an image of floats.
bool mayHoldFloats(const QString &file);

Result<QByteArray> bytesOf(const ImageRef &image, const ImageHolders &holders);

/// Reads a texture's files and makes its texels. `import` is told of each file. Nothing is thrown, not even for
/// lack of memory, so this can run on the threads of a pool.
Result<LoadedTexture> loadTexture(const TextureImage &texture, const ImageHolders &holders, Import &import);

} // namespace glint
