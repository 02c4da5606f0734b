#pragma once

#include <QWidget>

namespace glint {

/// Covers the screens with a still of themselves, and magnifies the pixel under the pointer. A click or Enter
/// takes its colour, the arrows move by one pixel, and Escape takes none. It deletes itself. Where the system lets
/// no program read the screen, it covers only the window that it was opened from.
class Eyedropper : public QWidget
{
    Q_OBJECT

public:
    explicit Eyedropper(QWidget *parent);

signals:
    void picked(const QColor &color);

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    struct Still
    {
        QRect place; ///< On the desktop.
        QImage image;
    };

    void takeStills();
    /// `offset` is in the screen's own pixels, from the pointer.
    QColor colorAt(QPoint offset) const;
    QRect loupeRect() const;
    void paintLoupe(QPainter &painter) const;
    void pointAt(QPoint place);
    void pick();

    QList<Still> m_stills;
    QPoint m_pointer; ///< On the desktop.
    bool m_isPressed = false;
};

} // namespace glint
