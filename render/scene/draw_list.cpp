#include "render/scene/draw_list.h"

#include "core/motion/moved_bounds.h"
#include "core/scene/node_changes.h"
#include "core/scene/shapes.h"
#include "core/shading/effect_traits.h"
#include "core/shading/effects.h"

#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <numeric>

namespace glint {
namespace {

GpuInstance forGpu(const Instance &instance)
{
    // Only its direction matters, and a float might not hold its size.
    glm::dmat3 normals = normalMatrix(instance.worldFromPart);
    normals /= std::max({glm::length(normals[0]), glm::length(normals[1]), glm::length(normals[2]), 1e-300});
    const double handedness = isMirroring(instance.worldFromPart) ? -1 : 1;
    GpuInstance rows{};
    for (int i = 0; i < 3; ++i) {
        rows.worldFromPart[i] = glm::row(instance.worldFromPart, i);
        rows.normalFromPart[i] = glm::dvec4(glm::row(normals, i), handedness);
    }
    return rows;
}

const Look *ownLookOf(const Instance &instance)
{
    const int material = instance.ownMaterial;
    return instance.material != Id::None || material < 0 ? nullptr : &instance.model->materials[material].look;
}

ModelSource coarseModelsOf(Assets &assets)
{
    return [&assets](const Node &node) {
        constexpr int coarseSegments = 40;
        const std::shared_ptr<const Model> full = assets.modelSource()(node);
        const auto coarse =
            isBuiltinMesh(node.mesh) ? assets.model(node.mesh, coarseSegments).value_or(full) : full;
        return full && coarse->indices.size() < full->indices.size() ? coarse : full;
    };
}

} // namespace

VertexLayout vertexLayoutOf(const Pass &pass)
{
    VertexLayout layout{.buffers = {QRhiVertexInputBinding(sizeof(Vertex))}};
    if (pass.reads(VertexAttribute::InstanceRow))
        layout.buffers.emplaceBack(sizeof(GpuInstance), QRhiVertexInputBinding::PerInstance);
    if (pass.reads(VertexAttribute::Uv2))
        layout.buffers.emplaceBack(sizeof(glm::vec2));

    using enum QRhiVertexInputAttribute::Format;
    for (const VertexInput &input : pass.inputs) {
        // In the order of VertexAttribute.
        const std::array<VertexSource, 7> sources{{{0, Float3, offsetof(Vertex, position)},
                                                   {0, Float3, offsetof(Vertex, normal)},
                                                   {0, Float2, offsetof(Vertex, uv)},
                                                   {int(layout.buffers.size()) - 1, Float2, 0},
                                                   {0, Float4, offsetof(Vertex, tangent)},
                                                   {0, Float4, offsetof(Vertex, color)},
                                                   {1, Float4, quint32(input.row * sizeof(glm::vec4))}}};
        layout.sources.insert(input.name, sources[size_t(input.attribute)]);
    }
    return layout;
}

const Look &Group::look(const Scene &scene) const
{
    static const Look plain = defaultLook();
    if (const Material *named = scene.material(material))
        return named->look;
    return ownLook ? *ownLook : plain;
}

DrawList::DrawList(const Scene &scene, Assets &assets, Detail detail)
    : m_nodes(scene.nodes), m_space(scene.colorSpace), m_detail(detail)
{
    PlacedMeshes meshes =
        placeMeshes(scene, detail == Detail::Full ? assets.modelSource() : coarseModelsOf(assets));
    m_instances = std::move(meshes.instances);
    m_instances.removeIf(
        [](const Instance &instance) { return instance.model->parts[instance.part].indexCount == 0; });
    m_bounds = meshes.bounds;
    if (meshes.isFollowing)
        m_meshesFollow = followedIn(scene);
    makeGroups();
    addGround();
}

/// Groups and batches keep the order in which the scene first names them, so that a picture never depends on
/// addresses.
void DrawList::makeGroups()
{
    using Kind = std::pair<std::pair<Id, const Look *>, bool>;
    QHash<Kind, int> groupIndex;
    QHash<std::pair<std::pair<int, const Model *>, int>, int> batchIndex;
    std::vector<std::pair<int, int>> places; // each instance's group and batch
    places.reserve(m_instances.size());
    for (const Instance &instance : std::as_const(m_instances)) {
        const Kind kind{{instance.material, ownLookOf(instance)}, isMirroring(instance.worldFromPart)};
        const int group = *groupIndex.tryInsert(kind, int(m_groups.size())).iterator;
        if (group == m_groups.size())
            m_groups.append({instance.material, ownLookOf(instance), kind.second});
        QList<Batch> &batches = m_groups[group].batches;
        const int batch =
            *batchIndex.tryInsert({{group, instance.model.get()}, instance.part}, int(batches.size())).iterator;
        if (batch == batches.size())
            batches.emplaceBack();
        ++batches[batch].count;
        places.emplace_back(group, batch);
    }
    int next = 0;
    for (Group &group : m_groups) {
        for (Batch &batch : group.batches) {
            batch.first = next;
            next += std::exchange(batch.count, 0);
        }
    }
    QList<Instance> sorted;
    sorted.reserve(next + 1);
    sorted.resize(next);
    for (qsizetype i = 0; i < next; ++i) {
        Batch &batch = m_groups[places[i].first].batches[places[i].second];
        sorted[batch.first + batch.count++] = std::move(m_instances[i]);
    }
    m_instances = std::move(sorted);
}

void DrawList::addGround()
{
    static const auto disc = std::make_shared<const Model>(makeGroundDisc());
    const double radius = m_bounds.isEmpty() ? 1 : m_bounds.radius();
    glm::dvec3 center = m_bounds.center();
    // A little lower than the lowest point, so that it does not flicker through a floor of the scene's own.
    center.y = (m_bounds.isEmpty() ? 0 : m_bounds.min.y) - 0.002 * radius;
    m_ground.batches = {{int(m_instances.size()), 1}};
    m_instances.append(
        {.model = disc,
         .worldFromPart = glm::scale(glm::translate(glm::dmat4(1), center), glm::dvec3(4 * radius))});
}

DrawList::Followed DrawList::followedIn(const Scene &scene)
{
    return {scene.camera.worldFromView(), scene.sky.worldFromSky()};
}

bool DrawList::adopt(const Scene &scene, Detail detail)
{
    if (detail != m_detail || scene.colorSpace != m_space
        || (m_meshesFollow && *m_meshesFollow != followedIn(scene)) || !placeSameMeshes(m_nodes, scene.nodes))
        return false;
    if (!m_nodes.isSharedWith(scene.nodes)) {
        m_nodes = scene.nodes;
        m_lightsFollow.reset();
    }
    return true;
}

Box DrawList::movedBoundsOf(int group, const Scene &scene, Assets &assets, double time)
{
    constexpr qsizetype mostKept = 128;
    constexpr int samplesOverTime = 192;
    constexpr int samplesNow = 6;
    static constexpr std::array times{0.0, 0.37, 0.91, 1.6, 2.3, 3.7, 5.9};

    const QList<Batch> &batches = m_groups[group].batches;
    const std::span instances(m_instances.cbegin() + batches.first().first,
                              m_instances.cbegin() + batches.last().first + batches.last().count);
    const auto padded = [](const MovedBounds &moved) {
        return Box{moved.box.min - moved.reach / 2, moved.box.max + moved.reach / 2};
    };
    const Look &look = m_groups[group].look(scene);
    QList<Motion> &known = m_motions[group];
    const auto isWanted = [&](const Motion &one) {
        return one.colorSpace == scene.colorSpace && one.look == look;
    };
    if (std::ranges::none_of(known, isWanted)) {
        known.remove(0, known.size() < mostKept ? 0 : 1);
        Motion &made = known.emplaceBack(look, scene.colorSpace, VertexMover::of(look, scene.colorSpace, assets));
        if (made.mover)
            made.box = padded(estimateMovedBounds(*made.mover, instances, times, samplesOverTime));
    }
    const Motion &motion = *std::ranges::find_if(known, isWanted);
    Box box = motion.box;
    if (motion.mover && time != 0) // it may travel ever farther
        box.add(estimateMovedBounds(*motion.mover, instances, {&time, 1}, samplesNow).box);
    return box;
}

Box DrawList::bounds(const Scene &scene, Assets &assets, double time)
{
    Box box = m_bounds;
    for (int i = 0; i < m_groups.size(); ++i) {
        if (effectTraits(m_groups[i].look(scene)).movesVertices)
            box.add(movedBoundsOf(i, scene, assets, time));
    }
    return box;
}

bool DrawList::movesVertices(const Scene &scene) const
{
    return std::ranges::any_of(m_groups,
                               [&](const Group &group) { return effectTraits(group.look(scene)).movesVertices; });
}

const QList<PlacedLight> &DrawList::lights(const Scene &scene)
{
    Q_ASSERT(m_nodes.isSharedWith(scene.nodes));
    if (m_lightsFollow != followedIn(scene)) {
        m_lights = placeLights(scene);
        m_lightsFollow = followedIn(scene);
    }
    return m_lights;
}

const QList<int> &DrawList::order(const QList<const QRhiGraphicsPipeline *> &pipelineOfGroup)
{
    if (pipelineOfGroup == m_sortedFor)
        return m_order;
    QHash<const QRhiGraphicsPipeline *, qsizetype> rank;
    for (const QRhiGraphicsPipeline *pipeline : pipelineOfGroup)
        rank.tryInsert(pipeline, rank.size());
    m_order.resize(pipelineOfGroup.size());
    std::iota(m_order.begin(), m_order.end(), 0);
    std::ranges::stable_sort(m_order, {}, [&](int group) { return rank.value(pipelineOfGroup[group]); });
    m_sortedFor = pipelineOfGroup;
    return m_order;
}

Geometry DrawList::geometry(Gpu &gpu, const Batch &batch, const Pass &pass, bool asEdges)
{
    if (!m_instanceBuffer) {
        QByteArray bytes;
        bytes.reserve(m_instances.size() * qsizetype(sizeof(GpuInstance)));
        for (const Instance &instance : std::as_const(m_instances)) {
            const GpuInstance rows = forGpu(instance);
            bytes.append(reinterpret_cast<const char *>(&rows), sizeof rows);
        }
        m_instanceBuffer = gpu.upload(QRhiBuffer::VertexBuffer, std::move(bytes), "the instances");
    }
    const Instance &first = instance(batch.first);
    const bool decodes = first.model->decodesColorsIn(m_space);
    const GpuMesh &mesh = gpu.mesh(
        first.model, {.edges = asEdges, .secondUvs = pass.reads(VertexAttribute::Uv2), .decodedColors = decodes});
    const Part &part = first.model->parts[first.part];
    const quint32 factor = asEdges ? 2 : 1;
    Geometry geometry{.buffers = {{(decodes ? mesh.decodedVertices : mesh.vertices).get(), 0}},
                      .indices = (asEdges ? mesh.edges : mesh.triangles).get(),
                      .firstIndex = part.firstIndex * factor,
                      .indexCount = part.indexCount * factor,
                      .instanceCount = quint32(batch.count)};
    // An offset into the buffer picks the instances, since OpenGL 3.3 cannot start at any but the first.
    if (pass.reads(VertexAttribute::InstanceRow))
        geometry.buffers.append({m_instanceBuffer.get(), quint32(batch.first * sizeof(GpuInstance))});
    if (pass.reads(VertexAttribute::Uv2))
        geometry.buffers.append({mesh.secondUvs.get(), 0});
    return geometry;
}

bool DrawLists::beginFrame()
{
    const quint64 revision = m_assets.revision();
    const bool haveChanged = std::exchange(m_revision, revision) != revision;
    if (haveChanged)
        m_previous.clear();
    return haveChanged;
}

std::shared_ptr<DrawList> DrawLists::of(const Scene &scene, Detail detail)
{
    const auto fits = [&](const std::shared_ptr<DrawList> &list) { return list->adopt(scene, detail); };
    if (const auto found = std::ranges::find_if(m_inUse, fits); found != m_inUse.end())
        return *found;
    const auto found = std::ranges::find_if(m_previous, fits);
    return m_inUse.emplaceBack(found != m_previous.end() ? *found
                                                         : std::make_shared<DrawList>(scene, m_assets, detail));
}

void DrawLists::endFrame()
{
    m_previous = std::exchange(m_inUse, {});
}

} // namespace glint
