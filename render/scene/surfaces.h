#pragma once

#include "core/assets/assets.h"
#include "render/scene/programs.h"

namespace glint {

/// Binds materials for one point of view: a camera's, or a light's.
class Surfaces
{
public:
    /// `shared` holds the uniforms that are the same for every material.
    Surfaces(Gpu &gpu, Assets &assets, ColorSpace space, UniformValues shared, Sampled shadowMap = {});

    Bound bind(const SurfaceProgram &program, const Look &look);

private:
    Gpu &m_gpu;
    Assets &m_assets;
    ColorSpace m_space;
    UniformValues m_shared;
    Sampled m_shadowMap;
    QHash<const SurfaceProgram *, QByteArray> m_sharedBytes;
};

/// programKey(), with the images that `assets` can read. It throws a Rejection at one that only lacks the memory.
ProgramKey keyFor(const Look &look, const Scene &scene, const QList<LightGroup> &lights, Assets &assets);

Bound bindForeign(Gpu &gpu, const std::shared_ptr<GpuProgram> &program, const ForeignProgram &foreign,
                  const Placement &placement);

} // namespace glint
