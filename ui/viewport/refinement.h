#pragma once

#include "render/scene/view.h"

#include <QTimer>

namespace glint {

/// Asks for the frames that refine a picture at rest, and then for no more.
class Refinement
{
public:
    explicit Refinement(const std::function<void()> &requestFrame);

    /// FrameOptions::refinement for a frame of these views. It starts over if they or the assets have changed.
    int beginFrame(const QList<View> &views, quint64 assetsRevision);
    /// After a frame that was drawn: asks for the next one, if one is due.
    void proceed();
    /// Forgets the frames so far.
    void restart();

private:
    QTimer m_timer;
    QList<View> m_views;
    quint64 m_assetsRevision = 0;
    int m_frame = 0;
    bool m_isDue = false;
};

} // namespace glint
