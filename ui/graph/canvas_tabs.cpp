#include "ui/graph/canvas_tabs.h"

#include "ui/graph/state/graph_state.h"
#include "ui/theme/theme.h"

#include <QMenu>

namespace glint {
namespace {

constexpr std::array tabbedHooks{&Hooks::vertex, &Hooks::surface, &Hooks::lighting, &Hooks::finalColor};
constexpr int hookTabCount = int(tabbedHooks.size());

bool hasMistake(const graph::Function &function, const QList<graph::Mistake> &mistakes)
{
    return std::ranges::any_of(mistakes, [&](const graph::Mistake &one) {
        return one.offset >= function.whole.from && one.offset <= function.whole.to;
    });
}

} // namespace

CanvasTabs::CanvasTabs(GraphState &state) : m_state(state)
{
    setObjectName("canvasTabs");
    setAccessibleName(tr("Canvases"));
    setDrawBase(false);
    setExpanding(false);
    setUsesScrollButtons(false);
    setElideMode(Qt::ElideRight);
    const QStringList tips{
        tr("Moves each vertex"), tr("Changes each pixel's colour, glow and normal, before it is lit"),
        tr("Says what one light adds. Without it, the effect is unlit"), tr("Changes the lit colour, before fog")};
    for (int i = 0; i < hookTabCount; ++i)
        setTabToolTip(addTab(graph::titleOf(hookKindOf(tabbedHooks.at(i)))), tips[i]);
    connect(this, &QTabBar::currentChanged, this, [this](int index) {
        if (index < hookTabCount)
            m_state.show(hookKindOf(tabbedHooks.at(index)));
    });
    connect(&state, &GraphState::canvasChanged, this, &CanvasTabs::follow);
}

void CanvasTabs::follow()
{
    const graph::Canvas *canvas = m_state.canvas();
    setEnabled(canvas != nullptr);
    if (!canvas)
        return;
    const QSignalBlocker blocker(this);
    const QList<graph::Mistake> mistakes = m_state.graph()->mistakes();
    int current = hookTabCount;
    for (int i = 0; i < hookTabCount; ++i) {
        const HookKind &kind = hookKindOf(tabbedHooks.at(i));
        const graph::Function *hook = m_state.graph()->hook(kind);
        setTabIcon(i, hook && hasMistake(*hook, mistakes) ? icon("circle-alert", colors::error) : QIcon());
        setTabTextColor(i, hook ? colors::text : colors::faintText);
        if (const graph::Function *shown = canvas->graph->hook(kind); shown && shown->key == canvas->function.key)
            current = i;
    }
    if (current < hookTabCount)
        removeTab(hookTabCount);
    else
        setTabText(count() > hookTabCount ? hookTabCount : addTab({}),
                   plainMenuText(graph::titleOf(canvas->function)));
    setCurrentIndex(current);
}

void CanvasTabs::fillMenu(QMenu &menu)
{
    menu.clear();
    const graph::SharedGraph effect = m_state.graph();
    if (!effect)
        return;
    const QList<graph::Mistake> mistakes = effect->mistakes();
    const auto isTabbed = [](const HookKind &kind) { return std::ranges::contains(tabbedHooks, kind.slot); };
    for (const graph::Function &function : effect->functions()) {
        if (function.hook && function.pass.isEmpty() && isTabbed(*function.hook))
            continue;
        menu.addAction(hasMistake(function, mistakes) ? icon("circle-alert", colors::error) : QIcon(),
                       plainMenuText(graph::titleOf(function)), this, [this, key = function.key] {
                           if (const graph::Function *chosen =
                                   m_state.graph() ? m_state.graph()->function(key) : nullptr)
                               m_state.show(*chosen);
                       });
    }
    menu.addSeparator();
    for (const HookKind &kind : hookKinds()) {
        if (!isTabbed(kind) && !effect->hook(kind))
            menu.addAction(tr("New %1 Hook").arg(graph::titleOf(kind)), this,
                           [this, &kind] { m_state.show(kind); });
    }
}

} // namespace glint
