#include "core/compare/differences.h"

#include "core/scene/shadow_caster.h"
#include "core/unity/attributes.h"

#include <QHash>

#include <QSet>
#include <algorithm>

namespace glint {
namespace {

using Group = Setting::Group;

/// A node among its siblings: its name, and how many before it have that name too.
using NodeName = std::pair<QString, int>;

/// The scene itself, a material or a node, by names that another scene may have too.
struct Owner
{
    QString name;
    QList<NodeName> path; ///< Of a node.
    Id id = Id::None;
};

/// Those of the siblings that have one of the names, in their order.
QList<std::pair<NodeName, const Node *>> siblingsNamed(const NodeList &siblings, const QSet<QString> &names)
{
    QList<std::pair<NodeName, const Node *>> found;
    QHash<QString, int> seen;
    for (const Node &node : siblings) {
        if (names.contains(node.name))
            found.append({{node.name, seen[node.name]++}, &node});
    }
    return found;
}

const Node *nodeAt(const Scene &scene, const QList<NodeName> &path)
{
    const Node *node = nullptr;
    for (const auto &[name, index] : path) {
        node = siblingsNamed(node ? node->children : scene.nodes, {name}).value(index).second;
        if (!node)
            break;
    }
    return node;
}

QList<Setting> settingsOf(const Scene &scene, Id owner)
{
    if (owner == Id::None) {
        QList<Setting> settings = sceneSettings(scene);
        settings.removeIf([](const Setting &setting) { return setting.name.startsWith("camera."); });
        return settings;
    }
    if (scene.material(owner))
        return materialSettings(scene, owner);
    return nodeSettings(scene, owner)
           + (scene.node(owner)->light ? lightSettings(scene, owner) : QList<Setting>());
}

Setting withOwner(Setting setting, Id owner)
{
    setting.owner = owner;
    return setting;
}

std::optional<Value> valueIn(const Scene &scene, const Setting &setting)
{
    // A snapshot carries a copy of the effect that the live scene links, and that is no difference.
    if (const Material *material = setting.group == Group::Material ? scene.material(setting.owner) : nullptr;
        material && setting.name == "effect")
        return material->look.effect.name;
    const std::optional<Value> value =
        describe(scene, setting) ? std::optional(read(scene, setting)) : std::nullopt;
    return value.transform(unity::withoutExtras);
}

Result<Id> findOwner(const Scene &scene, const Owner &owner)
{
    if (owner.id == Id::None)
        return Id::None;
    if (const Material *material = owner.path.isEmpty() ? scene.material(owner.name) : nullptr)
        return material->id;
    if (const Node *node = nodeAt(scene, owner.path))
        return node->id;
    return failure({}, QString("the scene no longer has \"%1\": restore the whole snapshot").arg(owner.name));
}

Difference::Side sideOf(const Scene &scene, const Owner &owner, const Setting &setting)
{
    const std::optional<Value> value = valueIn(scene, setting);
    if (!value)
        return {{"—"}};
    return {labelOf(*describe(scene, setting), *value), [=](Scene &target) {
                return findOwner(target, owner).and_then([&](Id id) {
                    return write(target, withOwner(setting, id), *value);
                });
            }};
}

Difference::Side codeOf(const Effect &effect, const Owner &owner, const QString &text)
{
    return {{text}, [=](Scene &target) {
                return findOwner(target, owner).transform([&](Id id) {
                    Look &look = target.editMaterial(id)->look;
                    look.effect = {look.effect.name, effect.text, effect.properties, look.effect.link};
                    look.effectDraft.reset();
                });
            }};
}

void compareOwner(QList<Difference> &differences, const Scene &first, const Scene &second, const Owner &owner,
                  Id other)
{
    QList<Setting> settings = settingsOf(first, owner.id);
    for (const Setting &setting : settingsOf(second, other)) {
        if (!settings.contains(withOwner(setting, owner.id)))
            settings.append(withOwner(setting, owner.id));
    }
    for (const Setting &setting : std::as_const(settings)) {
        const Setting counterpart = withOwner(setting, other);
        const std::optional<Value> value = valueIn(first, setting);
        if (value != valueIn(second, counterpart)) {
            differences.append({value ? settingName(first, setting) : settingName(second, counterpart),
                                {sideOf(first, owner, setting), sideOf(second, owner, counterpart)}});
        }
    }
    if (const Material *material = first.material(owner.id)) {
        const Effect &one = material->look.effect;
        const Effect &two = second.material(other)->look.effect;
        if (one.name == two.name && one.text != two.text) {
            differences.append(
                {{owner.name, "Effect code"}, {codeOf(one, owner, "One version"), codeOf(two, owner, "Another")}});
        }
    }
}

/// Looks only at the materials and nodes that are not simply the same.
class DifferenceFinder
{
public:
    DifferenceFinder(const Scene &first, const Scene &second) : m_first(first), m_second(second)
    {
        for (const Material &material : first.materials) {
            const Material *other = second.material(material.id);
            m_agreeOnMaterials = m_agreeOnMaterials && (!other || other->name == material.name);
        }
        for (const Scene *scene : {&first, &second}) {
            for (const Id caster : shadowCasters(placeLights(*scene))) {
                for (const Node *node : scene->lineage(caster))
                    m_aroundCasters.insert(node->name);
            }
        }
    }

