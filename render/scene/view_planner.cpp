#include "render/scene/view_planner.h"

#include "core/shading/effects.h"

#include <glm/gtc/matrix_transform.hpp>

namespace glint {
namespace {

using Depth = RenderState::Depth;

/// Stretches a part of the picture over the whole of clip space.
glm::dmat4 cropMatrix(const QRectF &crop)
{
    const glm::dmat4 zoom = glm::scale(glm::dmat4(1), glm::dvec3(1 / crop.width(), 1 / crop.height(), 1));
    return glm::translate(zoom, glm::dvec3(1 - (2 * crop.center().x()), (2 * crop.center().y()) - 1, 0));
}

Look groundLook(const Ground &ground)
{
    return {.effect = builtinEffect("lambert"),
            .alphaMode = AlphaMode::Blend,
            .values = {{"_Color", ground.color}, {"_UseVertexColor", 1.0}}};
}

/// The list's groups, cut down to the wanted instances.
QList<Group> groupsOf(const DrawList &list, const MaterialOnNode &wanted)
{
    QList<Group> groups = list.groups();
    groups.removeIf([&](const Group &group) { return group.material != wanted.material; });
    for (Group &group : groups) {
        for (const Batch &batch : std::exchange(group.batches, {})) {
            for (int i = batch.first; i < batch.first + batch.count; ++i) {
                if (list.instance(i).node == wanted.node)
                    group.batches.append({i, 1});
            }
        }
    }
    return groups;
}

class Planner
{
public:
    Planner(const FrameContext &frame, const View &view)
        : m_frame(frame), m_view(view), m_scene(view.scene), m_list(frame.drawLists.of(view.scene)),
          m_onlyGroups(view.only ? groupsOf(*m_list, *view.only) : QList<Group>()),
          m_format(*frame.scenePass.target),
          m_viewport(viewportFor(view.rect, frame.scenePass.target->pixelSize()))
    {
        QList<PlacedLight> lights = m_list->lights(m_scene);
        const Id caster = putCasterFirst(lights, m_scene);
        if (view.solo != Id::None)
            lights.removeIf([&](const PlacedLight &light) { return light.node != view.solo; });
        if (lights.size() > maxLights)
            reject({.file = m_scene.file}, QString("more than %1 lights are switched on").arg(maxLights));
        m_lightGroups = groupLights(lights);
        if (!lights.isEmpty() && lights.first().node == caster && !m_list->bounds().isEmpty())
            m_shadow = frame.shadows.shadowOf(view, m_list, lights.first(), frame.shadowPasses);

        Box visible = m_list->bounds();
        if (showsGround())
            visible.add(m_list->instance(m_list->ground().batches.first().first).bounds());
        m_clipFromWorld = frame.gpu.deviceFromClip() * cropMatrix(view.crop)
                          * m_scene.camera.clipFromWorld(view.aspect(), visible);

        m_shared = sceneUniforms(m_scene, lights, view.time);
        m_shared.insert(m_shadow.uniforms);
        m_shared["clipFromWorld"] = numbersOf(m_clipFromWorld);
        if (!hasAmbientLight())
            m_shared.remove("ambientColor");
    }

    void plan()
    {
        const bool isWireframe = m_view.mode == ViewMode::Wireframe;
        Surfaces surfaces = surfacesFor(isWireframe ? ViewMode::Shaded : m_view.mode);
        QList<Prepared> prepared;
        QList<const QRhiGraphicsPipeline *> pipelines;
        for (const Group &group : shownGroups()) {
            const Prepared &last = prepared.emplaceBack(prepare(group, group.look(m_scene), surfaces));
            pipelines.append(last.program ? &last.program->pipeline(last.state, m_format) : nullptr);
        }
        for (const int index : m_list->order(pipelines)) {
            if (!prepared[index].state.blends)
                addGroup(prepared[index]);
        }
        if (showsGround())
            addGroup(prepare(m_list->ground(), groundLook(m_scene.ground), surfaces));
        addTransparent(prepared);
        if (isWireframe)
            addEdges();
    }

private:
    /// A group with its material bound.
    struct Prepared
    {
        const Group *group = nullptr;
        std::shared_ptr<GpuProgram> program; ///< Null while it is awaited.
        RenderState state;
        Bound bound;
        std::shared_ptr<const ForeignProgram> foreign; ///< Is bound for each instance instead.
    };

    const QList<Group> &shownGroups() const { return m_view.only ? m_onlyGroups : m_list->groups(); }

    bool showsGround() const { return m_scene.ground.enabled && m_view.mode != ViewMode::Wireframe; }

    bool hasAmbientLight() const
    {
        return m_view.solo == Id::None && m_view.mode != ViewMode::Diffuse && m_view.mode != ViewMode::Specular;
    }

    Surfaces surfacesFor(ViewMode mode)
    {
        m_shared["viewMode"] = {double(mode)};
        return {m_frame.gpu, m_frame.assets, m_scene.colorSpace, m_shared, m_shadow.map};
    }

