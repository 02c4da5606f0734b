#include "core/images/animation_files.h"

#include "core/images/picture_file.h"

#include <QFileInfo>
#include <QScopeGuard>
#include <QTemporaryDir>
#include <webp/encode.h>
#include <webp/mux.h>

namespace glint {
namespace {

/// Each frame is whole and by itself. libwebp's own animation encoder would merge frames that look the same.
class WebpAnimation : public AnimationFiles
{
public:
    WebpAnimation(QString path, double framesPerSecond)
        : m_path(std::move(path)), m_frameMs(1000 / framesPerSecond)
    {
    }

    Result<void> add(const QImage &frame) override
    {
        if (std::max(frame.width(), frame.height()) > WEBP_MAX_DIMENSION)
            return failure({m_path}, QString("no side of a WebP may pass %1 pixels").arg(WEBP_MAX_DIMENSION));
        const QImage pixels = frame.convertToFormat(QImage::Format_RGBA8888);
        WebPConfig config;
        WebPPicture picture;
        WebPMemoryWriter encoded;
        if (pixels.isNull() || !WebPConfigInit(&config) || !WebPConfigLosslessPreset(&config, 1)
            || !WebPPictureInit(&picture))
            return noMemory();
        WebPMemoryWriterInit(&encoded);
        const QScopeGuard release([&] {
            WebPPictureFree(&picture);
            WebPMemoryWriterClear(&encoded);
        });
        config.exact = 1;
        picture.use_argb = 1;
        picture.width = pixels.width();
        picture.height = pixels.height();
        picture.writer = WebPMemoryWrite;
        picture.custom_ptr = &encoded;
        if (!WebPPictureImportRGBA(&picture, pixels.constBits(), int(pixels.bytesPerLine()))
            || !WebPEncode(&config, &picture))
            return noMemory();

        constexpr qint64 mostBytes = qint64(1) << 30;
        m_bytes += qint64(encoded.size);
        if (m_bytes > mostBytes)
            return failure({m_path}, "the animation would pass the limit of 1 GB; write numbered PNGs instead");
        // Durations are whole milliseconds, and their rounding must not add up.
        const WebPMuxFrameInfo info{.bitstream = {encoded.mem, encoded.size},
                                    .duration = qRound((m_count + 1) * m_frameMs) - qRound(m_count * m_frameMs),
                                    .id = WEBP_CHUNK_ANMF,
                                    .dispose_method = WEBP_MUX_DISPOSE_NONE,
                                    .blend_method = WEBP_MUX_NO_BLEND};
        ++m_count;
        return WebPMuxPushFrame(m_mux.get(), &info, 1) == WEBP_MUX_OK ? Result<void>() : noMemory();
    }

    Result<QList<OutputFile>> finish() override
    {
        const WebPMuxAnimParams looping{.bgcolor = 0, .loop_count = 0};
        WebPData data{};
        const QScopeGuard release([&] { WebPDataClear(&data); });
        if (WebPMuxSetAnimationParams(m_mux.get(), &looping) != WEBP_MUX_OK
            || WebPMuxAssemble(m_mux.get(), &data) != WEBP_MUX_OK)
            return noMemory();
        return QList<OutputFile>{
            {m_path, QByteArray(reinterpret_cast<const char *>(data.bytes), qsizetype(data.size))}};
    }

private:
    std::unexpected<Problem> noMemory() const
    {
        return failure({m_path}, "there is not enough memory to encode the animation");
    }

    QString m_path;
    double m_frameMs;
    int m_count = 0;
    qint64 m_bytes = 0;
    std::unique_ptr<WebPMux, decltype(&WebPMuxDelete)> m_mux{WebPMuxNew(), WebPMuxDelete};
};

class NumberedPictures : public AnimationFiles
{
public:
    explicit NumberedPictures(QString path) : m_path(std::move(path)) {}

    Result<void> add(const QImage &frame) override
    {
        const Result<OutputFile> made = pictureFile(frame, numberedPath(m_path, int(m_files.size())));
        if (!made)
            return std::unexpected(made.error());
        if (!m_folder.isValid())
            return failure({m_path}, "no temporary folder can be made for its frames: " + m_folder.errorString());
        QFile waiting(m_folder.filePath(QString::number(m_files.size())));
        if (!waiting.open(QIODevice::WriteOnly) || waiting.write(made->bytes) != made->bytes.size()
            || !waiting.flush())
            return failure({waiting.fileName()}, "a frame cannot be kept here: " + waiting.errorString());
        m_files.append({.path = made->path, .copyOf = waiting.fileName()});
        return {};
    }

    Result<QList<OutputFile>> finish() override { return m_files; }

private:
    QString m_path;
    QTemporaryDir m_folder;
    QList<OutputFile> m_files;
};

} // namespace

std::unique_ptr<AnimationFiles> AnimationFiles::start(const QString &path, double framesPerSecond)
{
    if (namesOneAnimationFile(path))
        return std::make_unique<WebpAnimation>(path, framesPerSecond);
    return std::make_unique<NumberedPictures>(path);
}

bool namesOneAnimationFile(const QString &path)
{
    return path.endsWith(".webp", Qt::CaseInsensitive);
}

QString numberedPath(const QString &path, int frame)
{
    const QString ending = '.' + QFileInfo(path).suffix();
    return path.chopped(ending.size()) + '-' + QString::number(frame + 1).rightJustified(4, '0') + ending;
}

} // namespace glint
