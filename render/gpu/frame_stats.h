#pragma once

#include <QtTypes>

namespace glint {

struct FrameStats
{
    qint64 triangles = 0;
    int drawCalls = 0; ///< Of the scene's meshes; backgrounds, shadows and the final pass are not counted.
    int pipelineSwitches = 0;
    int programsBaked = 0;
    qint64 bytesUploaded = 0;   ///< Meshes, instances and textures; not uniforms.
    double cpuMs = 0;           ///< To prepare and record the frame.
    double gpuMs = 0;           ///< Of the last finished frame; 0 where the device gives no timestamps.
    double frameMs = 0;         ///< Offscreen: from the start to the pixels' arrival.
    bool awaitsShaders = false; ///< Nothing was drawn; the frame must be asked for again.
};

} // namespace glint
