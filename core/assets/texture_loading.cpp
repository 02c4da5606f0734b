#include "core/assets/texture_loading.h"

#include "core/base/files.h"
#include "core/base/udim.h"
#include "core/images/conversions.h"
#include "core/images/images.h"
#include "core/images/ramp.h"

#include <QFileInfo>

namespace glint {
namespace {

Place placeOf(const ImageRef &image)
{
    return {.file = image.file, .path = image.embedded < 0 ? QString() : QString("image %1").arg(image.embedded)};
}

class TextureLoader
{
public:
    TextureLoader(const TextureImage &texture, const ImageHolders &holders, Import &import)
        : m_texture(texture), m_holders(holders), m_import(import)
    {
    }

    LoadedTexture load()
    {
        if (!m_texture.opacity.isSet())
            return {read(m_texture.image, m_texture.use), m_isMade};
        m_import.dependOn(m_texture.opacity.file);
        const QImage color = m_texture.image.isSet() ? read(m_texture.image, ImageUse::Colors) : QImage();
        return {withOpacity(color, read(m_texture.opacity, ImageUse::Numbers)), true};
    }

private:
    QImage read(const ImageRef &image, ImageUse use)
    {
        if (image.isGradient())
            return rampImage(image.gradient);
        const QList<UdimTile> files = udimTiles(image.file);
        if (files.isEmpty())
            return readOne(image, use);
        m_isMade = true;
        QList<std::pair<QPoint, QImage>> tiles;
        for (const UdimTile &tile : files)
            tiles.append({tile.place, readOne({tile.file}, use)});
        return joinTiles(tiles, udimGrid(files));
    }

    QImage readOne(const ImageRef &image, ImageUse use)
    {
        m_import.dependOn(image.file);
        QImage stored = require(decodeImage(require(bytesOf(image, m_holders)), placeOf(image), use));
        if (use != ImageUse::Normals)
            return stored;
        QImage normals = asNormalMap(stored, m_texture.normalForm, m_texture.bumpDepth);
        m_isMade |= normals.cacheKey() != stored.cacheKey();
        return normals;
    }

    const TextureImage &m_texture;
    const ImageHolders &m_holders;
    Import &m_import;
    bool m_isMade = false;
};

} // namespace

bool mayHoldFloats(const QString &file)
{
    static const QStringList endings{"exr", "tif", "tiff", "psd", "psb"};
    return endings.contains(QFileInfo(file).suffix(), Qt::CaseInsensitive);
}

Result<QByteArray> bytesOf(const ImageRef &image, const ImageHolders &holders)
{
    if (image.embedded < 0)
        return readBytes(image.file, maxImageFileBytes);
    const QList<QByteArray> images = holders.value(image.file);
    if (image.embedded >= images.size())
        return failure(placeOf(image), "the model holds no such image");
    return images[image.embedded];
}

Result<LoadedTexture> loadTexture(const TextureImage &texture, const ImageHolders &holders, Import &import)
try {
    return attempt([&] { return TextureLoader(texture, holders, import).load(); });
} catch (const std::bad_alloc &) {
    return failure(placeOf(texture.chief()), noMemoryForImage);
}

} // namespace glint
