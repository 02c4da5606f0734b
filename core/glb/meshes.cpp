#include "core/glb/meshes.h"

#include "core/glb/nearest.h"
#include "core/models/models.h"
#include "core/shading/effects.h"

#include <glm/gtc/quaternion.hpp>

#include <span>

namespace glint::glb {
namespace {

const Material &materialOf(const Instance &instance, const Scene &scene)
{
    static const Material plain{.name = "Default", .look = defaultLook()};
    if (const Material *material = scene.material(instance.material))
        return *material;
    return instance.ownMaterial < 0 ? plain : instance.model->materials[instance.ownMaterial];
}

/// The vertices of one part, by attribute.
struct PartData
{
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec4> tangents;
    std::vector<glm::vec4> colors;
    std::array<std::vector<glm::vec2>, 2> uvs;
    std::vector<quint32> indices;
};

PartData dataOf(const Model &model, const Part &part, const glm::dmat4 &baked)
{
    const auto unit = [](const glm::dvec3 &direction) {
        return direction == glm::dvec3(0) ? glm::dvec3(0, 1, 0) : safeNormalize(direction);
    };
    const std::span corners = std::span(model.indices).subspan(part.firstIndex, part.indexCount);
    std::vector<quint32> used(corners.begin(), corners.end());
    std::ranges::sort(used);
    used.erase(std::ranges::unique(used).begin(), used.end());
    const glm::dmat3 normals = normalMatrix(baked);
    PartData data;
    for (const quint32 index : used) {
        const Vertex vertex = model.vertexIn(ColorSpace::Linear, index);
        const glm::vec2 second = model.secondUvs.empty() ? vertex.uv : model.secondUvs[index];
        data.positions.emplace_back(transformPoint(baked, vertex.position));
        data.normals.emplace_back(unit(normals * glm::dvec3(vertex.normal)));
        data.tangents.emplace_back(unit(glm::dmat3(baked) * glm::dvec3(vertex.tangent)),
                                   (vertex.tangent.w < 0) != isMirroring(baked) ? -1 : 1);
        data.colors.push_back(glm::clamp(vertex.color, 0.0F, 1.0F));
        data.uvs[0].emplace_back(vertex.uv.x, 1 - vertex.uv.y);
        data.uvs[1].emplace_back(second.x, 1 - second.y);
    }
    for (const quint32 index : corners)
        data.indices.push_back(quint32(std::ranges::lower_bound(used, index) - used.begin()));
    if (isMirroring(baked))
        std::ranges::reverse(data.indices);
    return data;
}

} // namespace

std::optional<Js> nodeJson(const QString &name, const glm::dmat4 &parentFromNode)
{
    glm::dmat3 axes(parentFromNode);
    glm::dvec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    scale.x *= isMirroring(parentFromNode) ? -1 : 1;
    for (int axis = 0; axis < 3; ++axis)
        axes[axis] /= scale[axis];
    const double shear = std::abs(glm::dot(axes[0], axes[1])) + std::abs(glm::dot(axes[1], axes[2]))
                         + std::abs(glm::dot(axes[2], axes[0]));
    if (!(shear < 1e-5))
        return std::nullopt;
    Js node{{"name", name.toStdString()}};
    if (const glm::dvec3 position = parentFromNode[3]; position != glm::dvec3(0))
        node["translation"] = {position.x, position.y, position.z};
    if (const glm::dquat turn = glm::normalize(glm::quat_cast(axes)); axes != glm::dmat3(1))
        node["rotation"] = {turn.x, turn.y, turn.z, turn.w};
    if (scale != glm::dvec3(1))
        node["scale"] = {scale.x, scale.y, scale.z};
    return node;
}

template<class Item>
int MeshWriter::addAccessor(const std::vector<Item> &items)
{
    constexpr bool isIndex = std::is_integral_v<Item>;
    const QByteArrayView bytes(reinterpret_cast<const char *>(items.data()),
                               qsizetype(items.size() * sizeof(Item)));
    return m_document.append("accessors",
                             {{"bufferView", m_document.addView(bytes, isIndex ? Document::Target::Indices
                                                                               : Document::Target::Vertices)},
                              {"componentType", isIndex ? 5125 : 5126},
                              {"count", items.size()},
                              {"type", isIndex ? "SCALAR" : "VEC" + std::to_string(sizeof(Item) / 4)}});
}

Js MeshWriter::addPrimitive(const Instance &instance, const glm::dmat4 &baked, bool withColors, bool withTangents)
{
    const PartData data = dataOf(*instance.model, instance.model->parts[instance.part], baked);
    Box bounds;
    for (const glm::vec3 &position : data.positions)
        bounds.add(glm::dvec3(position));
    Js attributes{{"POSITION", addAccessor(data.positions)}};
    m_document.json["accessors"].back().update({{"min", {bounds.min.x, bounds.min.y, bounds.min.z}},
                                                {"max", {bounds.max.x, bounds.max.y, bounds.max.z}}});
    attributes["NORMAL"] = addAccessor(data.normals);
    for (const int set : m_offers[instance.model.get()].uvSets)
        attributes["TEXCOORD_" + std::to_string(set)] = addAccessor(data.uvs[set]);
    if (withTangents)
        attributes["TANGENT"] = addAccessor(data.tangents);
    if (withColors)
        attributes["COLOR_0"] = addAccessor(data.colors);
    return {{"attributes", attributes}, {"indices", addAccessor(data.indices)}};
}

int MeshWriter::addMaterial(const Material &material, const MeshOffer &offer)
{
    const auto [place, isNew] = m_materials.try_emplace({&material, offer});
    if (isNew)
        place->second =
            m_document.append("materials", nearestMaterialJson(material, offer, m_textures, m_document));
    return place->second;
}

int MeshWriter::add(const Instance &instance)
{
    const Model &model = *instance.model;
    if (!m_offers.contains(&model))
        m_offers[&model] = {!model.secondUvs.empty() ? QList{0, 1} : hasUvs(model) ? QList{0} : QList<int>()};
    const Material &material = materialOf(instance, m_scene);
    const int number = addMaterial(material, m_offers[&model]);
    const bool withColors = numberFor(material.look, Role::VertexColors) > 0;
    const bool withTangents = !m_offers[&model].uvSets.isEmpty() || isInUse(material.look, Role::Anisotropy);
    const QString name =
        instance.piece < 0 ? m_scene.node(instance.node)->name : model.pieces[instance.piece].name;
    const auto addMesh = [&](Js primitive) {
        primitive["material"] = number;
        return m_document.append("meshes", {{"name", name.toStdString()}, {"primitives", Js::array({primitive})}});
    };

    std::optional<Js> node = nodeJson(name, instance.worldFromPart);
    if (!node) {
        const int mesh = addMesh(addPrimitive(instance, instance.worldFromPart, withColors, withTangents));
        return m_document.append("nodes", {{"name", name.toStdString()}, {"mesh", mesh}});
    }
    const auto [mesh, isNew] = m_meshes.try_emplace({&model, instance.part, number});
    if (isNew) {
        Js &primitive = m_primitives[{&model, instance.part, withColors, withTangents}];
        if (primitive.is_null())
            primitive = addPrimitive(instance, glm::dmat4(1), withColors, withTangents);
        mesh->second = addMesh(primitive);
    }
    (*node)["mesh"] = mesh->second;
    return m_document.append("nodes", *node);
}

} // namespace glint::glb
