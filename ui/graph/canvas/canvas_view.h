#pragma once

#include "core/graph/edits/offers.h"
#include "ui/graph/canvas/canvas_painter.h"
#include "ui/graph/canvas/hits.h"

#include <QTimer>
#include <QWidget>

namespace glint {

class CanvasDrag;
class GraphState;
class ModelPreview;
class PictureMaker;

/// Shows the canvas, and turns the mouse into drags. What needs a menu, a search or a prompt, it asks for.
class CanvasView : public QWidget
{
    Q_OBJECT

public:
    CanvasView(GraphState &state, ModelPreview &preview, PictureMaker &pictures);
    ~CanvasView() override;
    Q_DISABLE_COPY_MOVE(CanvasView)

    GraphState &state() const { return m_state; }
    ModelPreview &preview() const { return m_preview; }

    QPointF toCanvas(QPointF point) const { return (point - m_origin) / m_zoom; }
    QPoint toWidget(QPoint point) const { return (point.toPointF() * m_zoom + m_origin).toPoint(); }
    QRect toWidget(const QRect &rect) const { return {toWidget(rect.topLeft()), toWidget(rect.bottomRight())}; }
    double zoom() const { return m_zoom; }
    CanvasHit hitUnder(QPointF point) const;
    /// Where something new goes: at the pointer if that is over the canvas, else in the middle.
    QPoint dropPoint() const;

    void pan(QPoint by);
    void zoomAt(QPointF point, double factor);
    /// The selection, or else everything.
    void frame();
    void frameAll();
    /// Pans as little as it must.
    void reveal(const QRect &area);
    void revealSelection();
    /// The keyboard is in use, so the current node shows the keys of its inputs.
    void showKeys();
    bool isDragging() const { return m_drag != nullptr; }

signals:
    /// `position` is on the canvas.
    void searchAsked(QPoint position, const std::optional<glint::graph::LooseEnd> &wire);
    void menuAsked(const glint::CanvasHit &hit, QPoint point);
    /// A double click, or a click on a constant.
    void opened(const glint::CanvasHit &hit);
    void hovered(const glint::CanvasHit &hit);

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;

private:
    void follow(const graph::Canvas *earlier, bool isPreview);
    void frameArea(const QRect &area);
    /// All of the canvas if it can then be read, else its output and what is nearest to that.
    void frameAtFirst();
    void hover(QPointF point);
    void cancelDrag();
    void paintGrid(QPainter &painter, const QRectF &visible) const;

    GraphState &m_state;
    ModelPreview &m_preview;
    PictureMaker &m_pictures;
    double m_zoom = 1;
    QPointF m_origin;       ///< Where the canvas's origin is in the widget.
    bool m_isFramed = true; ///< The user has not moved the view, so it follows the widget's size.
    bool m_showsKeys = false;
    QString m_function;
    std::unique_ptr<CanvasDrag> m_drag;
    Qt::MouseButton m_button = Qt::NoButton;
    QPointF m_pressed;
    bool m_hasMoved = false;
    CanvasHit m_hovered;
    QTimer m_lingering;
};

} // namespace glint
