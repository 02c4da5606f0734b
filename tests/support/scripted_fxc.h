#pragma once

#include "render/gpu/bytecode.h"
#include "tests/support/folder.h"

#include <QThread>
#include <QThreadPool>

#include <atomic>

namespace glint::test {

/// Stands in for Direct3D's compiler while it lives, with an empty cache. It refuses a shader at the first line
/// that has the number 0.8125. No device of Direct3D's may be given its bytecode.
class ScriptedFxc
{
public:
    ScriptedFxc()
    {
        qputenv("GLINT_HOME", m_home.path().toUtf8());
        restart();
    }

    ~ScriptedFxc()
    {
        release();
        QThreadPool::globalInstance()->waitForDone();
        BytecodeCompiler::substitute({});
        qunsetenv("GLINT_HOME");
    }
    Q_DISABLE_COPY_MOVE(ScriptedFxc)

    /// Forgets all but the disk, as the next run would.
    void restart()
    {
        BytecodeCompiler::substitute(
            [this](std::string_view hlsl, const char *profile) { return compile(QByteArray(hlsl), profile); });
    }

    /// Compilations on other threads than the main one do not end between these two calls.
    void hold() { m_isHeld = true; }
    void release()
    {
        m_isHeld = false;
        m_isHeld.notify_all();
    }

    /// The HLSL of each compilation that has begun.
    QByteArrayList texts() const
    {
        const QMutexLocker lock(&m_mutex);
        return m_texts;
    }
    int runsOnMainThread() const { return m_runsOnMainThread; }

private:
    FxcOutput compile(const QByteArray &hlsl, const char *profile)
    {
        {
            const QMutexLocker lock(&m_mutex);
            m_texts.append(hlsl);
        }
        if (QThread::isMainThread())
            ++m_runsOnMainThread;
        else
            m_isHeld.wait(true);
        const qsizetype number = hlsl.indexOf("0.8125");
        if (number < 0)
            return {.bytecode = std::string("bytecode for ") + profile};
        return {.log = QString("C:\\Glint (x64)\\shader(1,1): warning X3206: implicit truncation of vector type\n"
                               "C:\\Glint (x64)\\shader(%1,5-13): error X3000: that number is not allowed\n")
                           .arg(hlsl.first(number).count('\n') + 1)
                           .toStdString()};
    }

    Folder m_home;
    mutable QMutex m_mutex;
    QByteArrayList m_texts;
    std::atomic<bool> m_isHeld = false;
    std::atomic<int> m_runsOnMainThread = 0;
};

} // namespace glint::test
