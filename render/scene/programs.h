#pragma once

#include "core/shading/technique.h"
#include "render/gpu/baker.h"
#include "render/gpu/gpu.h"

#include <QFuture>
#include <QJsonObject>

namespace glint {

/// A technique that is ready for a backend, but on no device.
struct BakedTechnique
{
    Technique technique;
    QList<Stages<QShader>> shaders; ///< One for each pass.
};

// Any thread may call these. They throw a Rejection on failure.
BakedTechnique bakeTechnique(const ProgramKey &key, QRhi::Implementation backend);
/// For passes that have SPIR-V.
BakedTechnique bakeTechnique(const Technique &compiled, QRhi::Implementation backend);

/// A technique, with each pass's program on the device.
struct LoadedTechnique
{
    const Technique *technique = nullptr; ///< Null while it is awaited.
    QList<std::shared_ptr<GpuProgram>> programs;
};

/// A fragment shader of presets/shaders/viewport, for all pixels of a rectangle.
struct ScreenShader
{
    QString name;      ///< Its template's, without ".frag.in".
    QStringList maths; ///< The functions of scene_maths.hlsl that it calls.
    QJsonObject data;  ///< For the template.

    bool operator==(const ScreenShader &) const = default;
    friend size_t qHash(const ScreenShader &shader, size_t seed)
    {
        return qHashMulti(seed, shader.name, shader.maths);
    }
};

/// Every program that the renderer has on its device. It throws a Rejection on failure, and remembers the failure.
class Programs
{
public:
    explicit Programs(QRhi &rhi) : m_rhi(rhi) {}

    /// In a frame that does not wait, programs are made on other threads, and are missing meanwhile.
    void beginFrame(bool waits);
    /// The work on those that this frame has found missing.
    const QList<QFuture<Result<BakedTechnique>>> &awaited() const { return m_awaited; }

    /// What it points to lasts until the frame ends.
    LoadedTechnique load(const ProgramKey &key);
    LoadedTechnique load(const Technique &compiled);
    /// Null while it is awaited.
    std::shared_ptr<GpuProgram> screen(const ScreenShader &shader);

    /// Returns how many programs for materials the frame has made.
    int endFrame();

private:
    struct Entry
    {
        QFuture<Result<BakedTechnique>> baked;
        std::optional<Technique> technique; ///< Set once its programs are made.
        QList<std::shared_ptr<GpuProgram>> programs;
    };

    std::shared_ptr<Entry> start(const std::function<BakedTechnique()> &bake) const;
    /// Puts the entry's programs on the device, unless they are there or still awaited. Says whether it did.
    bool finish(Entry &entry);

    QRhi &m_rhi;
    RecentCache<ProgramKey, Entry> m_shading;
    RecentCache<ProgramKey, Entry> m_casting;
    RecentCache<QByteArrayList, Entry> m_compiled; ///< By the stages' SPIR-V.
    RecentCache<ScreenShader, Entry> m_screens;
    QList<QFuture<Result<BakedTechnique>>> m_awaited;
    bool m_waits = true;
    int m_made = 0;
};

} // namespace glint
