#include "render/gpu/device_memory.h"

#include <QLoggingCategory>
#include <QMutex>
#include <QOpenGLContext>
#include <QOpenGLFunctions>

#include <atomic>

namespace glint {
namespace {

/// While it lives, it notices the warnings of its own thread. All messages still reach the log.
class WarningWatch
{
public:
    WarningWatch() : m_lock(&s_mutex), m_wasEnabled(QLoggingCategory::defaultCategory()->isWarningEnabled())
    {
        QLoggingCategory::defaultCategory()->setEnabled(QtWarningMsg, true);
        s_hasWarned = false;
        s_next = qInstallMessageHandler(notice);
    }

    ~WarningWatch()
    {
        qInstallMessageHandler(s_next);
        QLoggingCategory::defaultCategory()->setEnabled(QtWarningMsg, m_wasEnabled);
    }

    Q_DISABLE_COPY_MOVE(WarningWatch)

    static bool hasWarned() { return s_hasWarned; }

private:
    static void notice(QtMsgType type, const QMessageLogContext &context, const QString &message)
    {
        s_hasWarned = s_hasWarned || type == QtWarningMsg;
        if (const QtMessageHandler next = s_next)
            next(type, context, message);
    }

    static inline QBasicMutex s_mutex;
    static inline std::atomic<QtMessageHandler> s_next = nullptr;
    static inline thread_local bool s_hasWarned = false;

    QMutexLocker<QBasicMutex> m_lock;
    bool m_wasEnabled;
};

} // namespace

bool openGlRanOutOfMemory(const QRhi &rhi)
{
    const QOpenGLContext *context = rhi.backend() == QRhi::OpenGLES2 ? QOpenGLContext::currentContext() : nullptr;
    constexpr int kindsOfError = 8; // a driver may hold one of each, and a lost context never runs out of them
    bool ranOut = false;
    for (int i = 0; context && i < kindsOfError; ++i) {
        const GLenum error = context->functions()->glGetError();
        if (error == GL_NO_ERROR)
            break;
        ranOut = ranOut || error == GL_OUT_OF_MEMORY;
    }
    return ranOut;
}

bool recordUploads(QRhiCommandBuffer &commands, QRhiResourceUpdateBatch *batch)
{
    const WarningWatch watch;
    commands.resourceUpdate(batch);
    return !WarningWatch::hasWarned();
}

} // namespace glint
