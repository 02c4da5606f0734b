#include "app/cli/console.h"
#include "app/cli/input.h"
#include "app/commands/commands.h"
#include "core/documents/collecting.h"

#include <QDir>

namespace glint {
namespace {

int collect(const Call &call)
{
    Input input(call);
    Problems warnings;
    const QString file = require(collectFiles(input.scene, call.value("--output"), input.assets, warnings));
    printProblems(warnings);
    printOutput(QDir::toNativeSeparators(file).toUtf8() + '\n');
    return Success;
}

} // namespace

Command collectCommand()
{
    return {"collect",
            "Copy FILE, as a scene, into one folder with all that it uses",
            {{.name = "-o,--output",
              .valueName = "DIR",
              .help = "A new or empty folder",
              .isRequired = true,
              .check = [](const QString &folder) { return folder.isEmpty() ? "a folder" : ""; }}},
            Needs::Files,
            collect};
}

} // namespace glint
