#include "app/cli/exports.h"

#include "core/base/text.h"
#include "core/export/target.h"

namespace glint {
namespace {

QStringList targetNames()
{
    QStringList names;
    for (const Choice &target : exportTargets())
        names.append(target.name);
    return names;
}

/// "hlsl: matrices=vector-first|matrix-first; ..."
QString optionsHelp()
{
    QStringList lines;
    for (const Target *target : allTargets()) {
        for (const Property &option : target->options()) {
            QStringList values;
            for (const Choice &choice : option.choices)
                values.append(choice.name);
            lines.append(
                QString("%1: %2=%3")
                    .arg(target->choice().name, option.name, values.isEmpty() ? "true|false" : values.join('|')));
        }
    }
    return lines.join("; ");
}

} // namespace

QList<Option> exportOptions(bool needsTarget)
{
    return {{.name = "--target",
             .valueName = "TARGET",
             .help = alternatives(targetNames()),
             .isRequired = needsTarget,
             .check =
                 [](const QString &name) {
                     return targetNames().contains(name) ? QString() : alternatives(targetNames());
                 }},
            {.name = "--material", .valueName = "NAME", .help = "Only this material"},
            {.name = "--option",
             .valueName = "KEY=VALUE",
             .help = "A choice of the target's. " + optionsHelp(),
             .isRepeatable = true,
             .check = [](const QString &text) { return text.indexOf('=') > 0 ? "" : "KEY=VALUE"; }}};
}

ExportRequest exportRequestOf(const Call &call)
{
    ExportRequest request{.target = call.value("--target"), .material = call.value("--material")};
    for (const QString &option : call.options.value("--option"))
        request.options.insert(option.section('=', 0, 0), option.section('=', 1));
    return request;
}

} // namespace glint
