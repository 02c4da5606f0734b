#include "core/scene/scene.h"

#include <glm/gtc/matrix_transform.hpp>

#include "core/base/text.h"

#include <QSet>
#include <QVarLengthArray>

namespace glint {
namespace {

template<class Item, class Key, class Member>
const Item *findBy(const QList<Item> &items, const Key &key, Member member)
{
    const auto found = std::ranges::find(items, key, member);
    return found == items.end() ? nullptr : &*found;
}

using Rows = QVarLengthArray<qsizetype, 8>;

/// Ids rise in the order of the tree until nodes are moved, so this finds most without a search.
bool guessRows(const NodeList &nodes, Id id, Rows &rows)
{
    const qsizetype row = nodes.bisect([id](const Node &node) { return node.id <= id; });
    rows.append(row);
    return row >= 0 && (nodes[row].id == id || guessRows(nodes[row].children, id, rows));
}

bool searchRows(const NodeList &nodes, Id id, Rows &rows)
{
    rows.append(0);
    for (const Node &node : nodes) {
        if (node.id == id || (!node.children.isEmpty() && searchRows(node.children, id, rows)))
            return true;
        ++rows.last();
    }
    rows.removeLast();
    return false;
}

/// The row of each ancestor from the top, then the node's; none if there is no such id.
Rows rowsOf(const NodeList &nodes, Id id)
{
    Rows rows;
    if (id != Id::None && !guessRows(nodes, id, rows)) {
        rows.clear();
        searchRows(nodes, id, rows);
    }
    return rows;
}

} // namespace

Id Scene::newId()
{
    lastId = Id(std::to_underlying(lastId) + 1);
    return lastId;
}

const Material *Scene::material(Id id) const
{
    return findBy(materials, id, &Material::id);
}

const Material *Scene::material(const QString &name) const
{
    return findBy(materials, name, &Material::name);
}

const Node *Scene::node(Id id) const
{
    const QList<const Node *> line = lineage(id);
    return line.isEmpty() ? nullptr : line.last();
}

const Snapshot *Scene::snapshot(const QString &name) const
{
    return findBy(snapshots, name, &Snapshot::name);
}

Material *Scene::editMaterial(Id id)
{
    const Material *found = material(id);
    return found ? &materials[found - materials.constData()] : nullptr;
}

Node *Scene::editNode(Id id)
{
    Node *found = nullptr;
    for (const qsizetype row : rowsOf(nodes, id))
        found = &(found ? found->children : nodes)[row];
    return found;
}

QList<const Node *> Scene::lineage(Id id) const
{
    QList<const Node *> line;
    for (const qsizetype row : rowsOf(nodes, id))
        line.append(&(line.isEmpty() ? nodes : line.last()->children)[row]);
    return line;
}

glm::dmat4 Sky::worldFromSky() const
{
    return glm::rotate(glm::dmat4(1), glm::radians(rotation), glm::dvec3(0, 1, 0));
}

glm::dmat4 Scene::worldFromFollowed(Follow follow) const
{
    return follow == Follow::Camera ? camera.worldFromView() : sky.worldFromSky();
}

glm::dmat4 Scene::worldFromParent(Id id) const
{
    glm::dmat4 matrix(1);
    for (const Node *step : lineage(id)) {
        if (step->follow != Follow::Parent)
            matrix = worldFromFollowed(step->follow);
        if (step->id != id)
            matrix *= step->parentFromNode();
    }
    return matrix;
}

glm::dmat4 Scene::worldFromNode(Id id) const
{
    const Node *found = node(id);
    return found ? worldFromParent(id) * found->parentFromNode() : glm::dmat4(1);
}

Id Scene::addMaterial(Material material)
{
    material.id = newId();
    material.name =
        uniqueName(material.name, [&](const QString &name) { return this->material(name) != nullptr; });
    materials.append(std::move(material));
    return lastId;
}

QString Scene::freeNodeName(const QString &wanted, Id except) const
{
    // Only a name that begins alike can be in the way of one that is numbered.
    const QStringView start = QStringView(wanted).left(wanted.indexOf(' '));
    QSet<QStringView> taken;
    forEachNode(nodes, [&](const Node &other) {
        if (other.id != except && other.name.startsWith(start))
            taken.insert(other.name);
    });
    return uniqueName(wanted, [&](const QString &name) { return taken.contains(name); });
}

Id Scene::addNode(Node node, Id parent)
{
    node.name = freeNodeName(node.name);
    renumber(node);
    const Id id = node.id;
    Node *holder = editNode(parent);
    (holder ? holder->children : nodes).append(std::move(node));
    return id;
}

void Scene::renumber(Node &node)
{
    node.id = newId();
    editEachNode(node.children, [&](Node &child) { child.id = newId(); });
}

void forEachNode(const NodeList &nodes, const std::function<void(const Node &)> &visit)
{
    for (const Node &node : nodes) {
        visit(node);
        if (!node.children.isEmpty())
            forEachNode(node.children, visit);
    }
}

void editEachNode(NodeList &nodes, const std::function<void(Node &)> &edit)
{
    nodes.editEach([&](Node &node) {
        edit(node);
        editEachNode(node.children, edit);
    });
}

} // namespace glint
