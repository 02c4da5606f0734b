#pragma once

#include "render/gpu/framebuffer.h"
#include "render/scene/draw_list.h"
#include "render/scene/shadow_layout.h"
#include "render/scene/surfaces.h"
#include "render/scene/view.h"

#include <list>

namespace glint {

/// Programs shadow their first light, so this moves the light that casts the scene's shadows to the front. It
/// gives that light's node, or Id::None if there are no shadows.
Id putCasterFirst(QList<PlacedLight> &lights, const Scene &scene);

/// What a surface needs in order to receive a light's shadow.
struct Shadow
{
    Sampled map;
    UniformValues uniforms;
};

/// The casting lights' depth maps. Views with the same casters and light share one, and it is drawn again only
/// when one of those changes.
class ShadowMaps
{
public:
    ShadowMaps(Gpu &gpu, Programs &programs, Assets &assets) : m_gpu(gpu), m_programs(programs), m_assets(assets)
    {
    }

    /// Adds a pass to `passes` if the map has to be drawn.
    Shadow shadowOf(const View &view, const std::shared_ptr<DrawList> &list, const Box &casters,
                    const PlacedLight &light, QList<RenderPass> &passes);
    void endFrame(bool wasDrawn);

private:
    /// Transparent materials cast no shadow; those with holes or moving vertices cast one that depends on all of
    /// their values.
    struct Caster
    {
        bool casts = false;
        std::optional<Look> shapedBy;
        ColorSpace colorSpace = ColorSpace::Linear;
        double time = 0;

        bool operator==(const Caster &) const = default;
    };

    struct Contents
    {
        std::shared_ptr<DrawList> list;
        ShadowLayout layout;
        QList<Caster> casters; ///< One for each group.

        bool operator==(const Contents &) const = default;
    };

    struct Map
    {
        Framebuffer target;
        Contents contents;
        bool isInUse = false;
    };

    LoadedTechnique techniqueFor(const Look &look, const Scene &scene);
    Caster casterOf(const Look &look, const View &view);
    Map &freeMap(QSize size);
    RenderPass plan(const Map &map, const View &view);
    UniformValues uniformsOf(const ShadowLayout &layout) const;

    Gpu &m_gpu;
    Programs &m_programs;
    Assets &m_assets;
    std::unique_ptr<QRhiSampler> m_sampler;
    std::list<Map> m_maps;
};

} // namespace glint
