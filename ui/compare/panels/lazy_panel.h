#pragma once

#include "ui/compare/studio/studio.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QTreeWidget;

namespace glint {

/// A panel that follows the studio while it can be seen, and does no work while it cannot.
class LazyPanel : public QWidget
{
    Q_OBJECT

public:
    explicit LazyPanel(Studio &studio);

protected:
    Studio &studio() const { return m_studio; }
    virtual void display() = 0;
    /// Calls display() soon, once for any number of changes.
    void invalidate();
    void showEvent(QShowEvent *event) override;

private:
    Studio &m_studio;
    QTimer m_timer;
};

/// Dim plain text.
QLabel *makeHint(const QString &text = {});

/// A flat list with columns; the first takes the room that the others leave.
QTreeWidget *makeTable(const QString &name, const QStringList &headers);

QIcon swatchIcon(const QColor &color);

} // namespace glint
