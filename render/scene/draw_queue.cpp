#include "render/scene/draw_queue.h"

#include "core/shading/effect_code.h"

namespace glint {

DrawQueue::DrawQueue(Gpu &gpu, DrawList &list, const View &view, RenderPass &pass, bool isCounted)
    : m_gpu(gpu), m_list(list), m_view(view), m_pass(pass), m_isCounted(isCounted), m_format(*pass.target),
      m_viewport(viewportFor(view.rect, pass.target->pixelSize()))
{
}

double DrawQueue::depthOf(const Instance &instance, const Camera &camera)
{
    return glm::dot(instance.bounds().center(), camera.forward());
}

void DrawQueue::addBatch(const Prepared &prepared, const PreparedPass &pass, RenderState state, const Batch &batch)
{
    if (m_view.blendsNearestOnly && state.pass.blend != Blend::Off
        && state.pass.depthTest == DepthTest::LessOrEqual && !pass.pass->addsLight)
        addBatch(prepared, pass, {{.cull = state.pass.cull, .writesColor = false}, state.isMirrored}, batch);
    const int reference = std::exchange(state.pass.stencil.reference, 0); // no pipeline depends on it
    const auto add = [&](const Batch &drawn, const Bound &bound) {
        m_pass.draws.append({.pipeline = &pass.program->pipeline(state, m_format),
                             .bound = bound,
                             .viewport = m_viewport,
                             .geometry = m_list.geometry(m_gpu, drawn, *pass.pass, state.drawsLines),
                             .isCounted = m_isCounted && prepared.group != &m_list.ground() && !state.drawsLines,
                             .stencilReference = reference});
    };
    if (!pass.boundFor) {
        add(batch, pass.bound);
        return;
    }
    for (int i = batch.first; i < batch.first + batch.count; ++i)
        add({i, 1}, pass.boundFor(m_list.instance(i)));
}

void DrawQueue::addGroup(const Prepared &prepared, const PreparedPass &pass)
{
    for (const Batch &batch : prepared.group->batches)
        addBatch(prepared, pass, pass.state, batch);
}

void DrawQueue::addQueues(const QList<Prepared> &all, int first, int last)
{
    QList<const Prepared *> queued;
    for (const Prepared &prepared : all) {
        if (prepared.queue && *prepared.queue >= first && *prepared.queue <= last)
            queued.append(&prepared);
    }
    std::ranges::stable_sort(queued, {}, &Prepared::queue);
    for (const Prepared *prepared : std::as_const(queued)) {
        for (const Batch &batch : prepared->group->batches) {
            for (int i = batch.first; i < batch.first + batch.count; ++i) {
                for (const PreparedPass &pass : prepared->passes)
                    addBatch(*prepared, pass, pass.state, {i, 1});
            }
        }
    }
}

/// All first passes by pipeline, then all second ones, and so on.
void DrawQueue::addSolid(const QList<Prepared> &all)
{
    QList<const QRhiGraphicsPipeline *> pipelines;
    for (const Prepared &prepared : all)
        pipelines.append(prepared.solidCount > 0
                             ? &prepared.passes[0].program->pipeline(prepared.passes[0].state, m_format)
                             : nullptr);
    const QList<int> &order = m_list.order(pipelines);
    for (qsizetype pass = 0; pass < maxPasses; ++pass) {
        for (const int index : order) {
            if (pass < all[index].solidCount)
                addGroup(all[index], all[index].passes[pass]);
        }
    }
}

void DrawQueue::addEarly(const QList<Prepared> &all)
{
    addQueues(all, INT_MIN, geometryQueue - 1);
    addSolid(all);
}

void DrawQueue::addLate(const QList<Prepared> &all, double nearest)
{
    struct Layer
    {
        int queue;
        double depth;
        const Prepared *prepared;
        int instance;
    };
    addQueues(all, geometryQueue, lastOpaqueQueue);
    QList<Layer> layers;
    for (const Prepared &prepared : all) {
        const int queue = prepared.queue.value_or(transparentQueue);
        const bool isSorted = queue > lastOpaqueQueue && prepared.solidCount < prepared.passes.size();
        for (const Batch &batch : isSorted ? prepared.group->batches : QList<Batch>()) {
            for (int i = batch.first; i < batch.first + batch.count; ++i)
                layers.append({queue, depthOf(m_list.instance(i), m_view.scene.camera), &prepared, i});
        }
    }
    layers.removeIf([&](const Layer &layer) { return layer.depth < nearest; });
    std::ranges::stable_sort(layers, {}, [](const Layer &layer) { return std::pair(layer.queue, -layer.depth); });
    for (const Layer &layer : std::as_const(layers)) {
        for (const PreparedPass &pass : std::span(layer.prepared->passes).subspan(layer.prepared->solidCount))
            addLayer(*layer.prepared, pass, layer.instance);
    }
}

void DrawQueue::addLayer(const Prepared &prepared, const PreparedPass &pass, int instance)
{
    RenderState state = pass.state;
    // A closed mesh's inside lies behind its outside. Unity leaves that to the shader.
    if (state.pass.cull == Cull::Off && !prepared.queue && !m_view.blendsNearestOnly) {
        state.pass.cull = Cull::Front;
        addBatch(prepared, pass, state, {instance, 1});
        state.pass.cull = Cull::Back;
    }
    addBatch(prepared, pass, state, {instance, 1});
}

} // namespace glint
