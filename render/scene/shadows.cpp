#include "render/scene/shadows.h"

#include "core/shaderlab/engine_values.h"
#include "core/shading/effects.h"
#include "core/unity/running.h"
#include "render/gpu/created.h"
#include "render/scene/screen.h"

#include <glm/gtc/matrix_transform.hpp>

namespace glint {
namespace {

/// A Unity shader that leaves its shadow to one of Unity's own casts that of any plain material.
const Look &castingLook(const Look &look)
{
    static const Look plain = defaultLook();
    return *(runsCode(look) && look.unity->facts->caster == Caster::Mesh ? &plain : &look);
}

} // namespace

LoadedTechnique ShadowMaps::techniqueFor(const Look &look, const Scene &scene)
{
    ProgramKey key = runsCode(look) ? codeKeyFor(look, scene, unity::EngineLights({}).groups(), m_assets)
                                    : keyFor(look, scene, {}, m_assets);
    key.seesDepth = false;
    key.shading = ShadingRate::Pixel;
    key.fog = FogMode::Off;
    key.sky = SkyKind::None;
    key.seesBehind = false;
    key.output = Output::Light;
    key.role = PassRole::Shadow;
    return m_programs.load(key);
}

ShadowMaps::Caster ShadowMaps::casterOf(const Look &look, const View &view, bool isOfCamera)
{
    if (runsCode(look)
        && (look.unity->facts->caster == glint::Caster::None
            || (isOfCamera && unity::queueOf(*look.unity) > lastOpaqueQueue)))
        return {};
    const Technique *technique = techniqueFor(castingLook(look), view.scene).technique;
    if (!technique || technique->passes.isEmpty())
        return {};
    const PassTraits &traits = technique->passes[0].traits;
    if (!traits.discards && !traits.movesVertices() && !traits.key.code)
        return {.casts = true};
    return {.casts = true,
            .shapedBy = look,
            .colorSpace = view.scene.colorSpace,
            .time = traits.usesTime ? view.time : 0,
            .camera = traits.key.code ? std::optional(view.scene.camera) : std::nullopt};
}

ShadowMaps::Map &ShadowMaps::freeMap(QSize size)
{
    const Framebuffer::Kind kind{Framebuffer::Use::Depth, size, QRhiTexture::D32F};
    const auto found =
        std::ranges::find_if(m_maps, [&](const Map &map) { return !map.isInUse && map.target.kind == kind; });
    return found != m_maps.end() ? *found : m_maps.emplace_back(Map{Framebuffer(m_gpu.rhi(), kind)});
}

void ShadowMaps::addFace(RenderPass &pass, const ShadowLayout::Face &face, const Contents &contents,
                         const View &view)
{
    const PassFormat format(*pass.target);
    DrawList &list = *contents.list;
    UniformValues shared = sceneUniforms(view.scene, {}, view.time);
    shared["pictureUp"] = {m_gpu.pictureUp()};
    shared["clipFromWorld"] = numbersOf(m_gpu.deviceFromClip() * face.clipFromWorld);
    shared["pictureFromWorld"] = numbersOf(face.clipFromWorld);
    if (std::ranges::any_of(contents.casters, [](const Caster &caster) { return caster.camera.has_value(); })) {
        shared.insert(unity::cameraUniforms(view.scene, face.clipFromWorld, face.rect.size(), view.time));
        shared.insert(unity::EngineLights({}).uniforms(view.scene.colorSpace));
        shared["deviceFromPicture"] = numbersOf(m_gpu.deviceFromClip());
        shared["glintRowsUp"] = shared["pictureUp"];
    }
    Surfaces surfaces(m_gpu, m_assets, view.scene.colorSpace, shared);
    const QRhiViewport viewport(face.rect.x(), face.rect.y(), face.rect.width(), face.rect.height());
    const auto addGroup = [&](const Group &group) {
        const Look &look = castingLook(group.look(view.scene));
        const LoadedTechnique loaded = techniqueFor(look, view.scene);
        if (loaded.programs.isEmpty())
            return;
        const Pass &caster = loaded.technique->passes[0];
        const Look values = runsCode(look) ? unity::valuesForCode(*look.unity, view.scene.colorSpace) : look;
        QRhiGraphicsPipeline &pipeline =
            loaded.programs[0]->pipeline({.pass = {.cull = Cull::Off},
                                          .isMirrored = group.isMirrored && caster.givenValues,
                                          .recedes = !contents.isOfCamera},
                                         format);
        const Bound bound = surfaces.bind(caster, loaded.programs[0], values);
        for (const Batch &batch : group.batches) {
            if (!caster.givenValues)
                pass.draws.append({&pipeline, bound, viewport, list.geometry(m_gpu, batch, caster)});
            for (int i = batch.first; caster.givenValues && i < batch.first + batch.count; ++i) {
                pass.draws.append(
                    {&pipeline,
                     surfaces.bind(caster, loaded.programs[0], values, {list.instance(i).worldFromPart}), viewport,
                     list.geometry(m_gpu, {i, 1}, caster)});
            }
        }
    };
    for (qsizetype i = 0; i < list.groups().size(); ++i) {
        if (contents.casters[i].casts)
            addGroup(list.groups()[i]);
    }
    if (contents.hasGround)
        addGroup(list.ground());
}

UniformValues ShadowMaps::uniformsOf(const ShadowAtlas &atlas) const
{
    const glm::dmat4 one(1);
    const glm::dmat4 unitFromClip = glm::scale(glm::translate(one, glm::dvec3(0.5)), glm::dvec3(0.5));
    // Only in OpenGL is a drawn texture's first row its bottom one.
    const glm::dmat4 flip = m_gpu.rhi().isYUpInFramebuffer()
                                ? one
                                : glm::scale(glm::translate(one, glm::dvec3(0, 1, 0)), glm::dvec3(1, -1, 1));
    const glm::dvec3 whole(atlas.size.width(), atlas.size.height(), 1);
    const auto mapFromUnit = [&](const QRect &rect) {
        return flip
               * glm::scale(glm::translate(one, glm::dvec3(rect.x(), rect.y(), 0) / whole),
                            glm::dvec3(rect.width(), rect.height(), 1) / whole);
    };
    UniformValues values;
    const auto add = [&](const char *array, const language::Numbers &numbers) {
        values[array].append(numbers.data(), numbers.size());
    };
    for (const ShadowLayout &layout : atlas.layouts) {
        for (int i = 0; i < 6; ++i) {
            const ShadowLayout::Face &face = layout.faces[i % layout.faces.size()];
            add("shadowFromWorld", numbersOf(mapFromUnit(face.rect) * unitFromClip * face.clipFromWorld));
        }
        const glm::dvec2 corner = mapFromUnit(layout.rect) * glm::dvec4(0, 0, 0, 1);
        const glm::dvec2 opposite = mapFromUnit(layout.rect) * glm::dvec4(1, 1, 0, 1);
        add("shadowBounds", numbersOf(glm::dvec4(glm::min(corner, opposite), glm::max(corner, opposite))));
        add("shadowCenter", numbersOf(glm::dvec4(layout.center, layout.faces.size() > 1)));
        add("shadowSizes", {layout.blur, layout.texel});
    }
    return values;
}

Sampled ShadowMaps::compared(const Map &map)
{
    if (!m_sampler) {
        std::unique_ptr<QRhiSampler> sampler(m_gpu.rhi().newSampler(QRhiSampler::Linear, QRhiSampler::Linear,
                                                                    QRhiSampler::None, QRhiSampler::ClampToEdge,
                                                                    QRhiSampler::ClampToEdge));
        sampler->setTextureCompareOp(QRhiSampler::LessOrEqual);
        m_sampler = created(std::move(sampler), "the shadows' sampler");
    }
    return {map.target.texture, m_sampler.get()};
}

std::pair<ShadowMaps::Map &, bool> ShadowMaps::mapOf(Contents wanted, const View &view, QList<RenderPass> &passes)
{
    for (const Group &group : wanted.list->groups())
        wanted.casters.append(casterOf(group.look(view.scene), view, wanted.isOfCamera));

    const auto found = std::ranges::find(m_maps, wanted, &Map::contents);
    const bool isNew = found == m_maps.end();
    Map &map = isNew ? freeMap(wanted.atlas.size) : *found;
    map.isInUse = true;
    if (isNew) {
        map.contents = std::move(wanted);
        RenderPass pass{.name = "Shadow map", .target = map.target.target.get()};
        for (const ShadowLayout &layout : std::as_const(map.contents.atlas.layouts)) {
            for (const ShadowLayout::Face &face : layout.faces)
                addFace(pass, face, map.contents, view);
        }
        passes.append(pass);
    }
    return {map, isNew};
}

Shadow ShadowMaps::shadowOf(const View &view, const std::shared_ptr<DrawList> &list, const Box &casters,
                            std::span<const PlacedLight> lights, QList<RenderPass> &passes)
{
    const ShadowAtlas atlas =
        layOutShadows(lights, casters, view.scene.shadows.softness, std::round(view.wholeSize().height()));
    return {compared(mapOf({list, atlas}, view, passes).first), uniformsOf(atlas)};
}

ContactShadow ShadowMaps::contactOf(const View &view, const std::shared_ptr<DrawList> &list,
                                    QList<RenderPass> &passes)
{
    // As shares of the disc's radius, which is four times the meshes'.
    constexpr double height = 0.1;
    constexpr double halfWidth = 0.27 + height;
    const glm::dmat4 &disc = list->instance(list->ground().batches.first().first).worldFromPart;
    const ShadowAtlas atlas =
        layOutUndersides(disc[3], halfWidth * disc[0].x, height * disc[0].x, m_gpu.pictureUp());
    const auto [map, isNew] = mapOf({list, atlas, view.scene.shadows.contact}, view, passes);
    if (isNew) {
        if (const Framebuffer::Kind kind{.size = atlas.size}; map.contact.kind != kind)
            map.contact = Framebuffer(m_gpu.rhi(), kind);
        addScreenDraw(passes.emplaceBack("Contact shadow", map.contact.target.get()),
                      {.shader = {"contact"},
                       .rect = {{}, atlas.size},
                       .values = {{"reach", {height / halfWidth / 2}}, {"strength", {view.scene.shadows.contact}}},
                       .textures = {compared(map)}},
                      m_gpu, m_programs);
    }
    return {m_gpu.drawn(map.contact.texture),
            {.scale = glm::dvec2(1 / halfWidth), .offset = glm::dvec2(0.5 - (0.5 / halfWidth))}};
}

Sampled ShadowMaps::depthOf(const View &view, const std::shared_ptr<DrawList> &list,
                            const glm::dmat4 &pictureFromWorld, QSize size, QList<RenderPass> &passes)
{
    if (!m_plainSampler) {
        m_plainSampler =
            created(m_gpu.rhi().newSampler(QRhiSampler::Nearest, QRhiSampler::Nearest, QRhiSampler::None,
                                           QRhiSampler::ClampToEdge, QRhiSampler::ClampToEdge),
                    "a sampler");
    }
    const ShadowAtlas atlas{size, {{.faces = {{pictureFromWorld, {{}, size}}}}}};
    const Map &map =
        mapOf({.list = list, .atlas = atlas, .isOfCamera = true, .hasGround = view.scene.ground.enabled}, view,
              passes)
            .first;
    return {map.target.texture, m_plainSampler.get()};
}

void ShadowMaps::endFrame(bool wasDrawn)
{
    std::erase_if(m_maps, [&](Map &map) { return !std::exchange(map.isInUse, false) || !wasDrawn; });
}

} // namespace glint
