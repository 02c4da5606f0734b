#include "ui/presets/thumbnails.h"

#include "core/base/files.h"
#include "core/base/own_folders.h"
#include "core/documents/showcase.h"
#include "core/scene/roles.h"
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

/// One file of the cache, and what its picture must have been drawn from.
class CachedPicture
{
public:
    CachedPicture(const Preset &preset, QSize size) : CachedPicture(preset.file, stampOf(preset.file), size) {}
    CachedPicture(const Effect &effect, QSize size) : CachedPicture(effect.name, hashOf(effect.text), size) {}

    QImage read() const
    {
        const QImage image(m_file);
        return image.size() == m_size && image.text(versionKey) == m_version ? image : QImage();
    }

    Result<QImage> draw(const Scene &scene, Offscreen &offscreen) const
    {
        Result<QImage> image =
            offscreen.render({View{.scene = scene, .rect = {{}, m_size}}}, m_size, {.refinement = 6});
        if (!image)
            return image;
        image->setText(versionKey, m_version);
        QBuffer png;
        image->save(&png, "PNG");
        std::ignore = writeFiles({{m_file, png.data()}}); // with no cache, the picture is only drawn again
        return image;
    }

private:
    CachedPicture(const QString &subject, const QString &version, QSize size)
        : m_file(QString("%1/thumbnails/%2-%3.png").arg(cacheFolder(), hashOf(subject)).arg(size.width())),
          m_version(stampOf(QCoreApplication::applicationFilePath()) + ' ' + version), m_size(size)
    {
    }

    static QString hashOf(const QString &text)
    {
        return QString::fromLatin1(QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha1).toHex());
    }

    static QString stampOf(const QString &file)
    {
        return QString::number(QFileInfo(file).lastModified().toMSecsSinceEpoch());
    }

    QString m_file;
    QString m_version;
    QSize m_size;
};

/// A ball that fills a small picture, coloured so that a highlight shows.
Scene ballWith(const Effect &effect)
{
    Look look{.effect = effect};
    if (look.value(*propertyFor(effect, Role::BaseColor)) == Value(Color(1)))
        setValueFor(look, Role::BaseColor, Color(0.78, 0.3, 0.16, 1));
    Scene scene;
    showMaterial(scene, {.name = "Ball", .look = look});
    scene.nodes.first().mesh = "builtin:sphere";
    scene.background = {0.145, 0.145, 0.145, 1};
    scene.camera = {.position = {0, 0.9, 4.5}, .fov = 27};
    return scene;
}

} // namespace

QImage cachedThumbnail(const Preset &preset, QSize size)
{
    return CachedPicture(preset, size).read();
}

QImage cachedThumbnail(const Effect &effect, QSize size)
{
    return CachedPicture(effect, size).read();
}

Result<QImage> drawThumbnail(const Preset &preset, QSize size, Offscreen &offscreen, Assets &assets)
{
    return previewOf(preset, assets).and_then([&](const Scene &scene) {
        return CachedPicture(preset, size).draw(scene, offscreen);
    });
}

Result<QImage> drawThumbnail(const Effect &effect, QSize size, Offscreen &offscreen)
{
    return CachedPicture(effect, size).draw(ballWith(effect), offscreen);
}

} // namespace glint
