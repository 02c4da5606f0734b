#include "render/scene/view_planner.h"

#include "core/scene/roles.h"
#include "core/shading/effect_catalog.h"
#include "core/shading/effect_code.h"
#include "core/shading/effects.h"

#include <glm/gtc/matrix_transform.hpp>

namespace glint {
namespace {

/// Stretches a part of the picture over the whole of clip space.
glm::dmat4 cropMatrix(const QRectF &crop)
{
    const glm::dmat4 zoom = glm::scale(glm::dmat4(1), glm::dvec3(1 / crop.width(), 1 / crop.height(), 1));
    return glm::translate(zoom, glm::dvec3(1 - (2 * crop.center().x()), (2 * crop.center().y()) - 1, 0));
}

Look groundLook(const Ground &ground)
{
    return {.effect = builtinEffect(effectNameFor(LightingModel::Matt)),
            .alphaMode = AlphaMode::Blend,
            .values = {{usualName(Role::BaseColor), ground.color}, {usualName(Role::VertexColors), 1.0}}};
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
        Box visible = m_list->bounds(m_scene, frame.assets, view.time);
        if (!lights.isEmpty() && lights.first().node == caster && !visible.isEmpty())
            m_shadow = frame.shadows.shadowOf(view, m_list, visible, lights.first(), frame.shadowPasses);

        if (showsGround())
            visible.add(m_list->instance(m_list->ground().batches.first().first).bounds());
        const glm::dmat4 pictureFromWorld =
            m_scene.camera.clipFromWorld(view.aspect(), visible, m_list->movesVertices(m_scene));
        m_clipFromWorld = frame.gpu.deviceFromClip() * cropMatrix(view.crop) * pictureFromWorld;
        m_shared = sceneUniforms(m_scene, lights, view.time);
        m_shared.insert(m_shadow.uniforms);
        m_shared["clipFromWorld"] = numbersOf(m_clipFromWorld);
        m_shared["pictureFromWorld"] = numbersOf(pictureFromWorld);
        m_shared["pictureUp"] = {frame.gpu.pictureUp()};
        if (!hasAmbientLight())
            m_shared["ambientColor"] = {0, 0, 0};
    }

    void plan()
    {
        const bool isWireframe = m_view.mode == ViewMode::Wireframe;
        Surfaces surfaces = surfacesFor(isWireframe ? ViewMode::Shaded : m_view.mode);
        QList<Prepared> prepared;
        for (const Group &group : shownGroups())
            prepared.append(prepare(group, group.look(m_scene), surfaces));

        addSolid(prepared);
        if (showsGround()) {
            const Prepared ground = prepare(m_list->ground(), groundLook(m_scene.ground), surfaces);
            for (const PreparedPass &pass : ground.passes)
                addGroup(ground, pass);
        }
        addTransparent(prepared);
        if (isWireframe)
            addEdges();
    }

private:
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
        qsizetype solidCount = 0;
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

    LoadedTechnique techniqueOf(const Group &group, const Look &look) const
    {
        if (const auto given = m_view.techniques.value(group.material); given && &group != &m_list->ground())
            return m_frame.programs.load(*given);
        ProgramKey key = keyFor(look, m_scene, m_lightGroups, m_frame.assets);
        key.hasSky = key.hasSky && hasAmbientLight();
        key.hasShadows = m_shadow.map.texture != nullptr;
        key.inspects = m_view.mode != ViewMode::Shaded;
        key.clamps = !m_frame.isRaw;
        key.encodes = m_scene.colorSpace == ColorSpace::Linear && m_view.shadersEncode;
        return m_frame.programs.load(key);
    }

    /// A mode that shows a quantity shows it of the main pass alone, and does not add or multiply it.
    bool showsQuantity() const { return m_view.mode != ViewMode::Shaded && m_view.mode != ViewMode::Wireframe; }

    RenderState stateOf(const Pass &pass, const Group &group) const
    {
        RenderState state{.pass = pass.state,
                          .isMirrored =
                              group.isMirrored && !(pass.undoesMirroring && pass.state.cull == Cull::Off),
                          .recedes = m_view.mode == ViewMode::Wireframe};
        if (showsQuantity() && state.pass.blend != Blend::Off)
            state.pass.blend = Blend::Alpha;
        return state;
    }

