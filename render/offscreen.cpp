#include "render/offscreen.h"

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

void copyTile(const QByteArray &pixels, QSize tile, bool isBottomUp, QImage &picture, QPoint corner)
{
    const QRect kept = QRect(corner, tile) & picture.rect();
    for (int y = 0; y < kept.height(); ++y) {
        const qsizetype row = isBottomUp ? tile.height() - 1 - y : y;
        const auto *from = reinterpret_cast<const quint32 *>(pixels.constData()) + (row * tile.width());
        std::copy_n(from, kept.width(),
                    reinterpret_cast<quint32 *>(picture.scanLine(corner.y() + y)) + corner.x());
    }
}

} // namespace

struct Offscreen::State
{
    explicit State(Assets &assets) : assets(assets) {}

    void start(std::optional<Backend> backend)
    {
        std::unique_ptr<Device> fresh = require(Device::create(backend));
        target = {};
        renderer.reset();
        device = std::move(fresh);
        renderer.emplace(device->rhi(), assets);
    }

    /// Draws one frame, adds to the statistics, and gives its pixels. A lost device gets one successor.
    QByteArray draw(const QList<View> &views, QSize size, const FrameOptions &options)
    {
        if (!isLost(device->rhi())) {
            Result<QByteArray> drawn = attempt([&] { return drawOnce(views, size, options); });
            if (drawn || !isLost(device->rhi()))
                return require(std::move(drawn));
        }
        start(device->backend());
        return drawOnce(views, size, options);
    }

    QByteArray drawOnce(const QList<View> &views, QSize size, const FrameOptions &options)
    {
        QRhi &rhi = device->rhi();
        const QRhiTexture::Format format = options.isRaw ? QRhiTexture::RGBA32F : QRhiTexture::RGBA8;
        if (const Framebuffer::Kind kind{.size = size, .format = format}; target.kind != kind)
            target = Framebuffer(rhi, kind);

        // Allocated now, since QRhi would throw in the middle of ending the frame.
        pixels = {};
        pixels.data.reserve(qsizetype(size.width()) * size.height() * (options.isRaw ? 16 : 4));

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
        return std::exchange(pixels.data, {});
    }

    QImage drawPicture(const QList<View> &views, QSize size, const FrameOptions &options)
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
        QImage picture(size, QImage::Format_RGBX8888);
        if (picture.isNull())
            reject({}, QString("there is no memory for a picture of %1x%2").arg(size.width()).arg(size.height()));
        const QSize tile = size.boundedTo(largestTile);
        for (int y = 0; y < size.height(); y += tile.height()) {
            for (int x = 0; x < size.width(); x += tile.width()) {
                QByteArray drawn;
                FrameOptions each = options;
                for (each.refinement = std::min(options.refinement, 1); each.refinement <= options.refinement;
                     ++each.refinement)
                    drawn = draw(shifted(views, {-x, -y}), tile, each);
                copyTile(drawn, tile, device->rhi().isYUpInFramebuffer(), picture, {x, y});
            }
        }
        stats.frameMs = double(timer.nsecsElapsed()) / 1e6;
        return stats.awaitsShaders ? QImage() : picture;
    }

    Assets &assets;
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

Result<std::unique_ptr<Offscreen>> Offscreen::create(Assets &assets, std::optional<Backend> backend)
{
    return attempt([&] {
        auto state = std::make_unique<State>(assets);
        state->start(backend);
        return std::unique_ptr<Offscreen>(new Offscreen(std::move(state)));
    });
}

Result<QImage> Offscreen::render(const QList<View> &views, QSize size, const FrameOptions &options)
{
    Q_ASSERT(!options.isRaw);
    return attempt([&] { return m_state->drawPicture(views, size, options); });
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
        std::memcpy(&color, m_state->draw({spot}, {1, 1}, {.samples = 1, .isRaw = true}).constData(),
                    sizeof color);
        return glm::dvec3(color);
    });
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
