#include "core/models/gltf/nodes.h"

#include "core/models/gltf/accessors.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace glint::gltf {
namespace {

/// `rotation` is a quaternion with its real part last.
glm::dmat4 composed(const glm::dvec3 &translation, const glm::dvec4 &rotation, const glm::dvec3 &scale)
{
    const glm::dquat turn = glm::normalize(glm::dquat::wxyz(rotation.w, rotation.x, rotation.y, rotation.z));
    return glm::scale(glm::translate(glm::dmat4(1), translation) * glm::mat4_cast(turn), scale);
}

glm::dmat4 parentFromNode(const Element &node)
{
    if (node["matrix"])
        return glm::make_mat4(node["matrix"].numbers(QList<double>(16)).constData());
    return composed(glm::make_vec3(node["translation"].numbers({0, 0, 0}).constData()),
                    glm::make_vec4(node["rotation"].numbers({0, 0, 0, 1}).constData()),
                    glm::make_vec3(node["scale"].numbers({1, 1, 1}).constData()));
}

int nodeNumber(const Element &index)
{
    index.in("nodes");
    return int(index.whole());
}

} // namespace

NodeTree::NodeTree(File &file)
    : m_file(file), m_nodes(file.top()["nodes"]), m_parents(m_nodes.size(), -1), m_matrices(m_nodes.size()),
      m_isReached(m_nodes.size())
{
    findParents();
    for (int node = 0; node < m_nodes.size(); ++node) {
        if (m_parents[node] < 0) {
            addMatrices(node, glm::dmat4(1), 0);
            m_roots.append(node);
        }
    }
    if (const auto lost = std::ranges::find(m_isReached, false); lost != m_isReached.end())
        m_nodes.at(lost - m_isReached.begin()).fail("this node is among its own ancestors");

    const Element &top = file.top();
    const Element scene =
        top["scene"] && top["scenes"].size() > 0 ? top["scene"].in("scenes") : top["scenes"].at(0);
    if (scene["nodes"].size() > 0) {
        m_roots.clear();
        std::ranges::transform(scene["nodes"].elements(), std::back_inserter(m_roots), nodeNumber);
    }
    PieceNames names;
    m_isReached.assign(m_isReached.size(), false);
    for (const int root : std::as_const(m_roots))
        place(root, true, names);
}

void NodeTree::findParents()
{
    for (int node = 0; node < m_nodes.size(); ++node) {
        for (const Element &child : m_nodes.at(node)["children"].elements()) {
            if (std::exchange(m_parents[nodeNumber(child)], node) >= 0)
                child.fail(QString("node %1 has two parents").arg(child.whole()));
        }
    }
}

void NodeTree::addMatrices(int node, const glm::dmat4 &modelFromParent, int depth)
{
    m_file.import().checkLimit(depth, maxModelNesting, "levels of nodes");
    m_isReached[node] = true;
    m_matrices[node] = modelFromParent * parentFromNode(m_nodes.at(node));
    for (const Element &child : m_nodes.at(node)["children"].elements())
        addMatrices(nodeNumber(child), m_matrices[node], depth + 1);
}

void NodeTree::place(int node, bool isParentVisible, PieceNames &names)
{
    if (m_isReached[node])
        return; // the scene lists it twice
    m_isReached[node] = true;
    const Element json = m_nodes.at(node);
    PlacedNode placed{node, json,
                      isParentVisible && json.extension("KHR_node_visibility")["visible"].asSwitch() != false};
    if (json["mesh"]) {
        const Element mesh = json["mesh"].in("meshes");
        const QString name = json["name"].text().isEmpty() ? mesh["name"].text() : json["name"].text();
        m_pieceCount += mesh["primitives"].size();
        m_file.import().checkLimit(m_pieceCount, maxPlacements, "placed meshes");
        for (const Element &primitive : mesh["primitives"].elements()) {
            const QString material = primitive["material"].find("materials")["name"].text();
            placed.pieces.append(names.claim(name, material, mesh["primitives"].size() == 1, placed.isVisible));
        }
    }
    m_placed.append(placed);
    for (const Element &child : json["children"].elements())
        place(nodeNumber(child), placed.isVisible, names);
    m_childrenFirst.append(json);
}

glm::dmat4 NodeTree::modelFromNode(const Element &index) const
{
    return m_matrices[nodeNumber(index)];
}

std::vector<glm::dmat4> NodeTree::copiesOf(const PlacedNode &node) const
{
    const Element attributes = node.json.extension("EXT_mesh_gpu_instancing")["attributes"];
    const QStringList names = attributes.keys();
    if (names.isEmpty())
        return {m_matrices[node.index]};
    const auto countOf = [](const Element &index) { return index.in("accessors")["count"].whole(); };
    const qint64 count = countOf(attributes[qUtf8Printable(names.first())]);
    m_file.import().checkLimit(count, maxPlacements, "placed meshes");
    const auto read = [&](const char *name, size_t width) {
        if (attributes[name] && countOf(attributes[name]) != count)
            attributes[name].fail("the instances' attributes differ in number");
        return attributes[name] ? readItems(m_file, attributes[name].in("accessors"), width, width) : Items();
    };
    const Items translations = read("TRANSLATION", 3);
    const Items rotations = read("ROTATION", 4);
    const Items scales = read("SCALE", 3);
    if (names.contains("_COLOR_0"))
        m_file.import().warn("the colours of single instances are not drawn");

    std::vector<glm::dmat4> copies;
    for (qint64 i = 0; i < count; ++i) {
        const auto item = [&](const Items &items, const glm::vec4 &usual) {
            return items.size() > 0 ? items[i] : usual;
        };
        copies.push_back(m_matrices[node.index]
                         * composed(item(translations, glm::vec4(0)), item(rotations, {0, 0, 0, 1}),
                                    item(scales, glm::vec4(1))));
    }
    return copies;
}

} // namespace glint::gltf