    Prepared prepare(const Group &group, const Look &look, Surfaces &surfaces) const
    {
        const LoadedTechnique loaded = techniqueOf(group, look);
        Prepared prepared{&group};
        for (qsizetype i = 0; i < loaded.programs.size(); ++i) {
            const Pass &pass = loaded.technique->passes[i];
            if (showsQuantity() && !pass.name.isEmpty())
                continue;
            const std::shared_ptr<GpuProgram> &program = loaded.programs[i];
            PreparedPass &made = prepared.passes.emplaceBack(&pass, program, stateOf(pass, group));
            prepared.solidCount += i < loaded.technique->solidPassCount() ? 1 : 0;
            if (!pass.givenValues) {
                made.bound = surfaces.bind(pass, program, look);
                continue;
            }
            made.boundFor = [this, &surfaces, &pass, program, look](const Instance &instance) {
                return surfaces.bind(pass, program, look,
                                     {instance.worldFromPart, m_clipFromWorld, m_frame.gpu.pictureUp()});
            };
        }
        return prepared;
    }

    void addBatch(const Prepared &prepared, const PreparedPass &pass, const RenderState &state, const Batch &batch)
    {
        const auto add = [&](const Batch &drawn, const Bound &bound) {
            m_frame.scenePass.draws.append(
                {.pipeline = &pass.program->pipeline(state, m_format),
                 .bound = bound,
                 .viewport = m_viewport,
                 .geometry = m_list->geometry(m_frame.gpu, drawn, *pass.pass, state.drawsLines),
                 .isCounted = prepared.group != &m_list->ground() && !state.drawsLines});
        };
        if (!pass.boundFor) {
            add(batch, pass.bound);
            return;
        }
        for (int i = batch.first; i < batch.first + batch.count; ++i)
            add({i, 1}, pass.boundFor(m_list->instance(i)));
    }

    void addGroup(const Prepared &prepared, const PreparedPass &pass)
    {
        for (const Batch &batch : prepared.group->batches)
            addBatch(prepared, pass, pass.state, batch);
    }

    /// All first passes by pipeline, then all second ones, and so on.
    void addSolid(const QList<Prepared> &all)
    {
        QList<const QRhiGraphicsPipeline *> pipelines;
        for (const Prepared &prepared : all)
            pipelines.append(prepared.solidCount > 0
                                 ? &prepared.passes[0].program->pipeline(prepared.passes[0].state, m_format)
                                 : nullptr);
        const QList<int> &order = m_list->order(pipelines);
        for (qsizetype pass = 0; pass < maxPasses; ++pass) {
            for (const int index : order) {
                if (pass < all[index].solidCount)
                    addGroup(all[index], all[index].passes[pass]);
            }
        }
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
            for (const Batch &batch :
                 prepared.solidCount < prepared.passes.size() ? prepared.group->batches : QList<Batch>()) {
                for (int i = batch.first; i < batch.first + batch.count; ++i)
                    layers.append({glm::dot(m_list->instance(i).bounds().center(), forward), &prepared, i});
            }
        }
        std::ranges::stable_sort(layers, std::greater(), &Layer::depth);
        for (const Layer &layer : std::as_const(layers)) {
            for (const PreparedPass &pass : std::span(layer.prepared->passes).subspan(layer.prepared->solidCount))
                addLayer(*layer.prepared, pass, layer.instance);
        }
    }

    void addLayer(const Prepared &prepared, const PreparedPass &pass, int instance)
    {
        RenderState state = pass.state;
        if (state.pass.cull == Cull::Off) { // a closed mesh's inside lies behind its outside
            state.pass.cull = Cull::Front;
            addBatch(prepared, pass, state, {instance, 1});
            state.pass.cull = Cull::Back;
        }
        addBatch(prepared, pass, state, {instance, 1});
    }

    void addEdges()
    {
        Surfaces surfaces = surfacesFor(ViewMode::Wireframe);
        for (const Group &group : shownGroups()) {
            Prepared prepared = prepare(group, group.look(m_scene), surfaces);
            for (PreparedPass &pass : prepared.passes) {
                pass.state = {.pass = {.cull = Cull::Off, .writesDepth = false}, .drawsLines = true};
                if (pass.pass->name.isEmpty())
                    addGroup(prepared, pass);
            }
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
