#include "ui/viewport/tools/navigation.h"

#include "core/base/file_formats.h"
#include "core/motion/moved_bounds.h"
#include "ui/document/document.h"
#include "ui/viewport/animator.h"
#include "ui/viewport/placement.h"
#include "ui/viewport/tools/strokes.h"
#include "ui/viewport/viewport.h"

#include <QMouseEvent>

#include <algorithm>

namespace glint {

Navigation::Navigation(Viewport &viewport) : m_viewport(viewport)
{
    const auto adopt = [this] {
        const Scene &scene = m_viewport.document().scene();
        m_untouched = kindOfFile(scene.file) == FileKind::Scene ? std::nullopt : std::optional(scene);
        // Later, once every tool has heard of the new scene and arranges it.
        QMetaObject::invokeMethod(this, [this] { keepNewSceneInView(); }, Qt::QueuedConnection);
    };
    connect(&viewport.document(), &Document::sceneReplaced, this, adopt);
    connect(&viewport, &Viewport::resized, this, &Navigation::keepNewSceneInView);
    adopt();
}

void Navigation::frameSelection()
{
    const Document &document = m_viewport.document();
    const Id selected = document.selection().node;
    Box box = shownBounds(instancesOfSelection(document));
    if (box.isEmpty()) {
        // A light has no size, so it is framed together with what it shines on.
        box = shownBounds(document.placedMeshes().instances);
        const Node *node = document.scene().node(selected);
        if (node && node->light && node->light->type != LightType::Directional && node->follow != Follow::Camera)
            box.add(glm::dvec3(document.scene().worldFromNode(selected)[3]));
    }
    frame(box);
}

void Navigation::frameAll()
{
    frame(shownBounds(m_viewport.document().placedMeshes().instances));
}

Box Navigation::shownBounds(const QList<Instance> &instances) const
{
    Document &document = m_viewport.document();
    return movedBounds(document.scene(), instances, document.assets(), m_viewport.animator().time());
}

void Navigation::frame(const Box &box)
{
    Camera camera = m_viewport.document().scene().camera;
    camera.frame(box.radius() > 0 ? box : Box{box.center() - 1.0, box.center() + 1.0}, aspect());
    m_viewport.document().navigate(camera);
}

void Navigation::keepNewSceneInView()
{
    Document &document = m_viewport.document();
    if (!m_untouched || !m_viewport.isVisible())
        return;
    if (*m_untouched != document.scene() || document.placedMeshes().bounds.isEmpty()) {
        m_untouched.reset();
        return;
    }
    const auto isCutOff = [&](const glm::dvec3 &corner) {
        const std::optional<glm::dvec2> at = document.scene().camera.project(corner, aspect());
        return at && std::abs(at->x) > 1;
    };
    if (std::ranges::any_of(document.placedMeshes().bounds.corners(), isCutOff)) {
        frameAll();
        m_untouched = document.scene();
    }
}

double Navigation::aspect() const
{
    const QList<Pane> &panes = m_viewport.panes();
    return panes.isEmpty() ? 1 : panes.first().aspect();
}

bool Navigation::handle(QEvent &event)
{
    switch (event.type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        return press(static_cast<QMouseEvent &>(event));
    case QEvent::MouseMove:
        return move(static_cast<QMouseEvent &>(event));
    case QEvent::MouseButtonRelease:
        return std::exchange(m_drag, std::nullopt).has_value();
    case QEvent::Wheel:
        zoom(std::pow(0.88, static_cast<QWheelEvent &>(event).angleDelta().y() / 120.0),
             static_cast<QWheelEvent &>(event).position());
        return true;
    case QEvent::NativeGesture: {
        const auto &gesture = static_cast<QNativeGestureEvent &>(event);
        if (gesture.gestureType() == Qt::ZoomNativeGesture)
            zoom(std::exp(-gesture.value()), gesture.position());
        return true;
    }
    default:
        return false;
    }
}

bool Navigation::press(const QMouseEvent &event)
{
    const Pane *pane = m_viewport.paneAt(event.position());
    m_drag = Drag{event.position(), pane ? pane->rect.height() / pane->crop.height() : m_viewport.height()};
    return true;
}

bool Navigation::move(const QMouseEvent &event)
{
    if (event.buttons() == Qt::NoButton) // another tool or a menu took the release
        m_drag.reset();
    if (!m_drag)
        return false;
    const QPointF step = event.position() - m_drag->last;
    if (!m_drag->hasMoved && lengthOf(step) <= clickSlack)
        return true;
    m_drag->hasMoved = true;
    m_drag->last = event.position();

    constexpr double degreesPerPoint = 0.35;
    const glm::dvec2 against(-step.x(), step.y()); // the camera goes against the pointer, so the scene follows it
    Camera camera = m_viewport.document().scene().camera;
    if (event.buttons().testFlag(Qt::RightButton) && event.modifiers().testFlag(Qt::AltModifier))
        camera.dolly(std::exp(-0.005 * (step.x() + step.y())));
    else if (event.buttons() != Qt::LeftButton || event.modifiers().testFlag(Qt::ShiftModifier))
        camera.pan(against / m_drag->pictureHeight);
    else
        camera.orbit(against * degreesPerPoint);
    m_viewport.document().navigate(camera);
    return true;
}

void Navigation::zoom(double distanceFactor, QPointF pointer)
{
    Camera camera = m_viewport.document().scene().camera;
    const Pane *pane = m_viewport.paneAt(pointer);
    const QPointF at = pane ? pane->toPicture(pointer) : QPointF(0.5, 0.5);
    camera.dollyTowards(distanceFactor, {(2 * at.x()) - 1, 1 - (2 * at.y())}, pane ? pane->aspect() : 1);
    m_viewport.document().navigate(camera);
}

} // namespace glint
