#include "render/scene/view_planner.h"

#include "core/base/files.h"
#include "core/scene/roles.h"
#include "core/shaderlab/code_technique.h"
#include "core/shaderlab/engine_values.h"
#include "core/shading/effect_catalog.h"
#include "core/shading/effect_traits.h"
#include "core/shading/effects.h"
#include "core/shading/evaluator.h"
#include "core/sky/prefiltered_sky.h"
#include "core/unity/running.h"
#include "render/scene/backdrop.h"
#include "render/scene/draw_queue.h"

#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_transform.hpp>

namespace glint {
namespace {

/// Stretches a part of the picture over the whole of clip space.
glm::dmat4 cropMatrix(const QRectF &crop)
{
    const glm::dmat4 zoom = glm::scale(glm::dmat4(1), glm::dvec3(1 / crop.width(), 1 / crop.height(), 1));
    return glm::translate(zoom, glm::dvec3(1 - (2 * crop.center().x()), (2 * crop.center().y()) - 1, 0));
}

/// Where in its pixels a frame of a refinement looks, from -0.5 to 0.5: the R2 sequence (Roberts 2018).
QPointF jitterOf(int refinement)
{
    const glm::dvec2 place =
        glm::fract(0.5 + (double(std::max(refinement - 1, 0)) * glm::dvec2(0.7548776662, 0.5698402910)));
    return {place.x - 0.5, place.y - 0.5};
}

QSize wholePictureSize(const View &view)
{
    constexpr double longestSide = 2560;
    const QSizeF size = view.wholeSize();
    return (size * std::min(longestSide / std::max(size.width(), size.height()), 1.0)).toSize().expandedTo({1, 1});
}

const Effect &shadowCatcher()
{
    static const Effect effect = require(parseEffect("ground", presetText("shaders/shadow_catcher.geffect")));
    return effect;
}

Look groundLook(const View &view)
{
    const Scene &scene = view.scene;
    const bool onlyDarkens = view.showsScene() && (view.isCutOut || (scene.sky.showsImage() && scene.sky.visible));
    return {.effect = onlyDarkens ? shadowCatcher() : builtinEffect(effectNameFor(LightingModel::Matt)),
            .alphaMode = AlphaMode::Blend,
            .values = {{usualName(Role::BaseColor), onlyDarkens ? Color(1) : scene.ground.color},
                       {usualName(Role::VertexColors), 1.0}}};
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

/// A reduced frame has coarser shapes, unless their vertices would show.
Detail detailOf(const FrameContext &frame, const View &view)
{
    const auto showsVertices = [](const Material &material) {
        return material.look.shading == ShadingRate::Vertex || runsCode(material.look)
               || effectTraits(material.look).movesVertices;
    };
    const bool mayBeCoarse = frame.isReduced && view.mode != ViewMode::Wireframe
                             && std::ranges::none_of(view.scene.materials, showsVertices);
    return mayBeCoarse ? Detail::Coarse : Detail::Full;
}

class Planner
{
public:
    Planner(const FrameContext &frame, const View &view, RenderPass &pass, Meshes meshes)
        : m_frame(frame), m_view(view), m_scene(view.scene), m_meshes(meshes),
          m_list(frame.drawLists.of(view.scene, detailOf(frame, view))),
          m_onlyGroups(view.only ? groupsOf(*m_list, *view.only) : QList<Group>()),
          m_queue(frame.gpu, *m_list, view, pass, meshes == Meshes::All),
          m_hasCode(std::ranges::any_of(m_list->groups(),
                                        [&](const Group &group) { return runsCode(group.look(m_scene)); }))
    {
        const Box meshBounds = m_list->bounds(m_scene, frame.assets, view.time);
        addLights(meshBounds);
        addCamera(meshBounds);
        m_shared.insert(canvasUniforms(frame, view));
        if (!hasAmbientLight()) {
            m_shared["ambientColor"] = {0, 0, 0};
        } else if (const auto sky = frame.assets.lightOf(m_scene.sky)) {
            m_shared.insert(skyUniforms(sky->lighting, m_scene.sky));
            m_textures["skyAtlas"] = frame.gpu.texture({sky->lighting.image});
        }
        m_glassDepth = depthOfGlass();
        if (m_glassDepth && meshes == Meshes::All && view.showsLight())
            addPictureBehind();
        if (std::ranges::any_of(shownGroups(), [&](const Group &group) { return readsDepth(group); }))
            m_textures["depthPicture"] =
                frame.shadows.depthOf(view, m_list, m_pictureFromWorld, wholePictureSize(view), frame.earlyPasses);
        for (const auto &[name, texture] : view.images.asKeyValueRange())
            m_textures[name] = frame.gpu.texture({texture.image, texture.isSrgb, texture.kind, texture.sampler});
    }

    void plan()
    {
        const bool isWireframe = m_view.mode == ViewMode::Wireframe;
        Surfaces surfaces = surfacesFor(isWireframe ? ViewMode::Shaded : m_view.mode);
        QList<Prepared> prepared;
        for (const Group &group : shownGroups()) {
            const Look &look = group.look(m_scene);
            if (m_meshes == Meshes::Behind && looksBehind(group))
                prepared.append({&group});
            else
                prepared.append(drawsCode(group) ? prepareCode(group, look, surfaces)
                                                 : prepare(group, look, surfaces));
        }

        m_queue.addEarly(prepared);
        if (showsGround())
            addGround();
        m_queue.addLate(prepared, m_meshes == Meshes::Behind ? m_glassDepth.value_or(-HUGE_VAL) : -HUGE_VAL);
        if (isWireframe && m_meshes == Meshes::All)
            addEdges();
    }

private:
    void addLights(const Box &meshBounds)
    {
        QList<PlacedLight> lights = m_list->lights(m_scene);
        qsizetype casters = meshBounds.isEmpty() ? 0 : putCastersFirst(lights, m_scene);
        if (m_view.solo != Id::None) {
            casters = std::ranges::count(lights.first(casters), m_view.solo, &PlacedLight::node);
            lights.removeIf([&](const PlacedLight &light) { return light.node != m_view.solo; });
        }
        if (lights.size() > maxLights)
            reject({.file = m_scene.file}, QString("more than %1 lights are switched on").arg(maxLights));
        m_lightGroups = groupLights(lights, casters);
        m_shared = sceneUniforms(m_scene, lights, m_view.time);
        if (m_hasCode) {
            const unity::EngineLights forEngine(lights, casters);
            m_engineLights = forEngine.groups();
            m_shared.insert(forEngine.uniforms(m_scene.colorSpace));
        }
        if (casters == 0)
            return;
        const Shadow shadow = m_frame.shadows.shadowOf(m_view, m_list, meshBounds,
                                                       std::span(lights).first(casters), m_frame.earlyPasses);
        m_shared.insert(shadow.uniforms);
        m_shared["shadowTurn"] = {double(std::max(m_frame.refinement - 1, 0))};
        m_textures["shadowMap"] = shadow.map;
    }

    void addCamera(Box visible)
    {
        if (showsGround())
            visible.add(m_list->instance(m_list->ground().batches.first().first).bounds());
        m_pictureFromWorld =
            m_scene.camera.clipFromWorld(m_view.aspect(), visible, m_list->movesVertices(m_scene));
        if (m_hasCode)
            m_pictureFromWorld = unity::engineClipFromWorld(m_scene.camera, m_view.aspect(), m_pictureFromWorld);
        const QPointF jitter = jitterOf(m_frame.refinement);
        const QRectF crop = m_view.crop.translated(jitter.x() / m_view.wholeSize().width(),
                                                   jitter.y() / m_view.wholeSize().height());
        m_clipFromWorld = m_frame.gpu.deviceFromClip() * cropMatrix(crop) * m_pictureFromWorld;
        m_shared["clipFromWorld"] = numbersOf(m_clipFromWorld);
        m_shared["pictureFromWorld"] = numbersOf(m_pictureFromWorld);
        m_shared["pictureUp"] = {m_frame.gpu.pictureUp()};
        if (!m_hasCode)
            return;
        m_shared.insert(unity::cameraUniforms(m_scene, m_pictureFromWorld, m_view.wholeSize(), m_view.time));
        m_shared["deviceFromPicture"] = numbersOf(m_frame.gpu.deviceFromClip() * cropMatrix(crop));
        m_shared["glintRowsUp"] = {m_frame.gpu.pictureUp()};
    }

    /// Only an effect knows a surface's quantities, such as its albedo.
    bool drawsCode(const Group &group) const
    {
        return runsCode(group.look(m_scene)) && m_view.showsScene() && !m_view.techniques.contains(group.material);
    }

    bool readsDepth(const Group &group) const
    {
        return drawsCode(group) && group.look(m_scene).unity->facts->readsDepth;
    }

    bool looksBehind(const Group &group) const { return effectTraits(group.look(m_scene)).looksBehind; }

    /// Of the nearest instance that looks behind itself, if any does.
    std::optional<double> depthOfGlass() const
    {
        std::optional<double> nearest;
        for (const Group &group : shownGroups()) {
            for (const Batch &batch : looksBehind(group) ? group.batches : QList<Batch>()) {
                for (int i = batch.first; i < batch.first + batch.count; ++i)
                    nearest = std::min(DrawQueue::depthOf(m_list->instance(i), m_scene.camera),
                                       nearest.value_or(HUGE_VAL));
            }
        }
        return nearest;
    }

    void addPictureBehind()
    {
        const Framebuffer &picture = planWholePicture(m_frame, m_view, Meshes::Behind);
        const glm::dvec4 divisor = glm::row(m_pictureFromWorld, 3);
        const glm::dmat3x4 rows((glm::row(m_pictureFromWorld, 0) + divisor) / 2.0,
                                ((glm::row(m_pictureFromWorld, 1) * m_frame.gpu.pictureUp()) + divisor) / 2.0,
                                divisor);
        m_shared["behindRows"] = {&rows[0].x, &rows[0].x + 12};
        m_shared["behindSize"] = {double(picture.kind.size.width()), double(picture.kind.size.height())};
        m_shared["behindScale"] = {1 / m_shared["exposure"][0]};
        m_textures["behindPicture"] = m_frame.gpu.drawn(picture.texture);
    }

    bool hasContactShadow() const
    {
        return m_scene.shadows.enabled && m_scene.shadows.contact > 0 && m_view.showsLight();
    }

    void addGround()
    {
        Look look = groundLook(m_view);
        QHash<QString, Sampled> textures = m_textures;
        if (hasContactShadow()) {
            const ContactShadow contact = m_frame.shadows.contactOf(m_view, m_list, m_frame.earlyPasses);
            setValueFor(look, Role::BaseMap, contact.tiling);
            textures[usualName(Role::BaseMap)] = contact.map;
        }
        Surfaces surfaces(m_frame.gpu, m_frame.assets, m_scene.colorSpace, m_shared, textures);
        const Prepared ground = prepare(m_list->ground(), look, surfaces);
        for (const PreparedPass &pass : ground.passes)
            m_queue.addGroup(ground, pass);
    }

    const QList<Group> &shownGroups() const { return m_view.only ? m_onlyGroups : m_list->groups(); }

    bool showsGround() const { return m_scene.ground.enabled && m_view.mode != ViewMode::Wireframe; }

    bool hasAmbientLight() const
    {
        return m_view.solo == Id::None && m_view.mode != ViewMode::Diffuse && m_view.mode != ViewMode::Specular;
    }

    Surfaces surfacesFor(ViewMode mode)
    {
        m_shared["viewMode"] = {double(mode)};
        return {m_frame.gpu, m_frame.assets, m_scene.colorSpace, m_shared, m_textures};
    }

    /// A key for the canvas, made into one for this view.
    ProgramKey fitted(ProgramKey key) const
    {
        if (!hasAmbientLight())
            key.sky = SkyKind::None;
        key.seesBehind = key.seesBehind && m_textures.contains("behindPicture");
        key.inspects = m_view.mode != ViewMode::Shaded && !key.code;
        if (m_frame.isRaw) {
            key.output = Output::Light;
        } else if (m_view.shadersEncode) {
            key.output = Output::Picture;
            key.isExposed = true;
            key.toneMap = m_frame.displayOf(m_view).toneMap;
        }
        return key;
    }

    LoadedTechnique techniqueOf(const Group &group, const Look &look) const
    {
        if (const auto given = m_view.techniques.value(group.material); given && &group != &m_list->ground())
            return m_frame.programs.load(*given);
        ProgramKey key = keyFor(look, m_scene, m_lightGroups, m_frame.assets);
        if (&group == &m_list->ground() && hasContactShadow())
            key.textures.insert(usualName(Role::BaseMap), {});
        return m_frame.programs.load(fitted(std::move(key)));
    }

    /// A mode that shows a quantity shows it of the main pass alone, and does not add or multiply it.
    bool showsQuantity() const { return !m_view.showsScene(); }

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
        Prepared prepared{.group = &group, .queue = loaded.technique ? loaded.technique->queue : std::nullopt};
        for (qsizetype i = 0; i < loaded.programs.size(); ++i) {
            const Pass &pass = loaded.technique->passes[i];
            if (showsQuantity() && !pass.name.isEmpty())
                continue;
            const std::shared_ptr<GpuProgram> &program = loaded.programs[i];
            PreparedPass &made = prepared.passes.emplaceBack(&pass, program, stateOf(pass, group));
            prepared.solidCount += !prepared.queue && i < loaded.technique->solidPassCount() ? 1 : 0;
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

    Prepared prepareCode(const Group &group, const Look &look, Surfaces &surfaces) const
    {
        ProgramKey key = codeKeyFor(look, m_scene, m_engineLights, m_frame.assets);
        for (const auto &[name, texture] : m_view.images.asKeyValueRange()) {
            const Value slot = look.unity->values.value(name, Texture());
            const bool isNormalMap = std::get<Texture>(slot).normalForm != NormalForm::Automatic;
            key.textures.insert(name, {.sampler = texture.sampler, .isImportedNormal = isNormalMap});
        }
        const LoadedTechnique loaded = m_frame.programs.load(fitted(std::move(key)));
        const Look values = unity::valuesForCode(*look.unity, m_scene.colorSpace);
        Prepared prepared{.group = &group, .queue = unity::queueOf(*look.unity)};
        for (qsizetype i = 0; i < loaded.programs.size(); ++i) {
            const Pass &pass = loaded.technique->passes[i];
            const RenderState state{pass.stateFor(values), group.isMirrored, false,
                                    m_view.mode == ViewMode::Wireframe};
            const UniformValues output{{"glintOutput", unity::outputUniform(state.pass, m_shared["exposure"][0],
                                                                            m_shared["brightest"][0])}};
            const auto boundFor = [&surfaces, &pass, program = loaded.programs[i], values,
                                   output](const Instance &instance) {
                return surfaces.bind(pass, program, values, {instance.worldFromPart}, output);
            };
            prepared.passes.append({&pass, loaded.programs[i], state, boundFor});
        }
        return prepared;
    }

    void addEdges()
    {
        Surfaces surfaces = surfacesFor(ViewMode::Wireframe);
        for (const Group &group : shownGroups()) {
            Prepared prepared = prepare(group, group.look(m_scene), surfaces);
            for (PreparedPass &pass : prepared.passes) {
                pass.state = {.pass = {.cull = Cull::Off, .writesDepth = false}, .drawsLines = true};
                if (pass.pass->name.isEmpty())
                    m_queue.addGroup(prepared, pass);
            }
        }
    }

    const FrameContext &m_frame;
    const View &m_view;
    const Scene &m_scene;
    Meshes m_meshes;
    std::shared_ptr<DrawList> m_list;
    QList<Group> m_onlyGroups;
    DrawQueue m_queue;
    bool m_hasCode; ///< Some material runs a Unity shader's.
    QList<LightGroup> m_lightGroups;
    QList<LightGroup> m_engineLights;
    std::optional<double> m_glassDepth;
    glm::dmat4 m_pictureFromWorld{1};
    glm::dmat4 m_clipFromWorld{1};
    UniformValues m_shared;
    QHash<QString, Sampled> m_textures;
};

} // namespace

void planView(const FrameContext &frame, const View &view, RenderPass &pass)
{
    Planner(frame, view, pass, Meshes::All).plan();
}

const Framebuffer &planWholePicture(const FrameContext &frame, const View &view, Meshes meshes)
{
    View whole = view;
    whole.rect = {{}, wholePictureSize(view)};
    whole.crop = {0, 0, 1, 1};

    const Framebuffer &picture = frame.framebuffers.take(
        {Framebuffer::Use::Picture, whole.rect.size(), QRhiTexture::RGBA16F, frame.samples});
    RenderPass pass{.name = "Whole picture",
                    .target = picture.target.get(),
                    .clear = flatBackgroundOf(view),
                    .mipmapped = picture.texture.get()};
    // What is seen through glass goes through the curve, and must come out as the background that is beside it.
    if (meshes == Meshes::Behind)
        pass.clear = {lightShownAs(glm::dvec3(pass.clear), frame.displayOf(view).toneMap), 0};
    if (!hasFlatBackground(view))
        addBackdrop(frame, whole, pass);
    Planner(frame, whole, pass, meshes).plan();
    frame.earlyPasses.append(pass);
    return picture;
}

} // namespace glint
