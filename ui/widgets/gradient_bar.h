#pragma once

#include "core/scene/texture.h"
#include "ui/widgets/gesture_field.h"

namespace glint {

/// A gradient with a handle for each stop, one of which is current. A click adds a stop, a drag moves one, and a
/// drag away from the bar removes it. Escape takes a drag back.
class GradientBar : public GestureField
{
    Q_OBJECT

public:
    explicit GradientBar(QWidget *parent = nullptr);

    const Gradient &gradient() const { return m_gradient; }
    /// The gradient must have a stop. Emits only currentChanged().
    void setGradient(const Gradient &gradient);
    const GradientStop &current() const { return m_gradient.stops[m_current]; }
    /// Replaces the current stop, as an edit.
    void changeCurrent(GradientStop stop);
    /// Where the handle of a stop at this position is.
    QPoint handleAt(double position) const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

signals:
    void edited(const glint::Gradient &gradient);
    /// Another stop has become current, or the current one may have changed.
    void currentChanged();
    /// A double click or Enter asks for the current stop's colour.
    void colorWanted();

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void keyReleaseEvent(QKeyEvent *event) override;

private:
    struct Drag
    {
        Gradient gradient; ///< As it was once the stop had been grabbed or added.
        qsizetype stop;
        QPoint from;
        bool hasMoved = false;
    };

    QRect rampRect() const;
    std::optional<qsizetype> stopNear(int x) const;
    void paintHandle(QPainter &painter, qsizetype index) const;
    void addStop(double position);
    void removeCurrent();
    void select(qsizetype index);
    void change(const Gradient &gradient, qsizetype current);
    void begin();
    void finish();
    void cancel();

    Gradient m_gradient{{GradientStop()}};
    qsizetype m_current = 0;
    std::optional<Gradient> m_beforeGesture;
    std::optional<Drag> m_drag;
};

/// Fills a rectangle with a gradient, over a checkerboard.
void paintGradient(QPainter &painter, const QRect &rect, const Gradient &gradient);

} // namespace glint
