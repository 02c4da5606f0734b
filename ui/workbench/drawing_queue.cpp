#include "ui/workbench/drawing_queue.h"
#include "core/base/threads.h"

namespace glint {

DrawingQueue::DrawingQueue(Assets &assets, const Device &like)
    : m_assets(assets), m_backend(like.backend()), m_description(like.description()),
      m_surface(surfaceFor(m_backend))
{
    m_worker.moveToThread(&m_thread);
    m_thread.setStackSize(mainStackBytes);
    m_thread.start();
}

DrawingQueue::~DrawingQueue()
{
    m_isCancelled = true;
    QMetaObject::invokeMethod(&m_worker, [this] {
        m_offscreen.reset();
        m_thread.quit();
    });
    m_thread.wait();
}

void DrawingQueue::enqueue(Request request)
{
    m_waiting.append(std::move(request));
    if (!m_isBusy)
        startNext();
}

void DrawingQueue::startNext()
{
    m_waiting.removeIf([](const Request &request) { return !request.receiver; });
    m_isBusy = !m_waiting.isEmpty();
    if (!m_isBusy)
        return;
    m_current = m_waiting.takeFirst();
    QMetaObject::invokeMethod(&m_worker, [this] {
        QMetaObject::invokeMethod(this, [this, ran = run(m_current.work)] {
            const Request done = std::exchange(m_current, {});
            startNext();
            if (done.receiver)
                done.take(ran);
        });
    });
}

Result<void> DrawingQueue::run(const std::function<void(Offscreen &)> &work)
try {
    return attempt([&] {
        if (!m_offscreen) {
            m_offscreen = require(Offscreen::create(m_assets, m_backend, m_surface));
            m_offscreen->cancelWhen([this] { return m_isCancelled.load(); });
        }
        work(*m_offscreen);
    });
} catch (const std::bad_alloc &) {
    return failure({}, "there is not enough memory");
}

} // namespace glint
