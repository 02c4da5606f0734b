#pragma once

#include <QFrame>

namespace glint {

/// A small panel that opens at a field, and goes when the user clicks elsewhere. It deletes itself.
class PopOver : public QFrame
{
    Q_OBJECT

public:
    explicit PopOver(QWidget *parent);

    /// Under the field, or above it where the screen ends.
    void showBeside(const QWidget &field);
    /// Shows the pop-over beside a part of a widget.
    void showBeside(const QWidget &widget, const QRect &part);

protected:
    void paintEvent(QPaintEvent *event) override;
};

} // namespace glint
