#pragma once

#include <QTabBar>

class QMenu;

namespace glint {

class GraphState;

/// A tab for each of the four main hooks, whether the effect has it or not, and for the function that is shown.
class CanvasTabs : public QTabBar
{
    Q_OBJECT

public:
    explicit CanvasTabs(GraphState &state);

    /// To the next tab, or the one before.
    void turn(int step) { setCurrentIndex((currentIndex() + step + count()) % count()); }
    /// Lists the effect's other functions, and the other hooks.
    void fillMenu(QMenu &menu);

private:
    void follow();

    GraphState &m_state;
};

} // namespace glint
