#include "app/cli/input.h"
#include "app/cli/pictures.h"
#include "app/commands/commands.h"

namespace glint {
namespace {

int render(const Call &call)
{
    Input input(call);
    const auto offscreen = require(Offscreen::create(input.assets, backendOf(call)));
    const QImage picture = input.check(offscreen->render(input.scene, sizeOf(call), samplesOf(call)));
    deliverPicture(call, input, picture, offscreen->stats());
    return Success;
}

} // namespace

Command renderCommand()
{
    return {"render", "Draw FILE into a picture", pictureOptions("The picture's size") + modelRigOptions(),
            Needs::Gpu, render};
}

} // namespace glint
