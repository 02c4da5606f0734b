#pragma once

#include "render/scene/frame.h"

namespace glint {

struct PreparedPass
{
    const Pass *pass = nullptr;
    std::shared_ptr<GpuProgram> program;
    RenderState state;
    std::function<Bound(const Instance &)> boundFor; ///< Where each instance has its own uniforms.
    Bound bound;
};

/// A group with its material bound.
struct Prepared
{
    const Group *group = nullptr;
    QList<PreparedPass> passes; ///< None while its programs are awaited.
    qsizetype solidCount = 0;   ///< Of an effect's.
    std::optional<int> queue;   ///< Of a Unity shader, whose passes all follow each other.
};

/// Adds the draws of one view's groups to a pass, in the order that they need.
class DrawQueue
{
public:
    /// With `isCounted`, the statistics count the scene's meshes.
    DrawQueue(Gpu &gpu, DrawList &list, const View &view, RenderPass &pass, bool isCounted);

    /// The solid passes of effects, and Unity's queues before its Geometry.
    void addEarly(const QList<Prepared> &all);
    /// Unity's other opaque queues, then all that is transparent, from the back to the depth `nearest`.
    void addLate(const QList<Prepared> &all, double nearest);
    void addGroup(const Prepared &prepared, const PreparedPass &pass);

    /// Along the camera's axis.
    static double depthOf(const Instance &instance, const Camera &camera);

private:
    void addBatch(const Prepared &prepared, const PreparedPass &pass, RenderState state, const Batch &batch);
    void addQueues(const QList<Prepared> &all, int first, int last);
    void addSolid(const QList<Prepared> &all);
    void addLayer(const Prepared &prepared, const PreparedPass &pass, int instance);

    Gpu &m_gpu;
    DrawList &m_list;
    const View &m_view;
    RenderPass &m_pass;
    bool m_isCounted;
    PassFormat m_format;
    QRhiViewport m_viewport;
};

} // namespace glint
