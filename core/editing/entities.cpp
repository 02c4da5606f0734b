#include "core/editing/entities.h"

#include <QHash>

#include <algorithm>
#include <ranges>

namespace glint {
namespace {

struct NodeKey
{
    QString name;
    bool isShared;
    bool (*isSame)(const Node &, const Node &);
    void (*copy)(const Node &from, Node &to);
};

template<auto member>
NodeKey nodeKey(const QString &name, bool isShared)
{
    return {name, isShared, [](const Node &a, const Node &b) { return a.*member == b.*member; },
            [](const Node &from, Node &to) { to.*member = from.*member; }};
}

const QList<NodeKey> &nodeKeys()
{
    static const QList<NodeKey> keys{
        nodeKey<&Node::name>("name", false),
        nodeKey<&Node::enabled>("enabled", false),
        nodeKey<&Node::position>("position", false),
        nodeKey<&Node::rotation>("rotation", false),
        nodeKey<&Node::scale>("scale", false),
        nodeKey<&Node::follow>("follow", false),
        {"mesh", true, [](const Node &a, const Node &b) { return a.mesh == b.mesh; },
         [](const Node &from, Node &to) {
             to.mesh = from.mesh;
             to.variants = from.variants;
         }},
        nodeKey<&Node::segments>("segments", true),
        nodeKey<&Node::material>("material", true),
        nodeKey<&Node::partMaterials>("materials", true),
        nodeKey<&Node::pieces>("parts", true),
        nodeKey<&Node::variant>("variant", false),
        nodeKey<&Node::light>("light", true),
        {"children", true,
         [](const Node &a, const Node &b) { return std::ranges::equal(a.children, b.children, isSameNode); },
         [](const Node &from, Node &to) { to.children = from.children; }},
    };
    return keys;
}

bool overrides(const Node &instance, const NodeKey &key)
{
    // Part materials go by the names in one model, so they mean nothing to another.
    if ((key.name == "materials" || key.name == "parts") && overridesKey(instance, "mesh"))
        return true;
    return instance.extras.keyOrder.contains(key.name) || !key.isSame(instance, instance.entity->prototype);
}

/// Gives nodes the ids of those that they replace, so that a selection stays.
void adoptIds(Scene &scene, NodeList &nodes, const NodeList &replaced)
{
    QList<Node> unused(replaced.begin(), replaced.end());
    const bool isSameCount = nodes.size() == unused.size();
    nodes.editEach([&](Node &node) {
        const auto old = isSameCount ? unused.begin() : std::ranges::find(unused, node.name, &Node::name);
        if (old == unused.end()) {
            scene.renumber(node);
            return;
        }
        node.id = old->id;
        adoptIds(scene, node.children, old->children);
        unused.erase(old);
    });
}

class EntityUpdate
{
public:
    EntityUpdate(Scene &scene, std::function<void(Entity &)> change) : m_scene(scene), m_change(std::move(change))
    {
    }

    void refresh(Node &node)
    {
        const Node old = node;
        if (!old.entity || overridesKey(old, "children"))
            node.children.editEach([this](Node &child) { refresh(child); });
        if (!old.entity)
            return;
        node.entity = updated(old.entity);
        for (const NodeKey &key : nodeKeys()) {
            if (!overrides(old, key))
                key.copy(node.entity->prototype, node);
        }
        if (!overridesKey(old, "children"))
            adoptIds(m_scene, node.children, old.children);
    }

private:
    std::shared_ptr<const Entity> updated(const std::shared_ptr<const Entity> &old)
    {
        if (!m_updated.contains(old->file)) {
            Entity entity = *old;
            refresh(entity.prototype);
            m_change(entity);
            const bool isSame = entity.isEdited == old->isEdited && entity.prototype == old->prototype
                                && entity.link.version.serial == old->link.version.serial
                                && entity.link.clashes == old->link.clashes
                                && entity.link.isLeftAlone == old->link.isLeftAlone;
            m_updated.insert(old->file, isSame ? old : std::make_shared<const Entity>(entity));
        }
        return m_updated[old->file];
    }

    Scene &m_scene;
    std::function<void(Entity &)> m_change;
    QHash<QString, std::shared_ptr<const Entity>> m_updated;
};

void collectEntities(const NodeList &nodes, QMap<QString, std::shared_ptr<const Entity>> &found)
{
    forEachNode(nodes, [&](const Node &node) {
        if (node.entity && !found.contains(node.entity->file)) {
            found.insert(node.entity->file, node.entity);
            collectEntities({node.entity->prototype}, found);
        }
    });
}

void shareInstance(Scene &scene, const Node &old, const Node &now)
{
    Entity edited = *now.entity;
    for (const NodeKey &key : nodeKeys()) {
        if (key.isShared && !overrides(old, key) && !key.isSame(now, edited.prototype))
            key.copy(now, edited.prototype);
    }
    const bool wouldHoldItself = entitiesOf(edited.prototype.children).contains(edited.file);
    if (wouldHoldItself || edited.prototype == now.entity->prototype)
        return;
    edited.isEdited = true;
    updateEntities(scene, [&](Entity &entity) {
        if (entity.file == edited.file)
            entity = edited;
    });
}

} // namespace

bool overridesKey(const Node &instance, const QString &key)
{
    return overrides(instance, *std::ranges::find(nodeKeys(), key, &NodeKey::name));
}

bool isSameNode(const Node &a, const Node &b)
{
    const auto fileOf = [](const Node &node) { return node.entity ? node.entity->file : QString(); };
    return fileOf(a) == fileOf(b) && a.extras == b.extras
           && std::ranges::all_of(nodeKeys(), [&](const NodeKey &key) { return key.isSame(a, b); });
}

void forEachNodeAndPrototype(const NodeList &nodes, const std::function<void(const Node &)> &visit)
{
    forEachNode(nodes, visit);
    for (const auto &entity : entitiesOf(nodes))
        forEachNode({entity->prototype}, visit);
}

QMap<QString, std::shared_ptr<const Entity>> entitiesOf(const NodeList &nodes)
{
    QMap<QString, std::shared_ptr<const Entity>> found;
    collectEntities(nodes, found);
    return found;
}

QSet<Id> materialsOf(const Entity &entity)
{
    QSet<Id> used;
    forEachNodeAndPrototype({entity.prototype}, [&](const Node &node) {
        for (const Id material : node.namedMaterials())
            used.insert(material);
    });
    return used;
}

void updateEntities(Scene &scene, const std::function<void(Entity &)> &change)
{
    if (entitiesOf(scene.nodes).isEmpty())
        return;
    EntityUpdate update(scene, change);
    scene.nodes.editEach([&](Node &node) { update.refresh(node); });
}

void shareEdit(Scene &scene, const Scene &before, Id node)
{
    const QList<const Node *> line = before.lineage(node);
    for (const Node *old : line | std::views::reverse) {
        const Node *now = old->entity ? scene.node(old->id) : nullptr;
        if (now && now->entity)
            shareInstance(scene, *old, *now);
    }
}

void touchEntitiesUsing(Scene &scene, Id material)
{
    updateEntities(scene, [&](Entity &entity) {
        forEachNode({entity.prototype},
                    [&](const Node &node) { entity.isEdited |= node.namedMaterials().contains(material); });
    });
}

void unlinkEntity(Node &instance)
{
    for (auto entity = std::exchange(instance.entity, nullptr); entity; entity = entity->prototype.entity) {
        QMap<QString, QByteArray> unknown = entity->prototype.extras.unknown;
        unknown.insert(instance.extras.unknown);
        instance.extras.unknown = unknown;
    }
}

} // namespace glint
