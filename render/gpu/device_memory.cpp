#include "render/gpu/device_memory.h"

#include <QLoggingCategory>
#include <QMutex>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QScopeGuard>

#include <atomic>

namespace glint {
namespace {

std::atomic<QtMessageHandler> nextHandler = nullptr;
thread_local bool hasWarned = false;

void noticeWarning(QtMsgType type, const QMessageLogContext &context, const QString &message)
{
    hasWarned = hasWarned || type == QtWarningMsg;
    if (const QtMessageHandler next = nextHandler)
        next(type, context, message);
}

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
    static QMutex mutex; // the message handler is one for all threads
    const QMutexLocker lock(&mutex);
    QLoggingCategory &category = *QLoggingCategory::defaultCategory();
    const auto restore = qScopeGuard([&category, wasEnabled = category.isWarningEnabled()] {
        qInstallMessageHandler(nextHandler);
        category.setEnabled(QtWarningMsg, wasEnabled);
    });
    category.setEnabled(QtWarningMsg, true);
    hasWarned = false;
    nextHandler = qInstallMessageHandler(noticeWarning);
    commands.resourceUpdate(batch);
    return !hasWarned;
}

} // namespace glint
