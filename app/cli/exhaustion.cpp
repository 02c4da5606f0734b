#include "app/cli/exhaustion.h"

#include "app/cli/command.h"
#include "app/cli/console.h"

#include <cstdio>
#include <cstdlib>

namespace glint {

void endExhausted(const QString &file, const QString &cause)
{
    printProblems({{{file}, cause}});
    std::fflush(nullptr);
    std::_Exit(BadInput);
}

void endIfAThreadIsRefused(const QString &file)
{
    static const QString named = file;
    static const QtMessageHandler log =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext &context, const QString &message) {
            log(type, context, message);
            if (message.startsWith(u"QThread::start: Thread creation error"))
                endExhausted(named, "a thread cannot be started: there is not enough memory, or too many run");
        });
}

} // namespace glint
