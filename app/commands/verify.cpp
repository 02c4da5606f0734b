#include "app/cli/console.h"
#include "app/cli/exports.h"
#include "app/cli/input.h"
#include "app/cli/pictures.h"
#include "app/commands/commands.h"
#include "core/export/target.h"
#include "render/verification.h"

namespace glint {
namespace {

/// What is left open is tried every way: each target, and each of its choices.
QList<ExportRequest> requestsOf(const Call &call)
{
    ExportRequest asked = exportRequestOf(call);
    asked.folder = resolvePath(call.value("--from"), {});
    const bool isExact = call.has("--from") || call.has("--option");
    if (isExact && asked.target.isEmpty())
        throw UsageError{"--from and --option need --target"};
    if (isExact)
        return {asked};

    QList<ExportRequest> requests;
    for (const Target *target : allTargets()) {
        const QString name = target->choice().name;
        if (!asked.target.isEmpty() && asked.target != name)
            continue;
        requests.append({.target = name, .material = asked.material});
        for (const Property &option : target->options()) {
            for (const Choice &choice : option.choices) {
                if (option.defaultValue != Value(choice.name))
                    requests.append({name, {}, asked.material, {{option.name, choice.name}}});
            }
        }
    }
    return requests;
}

int verify(const Call &call)
{
    const QList<ExportRequest> requests = requestsOf(call);
    Input input(call, Needs::Gpu);
    Problems failures;
    for (const ExportRequest &request : requests) {
        for (const Verdict &verdict :
             input.check(verifyExport(input.scene, request, input.assets, input.offscreen()))) {
            const QString job = verdict.target + ", " + verdict.material;
            const QStringList lines = QStringList{job + ": " + verdict.outcome()} + verdict.notes();
            printOutput(lines.join("\n    ").toUtf8() + '\n');
            if (verdict.failure)
                failures.append({{.file = input.scene.file, .path = job}, verdict.failure->text()});
        }
    }
    printProblems(failures);
    return failures.isEmpty() ? Success : BadInput;
}

} // namespace

Command verifyCommand()
{
    const Option from{.name = "--from", .valueName = "DIR", .help = "Check the files that were exported to DIR"};
    return {"verify", "Draw each export of FILE and report its difference from the preview",
            exportOptions(false) << from << backendOption(), Needs::Gpu, verify};
}

} // namespace glint
