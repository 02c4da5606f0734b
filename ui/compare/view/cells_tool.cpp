#include "ui/compare/view/cells_tool.h"

#include "ui/theme/theme.h"
#include "ui/viewport/animator.h"
#include "ui/viewport/viewport.h"
#include "ui/workbench/drawing_queue.h"
#include "ui/workbench/workbench.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QPainter>

namespace glint {

CellsTool::CellsTool(Studio &studio) : QObject(&studio), m_studio(studio)
{
    studio.viewport().addTool(*this);
    connect(&studio.viewport().animator(), &Animator::moved, this, [this] { m_areLayersOld = true; });
}

const Board &CellsTool::board() const
{
    m_studio.viewport().panes(); // arranges, if anything has changed
    return *m_board;
}

void CellsTool::arrange(QList<Pane> &panes)
{
    m_board.emplace(m_studio, panes.first().rect.toRect());
    panes = m_board->panes();
    m_areLayersOld = true;
}

void CellsTool::paint(QPainter &painter)
{
    const Board &shown = board();
    if (std::exchange(m_areLayersOld, false))
        orderLayers();
    shown.paint(painter, m_studio.viewport().devicePixelRatioF(), m_studio.hovered(), m_layers);
}

/// The last layers stay until the new ones arrive.
void CellsTool::orderLayers()
{
    const QMap<int, LayerOrder> orders = board().layerOrders(m_studio.viewport().devicePixelRatioF());
    const std::optional layout = orders.isEmpty() ? std::nullopt : std::optional(m_studio.comparison().layout);
    if (std::exchange(m_layersLayout, layout) != layout)
        m_layers.clear();
    if (!layout)
        return;
    m_studio.workbench().drawings().replace(
        this, [orders](Offscreen &offscreen) { return Result<Layers>(drawLayers(orders, offscreen)); },
        [this, layout](const Result<Layers> &layers) {
            if (layout == m_layersLayout)
                m_layers = layers.value_or(Layers());
            m_studio.viewport().refreshOverlay();
        });
}

bool CellsTool::handle(QEvent &event)
{
    if (event.type() == QEvent::Leave)
        m_studio.hover(-1);
    // The mouse's own context menu event may come with the press, which could yet become a pan.
    if (const auto *menu = dynamic_cast<QContextMenuEvent *>(&event); menu && !m_studio.cells().isSingle()) {
        if (menu->reason() == QContextMenuEvent::Keyboard)
            openMenu(std::max(m_studio.chosen(), 0), menu->globalPos());
        return true;
    }
    const auto *mouse = dynamic_cast<QMouseEvent *>(&event);
    if (!mouse)
        return false;
    if (dragWipe(*mouse))
        return true;
    if (mouse->buttons() == Qt::NoButton)
        m_studio.hover(cellAt(mouse->position()));
    const bool isFree =
        !m_studio.viewing().isProbing && m_studio.viewport().options().pointer != PointerMode::Highlight;
    if (const std::optional<QPointF> click = m_clicks.watch(event); click && isFree)
        m_studio.choose(cellAt(*click));
    if (const std::optional<QPointF> click = m_rightClicks.watch(event); click && cellAt(*click) >= 0)
        openMenu(cellAt(*click), mouse->globalPosition().toPoint());
    return false;
}

bool CellsTool::dragWipe(const QMouseEvent &mouse)
{
    const std::optional<QLineF> line = board().wipeLine();
    const QPointF point = mouse.position();
    const bool isNear =
        line && (std::abs(point.x() - line->x1()) < 7 || QLineF(point, line->center()).length() < 16);
    if (mouse.buttons() == Qt::NoButton && std::exchange(m_isOverWipe, isNear) != isNear)
        m_studio.viewport().setCursor(isNear ? Qt::SplitHCursor : Qt::ArrowCursor);

    if (mouse.isBeginEvent() && mouse.button() == Qt::LeftButton)
        m_isWiping = isNear;
    if (!m_isWiping || !line)
        return isNear && mouse.buttons() == Qt::NoButton && mouse.type() == QEvent::MouseMove;
    if (mouse.type() == QEvent::MouseMove) {
        const double share = board().tiles().first().pane.toPicture(point).x();
        m_studio.view([&](Viewing &viewing) { viewing.wipe = std::clamp(share, 0.0, 1.0); });
    }
    m_isWiping = mouse.buttons().testFlag(Qt::LeftButton);
    return true;
}

int CellsTool::cellAt(QPointF point) const
{
    const Tile *tile = board().tileAt(point);
    return tile && tile->subtracted < 0 && tile->overlaid < 0 && !m_studio.cells().isSingle() ? tile->cell : -1;
}

void CellsTool::openMenu(int cell, QPoint globalPosition)
{
    auto *menu = new QMenu(&m_studio.viewport());
    menu->setObjectName("cellMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const QString name =
        m_studio.viewing().showsValues() ? plainMenuText(m_studio.cells().caption(cell)) : cellLetter(cell);
    const bool isSweep = m_studio.comparison().mode == CompareMode::Sweep;
    menu->addAction(icon("check"), (isSweep ? tr("Adopt %1") : tr("Choose %1")).arg(name), this,
                    [this, cell] { m_studio.choose(cell); });
    if (isSweep) {
        menu->addAction(tr("Adopt and Show Alone"), this, [this, cell] {
            m_studio.choose(cell);
            m_studio.setMode(CompareMode::Single);
        });
        menu->addAction(icon("fold-horizontal"), tr("Refine Around This One"), this,
                        [this, cell] { m_studio.refineAround(cell); });
    } else if (const Cell shown = m_studio.cells().list.value(cell); !shown.isLive && shown.picture.isEmpty()) {
        menu->addAction(icon("rotate-ccw"), tr("Restore This Look"), this,
                        [this, cell] { m_studio.restore(m_studio.comparison().shown.value(cell)); });
    }
    menu->popup(globalPosition);
}

} // namespace glint
