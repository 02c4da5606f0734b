#pragma once

#include <QWidget>

class QGridLayout;
class QToolButton;

namespace glint {

/// The colours that the user has kept, which every picker shares and the next start remembers.
class Swatches : public QWidget
{
    Q_OBJECT

public:
    Swatches();

    /// What the + button keeps.
    void setCurrent(const QColor &color) { m_current = color; }

signals:
    void chosen(const QColor &color);

private:
    void addButton(const QString &name);
    void keepCurrent();
    void store(const QStringList &names);
    void display();

    QGridLayout *m_grid;
    QToolButton *m_keep;
    QWidgetList m_buttons;
    QColor m_current;
};

} // namespace glint
