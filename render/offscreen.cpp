#include "render/offscreen.h"

#include "render/cut_out.h"
#include "render/gpu/created.h"
#include "render/gpu/framebuffer.h"

#include <QElapsedTimer>

namespace glint {
namespace {

/// With four samples of float colour and depth, a tile takes about 500 MB.
constexpr QSize largestTile(4096, 2048);

QList<View> shifted(QList<View> views, QPoint by)
{
    for (View &view : views) {
        view.rect.translate(by);
        if (view.clip)
            view.clip->translate(by);
    }
    return views;
}

void copyTile(const QImage &tile, QImage &picture, QPoint corner)
{
    const QRect kept = QRect(corner, tile.size()) & picture.rect();
    const qsizetype bytes = picture.depth() / 8;
    for (int y = 0; y < kept.height(); ++y)
        std::copy_n(tile.constScanLine(y), kept.width() * bytes,
                    picture.scanLine(corner.y() + y) + (corner.x() * bytes));
}

QImage joinTiles(QSize size, QImage::Format format, const std::function<QImage(const QRect &)> &drawTile)
{
    QImage picture(size, format);
    if (picture.isNull())
        reject({}, QString("there is no memory for a picture of %1x%2").arg(size.width()).arg(size.height()));
    const QSize tile = size.boundedTo(largestTile);
    for (int y = 0; y < size.height(); y += tile.height()) {
        for (int x = 0; x < size.width(); x += tile.width())
            copyTile(drawTile({QPoint(x, y), tile}), picture, {x, y});
    }
    return picture;
}

} // namespace

struct Offscreen::State
{
    explicit State(Assets &assets) : assets(assets) {}

    void start(std::optional<Backend> backend)
    {
        std::unique_ptr<Device> fresh = require(Device::create(backend, surface));
        target = {};
        renderer.reset();
        device = std::move(fresh);
        renderer.emplace(device->rhi(), assets);
    }

    /// Draws one frame, adds to the statistics, and gives its pixels. A lost device gets one successor.
    QImage draw(const QList<View> &views, QSize size, const FrameOptions &options, QImage::Format format)
    {
        if (isCancelled && isCancelled())
            reject({}, "it was cancelled");
        if (!isLost(device->rhi())) {
            Result<QImage> drawn = attempt([&] { return drawOnce(views, size, options, format); });
            if (drawn || !isLost(device->rhi()))
                return require(std::move(drawn));
        }
        start(device->backend());
        return drawOnce(views, size, options, format);
    }

    QImage drawOnce(const QList<View> &views, QSize size, const FrameOptions &options, QImage::Format format)
    {
        QRhi &rhi = device->rhi();
        const bool isFloat = format == QImage::Format_RGBX32FPx4;
        const Framebuffer::Kind kind{.size = size, .format = isFloat ? QRhiTexture::RGBA32F : QRhiTexture::RGBA8};
        if (target.kind != kind)
            target = Framebuffer(rhi, kind);

        // Allocated now, since QRhi would throw in the middle of ending the frame.
        pixels = {};
        pixels.data.reserve(qsizetype(size.width()) * size.height() * (isFloat ? 16 : 4));

        QRhiCommandBuffer *commands = nullptr;
        if (rhi.beginOffscreenFrame(&commands) != QRhi::FrameOpSuccess)
            reject({}, "the graphics device stopped working");
        const Result<FrameStats> drawn = renderer->render(*commands, *target.target, views, options);
        QRhiResourceUpdateBatch *reading = rhi.nextResourceUpdateBatch();
        reading->readBackTexture({target.texture.get()}, &pixels);
        commands->resourceUpdate(reading);
        if (rhi.endOffscreenFrame() != QRhi::FrameOpSuccess)
            reject({}, "the graphics device stopped working");
        const bool ranOut = openGlRanOutOfMemory(rhi);
        const FrameStats frame = require(drawn);
        if (ranOut || pixels.data.isEmpty())
            rejectForMemory("the picture");

        // Each tile draws the same meshes again.
        stats.triangles = std::max(stats.triangles, frame.triangles);
        stats.drawCalls += frame.drawCalls;
        stats.pipelineSwitches += frame.pipelineSwitches;
        stats.programsBaked += frame.programsBaked;
        stats.bytesUploaded += frame.bytesUploaded;
        stats.awaitsShaders = stats.awaitsShaders || frame.awaitsShaders;
        stats.cpuMs += frame.cpuMs;
        stats.gpuMs += 1000 * commands->lastCompletedGpuTime();

        auto *bytes = new QByteArray(std::exchange(pixels.data, {}));
        QImage image(
            reinterpret_cast<uchar *>(bytes->data()), size.width(), size.height(), format,
            [](void *held) { delete static_cast<QByteArray *>(held); }, bytes);
        if (rhi.isYUpInFramebuffer())
            image.flip();
        return image;
    }

    /// Draws all frames up to the options' refinement.
    QImage drawRefined(const QList<View> &views, const QRect &tile, const FrameOptions &options,
                       QImage::Format format)
    {
        QImage drawn;
        FrameOptions each = options;
        for (each.refinement = std::min(options.refinement, 1); each.refinement <= options.refinement;
             ++each.refinement)
            drawn = draw(shifted(views, -tile.topLeft()), tile.size(), each, format);
        return drawn;
    }

