#pragma once

#include "render/gpu/framebuffer.h"
#include "render/scene/draw_list.h"
#include "render/scene/shadow_layout.h"
#include "render/scene/surfaces.h"
#include "render/scene/view.h"

#include <list>

namespace glint {

/// What a surface needs in order to receive the lights' shadows.
struct Shadow
{
    Sampled map;
    UniformValues uniforms;
};

/// How dark the ground is close to the meshes, as a picture for the ground's disc.
struct ContactShadow
{
    Sampled map;
    Texture tiling;
};

/// The casting lights' depth maps. Views with the same casters and lights share one, and it is drawn again only
/// when one of those changes.
class ShadowMaps
{
public:
    ShadowMaps(Gpu &gpu, Programs &programs, Assets &assets) : m_gpu(gpu), m_programs(programs), m_assets(assets)
    {
    }

    // These add to `passes` if a map has to be drawn.
    Shadow shadowOf(const View &view, const std::shared_ptr<DrawList> &list, const Box &casters,
                    std::span<const PlacedLight> lights, QList<RenderPass> &passes);
    ContactShadow contactOf(const View &view, const std::shared_ptr<DrawList> &list, QList<RenderPass> &passes);
    /// The depth of all that is opaque and casts a shadow, and of the ground, as a camera sees it.
    Sampled depthOf(const View &view, const std::shared_ptr<DrawList> &list, const glm::dmat4 &pictureFromWorld,
                    QSize size, QList<RenderPass> &passes);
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
        std::optional<Camera> camera; ///< For a Unity shader's code, which may follow it.

        bool operator==(const Caster &) const = default;
    };

    struct Contents
    {
        std::shared_ptr<DrawList> list;
        ShadowAtlas atlas;
        double contact = 0;
        bool isOfCamera = false;
        bool hasGround = false;
        QList<Caster> casters; ///< One for each group.

        bool operator==(const Contents &) const = default;
    };

    struct Map
    {
        Framebuffer target;
        Contents contents;
        Framebuffer contact; ///< Made from the depths, if they are those of the undersides.
        bool isInUse = false;
    };

    LoadedTechnique techniqueFor(const Look &look, const Scene &scene);
    Caster casterOf(const Look &look, const View &view, bool isOfCamera);
    Map &freeMap(QSize size);
    /// Says too whether it had to be drawn.
    std::pair<Map &, bool> mapOf(Contents wanted, const View &view, QList<RenderPass> &passes);
    Sampled compared(const Map &map);
    void addFace(RenderPass &pass, const ShadowLayout::Face &face, const Contents &contents, const View &view);
    UniformValues uniformsOf(const ShadowAtlas &atlas) const;

    Gpu &m_gpu;
    Programs &m_programs;
    Assets &m_assets;
    std::unique_ptr<QRhiSampler> m_sampler;
    std::unique_ptr<QRhiSampler> m_plainSampler;
    std::list<Map> m_maps;
};

} // namespace glint
