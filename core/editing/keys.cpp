#include "core/editing/keys.h"

#include "core/base/spelling.h"
#include "core/editing/map_guessing.h"
#include "core/editing/presets.h"
#include "core/editing/shared_tiling.h"
#include "core/scene/fields.h"
#include "core/scene/unity_link.h"

#include <algorithm>

namespace glint {
namespace {

using Group = Setting::Group;

const QStringList meshFields{"mesh", "material", "segments", "variant"};

template<class Owner>
QStringList fieldNames(const QString &prefix = {})
{
    QStringList names;
    for (const Field<Owner> &field : fieldsOf<Owner>())
        names.append(prefix + field.property.name);
    return names;
}

QStringList sceneKeys(const Scene &scene)
{
    QStringList keys = fieldNames<Scene>() << "rig";
    forEachPart(scene,
                [&]<class Part>(const char *key, const Part &) { keys += fieldNames<Part>(QString(key) + '.'); });
    return keys;
}

/// Visits each node with its ancestors' names and its own: "Lamp/Bulb".
void forEachPath(const NodeList &nodes, const QString &prefix,
                 const std::function<void(const Node &, const QString &path)> &visit)
{
    for (const Node &node : nodes) {
        visit(node, prefix + node.name);
        forEachPath(node.children, prefix + node.name + '/', visit);
    }
}

std::optional<QString> afterName(const QString &key, const QString &name)
{
    const bool isNamed = key.size() > name.size() && key[name.size()] == '.' && key.startsWith(name);
    return isNamed ? std::optional(key.sliced(name.size() + 1)) : std::nullopt;
}

class KeySearch
{
public:
    explicit KeySearch(const Scene &scene) : m_scene(scene) {}

    QList<Setting> find(const QString &key)
    {
        offer({Group::Scene, Id::None, key.section('.', 0, 1), key.section('.', 2)});
        if (m_found.isEmpty())
            offerField(Group::Scene, Id::None, key);
        if (m_found.isEmpty())
            findNamed(key);
        if (m_found.isEmpty())
            findBare(key);
        return m_found;
    }

private:
    void offer(const Setting &setting)
    {
        if (describe(m_scene, setting))
            m_found.append(setting);
    }

    void offerField(Group group, Id owner, const QString &field)
    {
        offer({group, owner, field.section('.', 0, 0), field.section('.', 1)});
    }

    void offerMaterial(const Material &material, const QString &field)
    {
        // An effect's own property hides the shared tiling, the preset or the variant of the same name.
        const bool givesWay = field.startsWith("tiling") || field == "preset" || field == "variant";
        if (!givesWay || !material.look.effect.property(field.section('.', 0, 0)))
            offerField(Group::Material, material.id, field);
        // A Unity file's own name hides the effect's, which is then "preview._Color".
        const qsizetype known = m_found.size();
        offerField(Group::Unity, material.id, field);
        if (m_found.size() == known)
            offerField(Group::Property, material.id, afterName(field, "preview").value_or(field));
    }

    void findNamed(const QString &key)
    {
        for (const Material &material : m_scene.materials) {
            if (const auto field = afterName(key, material.name))
                offerMaterial(material, *field);
        }
        forEachPath(m_scene.nodes, {}, [&](const Node &node, const QString &path) {
            if (const auto field = afterName(key, node.name).or_else([&] { return afterName(key, path); })) {
                offerField(Group::Node, node.id, afterName(*field, "node").value_or(*field));
                offerField(Group::Light, node.id, afterName(*field, "light").value_or(*field));
            }
        });
    }

    void findBare(const QString &key)
    {
        for (const Material &material : m_scene.materials)
            offerMaterial(material, key);
        if (!m_found.isEmpty())
            return;
        forEachNode(m_scene.nodes, [&](const Node &node) {
            if (node.light)
                offerField(Group::Light, node.id, afterName(key, "light").value_or(key));
            if (!node.mesh.isEmpty() && meshFields.contains(key))
                offer({Group::Node, node.id, key});
        });
    }

