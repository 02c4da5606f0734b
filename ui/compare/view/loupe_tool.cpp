#include "ui/compare/view/loupe_tool.h"

#include "core/scene/roles.h"
#include "ui/viewport/animator.h"
#include "ui/viewport/viewport.h"
#include "ui/workbench/drawing_queue.h"
#include "ui/workbench/workbench.h"

#include <QWheelEvent>

#include <algorithm>
#include <cmath>

namespace glint {
namespace {

constexpr int searchSide = 128;
constexpr int aimingPause = 120; // ms

/// The middle of the brightest patch, 0 to 1 from the top left; nothing if all is dark.
std::optional<QPointF> brightestSpot(const QList<QImage> &pictures)
{
    QList<int> sums(qsizetype(searchSide) * searchSide);
    for (const QImage &picture : pictures) {
        for (int i = 0; i < sums.size(); ++i)
            sums[i] += qGray(picture.pixel(i % searchSide, i / searchSide));
    }
    const auto pointOf = [](int i) { return QPoint(i % searchSide, i / searchSide); };
    const int peak = int(std::ranges::max_element(sums) - sums.begin());
    if (sums[peak] == 0)
        return std::nullopt;
    // A clipped highlight is a plateau, and another as bright may lie elsewhere.
    QPointF total;
    int count = 0;
    for (int i = 0; i < sums.size(); ++i) {
        if (sums[i] >= 0.98 * sums[peak] && (pointOf(i) - pointOf(peak)).manhattanLength() < searchSide / 5) {
            total += pointOf(i);
            ++count;
        }
    }
    return (total / count + QPointF(0.5, 0.5)) / searchSide;
}

/// Looks twice, the second time closely: a highlight may be smaller than a pixel of the first look.
std::optional<QPointF> findHighlight(Offscreen &offscreen, const QList<View> &views)
{
    std::optional<QPointF> spot;
    QRectF crop = views.first().crop;
    for (int look = 0; look < 2; ++look) {
        QList<QImage> pictures;
        for (View view : views) {
            // The renderer takes a picture's proportions from the rectangle and the crop.
            const double aspect = view.aspect();
            view.crop = crop;
            view.rect = QRect(0, 0, qRound(searchSide * aspect * crop.width() / crop.height()), searchSide);
            view.clip.reset();
            view.mode = ViewMode::Specular;
            view.scene.background = {0, 0, 0, 1};
            if (const Result<QImage> picture = offscreen.render({view}, view.rect.size()))
                pictures.append(
                    picture->scaled(searchSide, searchSide, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
        }
        const std::optional<QPointF> found = brightestSpot(pictures);
        if (!found)
            break;
        spot = crop.topLeft() + QPointF(found->x() * crop.width(), found->y() * crop.height());
        crop.setSize(crop.size() / 10);
        crop.moveCenter(*spot);
    }
    return spot;
}

/// The views with no highlights but those of the swept materials, if any are swept.
QList<View> ofSweptMaterials(QList<View> views, const Studio &studio)
{
    if (studio.comparison().mode != CompareMode::Sweep)
        return views;
    QSet<Id> swept;
    for (const Sweep &sweep : studio.comparison().sweeps) {
        for (const Setting &setting : sweptSettings(studio.cells().list, sweep.key).settings) {
            if (setting.group == Setting::Group::Material || setting.group == Setting::Group::Property
                || setting.group == Setting::Group::Unity)
                swept.insert(setting.owner);
        }
    }
    for (View &view : views) {
        for (Material &material : view.scene.materials) {
            if (!swept.isEmpty() && !swept.contains(material.id))
                setValueFor(material.look, Role::SpecularColor, Color(0, 0, 0, 1));
        }
    }
    return views;
}

} // namespace

LoupeTool::LoupeTool(Studio &studio, const CellsTool &cells) : QObject(&studio), m_studio(studio), m_cells(cells)
{
    m_aiming.setSingleShot(true);
    connect(&m_aiming, &QTimer::timeout, this, &LoupeTool::aimAtHighlight);
    const auto aimAgain = [this] {
        if (m_aimedAt && !m_aiming.isActive())
            m_aiming.start(aimingPause);
    };
    connect(&studio.viewport().animator(), &Animator::moved, this, aimAgain);
    connect(&studio.viewport(), &Viewport::optionsChanged, this, aimAgain);
    studio.viewport().addTool(*this);
}

void LoupeTool::arrange(QList<Pane> &panes)
{
    const std::optional<Loupe> &loupe = m_studio.viewing().loupe;
    if (!loupe || !loupe->followsHighlight)
        m_aimedAt.reset();
    else if (m_aimedAt != m_studio.scene() || m_aimedAspect != panes.first().aspect())
        m_aiming.start(m_aimedAt ? aimingPause : 0); // once things have come to rest
}

void LoupeTool::aimAtHighlight()
{
    const std::optional<Loupe> &loupe = m_studio.viewing().loupe;
    if (!loupe || !loupe->followsHighlight)
        return;
    const QList<Tile> &tiles = m_cells.board().tiles();
    const qsizetype count = std::ranges::count(tiles, false, &Tile::isLens);
    m_aimedAt = m_studio.scene();
    m_aimedAspect = tiles.first().pane.aspect();
    QList<View> views;
    for (qsizetype i = 0; i < count; i += std::max<qsizetype>(1, (count - 1) / 2))
        views.append(m_studio.viewport().viewOf(tiles[i].pane, 1));
    using Spot = Result<std::optional<QPointF>>;
    m_studio.workbench().drawings().replace(
        this,
        [views, swept = ofSweptMaterials(views, m_studio)](Offscreen &offscreen) -> Spot {
            return findHighlight(offscreen, swept).or_else([&] { return findHighlight(offscreen, views); });
        },
        [this](const Spot &spot) {
            m_studio.view([&](Viewing &viewing) {
                if (spot && *spot && viewing.loupe && viewing.loupe->followsHighlight)
                    viewing.loupe->spot = **spot;
            });
        });
}

bool LoupeTool::handle(QEvent &event)
{
    if (!m_studio.viewing().loupe) {
        m_dragged.reset();
        return false;
    }
    if (const auto *wheel = dynamic_cast<QWheelEvent *>(&event))
        return magnify(*wheel);
    const auto *mouse = dynamic_cast<QMouseEvent *>(&event);
    return mouse && drag(*mouse);
}

bool LoupeTool::drag(const QMouseEvent &mouse)
{
    const QPointF point = mouse.position();
    if (mouse.isBeginEvent() && mouse.button() == Qt::LeftButton && !m_studio.viewing().isProbing) {
        const Tile *tile = m_cells.board().tileAt(point);
        if (tile && (tile->isLens || m_cells.board().loupeMark(*tile).adjusted(-8, -8, 8, 8).contains(point)))
            m_dragged = *tile;
    } else if (m_dragged && mouse.type() == QEvent::MouseMove) {
        // The mark goes with the pointer; in a lens, the picture does.
        const QPointF moved = m_dragged->pane.toPicture(point) - m_dragged->pane.toPicture(m_lastPosition);
        const QRectF limits = m_cells.board().tiles().first().pane.crop;
        m_studio.view([&](Viewing &viewing) {
            const QPointF spot = viewing.loupe->spot + (m_dragged->isLens ? -moved : moved);
            viewing.loupe->spot = {std::clamp(spot.x(), limits.left(), limits.right()),
                                   std::clamp(spot.y(), limits.top(), limits.bottom())};
            viewing.loupe->followsHighlight = false;
        });
    }
    m_lastPosition = point;
    const bool isOurs = m_dragged.has_value();
    if (!mouse.buttons().testFlag(Qt::LeftButton))
        m_dragged.reset();
    return isOurs;
}

bool LoupeTool::magnify(const QWheelEvent &wheel)
{
    const Tile *tile = m_cells.board().tileAt(wheel.position());
    if (!tile || !tile->isLens)
        return false;
    m_studio.view([&](Viewing &viewing) {
        viewing.loupe->zoom =
            std::clamp(viewing.loupe->zoom * std::exp2(wheel.angleDelta().y() / 240.0), 2.0, 128.0);
    });
    return true;
}

} // namespace glint
