#pragma once

#include "core/editing/number_scale.h"
#include "ui/widgets/gesture_field.h"

class QLineEdit;

namespace glint {

/// A number that is dragged (finely with Shift), stepped with the arrows, or clicked and typed. Escape takes a
/// drag back. It ignores the wheel, so that a panel can be scrolled safely.
class NumberField : public GestureField
{
    Q_OBJECT

public:
    explicit NumberField(const NumberScale &scale = {}, QWidget *parent = nullptr);

    double value() const { return m_value; }
    /// Emits nothing.
    void setValue(double value);
    /// As if it had been typed.
    void enter(double value) { change(m_scale.allowed(value)); }
    const NumberScale &scale() const { return m_scale; }
    void setScale(const NumberScale &scale);
    /// A word inside the field, at its left.
    void setCaption(const QString &caption);
    /// A coloured mark at its left edge, as for an axis.
    void setMark(const QColor &color);

signals:
    void edited(double value);

protected:
    bool event(QEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void keyReleaseEvent(QKeyEvent *event) override;

private:
    enum class State { Idle, Pressed, Dragging, Stepping };

    void begin(State state);
    void finish();
    void cancel();
    void slide(double distance, double tolerance);
    void step(double steps);
    void change(double value);
    void startTyping(const QString &text);
    void stopTyping(bool isAccepted);
    QString shownText(int width) const;

    NumberScale m_scale;
    double m_value = 0;
    QString m_caption;
    QColor m_mark;
    QLineEdit *m_editor = nullptr; ///< Only while typing.

    State m_state = State::Idle;
    double m_startValue = 0;
    double m_position = 0;
    double m_lastX = 0;
};

} // namespace glint
