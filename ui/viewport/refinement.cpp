#include "ui/viewport/refinement.h"

#include "render/renderer.h"

#include <QGuiApplication>

namespace glint {

/// A pause in a drag or between two keys is no rest.
constexpr std::chrono::milliseconds restBeforeRefining(250);

Refinement::Refinement(const std::function<void()> &requestFrame)
{
    m_timer.setSingleShot(true);
    m_timer.callOnTimeout([this, requestFrame] {
        if (!m_isCoarse && QGuiApplication::mouseButtons() != Qt::NoButton) {
            m_timer.start(restBeforeRefining);
            return;
        }
        m_isDue = true;
        requestFrame();
    });
}

Refinement::Frame Refinement::beginFrame(const QList<View> &views, quint64 assetsRevision)
{
    if (views != m_views || assetsRevision != m_assetsRevision) {
        restart();
        m_hasChanged = true;
        m_frame.isMoving = !m_stillness.hasExpired() || QGuiApplication::mouseButtons() != Qt::NoButton;
    }
    m_views = views;
    m_assetsRevision = assetsRevision;
    if (std::exchange(m_isDue, false))
        m_frame = {.number = m_isCoarse ? 0 : m_frame.number + 1};
    return m_frame;
}

void Refinement::proceed(bool wasCoarse, bool refines)
{
    if (std::exchange(m_hasChanged, false))
        m_stillness.setRemainingTime(restBeforeRefining);
    m_isCoarse = wasCoarse;
    if (wasCoarse || (refines && m_frame.number < fullRefinement))
        m_timer.start(m_frame.number == 0 ? restBeforeRefining : std::chrono::milliseconds(1));
}

void Refinement::restart()
{
    m_timer.stop();
    m_frame.number = 0;
    m_isDue = false;
}

} // namespace glint
