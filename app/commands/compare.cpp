#include "app/cli/console.h"
#include "app/cli/input.h"
#include "app/cli/pictures.h"
#include "app/commands/commands.h"
#include "core/compare/exponent.h"
#include "core/compare/sweep_warnings.h"
#include "core/editing/edits.h"
#include "core/editing/settings.h"

namespace glint {
namespace {

/// A `--set` may name a property that only the swept effects have. Stores those values, and gives the others.
QList<Override> setSweptProperties(Scene &scene, const Sweep &effects, const QList<Override> &overrides)
{
    QList<Override> others = overrides;
    for (const QString &effect : effects.values) {
        Scene cell = scene;
        require(applyOverrides(cell, {{effects.key, effect}}));
        for (const Override &change : overrides) {
            const Result<QList<Setting>> settings = findSettings(cell, change.key);
            if (settings && settings->first().group == Setting::Group::Property) {
                require(applyOverrides(cell, {change}));
                others.removeAll(change);
            }
        }
        for (Material &material : scene.materials)
            material.look.values = cell.material(material.id)->look.values;
    }
    return others;
}

/// That of the first material on a mesh, which is the one that the editor opens on.
QList<Sweep> firstLadder(const Scene &scene, Assets &assets)
{
    Id material = Id::None;
    forEachNode(scene.nodes, [&](const Node &node) {
        if (material == Id::None)
            material = materialsOf(node).value(0, Id::None);
    });
    if (material == Id::None)
        reject({scene.file}, "no mesh has a material to put on the ladder");
    return ladderSweeps(scene, material, assets);
}

int compare(const Call &call)
{
    RenderJob job = renderJobOf(call);
    Input input(call, Needs::Gpu, Input::Values::Left);
    QList<Sweep> sweeps;
    for (const QString &sweep : call.options.value("--sweep"))
        sweeps.append(input.check(parseSweep(sweep)));
    if (call.has("--ladder") && !sweeps.isEmpty())
        throw UsageError{"give --ladder or --sweep, not both"};
    if (sweeps.size() > 2)
        throw UsageError{"there can be two sweeps at most: one across and one down"};
    if (!sweeps.isEmpty())
        setSweeps(input.scene.comparison, sweeps);
    if (input.scene.comparison.mode == CompareMode::Single && !call.has("--ladder"))
        throw UsageError{"--sweep is required, since the file has no comparison of its own"};

    QList<Override> overrides = call.overrides;
    for (const Sweep &sweep : std::as_const(sweeps)) {
        if (sweepsEffect(sweep))
            overrides = setSweptProperties(input.scene, sweep, overrides);
    }
    input.apply(overrides);
    if (call.has("--ladder"))
        setSweeps(input.scene.comparison, firstLadder(input.scene, input.assets));

    job.scene = input.scene;
    job.isSheet = true;
    job.options.columns = call.value("--columns").toInt();
    input.check(sheetSize(input.scene, job.options));
    input.addCellsOf(input.scene);
    for (const Sweep &sweep : std::as_const(input.scene.comparison.sweeps)) {
        if (const QString doubt = doubtAbout(input.scene, sweep);
            !doubt.isEmpty() && input.scene.comparison.mode == CompareMode::Sweep)
            printProblems({warning({.file = input.scene.file, .path = sweep.key}, doubt)});
    }
    deliver(call, input, job);
    return Success;
}

} // namespace

Command compareCommand()
{
    const QList<Option> own{
        {.name = "--sweep",
         .valueName = "KEY=V1,V2,...",
         .help = "One cell for each value; the first sweep runs across, the second down. A range is 0..1:5 or "
                 "1..10000:5:log. By default, the comparison that was saved with the scene",
         .isRepeatable = true,
         .check = [](const QString &value) { return value.indexOf('=') > 0 ? "" : "KEY=V1,V2,..."; }},
        {.name = "--ladder", .help = "Show the first material from dull to sharp, in five cells"},
        {.name = "--bare", .help = "Leave out the labels and gaps"},
        {.name = "--columns", .valueName = "N", .help = "Wrap a single sweep", .check = wholeNumberUpTo(maxCells)},
    };
    return {"compare", "Draw FILE at several values, side by side",
            pictureOptions("One cell's size") + own + modelRigOptions(), Needs::Gpu, compare};
}

} // namespace glint
