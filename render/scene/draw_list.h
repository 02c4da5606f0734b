#pragma once

#include "core/assets/assets.h"
#include "core/motion/vertex_mover.h"
#include "core/shading/technique.h"
#include "render/gpu/gpu.h"

namespace glint {

/// An instance as the vertex shader reads it: the rows of its two matrices.
struct GpuInstance
{
    std::array<glm::vec4, 3> worldFromPart;
    std::array<glm::vec4, 3> normalFromPart; ///< The first w is -1 where the matrix mirrors.
};

/// Where a pass's inputs lie: the mesh's vertices come first, then the instances and the second UVs if it reads
/// those.
VertexLayout vertexLayoutOf(const Pass &pass);

/// Neighbouring instances of one part: a single draw.
struct Batch
{
    int first = 0;
    int count = 0;
};

/// How finely built-in shapes are divided.
enum class Detail { Full, Coarse };

/// All that is drawn with one material and one winding.
struct Group
{
    Id material = Id::None;
    const Look *ownLook = nullptr; ///< A model's own, for where the scene names none.
    bool isMirrored = false;
    QList<Batch> batches;

    const Look &look(const Scene &scene) const;
};

/// A scene's meshes, grouped by material and then by mesh. It knows nothing of lights or of materials' values, so
/// no slider outdates it.
class DrawList
{
public:
    DrawList(const Scene &scene, Assets &assets, Detail detail);

    /// Whether it is this scene's list too. On a match it shares the scene's nodes, so that the next call compares
    /// one pointer.
    bool adopt(const Scene &scene, Detail detail);

    const QList<Group> &groups() const { return m_groups; }
    /// One more group, whose instance is the ground's disc.
    const Group &ground() const { return m_ground; }
    const Instance &instance(int index) const { return m_instances[index]; }
    /// Without the ground. It holds what the scene's materials move, with some room to spare, and stays the same
    /// while they only sway.
    Box bounds(const Scene &scene, Assets &assets, double time);
    bool movesVertices(const Scene &scene) const;
    /// The scene's lights, found again only if its nodes or what they can follow have changed.
    const QList<PlacedLight> &lights(const Scene &scene);

    /// The groups' indices, with those of one pipeline together. It sorts only when the pipelines have changed.
    const QList<int> &order(const QList<const QRhiGraphicsPipeline *> &pipelineOfGroup);
    /// With the buffers of vertexLayoutOf(pass).
    Geometry geometry(Gpu &gpu, const Batch &batch, const Pass &pass, bool asEdges = false);

private:
    /// The matrices of the camera and the sky.
    using Followed = std::pair<glm::dmat4, glm::dmat4>;

    /// What a group's [Vertex] hooks do with one look.
    struct Motion
    {
        Look look;
        ColorSpace colorSpace;
        std::shared_ptr<const VertexMover> mover;
        Box box;
    };

    static Followed followedIn(const Scene &scene);
    Box movedBoundsOf(int group, const Scene &scene, Assets &assets, double time);
    void makeGroups();
    void addGround();

    NodeList m_nodes;
    ColorSpace m_space;
    Detail m_detail;
    std::optional<Followed> m_meshesFollow;
    QList<Instance> m_instances;
    Box m_bounds;
    QList<Group> m_groups;
    QHash<int, QList<Motion>> m_motions; ///< By group, the latest last: a sweep has a look in each cell.
    Group m_ground;
    std::unique_ptr<QRhiBuffer> m_instanceBuffer;

    QList<const QRhiGraphicsPipeline *> m_sortedFor;
    QList<int> m_order;
    std::optional<Followed> m_lightsFollow;
    QList<PlacedLight> m_lights;
};

/// The lists of the scenes in view. Scenes with the same meshes in the same places share one.
class DrawLists
{
public:
    explicit DrawLists(Assets &assets) : m_assets(assets) {}

    /// Says whether any asset has changed, in which case all lists are made anew.
    bool beginFrame();
    std::shared_ptr<DrawList> of(const Scene &scene, Detail detail);
    void endFrame();

private:
    Assets &m_assets;
    quint64 m_revision = 0;
    QList<std::shared_ptr<DrawList>> m_inUse;
    QList<std::shared_ptr<DrawList>> m_previous;
};

} // namespace glint
