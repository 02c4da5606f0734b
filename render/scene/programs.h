#pragma once

#include "core/shading/program.h"
#include "render/foreign_program.h"
#include "render/gpu/gpu.h"

namespace glint {

/// What the viewport's shaders are for.
enum class Purpose { Shading, CastingShadows };

/// The viewport is one more target of the program builder.
struct ViewportSource
{
    Program program;
    QByteArray vertex;
    QByteArray fragment;
};

/// In Vulkan's GLSL. It throws a Rejection on failure.
ViewportSource viewportSource(const ProgramKey &key, Purpose purpose);

struct SurfaceProgram
{
    Program program;
    std::shared_ptr<GpuProgram> gpu;
};

/// Every program that the renderer has on its device. It throws a Rejection on failure.
class Programs
{
public:
    explicit Programs(QRhi &rhi) : m_rhi(rhi) {}

    const SurfaceProgram &surface(const ProgramKey &key, Purpose purpose);
    std::shared_ptr<GpuProgram> foreign(const ForeignProgram &program);
    /// One that runs a fragment shader of presets/shaders on every pixel of the viewport.
    std::shared_ptr<GpuProgram> screen(const QString &fragment);

    /// Returns how many programs for materials the frame has made.
    int endFrame();

private:
    std::shared_ptr<GpuProgram> bake(const QString &name, const QByteArray &vertex, const QByteArray &fragment,
                                     const VertexLayout &layout) const;

    QRhi &m_rhi;
    RecentCache<ProgramKey, SurfaceProgram> m_shading;
    RecentCache<ProgramKey, SurfaceProgram> m_casting;
    RecentCache<std::pair<QByteArray, QByteArray>, GpuProgram> m_foreign; ///< By the two stages' SPIR-V.
    QHash<QString, std::shared_ptr<GpuProgram>> m_screens;
    int m_made = 0;
};

} // namespace glint
