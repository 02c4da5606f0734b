#include "ui/viewport/tools/transform_gizmo.h"

#include "ui/document/document.h"
#include "ui/theme/theme.h"
#include "ui/viewport/drag_maths.h"
#include "ui/viewport/placement.h"
#include "ui/viewport/tools/strokes.h"
#include "ui/viewport/viewport.h"

#include <QMouseEvent>

#include <algorithm>

namespace glint {
namespace {

using Gizmo = TransformGizmo::Gizmo;

constexpr int centerHandle = 3; // after X, Y and Z
constexpr double reach = 8;     // how near the pointer must come, in points
constexpr std::array<QColor, 3> axisColors{QColor(0xe8, 0x62, 0x5c), QColor(0x84, 0xc8, 0x5a),
                                           QColor(0x5c, 0x9c, 0xf0)};

glm::dvec3 axisOf(int handle)
{
    return glm::dmat3(1)[handle];
}

/// The node's origin, unless its meshes lie far from that.
glm::dvec3 pivotOf(const Document &document, Id node)
{
    const glm::dvec3 origin(document.scene().worldFromNode(node)[3]);
    const Box bounds = boundsOf(instancesUnder(document.scene(), document.placedMeshes(), node));
    const bool isFar = !bounds.isEmpty() && glm::distance(origin, bounds.center()) > 1.5 * bounds.radius();
    return isFar ? bounds.center() : origin;
}

struct Nearest
{
    double distance = std::numeric_limits<double>::infinity();
    glm::dvec3 point{0};
};

Nearest nearestOn(const Gizmo &gizmo, int axis, QPointF pointer)
{
    Nearest nearest;
    const QList<glm::dvec3> outline = gizmo.outline(axis);
    for (qsizetype i = 1; i < outline.size(); ++i) {
        const std::optional<QPointF> from = gizmo.projection.toWidget(outline[i - 1]);
        const std::optional<QPointF> to = gizmo.projection.toWidget(outline[i]);
        if (from && to && distanceToSegment(pointer, *from, *to) < nearest.distance)
            nearest = {distanceToSegment(pointer, *from, *to), outline[i]};
    }
    return nearest;
}

} // namespace

QList<glm::dvec3> Gizmo::outline(int axis) const
{
    const glm::dvec3 toEye = safeNormalize(projection.camera().position - pivot);
    if (!turns) {
        if (std::abs(toEye[axis]) > 0.97)
            return {};
        return {pivot + axisOf(axis) * (0.22 * size), pivot + axisOf(axis) * size};
    }
    // Only the near side of a ring, as if it lay on a ball, so that three rings do not tangle.
    QList<glm::dvec3> ring = circlePoints(pivot, axisOf(axis), size);
    const auto nearness = [&](const glm::dvec3 &point) { return glm::dot(point - pivot, toEye) / size; };
    ring.removeLast();
    std::ranges::rotate(ring, std::ranges::min_element(ring, {}, nearness));
    ring.append(ring.first());
    ring.removeIf([&](const glm::dvec3 &point) { return nearness(point) < -0.3; });
    return ring;
}

std::optional<Gizmo> TransformGizmo::gizmoIn(const Viewport &viewport)
{
    const Document &document = viewport.document();
    const Pane *pane = viewport.gizmoPane();
    const QList<const Node *> lineage = document.scene().lineage(viewport.handledNode());
    const PointerMode mode = viewport.options().pointer;
    if (!pane || lineage.isEmpty() || !std::ranges::all_of(lineage, &Node::enabled)
        || mode == PointerMode::Highlight)
        return std::nullopt;

    const Node &node = *lineage.last();
    const bool isSun = isBareLight(node) && node.light->type == LightType::Directional;
    const bool isBulb = isBareLight(node) && node.light->type == LightType::Point;
    const bool turns = mode == PointerMode::Rotate && !isBulb;
    if ((mode == PointerMode::Select && !isBareLight(node)) || (isSun && !turns))
        return std::nullopt;

    const Projection projection = viewport.projectionOf(*pane, node.id);
    const glm::dvec3 pivot = isSun ? projection.camera().target : pivotOf(document, node.id);
    if (!projection.toWidget(pivot))
        return std::nullopt;
    constexpr double points = 76;
    return Gizmo{projection, pivot, points * projection.unitsPerPoint(pivot), turns, !turns && !node.light};
}

void TransformGizmo::paint(QPainter &painter)
{
    const std::optional<Gizmo> gizmo = gizmoIn(viewport());
    if (!gizmo)
        return;
    const QPointF center = *gizmo->projection.toWidget(gizmo->pivot);
    for (int axis = 0; axis < 3; ++axis) {
        const bool isHot = hotHandle() == axis;
        const QPainterPath line = gizmo->projection.path(gizmo->outline(axis));
        if (line.isEmpty() || (isDragging() && !isHot))
            continue;
        const QColor color = isHot ? axisColors[axis].lighter(135) : axisColors[axis];
        drawStroke(painter, line, color, isHot ? 2.6 : 1.8);
        if (!gizmo->turns) {
            const QPointF way = line.currentPosition() - center;
            drawArrowhead(painter, center, center + way * (1 + 6 / lengthOf(way)), color, 11);
        }
    }
    if (gizmo->hasCenter)
        drawDot(painter, center, hotHandle() == centerHandle ? 6 : 4.5, colors::text);
}

std::optional<int> TransformGizmo::handleAt(QPointF point) const
{
    const std::optional<Gizmo> gizmo = gizmoIn(viewport());
    if (!gizmo)
        return std::nullopt;
    if (gizmo->hasCenter && lengthOf(*gizmo->projection.toWidget(gizmo->pivot) - point) <= reach + 3)
        return centerHandle;
    const auto distanceTo = [&](int axis) { return nearestOn(*gizmo, axis, point).distance; };
    const int axis = std::ranges::min({0, 1, 2}, {}, distanceTo);
    return distanceTo(axis) <= reach ? std::optional(axis) : std::nullopt;
}

std::optional<HandleTool::Drag> TransformGizmo::grab(const QMouseEvent &press)
{
    if (!hotHandle())
        return std::nullopt;
    const Gizmo gizmo = *gizmoIn(viewport());
    return gizmo.turns ? turnDrag(gizmo, *hotHandle(), press.position())
                       : moveDrag(gizmo, *hotHandle(), press.position());
}

HandleTool::Drag TransformGizmo::moveDrag(const Gizmo &gizmo, int handle, QPointF pressed) const
{
    const auto pointAt = [=](QPointF point) -> std::optional<glm::dvec3> {
        const Ray ray = gizmo.projection.rayAt(point);
        if (handle == centerHandle)
            return ray.meetPlane(gizmo.pivot, gizmo.projection.camera().forward());
        return distanceAlong(gizmo.pivot, axisOf(handle), ray).transform([&](double along) {
            return gizmo.pivot + axisOf(handle) * along;
        });
    };
    const Scene &scene = viewport().document().scene();
    const Id id = viewport().document().selection().node;
    const glm::dmat4 worldFromParent = scene.worldFromParent(id);
    const glm::dvec3 offset = glm::dvec3(scene.worldFromNode(id)[3]) - pointAt(pressed).value_or(gizmo.pivot);
    return {tr("Move %1").arg(scene.node(id)->name), id, [=](Node &node, const QMouseEvent &event) {
                if (const std::optional<glm::dvec3> to = pointAt(event.position()))
                    moveTo(node, worldFromParent, *to + offset);
            }};
}

HandleTool::Drag TransformGizmo::turnDrag(const Gizmo &gizmo, int handle, QPointF pressed) const
{
    const glm::dvec3 grabbed = nearestOn(gizmo, handle, pressed).point;
    const auto degreesAt = [=](QPointF point) {
        return degreesAround(gizmo.pivot, axisOf(handle), grabbed, gizmo.projection.rayAt(point));
    };
    const Scene &scene = viewport().document().scene();
    const Node before = *scene.node(viewport().document().selection().node);
    const glm::dmat4 worldFromParent = scene.worldFromParent(before.id);
    // A sun's rings are drawn around the camera's target, but only its direction should change.
    const glm::dvec3 pivot = isBareLight(before) ? glm::dvec3(scene.worldFromNode(before.id)[3]) : gizmo.pivot;
    const double start = degreesAt(pressed).value_or(0);
    return {tr("Rotate %1").arg(before.name), before.id, [=](Node &node, const QMouseEvent &event) {
                const std::optional<double> degrees = degreesAt(event.position());
                if (!degrees)
                    return;
                const double step = event.modifiers().testFlag(Qt::ControlModifier) ? 15 : 0.1;
                node.position = before.position;
                node.rotation = before.rotation;
                turn(node, worldFromParent, pivot, axisOf(handle), std::round((*degrees - start) / step) * step);
            }};
}

} // namespace glint
