#include "render/picture.h"

namespace glint {

Result<QImage> renderPicture(Offscreen &offscreen, const Scene &scene, const PictureOptions &options)
{
    const View view{.scene = options.pose.applied(scene), .rect = {{}, options.size}, .time = options.time};
    const FrameOptions frame = options.frameOptions();
    return options.isTransparent ? offscreen.renderCutOut(view, frame)
                                 : offscreen.render({view}, options.size, frame);
}

void addCost(FrameStats &total, const FrameStats &picture)
{
    total.triangles += picture.triangles;
    total.drawCalls += picture.drawCalls;
    total.pipelineSwitches += picture.pipelineSwitches;
    total.programsBaked += picture.programsBaked;
    total.bytesUploaded += picture.bytesUploaded;
    total.frameMs += picture.frameMs;
}

} // namespace glint
