#include "ui/viewport/viewport.h"

#include "render/renderer.h"
#include "ui/document/document.h"
#include "ui/theme/theme.h"
#include "ui/viewport/animator.h"
#include "ui/viewport/overlay.h"
#include "ui/viewport/own_window.h"
#include "ui/viewport/placement.h"

#include <QResizeEvent>
#include <rhi/qrhi.h>

#include <QElapsedTimer>
#include <QScopedValueRollback>
#include <ranges>

namespace glint {
namespace {

QRhiWidget::Api apiOf(Backend backend)
{
    switch (backend) {
    case Backend::Vulkan:
        return QRhiWidget::Api::Vulkan;
    case Backend::OpenGL:
        return QRhiWidget::Api::OpenGL;
    case Backend::D3D11:
        return QRhiWidget::Api::Direct3D11;
    case Backend::Metal:
        return QRhiWidget::Api::Metal;
    }
    std::unreachable();
}

/// Rounds each edge by itself, so that panes which touch still touch at a fractional scale.
QRect toPixels(const QRectF &rect, double pixelsPerPoint)
{
    return {(rect.topLeft() * pixelsPerPoint).toPoint(),
            (rect.bottomRight() * pixelsPerPoint).toPoint() - QPoint(1, 1)};
}

Color clearColor()
{
    return {colors::well.redF(), colors::well.greenF(), colors::well.blueF(), 1};
}

bool isForTools(const QEvent &event)
{
    return event.isInputEvent() || event.type() == QEvent::Leave || event.type() == QEvent::FocusOut;
}

} // namespace

/// All that belongs to one QRhi, in the order of its making.
struct Viewport::Gpu
{
    Gpu(QRhi &device, Assets &assets) : rhi(device), renderer(device, assets) {}

