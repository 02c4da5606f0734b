#pragma once

#include "core/base/problem.h"
#include "core/scene/placing.h"
#include "render/backend.h"
#include "render/gpu/frame_stats.h"
#include "ui/viewport/pacing.h"
#include "ui/viewport/projection.h"
#include "ui/viewport/refinement.h"
#include "ui/viewport/viewport_tool.h"

#include <QDeadlineTimer>
#include <QRhiWidget>
#include <QTimer>

#include <vector>

namespace glint {

class Animator;
class Document;

/// What the left button does to what is under it.
enum class PointerMode {
    Select, ///< Lights have handles; meshes stay put.
    Move,
    Rotate,
    Highlight, ///< As if Ctrl were held.
};

/// How the scene is being looked at. None of it is part of the document.
struct ViewOptions
{
    ViewMode mode = ViewMode::Shaded;
    PointerMode pointer = PointerMode::Select;
    bool solosLight = false; ///< Only the selected light shines, or the one that was selected last.
    bool spinsTurntable = false;
    bool orbitsLights = false;
    bool runsTime = false; ///< `_Time` advances.
    bool refines = true;
    bool showsGizmos = true; ///< Off hides icons, gizmos and the selection, and ignores picking.
    bool showsStatistics = false;

    bool operator==(const ViewOptions &) const = default;
};

/// The live picture. It draws when something has changed, coarsely if it must to keep up, and then a few more
/// times to refine the picture.
class Viewport : public QRhiWidget
{
    Q_OBJECT

public:
    Viewport(Document &document, Backend backend, QWidget *parent = nullptr);
    ~Viewport() override;

    /// The tool must outlive its use here. Later tools arrange later, paint on top and get events first.
    void addTool(ViewportTool &tool);
    void removeTool(ViewportTool &tool);
    /// Makes and adds a tool that lives as long as the viewport.
    template<class Tool>
    Tool &addOwnTool()
    {
        auto tool = std::make_unique<Tool>(*this);
        Tool &added = *tool;
        m_ownTools.push_back(std::move(tool));
        addTool(added);
        return added;
    }
    /// Arranges and draws again. A change of the document does so by itself.
    void refresh();
    /// Paints the tools again over the same picture.
    void refreshOverlay();

    /// Valid until the document or the arrangement next changes.
    const QList<Pane> &panes() const;
    /// The topmost pane at a point, or null.
    const Pane *paneAt(QPointF point) const;
    /// The live pane that fills the widget. Null in a comparison.
    const Pane *mainPane() const;
    /// The main pane, unless gizmos are hidden.
    const Pane *gizmoPane() const;
    /// A pane as the renderer takes it, with the view mode, solo light and pose that are in force.
    View viewOf(const Pane &pane, double pixelsPerPoint) const;
    /// Where a pane shows the surroundings of a node, whatever the pose. With no node: the meshes.
    Projection projectionOf(const Pane &pane, Id node = Id::None) const;

    const ViewOptions &options() const { return m_options; }
    void setOptions(const ViewOptions &options);
    void setLightOrbit(bool isOn);
    /// The selected node, if its handles are wanted. Opening a scene selects a light that nobody asked for, and
    /// the first picture stays free of its handles until it is clicked or its radius changes.
    Id handledNode() const;
    /// Selects a node and shows its handles.
    void takeHold(Id node);
    /// The one light that shines, if only one does.
    Id soloLight() const { return m_solo; }

    Document &document() const { return m_document; }
    Animator &animator() const { return *m_animator; }
    /// Of the last frame.
    const FrameStats &statistics() const { return m_statistics; }
    /// Why there is no picture, if there is none.
    const std::optional<Problem> &trouble() const { return m_trouble; }
    /// Of the last frame.
    Pacing::Quality quality() const { return m_quality; }
    /// Whether the picture is out of date, because a shader is being compiled.
    bool awaitsShaders() const { return m_patience.has_value(); }
    /// Whether the picture has stood still for a shader long enough to be noticed.
    bool isHeldUp() const { return m_isHeldUp; }

signals:
    void optionsChanged();
    void frameDrawn();
    void resized();

protected:
    void initialize(QRhiCommandBuffer *commands) override;
    void render(QRhiCommandBuffer *commands) override;
    void releaseResources() override;
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    struct Gpu;

    void adoptScene();
    void followSelection();
    void updateSolo();
    void setTrouble(const std::optional<Problem> &trouble);
    void awaitShaders(QRhiCommandBuffer &commands);
    void retry();

    Document &m_document;
    QWidget *m_overlay;
    Animator *m_animator;
    std::vector<std::unique_ptr<ViewportTool>> m_ownTools;
    QList<ViewportTool *> m_tools;
    mutable std::optional<QList<Pane>> m_panes; ///< Arranged when first asked for after a change.
    ViewOptions m_options;
    std::optional<PlacedLight> m_preselected;
    Id m_solo = Id::None;
    std::unique_ptr<Gpu> m_gpu;
    FrameStats m_statistics;
    std::optional<Problem> m_trouble;
    QTimer m_retry;
    Refinement m_refinement;
    Pacing m_pacing;
    Pacing::Quality m_quality;
    bool m_isPainting = false;                ///< For the screen, and not for grabFramebuffer().
    bool m_hasDrawn = false;                  ///< The frame in hand was neither awaited nor a failure.
    std::optional<QDeadlineTimer> m_patience; ///< Runs while shaders are awaited.
    bool m_isHeldUp = false;
};

} // namespace glint
