#include "core/compare/differences.h"

#include "core/unity/attributes.h"

#include <QHash>

#include <algorithm>

namespace glint {
namespace {

using Group = Setting::Group;

/// A material or node, by a path of names that is unique in its scene.
struct Owner
{
    QString path;
    QString name;
    Id id = Id::None;
};

void addNodes(QList<Owner> &owners, const QList<Node> &nodes, const QString &parent)
{
    QHash<QString, int> seen;
    for (const Node &node : nodes) {
        const QString path = parent + '\n' + node.name + '\n' + QString::number(seen[node.name]++);
        owners.append({path, node.name, node.id});
        addNodes(owners, node.children, path);
    }
}

/// The scene itself, then its materials and nodes.
QList<Owner> ownersOf(const Scene &scene)
{
    QList<Owner> owners{{}};
    for (const Material &material : scene.materials)
        owners.append({"material " + material.name, material.name, material.id});
    addNodes(owners, scene.nodes, "node");
    return owners;
}

QHash<QString, Id> idsByPath(const Scene &scene)
{
    QHash<QString, Id> ids;
    for (const Owner &owner : ownersOf(scene))
        ids.insert(owner.path, owner.id);
    return ids;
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
    const QHash<QString, Id> ids = idsByPath(scene);
    if (!ids.contains(owner.path))
        return failure({}, QString("the scene no longer has \"%1\": restore the whole snapshot").arg(owner.name));
    return ids[owner.path];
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

} // namespace

QList<Difference> differencesBetween(const Scene &first, const Scene &second)
{
    const Difference::Side present{{"Present"}};
    const Difference::Side absent{{"—"}};
    QList<Difference> differences;
    QHash<QString, Id> unmatched = idsByPath(second);
    for (const Owner &owner : ownersOf(first)) {
        if (unmatched.contains(owner.path))
            compareOwner(differences, first, second, owner, unmatched.take(owner.path));
        else
            differences.append({{.label = owner.name}, {present, absent}});
    }
    for (const Owner &owner : ownersOf(second)) {
        if (unmatched.contains(owner.path))
            differences.append({{.label = owner.name}, {absent, present}});
    }
    return differences;
}

} // namespace glint
