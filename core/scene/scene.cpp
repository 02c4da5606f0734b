#include "core/scene/scene.h"

#include <glm/gtc/matrix_transform.hpp>

#include "core/base/text.h"

#include <QSet>

namespace glint {
namespace {

template<class Item, class Key, class Member>
const Item *findBy(const QList<Item> &items, const Key &key, Member member)
{
    const auto found = std::ranges::find(items, key, member);
    return found == items.end() ? nullptr : &*found;
}

bool findLineage(const QList<Node> &nodes, Id id, QList<const Node *> &lineage)
{
    for (const Node &node : nodes) {
        if (node.id == id || findLineage(node.children, id, lineage)) {
            lineage.prepend(&node);
            return true;
        }
    }
    return false;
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
    QList<Id> ids;
    for (const Node *ancestor : lineage(id))
        ids.append(ancestor->id);
    Node *found = nullptr;
    for (const Id step : ids)
        found = &*std::ranges::find(found ? found->children : nodes, step, &Node::id);
    return found;
}

QList<const Node *> Scene::lineage(Id id) const
{
    QList<const Node *> line;
    findLineage(nodes, id, line);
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

Id Scene::addNode(Node node, Id parent)
{
    QSet<QString> names;
    forEachNode(nodes, [&](const Node &other) { names.insert(other.name); });
    node.name = uniqueName(node.name, [&](const QString &name) { return names.contains(name); });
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

void forEachNode(const QList<Node> &nodes, const std::function<void(const Node &)> &visit)
{
    for (const Node &node : nodes) {
        visit(node);
        forEachNode(node.children, visit);
    }
}

void editEachNode(QList<Node> &nodes, const std::function<void(Node &)> &edit)
{
    if (nodes.isEmpty())
        return;
    for (Node &node : nodes) {
        edit(node);
        editEachNode(node.children, edit);
    }
}

} // namespace glint
