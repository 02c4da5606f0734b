#pragma once

#include "core/shading/program.h"
#include "render/foreign_program.h"
#include "render/gpu/baker.h"
#include "render/gpu/gpu.h"

#include <QFuture>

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

/// A program that is ready for a backend, but on no device.
struct BakedProgram
{
    Program program; ///< Empty but for a surface's.
    Stages<QShader> shaders;
};

/// Any thread may call it. It throws a Rejection on failure.
BakedProgram bakeSurface(const ProgramKey &key, Purpose purpose, QRhi::Implementation backend);

struct SurfaceProgram
{
    Program program;
    std::shared_ptr<GpuProgram> gpu;
};

/// Every program that the renderer has on its device. It throws a Rejection on failure, and remembers the failure.
class Programs
{
public:
    explicit Programs(QRhi &rhi) : m_rhi(rhi) {}

    /// In a frame that does not wait, programs that need bytecode are made on other threads, and are null
    /// meanwhile.
    void beginFrame(bool waits);
    /// The work on those that this frame has found null.
    const QList<QFuture<Result<BakedProgram>>> &awaited() const { return m_awaited; }

    const SurfaceProgram *surface(const ProgramKey &key, Purpose purpose);
    std::shared_ptr<GpuProgram> foreign(const ForeignProgram &program);
    /// One that runs a fragment shader of presets/shaders on every pixel of the viewport.
    std::shared_ptr<GpuProgram> screen(const QString &fragment);

    /// Returns how many programs for materials the frame has made.
    int endFrame();

private:
    struct Entry
    {
        QFuture<Result<BakedProgram>> baked;
        SurfaceProgram made;
    };

    std::shared_ptr<Entry> start(const std::function<BakedProgram()> &bake) const;
    /// Puts the entry's program on the device, unless it is still awaited.
    void finish(Entry &entry, const QString &name, const VertexLayout &layout);

    QRhi &m_rhi;
    RecentCache<ProgramKey, Entry> m_shading;
    RecentCache<ProgramKey, Entry> m_casting;
    RecentCache<std::pair<QByteArray, QByteArray>, Entry> m_foreign; ///< By the two stages' SPIR-V.
    RecentCache<QString, Entry> m_screens;
    QList<QFuture<Result<BakedProgram>>> m_awaited;
    bool m_waits = true;
    int m_made = 0;
};

} // namespace glint
