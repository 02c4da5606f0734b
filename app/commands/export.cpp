#include "app/cli/console.h"
#include "app/cli/exports.h"
#include "app/cli/input.h"
#include "app/commands/commands.h"
#include "core/export/delivery.h"

#include <QDir>

namespace glint {
namespace {

int exportShaders(const Call &call)
{
    Input input(call);
    ExportRequest request = exportRequestOf(call);
    request.folder = resolvePath(call.value("--output"), {});
    const Export made = input.check(makeExport(input.scene, request, input.assets));
    printProblems(made.warnings);
    input.write(exportWrites(made, input.scene));
    for (const OutputFile &file : made.files)
        printOutput(QDir::toNativeSeparators(file.path).toUtf8() + '\n');
    return Success;
}

} // namespace

Command exportCommand()
{
    const Option output{.name = "-o,--output",
                        .valueName = "DIR",
                        .help = "The folder to write into",
                        .isRequired = true,
                        .check = [](const QString &folder) { return folder.isEmpty() ? "a folder" : ""; }};
    return {"export", "Write the shaders of FILE's materials for an engine", QList{output} + exportOptions(true),
            Needs::Files, exportShaders};
}

} // namespace glint
