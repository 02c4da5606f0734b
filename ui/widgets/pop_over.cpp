#include "ui/widgets/pop_over.h"

#include "ui/theme/theme.h"

#include <QPainter>
#include <QScreen>

namespace glint {

PopOver::PopOver(QWidget *parent) : QFrame(parent, Qt::Popup)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setAttribute(Qt::WA_NoMouseReplay); // or a click on the field would close it and open it again
    setCursor(Qt::ArrowCursor);
}

void PopOver::showBeside(const QWidget &field)
{
    showBeside(field, field.rect());
}

void PopOver::showBeside(const QWidget &widget, const QRect &part)
{
    adjustSize();
    const QRect anchor(widget.mapToGlobal(part.topLeft()), part.size());
    const QRect room = widget.screen()->availableGeometry();
    const bool fitsBelow = anchor.bottom() + height() + 4 <= room.bottom();
    move(std::max(room.left(), std::min(anchor.right(), room.right()) + 1 - width()),
         fitsBelow ? anchor.bottom() + 4 : std::max(room.top(), anchor.top() - height() - 3));
    show();
}

void PopOver::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.setPen(colors::faintText);
    painter.setBrush(colors::header);
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
}

} // namespace glint
