#pragma once

#include "ui/workbench/workbench.h"

#include <QTabWidget>

class QToolButton;

namespace glint {

/// The tabs under the viewport. Each has its own height, and all can be folded down to their row of names.
class LowerPanels : public QTabWidget
{
    Q_OBJECT

public:
    explicit LowerPanels(QMainWindow &window);

    void add(QWidget *panel, const QString &title, const PanelPlace &place);
    /// Brings a panel to the front, and unfolds.
    void present(QWidget *panel);
    /// A share of the window's height; 0 for what its place says.
    void setShare(QWidget *panel, double share);
    void setFolded(bool isFolded);
    bool isFolded() const { return m_isFolded; }

    /// As at the first start.
    void reset();
    void save() const;
    void restore();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    void fitHeight();

    QMainWindow &m_window;
    QToolButton *m_tucked;
    QToolButton *m_fold;
    QHash<const QWidget *, PanelPlace> m_places;
    QHash<const QWidget *, double> m_shares; ///< Those that differ from their place's.
    int m_fittedFor = 0;                     ///< The window's height.
    bool m_isFolded = false;
};

} // namespace glint
