#include "app/cli/console.h"
#include "app/cli/input.h"
#include "app/cli/pictures.h"
#include "app/commands/commands.h"
#include "app/commands/save.h"
#include "core/base/text.h"
#include "core/documents/documents.h"
#include "core/json/writing.h"
#include "core/unity/running.h"
#include "render/matching.h"

namespace glint {
namespace {

Reference readReference(const QString &file, Input &input, const QStringList &keys)
{
    const FileKind kind = kindOfFile(file);
    if (kind == FileKind::Image || kind == FileKind::Sky || kind == FileKind::Unknown) {
        const QString path = resolvePath(file, {});
        input.addInputsOf({.snapshots = {{.picture = path}}});
        const auto pinned = std::ranges::find_last(input.scene.snapshots, path, &Snapshot::picture);
        return ReferencePicture{require(input.assets.image({path})),
                                pinned.empty() ? LineUp() : pinned.front().lineUp};
    }
    Input other({.file = file});
    input.assets.adopt(other.assets);
    input.addInputsOf(other.scene);
    printProblems(unity::drawingWarnings(other.scene));
    const bool isOneMaterial = kind == FileKind::Material || kind == FileKind::Effect;
    return isOneMaterial ? wearingLook(input.scene, other.scene.materials.first().look, keys) : other.scene;
}

Json fitJson(const Fit &fit)
{
    Json values = Json::object();
    Json undecided = Json::array();
    for (const FittedValue &found : fit.values) {
        values.add(found.key, valueJson(found.value, {}));
        if (!found.isDecided)
            undecided.items.push_back(Json::string(found.key));
    }
    Json json = Json::object();
    json.add("values", std::move(values));
    json.add("errorBefore", Json::number(roundToDigits(fit.errorBefore, 4)));
    json.add("errorAfter", Json::number(roundToDigits(fit.errorAfter, 4)));
    json.add("undecided", std::move(undecided));
    return json;
}

int fit(const Call &call)
{
    Input input(call, Needs::Gpu);
    QStringList keys = call.options.value("--vary");
    keys.removeDuplicates();
    FitRequest request{input.scene, keys, readReference(call.value("--to"), input, keys)};
    request.size = sizeOf(call).value_or(usualSizeFor(request.reference, 16.0 / 9));
    if (call.has("--output")) // so that a name which cannot be written is refused before the long part
        planOutput(input, call.value("--output"));

    const Fit found = input.check(matchReference(input.offscreen(), input.assets, request, timeOf(call)));
    printProblems(unity::drawingWarnings(input.scene));
    if (call.has("--output")) {
        input.scene = found.scene;
        const SavePlan plan = planOutput(input, call.value("--output"));
        input.write(plan.writes);
        printProblems(plan.warnings);
    }
    printOutput(printJson(fitJson(found)));
    return Success;
}

} // namespace

Command fitCommand()
{
    const QList<Option> own{
        {.name = "--to",
         .valueName = "REFERENCE",
         .help = "A picture that was taken through FILE's camera, or a material or a scene",
         .isRequired = true},
        {.name = "--vary",
         .valueName = "KEY",
         .help = "A number, colour or vector that may change, as --set names it. May be repeated",
         .isRequired = true,
         .isRepeatable = true},
        {.name = "-o,--output", .valueName = "OUT", .help = "Where FILE is saved with the values, as save does"},
        sizeOption("The size of the pictures that are compared; by default the reference's"),
        timeOption(),
        backendOption()};
    return {"fit", "Find the values with which FILE looks most like a reference", own + modelRigOptions(),
            Needs::Gpu, fit};
}

} // namespace glint