    const SurfaceProgram *programFor(const Look &look) const
    {
        ProgramKey key = keyFor(look, m_scene, m_lightGroups, m_frame.assets);
        key.hasSky = key.hasSky && hasAmbientLight();
        key.hasShadows = m_shadow.map.texture != nullptr;
        key.inspects = m_view.mode != ViewMode::Shaded;
        key.clamps = !m_frame.isRaw;
        key.encodes = m_scene.colorSpace == ColorSpace::Linear && m_view.foreign && m_view.foreign->writeSrgb;
        return m_frame.programs.surface(key, Purpose::Shading);
    }

    Prepared prepare(const Group &group, const Look &look, Surfaces &surfaces) const
    {
        const bool blends = look.alphaMode == AlphaMode::Blend;
        Prepared prepared{
            .group = &group,
            .state = {.cull = look.twoSided ? QRhiGraphicsPipeline::None : QRhiGraphicsPipeline::Back,
                      .depth = blends ? Depth::Test : Depth::TestAndWrite,
                      .isMirrored = group.isMirrored,
                      .blends = blends,
                      .recedes = m_view.mode == ViewMode::Wireframe}};
        if (m_view.foreign && &group != &m_list->ground())
            prepared.foreign = m_view.foreign->byMaterial.value(group.material);
        if (prepared.foreign) {
            prepared.program = m_frame.programs.foreign(*prepared.foreign);
            if (prepared.foreign->undoesMirroring && look.twoSided)
                prepared.state.isMirrored = false;
        } else if (const SurfaceProgram *program = programFor(look)) {
            prepared.program = program->gpu;
            prepared.bound = surfaces.bind(*program, look);
        }
        return prepared;
    }

    void addBatch(const Prepared &prepared, const RenderState &state, const Batch &batch)
    {
        if (!prepared.program)
            return;
        Draw draw{.pipeline = &prepared.program->pipeline(state, m_format),
                  .bound = prepared.bound,
                  .viewport = m_viewport,
                  .geometry = m_list->geometry(m_frame.gpu, batch, state.drawsLines),
                  .isCounted = prepared.group != &m_list->ground() && !state.drawsLines};
        if (!prepared.foreign) {
            m_frame.scenePass.draws.append(draw);
            return;
        }
        draw.geometry.buffers.resize(1);
        draw.geometry.instanceCount = 1;
        for (int i = batch.first; i < batch.first + batch.count; ++i) {
            draw.bound = bindForeign(m_frame.gpu, prepared.program, *prepared.foreign,
                                     {m_list->instance(i).worldFromPart, m_clipFromWorld});
            m_frame.scenePass.draws.append(draw);
        }
    }

    void addGroup(const Prepared &prepared)
    {
        for (const Batch &batch : prepared.group->batches)
            addBatch(prepared, prepared.state, batch);
    }

    void addTransparent(const QList<Prepared> &all)
    {
        struct Layer
        {
            double depth;
            const Prepared *prepared;
            int instance;
        };
        QList<Layer> layers;
        const glm::dvec3 forward = m_scene.camera.forward();
        for (const Prepared &prepared : all) {
            for (const Batch &batch : prepared.state.blends ? prepared.group->batches : QList<Batch>()) {
                for (int i = batch.first; i < batch.first + batch.count; ++i)
                    layers.append({glm::dot(m_list->instance(i).bounds().center(), forward), &prepared, i});
            }
        }
        std::ranges::stable_sort(layers, std::greater(), &Layer::depth);
        for (const Layer &layer : std::as_const(layers)) {
            RenderState state = layer.prepared->state;
            if (state.cull == QRhiGraphicsPipeline::None) { // a closed mesh's inside lies behind its outside
                state.cull = QRhiGraphicsPipeline::Front;
                addBatch(*layer.prepared, state, {layer.instance, 1});
                state.cull = QRhiGraphicsPipeline::Back;
            }
            addBatch(*layer.prepared, state, {layer.instance, 1});
        }
    }

    void addEdges()
    {
        Surfaces surfaces = surfacesFor(ViewMode::Wireframe);
        for (const Group &group : shownGroups()) {
            Prepared prepared = prepare(group, group.look(m_scene), surfaces);
            prepared.state = {.depth = Depth::Test, .drawsLines = true};
            addGroup(prepared);
        }
    }

    const FrameContext &m_frame;
    const View &m_view;
    const Scene &m_scene;
    std::shared_ptr<DrawList> m_list;
    QList<Group> m_onlyGroups;
    PassFormat m_format;
    QRhiViewport m_viewport;
    QList<LightGroup> m_lightGroups;
    Shadow m_shadow;
    glm::dmat4 m_clipFromWorld{1};
    UniformValues m_shared;
};

} // namespace

void planView(const FrameContext &frame, const View &view)
{
    Planner(frame, view).plan();
}

} // namespace glint
