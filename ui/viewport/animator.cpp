#include "ui/viewport/animator.h"

#include "ui/document/document.h"

namespace glint {

using namespace std::chrono_literals;

Animator::Animator(const Document &document, QObject *parent) : QObject(parent), m_document(document)
{
    m_timer.setInterval(16ms);
    m_timer.setTimerType(Qt::PreciseTimer);
    connect(&m_timer, &QTimer::timeout, this, &Animator::advance);
    connect(&document, &Document::sceneReplaced, this, [this] { m_pose = {}; });
}

void Animator::run(const Running &running)
{
    m_running = running;
    if (!running.turntable)
        m_pose.turntable = 0;
    if (!running.lightOrbit)
        m_pose.lightOrbit = 0;
    if (!running.time)
        m_time = 0;

    if (!running.turntable && !running.lightOrbit && !running.time) {
        m_timer.stop();
    } else if (!m_timer.isActive()) {
        m_clock.start();
        m_timer.start();
    }
}

void Animator::advance()
{
    constexpr double turntableSpeed = 24; // degrees a second
    constexpr double orbitSpeed = 45;
    const double seconds = double(m_clock.restart()) / 1000;
    if (m_isHeld)
        return;
    // Chosen once, or moving a mesh would swing the whole picture.
    if (m_pose.turntable == 0 && m_pose.lightOrbit == 0)
        m_pose.pivot = m_document.placedMeshes().bounds.center();
    if (m_running.turntable)
        m_pose.turntable += turntableSpeed * seconds;
    if (m_running.lightOrbit)
        m_pose.lightOrbit += orbitSpeed * seconds;
    if (m_running.time)
        m_time += seconds;
    emit moved();
}

} // namespace glint
