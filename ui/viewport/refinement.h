#pragma once

#include "render/scene/view.h"

#include <QDeadlineTimer>
#include <QTimer>

namespace glint {

/// Tells a moving picture from one at rest. At rest it asks for the frames that finish the picture, and then for
/// no more.
class Refinement
{
public:
    struct Frame
    {
        bool isMoving = false; ///< More changes are likely to follow at once.
        int number = 0;        ///< For FrameOptions::refinement.
    };

    explicit Refinement(const std::function<void()> &requestFrame);

    /// It starts over if the views or the assets have changed.
    Frame beginFrame(const QList<View> &views, quint64 assetsRevision);
    /// After a frame that was drawn: asks for the next one, if one is due.
    void proceed(bool wasCoarse, bool refines);
    /// Forgets the frames so far.
    void restart();

private:
    QTimer m_timer;
    QList<View> m_views;
    quint64 m_assetsRevision = 0;
    Frame m_frame;
    bool m_isCoarse = false;
    bool m_isDue = false;
    bool m_hasChanged = false;  ///< Since the last frame that was drawn.
    QDeadlineTimer m_stillness; ///< A change before it expires continues a movement.
};

} // namespace glint
