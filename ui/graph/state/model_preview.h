#pragma once

#include "core/graph/edits/edit.h"
#include "core/graph/pictures/wire_view.h"
#include "render/backend.h"
#include "ui/viewport/viewport_tool.h"

#include <QFuture>
#include <QObject>

namespace glint {

class GraphState;
class Viewport;

/// What the viewport draws in place of the document's effect: a wire's value, or a constant that is being dragged.
class ModelPreview : public QObject, public ViewportTool
{
    Q_OBJECT

public:
    ModelPreview(GraphState &state, Viewport &viewport, Backend backend, QObject *parent);
    ~ModelPreview() override;
    Q_DISABLE_COPY_MOVE(ModelPreview)

    const std::optional<graph::Port> &shownWire() const { return m_wire; }
    /// Fails with the reason why that wire cannot be shown.
    Result<void> showWire(std::optional<graph::Port> output);

    // From the first of these to the last, one program draws every value, and the document does not change.
    void beginTuning(graph::Port input);
    void tune(const graph::Numbers &numbers);
    void endTuning(bool isKept);
    bool isTuning() const { return m_tuning.has_value(); }

    /// Compiles an edit that the user is about to make on another thread, unless that thread is busy.
    void prepare(const graph::Edit &edit);

    void arrange(QList<Pane> &panes) override;
    void paint(QPainter &painter) override;

signals:
    void wireChanged();

private:
    struct Tuning
    {
        graph::Canvas start;
        graph::Port input;
        std::optional<Effect> tunable; ///< Nothing where the compiler needs the constant.
        std::optional<graph::Edit> edit;
        glm::dvec4 value{0};
    };

    void follow(const graph::Canvas *earlier, bool isPreview);

    GraphState &m_state;
    Viewport &m_viewport;
    Backend m_backend;
    std::optional<graph::Port> m_wire;
    std::optional<graph::WireView> m_wireView;
    std::optional<Tuning> m_tuning;
    QFuture<void> m_baking;
};

} // namespace glint