    const Scene &m_scene;
    QList<Setting> m_found;
};

QString someOf(QStringList names)
{
    constexpr qsizetype most = 40;
    names.removeDuplicates();
    return names.size() > most ? names.first(most).join(", ") + ", ..." : names.join(", ");
}

/// What may follow "NAME." in a key, for each of several names.
struct KeyFamily
{
    QString noun;
    QStringList owners;
    QStringList fields;
    bool mayBeBare = true;
};

QList<KeyFamily> keyFamilies(const Scene &scene)
{
    KeyFamily materials{"material", {}, QStringList{"effect", "preset"} + fieldNames<Look>()};
    KeyFamily lights{"light", {}, fieldNames<Light>()};
    KeyFamily nodes{"node", {}, QStringList{"mesh", "material"} + fieldNames<Node>(), false};
    for (const Material &material : scene.materials) {
        materials.owners.append(material.name);
        if (!mapsSharingTiling(material.look).isEmpty())
            std::ranges::transform(tilingSettings(), std::back_inserter(materials.fields), &TilingSetting::name);
        if (scene.variants.contains(material.name))
            materials.fields.append("variant");
        if (material.look.unity)
            materials.fields += material.look.unity->values.keys();
        for (const Property &property : material.look.effect.properties)
            materials.fields.append(property.name);
    }
    materials.fields.removeDuplicates();
    forEachNode(scene.nodes, [&](const Node &node) {
        nodes.owners.append(node.name);
        if (node.light)
            lights.owners.append(node.name);
    });
    return {materials, lights, nodes};
}

QString noMatch(const Scene &scene, const QString &key)
{
    constexpr qsizetype mostOwners = 200;
    QStringList known = sceneKeys(scene);
    QString list = "\n  of the scene: " + someOf(known);
    for (const KeyFamily &family : keyFamilies(scene)) {
        if (family.owners.isEmpty())
            continue;
        list += QString("\n  of a %1 (%2), as NAME.KEY%3: %4")
                    .arg(family.noun, someOf(family.owners), family.mayBeBare ? ", or as KEY for all" : "",
                         someOf(family.fields));
        if (family.mayBeBare)
            known += family.fields;
        for (const QString &owner : family.owners.mid(0, mostOwners)) {
            for (const QString &field : family.fields)
                known.append(owner + '.' + field);
        }
    }
    known.removeAll(key);
    const QString hint = didYouMean(key, known);
    return "this key matches nothing" + (hint.isEmpty() ? QString(".") : hint) + " The keys are" + list;
}

/// A node's name, or its path where another node has the same name.
QString nodeKey(const Scene &scene, Id id)
{
    QStringList names;
    for (const Node *step : scene.lineage(id))
        names.append(step->name);
    int namesakes = 0;
    forEachNode(scene.nodes,
                [&](const Node &node) { namesakes += !names.isEmpty() && node.name == names.last(); });
    return namesakes == 1 ? names.last() : names.join('/');
}

Result<void> applyOverride(Scene &scene, const Override &change, const ModelSource &modelOf)
{
    return attempt([&] {
        for (const Setting &setting : require(findSettings(scene, change.key))) {
            std::expected<Value, QString> value = parseValue(describe(scene, setting).value(), change.value);
            if (!value)
                reject({.path = change.key}, value.error());
            if (const auto *named = std::get_if<Texture>(&*value))
                value = withImageOf(std::get<Texture>(read(scene, setting)), *named);
            require(isPresetSetting(setting) && modelOf
                        ? applyPresetNamed(scene, setting, std::get<QString>(*value), placeMeshes(scene, modelOf))
                        : write(scene, setting, *value, Reach::OwnerOnly));
        }
    });
}

} // namespace

Texture withImageOf(const Texture &slot, const Texture &named)
{
    Texture tiled = withFile(slot, named.image.file);
    tiled.image = named.image;
    tiled.lostGuid.clear();
    return tiled;
}

QString keyOf(const Scene &scene, const Setting &setting)
{
    QString field = setting.part.isEmpty() ? setting.name : setting.name + '.' + setting.part;
    if (setting.group == Group::Scene)
        return field;
    if (setting.group == Group::Material || setting.group == Group::Property || setting.group == Group::Unity) {
        const Material *material = scene.material(setting.owner);
        if (setting.group == Group::Property && describe(scene, {Group::Unity, setting.owner, setting.name}))
            field.prepend("preview.");
        return material ? material->name + '.' + field : field;
    }
    const QString node = nodeKey(scene, setting.owner);
    if (!sceneKeys(scene).contains(node + '.' + setting.name))
        return node + '.' + field;
    return node + (setting.group == Group::Light ? ".light." : ".node.") + field;
}

QList<Setting> matchKey(const Scene &scene, const QString &key)
{
    return KeySearch(scene).find(key);
}

Result<QList<Setting>> findSettings(const Scene &scene, const QString &key)
{
    QList<Setting> found = matchKey(scene, key);
    if (found.isEmpty())
        return failure({.path = key}, noMatch(scene, key));
    return found;
}

int rankOfKey(const QString &key)
{
    static const QStringList early{"effect", "preset", "variant", "rig"};
    return -1 - int(early.indexOf(key.section('.', -1)));
}

Result<void> applyOverrides(Scene &scene, const QList<Override> &overrides, const ModelSource &modelOf)
{
    QList<Override> ordered = overrides;
    std::ranges::stable_sort(ordered, {}, [](const Override &change) { return rankOfKey(change.key); });
    Scene edited = scene;
    for (const Override &change : std::as_const(ordered)) {
        if (Result<void> done = applyOverride(edited, change, modelOf); !done) {
            if (done.error().place.file.isEmpty())
                done.error().place.file = scene.file;
            return done;
        }
    }
    scene = std::move(edited);
    return {};
}

} // namespace glint
