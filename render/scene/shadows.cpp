#include "render/scene/shadows.h"

#include "core/scene/shadow_caster.h"
#include "render/gpu/created.h"

#include <glm/gtc/matrix_transform.hpp>

namespace glint {

Id putCasterFirst(QList<PlacedLight> &lights, const Scene &scene)
{
    const Id caster = scene.shadows.enabled ? shadowCaster(lights) : Id::None;
    if (caster != Id::None)
        std::ranges::stable_partition(lights, [&](const PlacedLight &light) { return light.node == caster; });
    return caster;
}

LoadedTechnique ShadowMaps::techniqueFor(const Look &look, const Scene &scene)
{
    ProgramKey key = keyFor(look, scene, {}, m_assets);
    key.shading = ShadingRate::Pixel;
    key.fog = FogMode::Off;
    key.hasSky = false;
    key.role = PassRole::Shadow;
    return m_programs.load(key);
}

ShadowMaps::Caster ShadowMaps::casterOf(const Look &look, const View &view)
{
    const Technique *technique = techniqueFor(look, view.scene).technique;
    if (!technique || technique->passes.isEmpty())
        return {};
    const PassTraits &traits = technique->passes[0].traits;
    if (!traits.discards && !traits.movesVertices())
        return {.casts = true};
    return {.casts = true,
            .shapedBy = look,
            .colorSpace = view.scene.colorSpace,
            .time = traits.usesTime ? view.time : 0};
}

ShadowMaps::Map &ShadowMaps::freeMap(QSize size)
{
    const auto found = std::ranges::find_if(
        m_maps, [&](const Map &map) { return !map.isInUse && map.target.holds(QRhiTexture::D32F, size); });
    return found != m_maps.end() ? *found : m_maps.emplace_back(Map{Framebuffer::forDepth(m_gpu.rhi(), size)});
}

RenderPass ShadowMaps::plan(const Map &map, const View &view)
{
    RenderPass pass{.name = "Shadow map", .target = map.target.target.get()};
    const PassFormat format(*pass.target);
    DrawList &list = *map.contents.list;
    UniformValues shared = sceneUniforms(view.scene, {}, view.time);
    shared["pictureUp"] = {m_gpu.pictureUp()};
    for (const ShadowLayout::Face &face : map.contents.layout.faces) {
        shared["clipFromWorld"] = numbersOf(m_gpu.deviceFromClip() * face.clipFromWorld);
        shared["pictureFromWorld"] = numbersOf(face.clipFromWorld);
        Surfaces surfaces(m_gpu, m_assets, view.scene.colorSpace, shared);
        const QRhiViewport viewport(face.rect.x(), face.rect.y(), face.rect.width(), face.rect.height());
        for (qsizetype i = 0; i < list.groups().size(); ++i) {
            if (!map.contents.casters[i].casts)
                continue;
            const Look &look = list.groups()[i].look(view.scene);
            const LoadedTechnique loaded = techniqueFor(look, view.scene);
            const Pass &caster = loaded.technique->passes[0];
            QRhiGraphicsPipeline &pipeline =
                loaded.programs[0]->pipeline({.pass = {.cull = Cull::Off}, .recedes = true}, format);
            const Bound bound = surfaces.bind(caster, loaded.programs[0], look);
            for (const Batch &batch : list.groups()[i].batches)
                pass.draws.append({&pipeline, bound, viewport, list.geometry(m_gpu, batch, caster)});
        }
    }
    return pass;
}

UniformValues ShadowMaps::uniformsOf(const ShadowLayout &layout) const
{
    const glm::dmat4 one(1);
    const glm::dmat4 unitFromClip = glm::scale(glm::translate(one, glm::dvec3(0.5)), glm::dvec3(0.5));
    // Only in OpenGL is a drawn texture's first row its bottom one.
    const glm::dmat4 flip = m_gpu.rhi().isYUpInFramebuffer()
                                ? one
                                : glm::scale(glm::translate(one, glm::dvec3(0, 1, 0)), glm::dvec3(1, -1, 1));
    const glm::dvec3 whole(layout.size.width(), layout.size.height(), 1);
    language::Numbers matrices;
    for (const ShadowLayout::Face &face : layout.faces) {
        const glm::dmat4 mapFromUnit =
            glm::scale(glm::translate(one, glm::dvec3(face.rect.x(), face.rect.y(), 0) / whole),
                       glm::dvec3(face.rect.width(), face.rect.height(), 1) / whole);
        const language::Numbers numbers = numbersOf(flip * mapFromUnit * unitFromClip * face.clipFromWorld);
        matrices.append(numbers.data(), numbers.size());
    }
    return {{"shadowFromWorld", matrices},
            {"shadowCenter", numbersOf(glm::dvec4(layout.center, layout.faces.size() > 1))},
            {"shadowBlur", {layout.blur}},
            {"shadowTexel", {layout.texel}}};
}

Shadow ShadowMaps::shadowOf(const View &view, const std::shared_ptr<DrawList> &list, const Box &casters,
                            const PlacedLight &light, QList<RenderPass> &passes)
{
    if (!m_sampler) {
        std::unique_ptr<QRhiSampler> sampler(m_gpu.rhi().newSampler(QRhiSampler::Linear, QRhiSampler::Linear,
                                                                    QRhiSampler::None, QRhiSampler::ClampToEdge,
                                                                    QRhiSampler::ClampToEdge));
        sampler->setTextureCompareOp(QRhiSampler::LessOrEqual);
        m_sampler = created(std::move(sampler), "the shadows' sampler");
    }
    Contents wanted{list, layOutShadow(light, casters, view.scene.shadows.softness,
                                       std::round(view.rect.height() / view.crop.height()))};
    for (const Group &group : list->groups())
        wanted.casters.append(casterOf(group.look(view.scene), view));

    const auto found = std::ranges::find(m_maps, wanted, &Map::contents);
    const bool isDrawn = found != m_maps.end();
    Map &map = isDrawn ? *found : freeMap(wanted.layout.size);
    map.isInUse = true;
    if (!isDrawn) {
        map.contents = std::move(wanted);
        passes.append(plan(map, view));
    }
    return {{map.target.texture, m_sampler.get()}, uniformsOf(map.contents.layout)};
}

void ShadowMaps::endFrame(bool wasDrawn)
{
    std::erase_if(m_maps, [&](Map &map) { return !std::exchange(map.isInUse, false) || !wasDrawn; });
}

} // namespace glint
