#include "ui/presets/thumbnails.h"

#include "core/base/files.h"
#include "core/base/own_folders.h"
#include "core/writing/transaction.h"
#include "render/offscreen.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QCryptographicHash>
#include <QDateTime>
#include <QFileInfo>

namespace glint {
namespace {

constexpr QLatin1StringView versionKey("Source");

QString cacheFileOf(const Preset &preset, QSize size)
{
    const QByteArray hash = QCryptographicHash::hash(preset.file.toUtf8(), QCryptographicHash::Sha1).toHex();
    return QString("%1/thumbnails/%2-%3.png").arg(cacheFolder(), QString::fromLatin1(hash)).arg(size.width());
}

QString versionOf(const Preset &preset)
{
    const auto stamp = [](const QString &file) { return QFileInfo(file).lastModified().toMSecsSinceEpoch(); };
    return QString("%1 %2").arg(stamp(QCoreApplication::applicationFilePath())).arg(stamp(preset.file));
}

} // namespace

QImage cachedThumbnail(const Preset &preset, QSize size)
{
    const QImage image(cacheFileOf(preset, size));
    return image.size() == size && image.text(versionKey) == versionOf(preset) ? image : QImage();
}

Result<QImage> drawThumbnail(const Preset &preset, QSize size, Offscreen &offscreen, Assets &assets)
{
    Result<QImage> image = previewOf(preset, assets).and_then([&](const Scene &scene) {
        return offscreen.render({View{.scene = scene, .rect = {{}, size}}}, size, {.waitsForShaders = false});
    });
    if (!image || image->isNull())
        return image;
    image->setText(versionKey, versionOf(preset));
    QBuffer png;
    image->save(&png, "PNG");
    std::ignore = writeFiles({{cacheFileOf(preset, size), png.data()}}); // with no cache, it is only drawn again
    return image;
}

} // namespace glint
