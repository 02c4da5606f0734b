#include "ui/widgets/small_widgets.h"

#include "ui/theme/theme.h"

#include <QAction>
#include <QPushButton>
#include <QStylePainter>
#include <QToolButton>

namespace glint {

QToolButton *iconButton(const QString &iconName, const QString &name, const QString &description)
{
    auto *button = new QToolButton;
    button->setAutoRaise(true);
    button->setIcon(icon(iconName));
    button->setIconSize({14, 14});
    button->setObjectName(name);
    button->setToolTip(description);
    button->setAccessibleName(description);
    return button;
}

QToolButton *iconButton(QAction *action)
{
    QToolButton *button = iconButton({}, action->objectName() + "Button", action->iconText());
    button->setDefaultAction(action);
    return button;
}

QPushButton *textButton(QAction *action)
{
    auto *button = new QPushButton(action->iconText());
    button->setObjectName(action->objectName() + "Button");
    button->setToolTip(action->toolTip());
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

ElidedLabel::ElidedLabel(const QString &text)
{
    setTextFormat(Qt::PlainText);
    setText(text);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

void ElidedLabel::setColor(const QColor &color)
{
    QPalette tinted = palette();
    tinted.setColor(QPalette::WindowText, color);
    setPalette(tinted);
}

void ElidedLabel::paintEvent(QPaintEvent *)
{
    QPainter(this).drawText(rect(), Qt::AlignVCenter | Qt::TextSingleLine,
                            fontMetrics().elidedText(text(), Qt::ElideMiddle, width()));
}

ElidedComboBox::ElidedComboBox()
{
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(4);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setFocusPolicy(Qt::StrongFocus);
    setIconSize({14, 14});
}

void ElidedComboBox::paintEvent(QPaintEvent *)
{
    QStylePainter painter(this);
    QStyleOptionComboBox option;
    initStyleOption(&option);
    const int room = style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField).width()
                     - (option.currentIcon.isNull() ? 2 : iconSize().width() + 6);
    option.currentText =
        fontMetrics().elidedText(currentIndex() < 0 ? placeholderText() : currentText(), Qt::ElideRight, room);
    painter.drawComplexControl(QStyle::CC_ComboBox, option);
    painter.drawControl(QStyle::CE_ComboBoxLabel, option);
}

} // namespace glint
