#include "app/cli/application.h"
#include "app/cli/arguments.h"
#include "app/cli/console.h"
#include "app/cli/exhaustion.h"
#include "app/cli/logging.h"
#include "app/cli/pictures.h"
#include "app/commands/commands.h"
#include "app/windows/utf8_console.h"
#include "core/models/builder.h"

#include <new>

int main(int argc, char **argv)
{
    using namespace glint;

    if (argc == 4 && argv[1] == builderOption) {
        const auto application = makeApplication(Needs::Files, argc, argv);
        const QStringList arguments = QCoreApplication::arguments();
        return builderMain(arguments[2], arguments[3]);
    }

#ifdef Q_OS_WIN
    const Utf8Console console;
#endif
    const auto invocation =
        parseArguments(argc, argv,
                       {editorCommand(), renderCommand(), compareCommand(), fitCommand(), exportCommand(),
                        verifyCommand(), inspectCommand(), saveCommand(), meshCommand(), collectCommand()});
    if (!invocation)
        return invocation.error();

    startLogging(invocation->isVerbose);
    if (invocation->command.needs != Needs::Window)
        endIfAThreadIsRefused(invocation->call.file);
    try {
        int programOnly = 1; // Qt would take arguments such as "-style" for its own
        const auto application =
            require(makeApplication(invocation->command.needs, programOnly, argv, backendOf(invocation->call)));
        return invocation->command.run(invocation->call);
    } catch (const UsageError &error) {
        printUsageError(error.cause, invocation->command.name);
        return WrongCall;
    } catch (const Rejection &rejection) {
        printProblems({rejection.problem});
    } catch (const std::bad_alloc &) {
        // The exception may have passed through glslang, which then keeps a lock that its exit handler waits for.
        endExhausted(invocation->call.file, "there is not enough memory");
    }
    return BadInput;
}
