#pragma once

#include "core/assets/assets.h"
#include "render/scene/programs.h"

namespace glint {

/// Binds materials for one point of view: a camera's, or a light's.
class Surfaces
{
public:
    /// `shared` and `textures` hold what is the same for every material, by name.
    Surfaces(Gpu &gpu, Assets &assets, ColorSpace space, UniformValues shared,
             QHash<QString, Sampled> textures = {});

    /// `placement` is for a pass that has given values, and `more` has those that it does not work out itself. It
    /// throws a Rejection at a uniform or a texture that nothing fills.
    Bound bind(const Pass &pass, const std::shared_ptr<GpuProgram> &program, const Look &look,
               const Placement &placement = {}, const UniformValues &more = {});

private:
    QByteArray blockBytes(const Pass &pass, const UniformBlock &block, const Look &look);
    language::Numbers materialValue(const Uniform &uniform, const Look &look) const;
    Sampled textureOf(const Resource &resource, const Look &look) const;

    Gpu &m_gpu;
    Assets &m_assets;
    ColorSpace m_space;
    UniformValues m_shared;
    QHash<QString, Sampled> m_textures;
    QHash<const UniformBlock *, QByteArray> m_sharedBytes;
};

/// programKey() for the canvas, with the images that `assets` can read. It throws a Rejection at one that only
/// lacks the memory.
ProgramKey keyFor(const Look &look, const Scene &scene, const QList<LightGroup> &lights, Assets &assets);

/// The key of a look that runs a Unity shader's code. `lights` are those of unity::EngineLights.
ProgramKey codeKeyFor(const Look &look, const Scene &scene, const QList<LightGroup> &lights, Assets &assets);

} // namespace glint
