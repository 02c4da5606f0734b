#include "core/models/gltf/geometry.h"

#include "core/models/gltf/primitive.h"

#include <glm/gtc/type_ptr.hpp>

namespace glint::gltf {
namespace {

QByteArray numbered(const char *attribute, int set)
{
    return attribute + ('_' + QByteArray::number(set));
}

/// An attribute with the morph targets' shares added.
Items morphed(const Primitive &primitive, const Element &json, const Pose &pose, const QByteArray &name,
              size_t leastWidth, size_t mostWidth)
{
    Items items = primitive.attribute(name, leastWidth, mostWidth);
    for (int target = 0; target < pose.morphWeights.size() && items.size() > 0; ++target) {
        if (pose.morphWeights[target] == 0)
            continue;
        const Items moves = primitive.perVertex(json["targets"].at(target)[name.constData()], 2, mostWidth);
        for (size_t vertex = 0; vertex < moves.size(); ++vertex) {
            for (size_t i = 0; i < std::min(moves.width, items.width); ++i)
                items.numbers[vertex * items.width + i] +=
                    float(pose.morphWeights[target]) * moves.numbers[vertex * moves.width + i];
        }
    }
    return items;
}

template<class Vector>
std::vector<Vector> vectorsOf(const Items &items)
{
    std::vector<Vector> vectors(items.size());
    for (size_t i = 0; i < vectors.size(); ++i)
        vectors[i] = Vector(items[i]);
    return vectors;
}

/// Gives whether most of the vertices were mirrored.
bool applySkin(RawMesh &raw, const Primitive &primitive, const Element &json, const Pose &pose)
{
    std::vector<std::pair<Items, Items>> sets;
    for (int set = 0; json["attributes"][numbered("JOINTS", set)] && json["attributes"][numbered("WEIGHTS", set)];
         ++set)
        sets.emplace_back(primitive.attribute(numbered("JOINTS", set), 4, 4),
                          primitive.attribute(numbered("WEIGHTS", set), 4, 4));
    size_t mirrored = 0;
    for (size_t vertex = 0; vertex < raw.positions.size(); ++vertex) {
        glm::dmat4 sum(0);
        for (const auto &[joints, weights] : sets) {
            for (int i = 0; i < 4; ++i) {
                if (weights[vertex][i] == 0)
                    continue;
                if (const double joint = joints[vertex][i]; !(joint >= 0 && joint < double(pose.joints.size())))
                    json["attributes"]["JOINTS_0"].fail("a vertex names a joint that its skin does not have");
                sum += double(weights[vertex][i]) * pose.joints[size_t(joints[vertex][i])];
            }
        }
        const glm::dmat4 matrix = sum[3].w > 0 ? sum / sum[3].w : pose.joints.front();
        raw.positions[vertex] = transformPoint(matrix, raw.positions[vertex]);
        if (!raw.normals.empty())
            raw.normals[vertex] = safeNormalize(normalMatrix(matrix) * glm::dvec3(raw.normals[vertex]));
        if (glm::vec4 *tangent = raw.tangents.empty() ? nullptr : &raw.tangents[vertex])
            *tangent = {glm::dmat3(matrix) * glm::dvec3(*tangent), isMirroring(matrix) ? -tangent->w : tangent->w};
        mirrored += isMirroring(matrix) ? 1 : 0;
    }
    return 2 * mirrored > raw.positions.size();
}

} // namespace

Pose poseOf(const Element &node, const Element &mesh, const NodeTree &tree, File &file)
{
    const Element weights = node["weights"] ? node["weights"] : mesh["weights"];
    Pose pose{weights.numbers(QList<double>(weights.size()))};
    if (!node["skin"])
        return pose;
    const Element skin = node["skin"].in("skins");
    const Element binding = skin["inverseBindMatrices"];
    if (binding
        && (binding.in("accessors")["count"].whole() < skin["joints"].size()
            || !binding.in("accessors")["bufferView"]))
        binding.fail("the skin has fewer matrices than joints");
    const Items matrices = binding ? readItems(file, binding.in("accessors"), 16, 16) : Items();
    for (const Element &joint : skin["joints"].elements()) {
        const glm::dmat4 jointFromMesh =
            binding ? glm::make_mat4(&matrices.numbers[16 * pose.joints.size()]) : glm::mat4(1);
        pose.joints.push_back(tree.modelFromNode(joint) * jointFromMesh);
    }
    return pose;
}

bool isSkinned(const Element &primitive, const Pose &pose)
{
    return !pose.joints.empty() && primitive["attributes"]["JOINTS_0"] && primitive["attributes"]["WEIGHTS_0"];
}

QList<int> keptUvSets(const Element &primitive, const QList<int> &wanted)
{
    const auto has = [&](int set) { return bool(primitive["attributes"][numbered("TEXCOORD", set)]); };
    const int first = has(wanted.value(0)) ? wanted.value(0) : 0;
    const int second = wanted.value(1, first == 0 ? 1 : 0);
    if (!has(first))
        return {};
    return has(second) && second != first ? QList{first, second} : QList{first};
}

RawMesh readGeometry(File &file, const Element &json, const Pose &pose, const QList<int> &uvSets, int material)
{
    const Primitive primitive(file, json);
    const auto read = [&](const QByteArray &name, size_t leastWidth, size_t mostWidth) {
        return morphed(primitive, json, pose, name, leastWidth, mostWidth);
    };
    RawMesh raw{.positions = vectorsOf<glm::vec3>(read("POSITION", 3, 3)),
                .colors = vectorsOf<glm::vec4>(read("COLOR_0", 3, 4)),
                .normals = vectorsOf<glm::vec3>(read("NORMAL", 3, 3))};
    if (!raw.normals.empty())
        raw.tangents = vectorsOf<glm::vec4>(read("TANGENT", 4, 4));
    for (qsizetype i = 0; i < uvSets.size(); ++i) {
        std::vector<glm::vec2> &uvs = i == 0 ? raw.uvs : raw.secondUvs;
        uvs = vectorsOf<glm::vec2>(read(numbered("TEXCOORD", uvSets[i]), 2, 2));
        for (glm::vec2 &uv : uvs)
            uv.y = 1 - uv.y; // glTF's V runs down from the top
    }
    const std::vector<uint32_t> &triangles = primitive.triangles();
    file.import().checkLimit(triangles.size() / 3, maxTriangles, "triangles");
    const bool isMirrored = isSkinned(json, pose) && applySkin(raw, primitive, json, pose);
    for (glm::vec4 &tangent : raw.tangents)
        tangent = {safeNormalize(glm::dvec3(tangent)), tangent.w < 0 ? -1 : 1};

    raw.corners.reserve(triangles.size());
    for (const uint32_t vertex : triangles)
        raw.corners.push_back(
            {vertex, raw.uvs.empty() ? RawMesh::none : vertex, raw.normals.empty() ? RawMesh::none : vertex});
    if (isMirrored)
        std::ranges::reverse(raw.corners);
    raw.faces.assign(triangles.size() / 3, {material, RawMesh::flat}); // as glTF asks where normals are missing
    return raw;
}

} // namespace glint::gltf