    QList<Difference> find()
    {
        compareOwner(m_found, m_first, m_second, {}, Id::None);
        compareMaterials();
        compareNodes(m_first.nodes, m_second.nodes, {});
        return m_found + m_added;
    }

private:
    void noteOnlyIn(int side, const QString &name)
    {
        Difference &difference = (side == 0 ? m_found : m_added).emplaceBack(SettingName{.label = name});
        difference.sides[side].value = {"Present"};
        difference.sides[1 - side].value = {"—"};
    }

    void noteOnlyIn(int side, const Node &top)
    {
        forEachNode({top}, [&](const Node &node) { noteOnlyIn(side, node.name); });
    }

    void compareMaterials()
    {
        for (const Material &material : m_first.materials) {
            const Material *other = m_second.material(material.name);
            if (!other)
                noteOnlyIn(0, material.name);
            else if (*other != material || m_first.variants != m_second.variants)
                compareOwner(m_found, m_first, m_second, {.name = material.name, .id = material.id}, other->id);
        }
        for (const Material &material : m_second.materials) {
            if (!m_first.material(material.name))
                noteOnlyIn(1, material.name);
        }
    }

    QSet<QString> namesThatMayDiffer(const NodeList &first, const NodeList &second) const
    {
        QSet<QString> names = m_aroundCasters;
        if (!m_agreeOnMaterials) {
            for (const Node &node : first)
                names.insert(node.name);
        }
        for (const NodeList::Change &change : second.changesSince(first)) {
            for (const Node *node : {change.before, change.after}) {
                if (node)
                    names.insert(node->name);
            }
        }
        return names;
    }

    void compareNodes(const NodeList &first, const NodeList &second, const QList<NodeName> &parent)
    {
        const QSet<QString> names = namesThatMayDiffer(first, second);
        const auto others = siblingsNamed(second, names);
        QHash<NodeName, const Node *> unmatched(others.begin(), others.end());
        for (const auto &[name, node] : siblingsNamed(first, names)) {
            const Node *other = unmatched.take(name);
            if (!other) {
                noteOnlyIn(0, *node);
                continue;
            }
            const Owner owner{node->name, parent + QList{name}, node->id};
            compareOwner(m_found, withOnly(m_first, *node), withOnly(m_second, *other), owner, other->id);
            compareNodes(node->children, other->children, owner.path);
        }
        for (const auto &[name, node] : others) {
            if (unmatched.contains(name))
                noteOnlyIn(1, *node);
        }
    }

    /// Each setting looks its node up, which must not be a search.
    static Scene withOnly(Scene scene, const Node &node)
    {
        if (!node.light) // whether a light casts shadows depends on the others
            scene.nodes = {node};
        return scene;
    }

    const Scene &m_first;
    const Scene &m_second;
    bool m_agreeOnMaterials = true; ///< An id that both have means the same name in both.
    QSet<QString>
        m_aroundCasters; ///< The lights that cast shadows, and their ancestors. They change with other lights.
    QList<Difference> m_found;
    QList<Difference> m_added; ///< What only the second scene has. It is listed last.
};

} // namespace

QList<Difference> differencesBetween(const Scene &first, const Scene &second)
{
    return DifferenceFinder(first, second).find();
}

} // namespace glint