    QRhi &rhi;
    Renderer renderer;
    std::unique_ptr<QRhiRenderPassDescriptor> pass;
    std::unique_ptr<QRhiTextureRenderTarget> target;
    bool hasPicture = false; ///< In the target.
    QList<View> shown;       ///< The last views that were drawn.
    QSize shownSize;
};

Viewport::Viewport(Document &document, Backend backend, QWidget *parent)
    : QRhiWidget(parent), m_document(document), m_overlay(nullptr), m_animator(new Animator(document, this)),
      m_refinement([this] { update(); })
{
    setObjectName("viewport");
    setAccessibleName(tr("Viewport"));
    setApi(apiOf(backend));
    giveOwnWindow(*this);
    setAutoRenderTarget(false); // it would bring a depth buffer that the renderer has no use for
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(160, 120);
    m_overlay = makeOverlay(*this, m_tools);
    m_retry.setSingleShot(true);
    m_retry.setInterval(std::chrono::milliseconds(4));
    m_retry.callOnTimeout(this, &Viewport::retry);

    connect(&document, &Document::sceneReplaced, this, &Viewport::adoptScene);
    connect(&document, &Document::sceneChanged, this, &Viewport::followSelection);
    connect(&document, &Document::sceneChanged, this, &Viewport::refresh);
    connect(&document, &Document::selectionChanged, this, &Viewport::followSelection);
    connect(&document, &Document::selectionChanged, this, &Viewport::refreshOverlay);
    connect(m_animator, &Animator::moved, this, [this] {
        update();
        refreshOverlay();
    });
    connect(this, &QRhiWidget::renderFailed, this, [this, backend] {
        setTrouble(Problem{.cause = tr("The viewport cannot draw with %1. Update the graphics driver, then start "
                                       "Glint again. The scene can still be edited and saved.")
                                        .arg(backendName(backend))});
    });

    adoptScene();
}

Viewport::~Viewport() = default;

void Viewport::addTool(ViewportTool &tool)
{
    m_tools.append(&tool);
    refresh();
}

void Viewport::removeTool(ViewportTool &tool)
{
    m_tools.removeAll(&tool);
    refresh();
}

void Viewport::refresh()
{
    m_panes.reset();
    update();
    refreshOverlay();
}

void Viewport::refreshOverlay()
{
    m_overlay->update();
}

const QList<Pane> &Viewport::panes() const
{
    if (!m_panes) {
        QList<Pane> panes{{.scene = m_document.scene(), .rect = rect()}};
        for (ViewportTool *tool : m_tools)
            tool->arrange(panes);
        m_panes = std::move(panes);
    }
    return *m_panes;
}

const Pane *Viewport::paneAt(QPointF point) const
{
    for (const Pane &pane : std::views::reverse(panes())) {
        if (pane.rect.contains(point) && pane.clip.value_or(pane.rect).contains(point))
            return &pane;
    }
    return nullptr;
}

const Pane *Viewport::mainPane() const
{
    if (panes().isEmpty())
        return nullptr;
    const Pane &first = panes().first();
    return first.isLive && !first.clip && first.rect == QRectF(rect()) ? &first : nullptr;
}

const Pane *Viewport::gizmoPane() const
{
    return m_options.showsGizmos && !m_trouble ? mainPane() : nullptr;
}

View Viewport::viewOf(const Pane &pane, double pixelsPerPoint) const
{
    return {.scene = m_animator->pose().applied(pane.scene),
            .rect = toPixels(pane.rect, pixelsPerPoint),
            .crop = pane.crop,
            .clip = pane.clip.transform([=](const QRectF &clip) { return toPixels(clip, pixelsPerPoint); }),
            .mode = m_options.mode,
            .solo = m_solo,
            .time = m_animator->time()};
}

Projection Viewport::projectionOf(const Pane &pane, Id node) const
{
    return {m_animator->pose().cameraFor(pane.scene, node), pane};
}

void Viewport::setOptions(const ViewOptions &options)
{
    if (options == m_options)
        return;
    m_options = options;
    m_refinement.restart();
    m_animator->run({options.spinsTurntable, options.orbitsLights, options.runsTime});
    updateSolo();
    refresh();
    emit optionsChanged();
}

void Viewport::setLightOrbit(bool isOn)
{
    ViewOptions options = m_options;
    options.orbitsLights = isOn;
    setOptions(options);
}

Id Viewport::handledNode() const
{
    return m_preselected && m_options.pointer == PointerMode::Select ? Id::None : m_document.selection().node;
}

void Viewport::takeHold(Id node)
{
    m_preselected.reset();
    m_document.select({node, m_document.selection().material});
    refreshOverlay();
}

void Viewport::adoptScene()
{
    m_panes.reset();
    m_preselected = preferredLight(m_document.scene(), {m_document.selection().node});
    ViewOptions options = m_options;
    options.solosLight = false;
    setOptions(options);
    followSelection();
}

void Viewport::followSelection()
{
    if (m_preselected) {
        const Node *node = m_document.scene().node(m_document.selection().node);
        if (!node || node->id != m_preselected->node || !node->light
            || node->light->radius != m_preselected->light.radius)
            m_preselected.reset();
    }
    updateSolo();
}

void Viewport::updateSolo()
{
    Id solo = Id::None;
    if (m_options.solosLight) {
        const auto light = preferredLight(m_document.scene(), {m_document.selection().node, m_solo});
        solo = light ? light->node : Id::None;
    }
    if (std::exchange(m_solo, solo) != solo)
        refresh();
}

void Viewport::setTrouble(const std::optional<Problem> &trouble)
{
    if (std::exchange(m_trouble, trouble) == trouble)
        return;
    // Queued, because a banner changes the window's layout, which must not happen in the middle of a frame.
    QMetaObject::invokeMethod(
        this,
        [this, trouble] {
            refreshOverlay();
            if (trouble)
                m_document.report(*trouble);
        },
        Qt::QueuedConnection);
}

void Viewport::initialize(QRhiCommandBuffer *)
{
    if (!m_gpu || &m_gpu->rhi != rhi())
        m_gpu = std::make_unique<Gpu>(*rhi(), m_document.assets());

    m_gpu->hasPicture = false;
    m_refinement.restart();
    m_gpu->target.reset(rhi()->newTextureRenderTarget({colorTexture()}));
    if (!m_gpu->pass)
        m_gpu->pass.reset(m_gpu->target->newCompatibleRenderPassDescriptor());
    m_gpu->target->setRenderPassDescriptor(m_gpu->pass.get());
    if (!m_gpu->target->create()) {
        m_gpu->target.reset();
        setTrouble(Problem{.cause = tr("The graphics card has no room for a viewport of this size.")});
    }
}

void Viewport::render(QRhiCommandBuffer *commands)
{
    if (!m_gpu || !m_gpu->target)
        return;
    QList<View> views;
    for (const Pane &pane : panes())
        views.append(viewOf(pane, devicePixelRatio()));
    const Refinement::Frame frame = m_refinement.beginFrame(views, m_document.assets().revision());
    m_quality = frame.isMoving && m_isPainting ? m_pacing.whileMoving() : Pacing::Quality();
    const Result<FrameStats> drawn =
        m_gpu->renderer.render(*commands, *m_gpu->target, views,
                               {.samples = m_quality.isMultisampled ? FrameOptions().samples : 1,
                                .clear = clearColor(),
                                .waitsForShaders = false,
                                .refinement = frame.number,
                                .scale = m_quality.scale});
    m_hasDrawn = drawn && !drawn->awaitsShaders;
    if (!drawn)
        m_refinement.restart();
    else if (m_hasDrawn && !m_isPainting)
        m_refinement.proceed(false, m_options.refines);
    if (drawn && drawn->awaitsShaders) {
        awaitShaders(*commands);
        return;
    }
    if (std::exchange(m_isHeldUp, false))
        QMetaObject::invokeMethod(this, &Viewport::refreshOverlay, Qt::QueuedConnection);
    m_patience.reset();
    m_gpu->hasPicture = true;
    m_gpu->shown = drawn ? views : QList<View>();
    m_gpu->shownSize = m_gpu->target->pixelSize();
    m_statistics = drawn.value_or(FrameStats());
    // Qt replaces a lost device by itself.
    if (!isLost(*rhi()))
        setTrouble(drawn ? std::nullopt : std::optional(drawn.error()));
    emit frameDrawn();
}

/// The last picture stays, and the window goes on working.
void Viewport::awaitShaders(QRhiCommandBuffer &commands)
{
    if (!std::exchange(m_gpu->hasPicture, true)) {
        commands.beginPass(m_gpu->target.get(), colors::well, {});
        commands.endPass();
        // A new size has emptied the target. The earlier views still have their shaders.
        std::ignore = m_gpu->renderer.render(
            commands, *m_gpu->target, resizedViews(m_gpu->shown, m_gpu->shownSize, m_gpu->target->pixelSize()),
            {.clear = clearColor(), .waitsForShaders = false});
    }
    if (!m_patience)
        m_patience.emplace(std::chrono::milliseconds(250));
    m_retry.start();
}

void Viewport::retry()
{
    if (m_gpu && m_gpu->renderer.isCompiling())
        m_retry.start();
    else
        update();
    if (m_patience && m_patience->hasExpired() && !std::exchange(m_isHeldUp, true))
        refreshOverlay();
}

void Viewport::releaseResources()
{
    m_gpu.reset();
    // After a lost device Qt repaints the window, but not the widgets in it that draw into textures.
    QMetaObject::invokeMethod(this, &Viewport::refresh, Qt::QueuedConnection);
}

bool Viewport::event(QEvent *event)
{
    if (isForTools(*event)) {
        const QList<ViewportTool *> tools = m_tools; // a tool may add or remove one
        for (ViewportTool *tool : std::views::reverse(tools)) {
            if (tool->handle(*event)) {
                event->accept();
                return true;
            }
        }
    }
    return QRhiWidget::event(event);
}

/// Qt waits here until the device has finished the frame.
void Viewport::paintEvent(QPaintEvent *event)
{
    const QScopedValueRollback painting(m_isPainting, true);
    QElapsedTimer timer;
    timer.start();
    m_hasDrawn = false;
    QRhiWidget::paintEvent(event);
    if (!m_hasDrawn)
        return;
    if (m_statistics.programsBaked == 0)
        m_pacing.noteFrame(m_quality, timer.durationElapsed());
    m_refinement.proceed(m_quality != Pacing::Quality(), m_options.refines);
}

void Viewport::resizeEvent(QResizeEvent *event)
{
    m_panes.reset();
    m_overlay->resize(event->size());
    emit resized();
    QRhiWidget::resizeEvent(event);
}

} // namespace glint
