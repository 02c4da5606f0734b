#pragma once

#include <QComboBox>
#include <QLabel>

class QPushButton;
class QToolButton;

namespace glint {

/// A flat button with only an icon. `description` is its tooltip and accessible name.
QToolButton *iconButton(const QString &iconName, const QString &name, const QString &description);
QToolButton *iconButton(QAction *action);
/// An ordinary button with an action's text and tooltip.
QPushButton *textButton(QAction *action);

/// One line of plain text that is shortened to fit, and never widens its panel.
class ElidedLabel : public QLabel
{
public:
    explicit ElidedLabel(const QString &text = {});
    void setColor(const QColor &color);

protected:
    void paintEvent(QPaintEvent *event) override;
};

/// A combo box that shortens its text to fit, and never widens its panel.
class ElidedComboBox : public QComboBox
{
public:
    ElidedComboBox();

protected:
    void paintEvent(QPaintEvent *event) override;
};

} // namespace glint
