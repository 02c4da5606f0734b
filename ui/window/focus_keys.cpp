#include "ui/window/features.h"
#include "ui/workbench/workbench.h"

#include <QApplication>
#include <QDockWidget>
#include <QToolBar>

#include <algorithm>

namespace glint {
namespace {

/// The first widget in an area that Tab would stop at, if any.
QWidget *entranceOf(QWidget *area)
{
    QWidgetList stops = area->findChildren<QWidget *>();
    stops.removeIf([](const QWidget *widget) {
        return !widget->isVisible() || !widget->isEnabled() || !(widget->focusPolicy() & Qt::TabFocus);
    });
    const auto first = std::ranges::min_element(stops, {}, [area](const QWidget *widget) {
        const QPoint corner = widget->mapTo(area, QPoint());
        return std::pair(corner.y() / 16, corner.x());
    });
    return first == stops.end() ? nullptr : *first;
}

void moveFocus(Workbench &workbench, int step)
{
    QWidgetList areas{workbench.centralWidget()};
    for (QDockWidget *dock : workbench.findChildren<QDockWidget *>())
        areas.append(dock->widget());
    // Clockwise from the viewport, in the default layout: inspector, tabs, scene tree.
    std::ranges::sort(areas.begin() + 1, areas.end(), std::greater(),
                      [&](const QWidget *area) { return area->mapTo(&workbench, area->rect().center()).x(); });
    areas.append(&workbench.toolBar());
    areas.removeIf([](QWidget *area) { return !entranceOf(area); });

    const auto current = std::ranges::find_if(
        areas, [](const QWidget *area) { return area->isAncestorOf(QApplication::focusWidget()); });
    const qsizetype next = current == areas.end() ? 0 : (current - areas.begin() + step + areas.size());
    QWidget *area = areas[next % areas.size()];
    workbench.setAttribute(Qt::WA_KeyboardFocusChange); // so that the focus is drawn, as after Tab
    (area->focusProxy() ? area : entranceOf(area))->setFocus(Qt::TabFocusReason);
}

} // namespace

void installFocusKeys(Workbench &workbench)
{
    workbench.addCommand(Workbench::Menu::View, "nextPanel", QObject::tr("Go to Ne&xt Panel"), Qt::Key_F6,
                         [&workbench] { moveFocus(workbench, 1); });
    workbench.addCommand(Workbench::Menu::View, "previousPanel", QObject::tr("Go to Pre&vious Panel"),
                         Qt::SHIFT | Qt::Key_F6, [&workbench] { moveFocus(workbench, -1); });
}

} // namespace glint
