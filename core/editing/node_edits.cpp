#include "core/base/text.h"
#include "core/editing/edits.h"
#include "core/editing/entities.h"
#include "core/editing/model_binder.h"
#include "core/editing/references.h"
#include "core/editing/try_edit.h"
#include "core/scene/shapes.h"

#include <QFileInfo>
#include <QSet>

namespace glint {
namespace {

Id parentOf(const Scene &scene, Id node)
{
    const QList<const Node *> line = scene.lineage(node);
    return line.size() < 2 ? Id::None : line[line.size() - 2]->id;
}

NodeList &childrenOf(Scene &scene, Id parent)
{
    return parent == Id::None ? scene.nodes : scene.editNode(parent)->children;
}

qsizetype rowOf(const NodeList &siblings, Id node)
{
    return std::ranges::distance(siblings.begin(), std::ranges::find(siblings, node, &Node::id));
}

QSet<QString> nodeNames(const Scene &scene)
{
    QSet<QString> names;
    forEachNode(scene.nodes, [&](const Node &node) { names.insert(node.name); });
    return names;
}

/// An instance's children keep the entity's names.
void makeNamesUnique(Node &node, QSet<QString> &taken)
{
    node.name = uniqueName(node.name, [&](const QString &name) { return taken.contains(name); });
    taken.insert(node.name);
    if (!node.entity)
        node.children.editEach([&](Node &child) { makeNamesUnique(child, taken); });
}

double metresPerUnit(const QString &mesh, Assets &assets)
{
    const auto model = assets.model(mesh);
    return model ? (*model)->metresPerUnit : 1;
}

} // namespace

QString meshLabel(const QString &mesh)
{
    const auto shape = std::ranges::find(builtinShapes(), mesh, &Choice::name);
    return shape != builtinShapes().end() ? shape->label : QFileInfo(mesh).completeBaseName();
}

void setMesh(Node &node, const QString &mesh)
{
    node.mesh = mesh;
    node.partMaterials.clear();
    node.pieces.clear();
    node.variant.clear();
    node.variants.clear();
}

Result<Id> addMesh(Scene &scene, const QString &mesh, Assets &assets, Problems &warnings)
{
    return tryOn(scene, [&](Scene &edited) {
        Node node{.name = meshLabel(mesh), .mesh = mesh};
        require(ModelBinder(edited, assets, warnings).bind(node));
        node.scale = glm::dvec3(metresPerUnit(mesh, assets));
        return edited.addNode(std::move(node));
    });
}

Result<void> replaceMesh(Scene &scene, Id node, const QString &mesh, Assets &assets, Problems &warnings)
{
    return tryOn(scene, [&](Scene &edited) {
        if (!edited.node(node) || edited.node(node)->mesh == mesh)
            return;
        require(assets.model(mesh));
        Node replaced = *edited.node(node);
        const double oldUnit = replaced.mesh.isEmpty() ? 1 : metresPerUnit(replaced.mesh, assets);
        // A shape has no materials of its own, so it keeps the model's first material.
        if (isBuiltinMesh(mesh) && replaced.material == Id::None && !replaced.partMaterials.isEmpty()) {
            replaced.material = replaced.partMaterials.first();
            if (edited.material(replaced.material)->home == Home::Model)
                unlinkMaterial(edited, replaced.material);
        }
        changeNode(edited, node, [&](Node &changed) {
            setMesh(changed, mesh);
            changed.material = replaced.material;
            changed.scale = changed.scale / oldUnit * metresPerUnit(mesh, assets);
        });
        dropUnusedMaterials(edited);
        require(bindModelMaterials(edited, assets, warnings));
    });
}

Result<void> bindModelMaterials(Scene &scene, Assets &assets, Problems &warnings)
{
    ModelBinder binder(scene, assets, warnings);
    QList<Id> unbound;
    forEachNode(scene.nodes, [&](const Node &node) {
        if (binder.hasUnboundMaterials(node))
            unbound.append(node.id);
    });
    for (const Id id : std::as_const(unbound)) {
        Node bound = *scene.node(id);
        if (Result<void> done = binder.bind(bound); !done)
            return done;
        changeNode(scene, id, [&](Node &node) { node.partMaterials = bound.partMaterials; });
        scene.editNode(id)->variants = bound.variants;
    }
    return {};
}

void changeNode(Scene &scene, Id node, const std::function<void(Node &)> &change)
{
    const Scene before = scene;
    if (Node *found = scene.editNode(node)) {
        change(*found);
        shareEdit(scene, before, node);
    }
}

Result<Id> duplicateNode(Scene &scene, Id node)
{
    if (!scene.node(node))
        return failure({}, "there is no such node");
    return tryOn(scene, [&](Scene &edited) {
        Node copy = *scene.node(node);
        QSet<QString> taken = nodeNames(scene);
        makeNamesUnique(copy, taken);
        edited.renumber(copy);
        const Id parent = parentOf(scene, node);
        NodeList &siblings = childrenOf(edited, parent);
        siblings.insert(rowOf(siblings, node) + 1, copy);
        shareEdit(edited, scene, parent);
        return copy.id;
    });
}

void renameNode(Scene &scene, Id node, const QString &name)
{
    const Scene before = scene;
    const Node *old = before.node(node);
    if (!old || name.trimmed().isEmpty() || name == old->name)
        return;
    const QString unique = scene.freeNodeName(name.trimmed(), node);
    const bool hadNamesake = scene.freeNodeName(old->name, node) != old->name;
    changeNode(scene, node, [&](Node &renamed) { renamed.name = unique; });
    followKeys(scene, before);
    editSnapshots(scene, [&](Scene &pinned) {
        if (hadNamesake || pinned.freeNodeName(unique) != unique)
            return;
        editEachNode(pinned.nodes, [&](Node &other) {
            if (other.name == old->name)
                other.name = unique;
        });
    });
}

void removeNode(Scene &scene, Id node)
{
    if (!scene.node(node))
        return;
    const Scene before = scene;
    const Id parent = parentOf(scene, node);
    childrenOf(scene, parent).removeIf([&](const Node &child) { return child.id == node; });
    shareEdit(scene, before, parent);
    dropUnusedMaterials(scene);
    followKeys(scene, before);
}

bool moveNode(Scene &scene, Id node, Id parent, int row)
{
    const QList<const Node *> line = scene.lineage(parent);
    if (!scene.node(node) || (parent != Id::None && line.isEmpty())
        || std::ranges::contains(line, node, &Node::id))
        return false;
    const auto move = [&](Scene &edited) {
        const Id oldParent = parentOf(scene, node);
        NodeList &oldSiblings = childrenOf(edited, oldParent);
        Node moved = oldSiblings.takeAt(rowOf(oldSiblings, node));
        const glm::dmat4 worldFromParent = scene.worldFromNode(parent);
        if (parent != oldParent && moved.follow == Follow::Parent && glm::determinant(worldFromParent) != 0)
            moved.setParentFromNode(glm::inverse(worldFromParent) * scene.worldFromNode(node));
        NodeList &siblings = childrenOf(edited, parent);
        siblings.insert(row < 0 ? siblings.size() : std::min<qsizetype>(row, siblings.size()), moved);
        shareEdit(edited, scene, oldParent);
        shareEdit(edited, scene, parent);
        followKeys(edited, scene);
    };
    return tryOn(scene, move).has_value();
}

} // namespace glint
