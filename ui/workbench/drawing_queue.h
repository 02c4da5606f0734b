#pragma once

#include "render/offscreen.h"

#include <QPointer>
#include <QThread>

namespace glint {

/// Draws the editor's pictures other than the viewport, one after another, on a thread with a device of its own.
/// So the window waits for none of their compilers, decoders or frames.
class DrawingQueue : public QObject
{
public:
    DrawingQueue(Assets &assets, const Device &like);
    /// Cancels the work in hand, and drops what waits.
    ~DrawingQueue() override;
    Q_DISABLE_COPY_MOVE(DrawingQueue)

    Backend backend() const { return m_backend; }
    const QString &deviceDescription() const { return m_description; }
    bool isIdle() const { return !m_isBusy; }

    /// `work` takes an Offscreen on the other thread, so it must hold copies of what it reads. `take` gets its
    /// Result on this thread, unless the receiver is gone.
    template<class Work, class Take>
    void add(QObject *receiver, const Work &work, const Take &take)
    {
        using Outcome = std::invoke_result_t<Work, Offscreen &>;
        const auto outcome = std::make_shared<Outcome>();
        enqueue({receiver, [=](Offscreen &offscreen) { *outcome = work(offscreen); },
                 [=](const Result<void> &ran) { take(ran.and_then([&] { return *outcome; })); }});
    }

    /// Like add(), but the receiver's requests that have not begun are dropped.
    template<class Work, class Take>
    void replace(QObject *receiver, const Work &work, const Take &take)
    {
        m_waiting.removeIf([&](const Request &request) { return request.receiver == receiver; });
        add(receiver, work, take);
    }

private:
    struct Request
    {
        QPointer<QObject> receiver;
        std::function<void(Offscreen &)> work;
        std::function<void(const Result<void> &)> take;
    };

    void enqueue(Request request);
    void startNext();
    /// On the other thread.
    Result<void> run(const std::function<void(Offscreen &)> &work);

    Assets &m_assets;
    Backend m_backend;
    QString m_description;
    std::shared_ptr<QOffscreenSurface> m_surface;
    std::unique_ptr<Offscreen> m_offscreen; ///< The other thread's, from its first work on.
    std::atomic<bool> m_isCancelled = false;
    QThread m_thread;
    QObject m_worker;
    QList<Request> m_waiting;
    Request m_current;
    bool m_isBusy = false;
};

} // namespace glint
