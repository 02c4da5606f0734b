#pragma once

#include "render/offscreen.h"

#include <QObject>

#include <atomic>

class QThread;

namespace glint {

/// Long work, which would hold up the DrawingQueue, on a thread with a device of its own. Deleting it cancels the
/// work, waits for the frame that is being drawn, and drops what was posted.
class DrawingJob : public QObject
{
public:
    /// The work gets the job, to post its results with.
    using Work = std::function<Result<void>(Offscreen &, DrawingJob &)>;

    /// `fail` is called on this thread if the work fails. It may delete the job, and so may what the work posts.
    DrawingJob(Assets &assets, Backend backend, const Work &work,
               const std::function<void(const Problem &)> &fail);
    ~DrawingJob() override;
    Q_DISABLE_COPY_MOVE(DrawingJob)

    /// Has a function called on the thread that made the job.
    void post(const std::function<void()> &call);

private:
    std::atomic<bool> m_isCancelled = false;
    std::shared_ptr<QOffscreenSurface> m_surface;
    std::unique_ptr<QThread> m_thread;
};

} // namespace glint
