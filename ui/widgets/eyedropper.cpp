#include "ui/widgets/eyedropper.h"

#include "ui/theme/theme.h"

#include <QGuiApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QScreen>

namespace glint {
namespace {

constexpr int loupeReach = 5; // pixels on each side of the pointer's
constexpr int loupeCell = 9;
constexpr int loupeSide = (2 * loupeReach + 1) * loupeCell;
constexpr int loupeCaption = 22;

QWidget *outermostWindow(QWidget *widget)
{
    while (widget->parentWidget())
        widget = widget->parentWidget();
    return widget;
}

} // namespace

Eyedropper::Eyedropper(QWidget *parent) : QWidget(parent, Qt::Popup), m_pointer(QCursor::pos())
{
    setObjectName("eyedropper");
    setAccessibleName(tr("Eyedropper"));
    setAttribute(Qt::WA_DeleteOnClose);
    setMouseTracking(true);
    setCursor(Qt::CrossCursor);
    takeStills();
    QRect covered;
    for (const Still &still : std::as_const(m_stills))
        covered |= still.place;
    setGeometry(covered);
}

void Eyedropper::takeStills()
{
    for (QScreen *screen : QGuiApplication::screens()) {
        if (const QImage image = screen->grabWindow(0).toImage(); !image.isNull())
            m_stills.append({screen->geometry(), image});
    }
    if (m_stills.isEmpty()) {
        QWidget *window = outermostWindow(this);
        m_stills.append({window->geometry(), window->grab().toImage()});
    }
}

QColor Eyedropper::colorAt(QPoint offset) const
{
    for (const auto &[place, image] : m_stills) {
        const QPoint pixel = (m_pointer - place.topLeft()) * (double(image.width()) / place.width()) + offset;
        if (place.contains(m_pointer) && image.valid(pixel))
            return QColor::fromRgb(image.pixel(pixel));
    }
    return Qt::black;
}

QRect Eyedropper::loupeRect() const
{
    constexpr int gap = 18;
    const QPoint pointer = m_pointer - geometry().topLeft();
    QRect loupe(pointer + QPoint(gap, gap), QSize(loupeSide, loupeSide + loupeCaption));
    if (loupe.right() >= width())
        loupe.moveRight(pointer.x() - gap);
    if (loupe.bottom() >= height())
        loupe.moveBottom(pointer.y() - gap);
    return loupe;
}

void Eyedropper::paintLoupe(QPainter &painter) const
{
    const QRect loupe = loupeRect();
    const auto cellAt = [&](int x, int y) {
        return QRect(loupe.topLeft() + QPoint(x + loupeReach, y + loupeReach) * loupeCell,
                     QSize(loupeCell, loupeCell));
    };
    painter.fillRect(loupe, colors::well);
    for (int y = -loupeReach; y <= loupeReach; ++y) {
        for (int x = -loupeReach; x <= loupeReach; ++x)
            painter.fillRect(cellAt(x, y), colorAt({x, y}));
    }
    painter.setPen(Qt::black);
    painter.drawRect(cellAt(0, 0).adjusted(-2, -2, 1, 1));
    painter.setPen(colors::text);
    painter.drawRect(cellAt(0, 0).adjusted(-1, -1, 0, 0));
    painter.drawRect(loupe.adjusted(0, 0, -1, -1));
    painter.drawText(loupe.adjusted(0, loupeSide, 0, 0), Qt::AlignCenter, colorAt({}).name());
}

void Eyedropper::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    for (const auto &[place, image] : std::as_const(m_stills))
        painter.drawImage(place.translated(-geometry().topLeft()), image);
    paintLoupe(painter);
}

void Eyedropper::mousePressEvent(QMouseEvent *event)
{
    m_isPressed = event->button() == Qt::LeftButton;
    if (!m_isPressed)
        close();
}

void Eyedropper::mouseMoveEvent(QMouseEvent *event)
{
    pointAt(event->globalPosition().toPoint());
}

void Eyedropper::mouseReleaseEvent(QMouseEvent *event)
{
    pointAt(event->globalPosition().toPoint());
    if (m_isPressed)
        pick();
}

void Eyedropper::keyPressEvent(QKeyEvent *event)
{
    const int key = event->key();
    if (key == Qt::Key_Escape)
        close();
    else if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space)
        pick();
    else
        pointAt(m_pointer
                + QPoint(int(key == Qt::Key_Right) - int(key == Qt::Key_Left),
                         int(key == Qt::Key_Down) - int(key == Qt::Key_Up)));
}

void Eyedropper::pointAt(QPoint place)
{
    update(loupeRect());
    m_pointer = place;
    update(loupeRect());
}

void Eyedropper::pick()
{
    emit picked(colorAt({}));
    close();
}

} // namespace glint
