#include "ui/viewport/tools/flight_keys.h"

#include "core/editing/edits.h"
#include "ui/document/document.h"
#include "ui/viewport/animator.h"
#include "ui/viewport/placement.h"
#include "ui/viewport/viewport.h"

#include <QKeyEvent>

#include <algorithm>

namespace glint {
namespace {

using namespace std::chrono_literals;

/// Right, left, up, down, forward and back.
using Keys = std::array<int, 6>;
constexpr Keys lightKeys{Qt::Key_L, Qt::Key_J, Qt::Key_I, Qt::Key_K, Qt::Key_O, Qt::Key_U};
constexpr Keys objectKeys{Qt::Key_D, Qt::Key_A, Qt::Key_E, Qt::Key_Q, Qt::Key_W, Qt::Key_S};
constexpr Keys cameraKeys{Qt::Key_Right, Qt::Key_Left, Qt::Key_PageUp, Qt::Key_PageDown, Qt::Key_Up, Qt::Key_Down};

bool isFlightKey(const QKeyEvent &event)
{
    const auto has = [&](const Keys &keys) { return std::ranges::contains(keys, event.key()); };
    return !event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier)
           && (has(lightKeys) || has(objectKeys) || has(cameraKeys));
}

glm::dvec3 wayOf(const Keys &keys, const QSet<int> &held)
{
    const auto along = [&](size_t i) { return int(held.contains(keys[i])) - int(held.contains(keys[i + 1])); };
    return safeNormalize({along(0), along(2), along(4)});
}

glm::dvec3 levelled(const glm::dvec3 &step, const Camera &camera)
{
    const glm::dvec3 right(camera.worldFromView()[0]);
    const glm::dvec3 up(0, 1, 0);
    return right * step.x + up * step.y + glm::cross(up, right) * step.z;
}

} // namespace

FlightKeys::FlightKeys(Viewport &viewport) : m_viewport(viewport)
{
    m_timer.setInterval(16ms);
    m_timer.setTimerType(Qt::PreciseTimer);
    // After a stall, a long step would throw things out of the picture.
    m_timer.callOnTimeout([this] { fly(std::min(double(m_clock.restart()) / 1000, 0.25)); });
}

bool FlightKeys::handle(QEvent &event)
{
    switch (event.type()) {
    case QEvent::ShortcutOverride:
        return isFlightKey(static_cast<QKeyEvent &>(event));
    case QEvent::KeyPress:
        return press(static_cast<QKeyEvent &>(event));
    case QEvent::KeyRelease:
        return release(static_cast<QKeyEvent &>(event));
    case QEvent::FocusOut: // the release will go elsewhere
        stop();
        return false;
    default:
        return false;
    }
}

bool FlightKeys::press(const QKeyEvent &event)
{
    m_isFast = event.key() == Qt::Key_Shift || event.modifiers().testFlag(Qt::ShiftModifier);
    if (!isFlightKey(event))
        return false;
    if (!event.isAutoRepeat()) {
        m_held.insert(event.key());
        if (!m_timer.isActive()) {
            fly(0.03); // so that the shortest tap is a nudge
            m_clock.start();
            m_timer.start();
        }
    }
    return true;
}

bool FlightKeys::release(const QKeyEvent &event)
{
    if (event.key() == Qt::Key_Shift)
        m_isFast = false;
    if (event.isAutoRepeat() || !m_held.remove(event.key()))
        return false;
    if (m_held.isEmpty())
        stop();
    return true;
}

void FlightKeys::stop()
{
    m_held.clear();
    m_timer.stop();
    if (std::exchange(m_isInGesture, false))
        m_viewport.document().endGesture();
}

void FlightKeys::fly(double seconds)
{
    Document &document = m_viewport.document();
    const double length = document.scene().camera.distance() * (m_isFast ? 1.2 : 0.4) * seconds;
    if (const glm::dvec3 way = wayOf(lightKeys, m_held); way != glm::dvec3(0))
        moveLight(way * length);
    if (const glm::dvec3 way = wayOf(objectKeys, m_held); way != glm::dvec3(0))
        moveObject(way * length);
    if (const glm::dvec3 way = wayOf(cameraKeys, m_held); way != glm::dvec3(0)) {
        Camera camera = document.scene().camera;
        const glm::dvec3 step = levelled(way * length, camera);
        camera.position += step;
        camera.target += step;
        document.navigate(camera);
    }
}

void FlightKeys::moveLight(const glm::dvec3 &step)
{
    const Document &document = m_viewport.document();
    const auto light = preferredLight(document.scene(), {document.selection().node, m_viewport.soloLight()});
    if (!light)
        return;
    const glm::dvec3 shift = inWorld(step, light->node);
    // A directional light turns as if it stood this far from what it shines on.
    const double sunDistance = 0.4 * document.scene().camera.distance();
    edit(tr("Move light"), light->node, [&](Node &node, const glm::dmat4 &worldFromParent) {
        if (light->light.type == LightType::Directional)
            aim(node, worldFromParent, light->direction * sunDistance - shift);
        else
            moveTo(node, worldFromParent, light->position + shift);
    });
}

void FlightKeys::moveObject(const glm::dvec3 &step)
{
    const Document &document = m_viewport.document();
    const PlacedMeshes &meshes = document.placedMeshes();
    if (meshes.instances.isEmpty())
        return;
    const Id selected = document.selection().node;
    const Id id =
        instancesUnder(document.scene(), meshes, selected).isEmpty() ? meshes.instances.first().node : selected;
    const glm::dvec3 position = glm::dvec3(document.scene().worldFromNode(id)[3]) + inWorld(step, id);
    edit(tr("Move %1").arg(document.scene().node(id)->name), id,
         [&](Node &node, const glm::dmat4 &worldFromParent) { moveTo(node, worldFromParent, position); });
}

glm::dvec3 FlightKeys::inWorld(const glm::dvec3 &step, Id node) const
{
    return levelled(step, m_viewport.animator().pose().cameraFor(m_viewport.document().scene(), node));
}

void FlightKeys::edit(const QString &name, Id node, const std::function<void(Node &, const glm::dmat4 &)> &change)
{
    Document &document = m_viewport.document();
    if (!std::exchange(m_isInGesture, true))
        document.beginGesture();
    const glm::dmat4 worldFromParent = document.scene().worldFromParent(node);
    document.edit(name, [&](Scene &scene) {
        changeNode(scene, node, [&](Node &changed) { change(changed, worldFromParent); });
    });
}

} // namespace glint