    QImage drawTiles(QSize size, QImage::Format format, const std::function<QImage(const QRect &)> &drawTile)
    {
        if (size.isEmpty() || std::max(size.width(), size.height()) > maxPictureSide) {
            reject({}, QString("a picture of %1x%2 cannot be made: each side must be 1 to %3 pixels")
                           .arg(size.width())
                           .arg(size.height())
                           .arg(maxPictureSide));
        }
        QElapsedTimer timer;
        timer.start();
        stats = {};
        const QImage picture =
            size == size.boundedTo(largestTile) ? drawTile({{}, size}) : joinTiles(size, format, drawTile);
        stats.frameMs = double(timer.nsecsElapsed()) / 1e6;
        return stats.awaitsShaders ? QImage() : picture;
    }

    Result<QImage> drawPicture(const QList<View> &views, QSize size, const FrameOptions &options,
                               QImage::Format format)
    {
        Q_ASSERT(!options.isRaw);
        const auto drawTile = [&](const QRect &tile) { return drawRefined(views, tile, options, format); };
        return attempt([&] { return drawTiles(size, format, drawTile); });
    }

    Assets &assets;
    std::shared_ptr<QOffscreenSurface> surface;
    std::function<bool()> isCancelled;
    QRhiReadbackResult pixels; ///< It outlives the device, which may still write to it when it is lost.
    std::unique_ptr<Device> device;
    std::optional<Renderer> renderer;
    Framebuffer target;
    FrameStats stats;
    QList<std::pair<View, QImage>> kept; ///< By renderOnce(), the newest first.
    quint64 keptRevision = 0;            ///< Of the assets that they show.
};

Offscreen::Offscreen(std::unique_ptr<State> state) : m_state(std::move(state)) {}

Offscreen::~Offscreen() = default;

Result<std::unique_ptr<Offscreen>> Offscreen::create(Assets &assets, std::optional<Backend> backend,
                                                     const std::shared_ptr<QOffscreenSurface> &surface)
{
    return attempt([&] {
        auto state = std::make_unique<State>(assets);
        state->surface = surface;
        state->start(backend);
        return std::unique_ptr<Offscreen>(new Offscreen(std::move(state)));
    });
}

Result<QImage> Offscreen::render(const QList<View> &views, QSize size, const FrameOptions &options)
{
    return m_state->drawPicture(views, size, options, QImage::Format_RGBX8888);
}

Result<QImage> Offscreen::renderUnrounded(const View &view, const FrameOptions &options)
{
    return m_state->drawPicture({view}, view.rect.size(), options, QImage::Format_RGBX32FPx4);
}

Result<QImage> Offscreen::renderCutOut(const View &view, const FrameOptions &options)
{
    const auto drawTile = [&](const QRect &tile) {
        return cutOut(view, [&](const View &backed) {
            return m_state->drawRefined({backed}, tile, options, QImage::Format_RGBX32FPx4);
        });
    };
    return attempt([&] { return m_state->drawTiles(view.rect.size(), QImage::Format_RGBA8888, drawTile); });
}

Result<QImage> Offscreen::render(const Scene &scene, QSize size, int samples)
{
    return render({View{.scene = scene, .rect = {{}, size}}}, size, {.samples = samples});
}

Result<QImage> Offscreen::renderOnce(const View &view)
{
    constexpr qsizetype mostKept = 64;
    auto &kept = m_state->kept;
    if (const quint64 revision = m_state->assets.revision();
        std::exchange(m_state->keptRevision, revision) != revision)
        kept.clear();
    if (const auto found = std::ranges::find(kept, view, &std::pair<View, QImage>::first); found != kept.end())
        return found->second;
    Result<QImage> picture = render({view}, view.rect.size(), {.samples = 1});
    if (picture) {
        kept.prepend({view, *picture});
        kept.resize(std::min(kept.size(), mostKept));
    }
    return picture;
}

Result<glm::dvec3> Offscreen::sample(const View &view, QPointF point)
{
    const QSizeF pixel(view.crop.width() / view.rect.width(), view.crop.height() / view.rect.height());
    View spot = view;
    spot.rect = {0, 0, 1, 1};
    spot.crop = {point - QPointF(pixel.width(), pixel.height()) / 2, pixel};
    spot.clip.reset();
    return attempt([&] {
        glm::vec3 color;
        const QImage drawn =
            m_state->draw({spot}, {1, 1}, {.samples = 1, .isRaw = true}, QImage::Format_RGBX32FPx4);
        std::memcpy(&color, drawn.constBits(), sizeof color);
        return glm::dvec3(color);
    });
}

void Offscreen::cancelWhen(const std::function<bool()> &isCancelled)
{
    m_state->isCancelled = isCancelled;
}

const FrameStats &Offscreen::stats() const
{
    return m_state->stats;
}

const Device &Offscreen::device() const
{
    return *m_state->device;
}

} // namespace glint
