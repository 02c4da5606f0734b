#include "ui/compare/studio/drawing_job.h"
#include "core/base/threads.h"

#include <QCoreApplication>
#include <QPointer>
#include <QThread>

namespace glint {

DrawingJob::DrawingJob(Assets &assets, Backend backend, const Work &work,
                       const std::function<void(const Problem &)> &fail)
    : m_surface(surfaceFor(backend))
{
    const auto run = [this, &assets, backend, work]() -> Result<void> {
        try {
            return Offscreen::create(assets, backend, m_surface).and_then([&](const auto &offscreen) {
                offscreen->cancelWhen([this] { return m_isCancelled.load(); });
                return work(*offscreen, *this);
            });
        } catch (const std::bad_alloc &) {
            return failure({}, "there is not enough memory");
        }
    };
    m_thread.reset(QThread::create([this, run, fail] {
        if (const Result<void> done = run(); !done)
            post([fail, problem = done.error()] { fail(problem); });
    }));
    m_thread->setStackSize(mainStackBytes);
    m_thread->start();
}

DrawingJob::~DrawingJob()
{
    m_isCancelled = true;
    m_thread->wait();
}

void DrawingJob::post(const std::function<void()> &call)
{
    // Not through the job itself, which must not be deleted while it is being sent an event.
    QMetaObject::invokeMethod(
        QCoreApplication::instance(),
        [job = QPointer(this), call] {
            if (job)
                call();
        },
        Qt::QueuedConnection);
}

} // namespace glint
