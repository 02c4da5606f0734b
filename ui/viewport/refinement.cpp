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
        if (QGuiApplication::mouseButtons() != Qt::NoButton) {
            m_timer.start(restBeforeRefining);
            return;
        }
        m_isDue = true;
        requestFrame();
    });
}

int Refinement::beginFrame(const QList<View> &views, quint64 assetsRevision)
{
    if (views != m_views || assetsRevision != m_assetsRevision)
        restart();
    m_views = views;
    m_assetsRevision = assetsRevision;
    m_frame += std::exchange(m_isDue, false) ? 1 : 0;
    return m_frame;
}

void Refinement::proceed()
{
    if (m_frame < fullRefinement)
        m_timer.start(m_frame == 0 ? restBeforeRefining : std::chrono::milliseconds(1));
}

void Refinement::restart()
{
    m_timer.stop();
    m_frame = 0;
    m_isDue = false;
}

} // namespace glint
