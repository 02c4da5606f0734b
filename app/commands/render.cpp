#include "app/cli/input.h"
#include "app/cli/pictures.h"
#include "app/commands/commands.h"

namespace glint {
namespace {

void takeSweep(RenderJob &job, const Call &call, Input &input)
{
    job.motion = Motion::Sweep;
    job.sweep = input.check(parseSweep(call.value("--sweep")));
    job.frames = call.has("--frames") ? call.value("--frames").toInt() : int(job.sweep.values.size());
    Scene compared = input.scene;
    setSweeps(compared.comparison, {job.sweep});
    input.addCellsOf(compared);
}

int render(const Call &call)
{
    RenderJob job = renderJobOf(call);
    if (call.has("--sweep") && job.motion != Motion::None)
        throw UsageError{"--sweep is an animation of its own; for a sweep side by side, use glint compare"};
    if (!call.has("--sweep") && (call.has("--frames") || call.has("--bare")))
        throw UsageError{"--frames and --bare go with --sweep"};
    Input input(call, Needs::Gpu);
    job.scene = input.scene;
    if (call.has("--sweep"))
        takeSweep(job, call, input);
    deliver(call, input, job);
    return Success;
}

} // namespace

Command renderCommand()
{
    const QList<Option> own{
        {.name = "--sweep",
         .valueName = "KEY=V1,V2,...",
         .help = "An animation that goes through these values",
         .check = [](const QString &value) { return value.indexOf('=') > 0 ? "" : "KEY=V1,V2,..."; }},
        {.name = "--frames",
         .valueName = "N",
         .help = "How many frames the sweep takes, by default one for each value",
         .check = wholeNumberUpTo(maxFrames)},
        {.name = "--bare", .help = "Leave out the sweep's label"}};
    return {"render", "Draw FILE into a picture or an animation",
            pictureOptions("The picture's size") + own + modelRigOptions(), Needs::Gpu, render};
}

} // namespace glint
