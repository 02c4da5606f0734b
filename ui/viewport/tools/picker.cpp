#include "ui/viewport/tools/picker.h"

#include "core/motion/ray_caster.h"
#include "ui/document/document.h"
#include "ui/theme/theme.h"
#include "ui/viewport/animator.h"
#include "ui/viewport/placement.h"
#include "ui/viewport/tools/navigation.h"
#include "ui/viewport/tools/strokes.h"
#include "ui/viewport/viewport.h"

#include <QMouseEvent>

#include <algorithm>

namespace glint {
namespace {

/// The selected node's parts, narrowed to those in the selected material where it has several.
QList<Instance> selectedInstances(const Document &document)
{
    const Selection &selection = document.selection();
    QList<Instance> instances = instancesOfSelection(document);
    const auto isPicked = [&](const Instance &instance) {
        return instance.node == selection.node && instance.material == selection.material;
    };
    if (std::ranges::any_of(instances, isPicked))
        instances.removeIf(std::not_fn(isPicked));
    return instances;
}

QPainterPath cornerMarks(const Box &box, const Projection &projection)
{
    const std::array<glm::dvec3, 8> corners = box.corners();
    QPainterPath marks;
    for (size_t i = 0; i < corners.size(); ++i) {
        for (const size_t axisBit : {1, 2, 4})
            marks.addPath(projection.path({corners[i], glm::mix(corners[i], corners[i ^ axisBit], 0.07)}));
    }
    return marks;
}

} // namespace

void Picker::paint(QPainter &painter)
{
    const Pane *pane = m_viewport.gizmoPane();
    if (!pane)
        return;
    const Document &document = m_viewport.document();
    const QList<Instance> instances = selectedInstances(document);
    // A mark around all that there is tells nothing, except that the click was heard.
    const bool isEverything = instances.size() == document.placedMeshes().instances.size();
    if (instances.isEmpty() || (isEverything && !m_hasJustPicked))
        return;
    const Projection projection = m_viewport.projectionOf(*pane, document.selection().node);
    drawStroke(painter, cornerMarks(boundsOf(instances), projection), faded(colors::accent, 0.7));
}

// It only listens: the same press also starts an orbit.
bool Picker::handle(QEvent &event)
{
    if (event.type() == QEvent::Leave && std::exchange(m_hasJustPicked, false))
        m_viewport.refreshOverlay();
    if (!event.isSinglePointEvent())
        return false;
    const auto &mouse = static_cast<QSinglePointEvent &>(event);
    if (m_pressed && lengthOf(mouse.position() - *m_pressed) > clickSlack)
        m_pressed.reset();
    if (event.type() == QEvent::MouseButtonPress || event.type() == QEvent::MouseButtonDblClick) {
        const bool isPlain =
            mouse.buttons() == Qt::LeftButton && (mouse.modifiers() & ~Qt::ShiftModifier) == Qt::NoModifier;
        m_pressed = isPlain ? std::optional(mouse.position()) : std::nullopt;
    } else if (event.type() == QEvent::MouseButtonRelease && m_pressed) {
        pick(*std::exchange(m_pressed, std::nullopt), mouse.modifiers() == Qt::ShiftModifier);
    }
    return false;
}

void Picker::pick(QPointF point, bool adds)
{
    const Pane *pane = m_viewport.gizmoPane();
    if (!pane)
        return;
    Document &document = m_viewport.document();
    const auto hit =
        RayCaster(document.scene(), document.placedMeshes(), document.assets(), m_viewport.animator().time())
            .nearestHit(m_viewport.projectionOf(*pane).rayAt(point));
    if (adds) {
        QList<Id> others = document.editedTogether();
        if (hit && !others.removeOne(hit->material))
            others.append(hit->material);
        document.setEditedTogether(others);
        return;
    }
    m_hasJustPicked = hit.has_value();
    const Selection &old = document.selection();
    Selection wanted = hit ? Selection{hit->node, hit->material} : Selection{.material = old.material};
    // A click on what is selected already goes on to the model's part.
    if (hit && !hit->piece.isEmpty() && old.node == hit->node
        && (old.material == hit->material || !old.piece.isEmpty()))
        wanted.piece = hit->piece;
    document.select(wanted);
    m_viewport.refreshOverlay();
}

} // namespace glint
