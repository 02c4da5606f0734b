#include "core/documents/json/scene_writer.h"

#include "core/base/files.h"
#include "core/documents/json/comparison_json.h"
#include "core/documents/json/export_json.h"
#include "core/documents/json/shared_parts.h"
#include "core/documents/json/variants_json.h"
#include "core/editing/entities.h"
#include "core/json/writing.h"
#include "core/looks/look_json.h"
#include "core/materials/material_json.h"
#include "core/scene/shapes.h"
#include "core/unity/link_json.h"

#include <QHash>
#include <QSet>

namespace glint {
namespace {

class NodeWriter
{
public:
    /// An entity's file names a .gmaterial by its path, since other scenes may not list it.
    NodeWriter(const Scene &scene, QString holder, bool isEntity, const SharedParts *shared = nullptr)
        : m_holder(std::move(holder)), m_shared(shared)
    {
        for (const Material &material : scene.materials) {
            if (material.home == Home::UnlistedFile || (material.home == Home::File && isEntity))
                m_spellings.insert(material.id, relativePath(material.file, m_holder));
            else if (material.home != Home::Model)
                m_spellings.insert(material.id, material.name);
        }
    }

    Json nodesJson(const NodeList &nodes) const
    {
        const auto spell = [this](const Node &node) { return nodeObject(node).finish(); };
        if (m_shared)
            return m_shared->nodesJson(nodes, spell);
        Json list = Json::array();
        std::ranges::transform(nodes, std::back_inserter(list.items), spell);
        return list;
    }

    ObjectWriter nodeObject(const Node &node) const
    {
        static const Node plain;
        const Node &base = node.entity ? node.entity->prototype : plain;
        ObjectWriter object(node.extras);
        object.add("name", Json::string(node.name), node.name == base.name);
        if (node.entity)
            object.add("entity", Json::string(relativePath(node.entity->file, m_holder)));
        object.add("mesh", nameOrNull(isBuiltinMesh(node.mesh) ? node.mesh : relativePath(node.mesh, m_holder)),
                   node.mesh == base.mesh);
        object.add("material", nameOrNull(m_spellings.value(node.material)), node.material == base.material);
        addPartMaterials(object, node, base);
        const bool inherits = node.mesh == base.mesh && !object.had("mesh");
        object.add("parts", piecesJson(node), inherits ? node.pieces == base.pieces : node.pieces.isEmpty());
        object.add("variant", nameOrNull(node.variant), node.variant == (inherits ? base : plain).variant);
        object.addFields(node, base);
        object.add("light", node.light ? fieldsJson(*node.light) : Json(), node.light == base.light);
        if (!node.entity)
            object.addUnlessEmpty("children", nodesJson(node.children));
        else if (overridesKey(node, "children"))
            object.add("children", nodesJson(node.children));
        return object;
    }

private:
    static Json nameOrNull(const QString &name) { return name.isEmpty() ? Json() : Json::string(name); }

    /// The materials of a node's parts, except the model's own, which are read from the model again.
    QMap<QString, QString> replacedParts(const Node &node) const
    {
        QMap<QString, QString> parts;
        for (const auto [name, id] : node.partMaterials.asKeyValueRange()) {
            if (m_spellings.contains(id))
                parts.insert(name, m_spellings[id]);
        }
        return parts;
    }

    void addPartMaterials(ObjectWriter &object, const Node &node, const Node &base) const
    {
        const QMap<QString, QString> parts = replacedParts(node);
        Json json = Json::object();
        for (const auto [name, spelling] : parts.asKeyValueRange())
            json.add(name, Json::string(spelling));
        const bool inherits = node.mesh == base.mesh && !object.had("mesh");
        object.add("materials", std::move(json), inherits ? parts == replacedParts(base) : parts.isEmpty());
    }

    Json piecesJson(const Node &node) const
    {
        Json pieces = Json::object();
        for (const auto [name, change] : node.pieces.asKeyValueRange()) {
            Json json = Json::object();
            if (change.isVisible)
                json.add("visible", Json::boolean(*change.isVisible));
            if (m_spellings.contains(change.material))
                json.add("material", Json::string(m_spellings[change.material]));
            pieces.add(name, std::move(json));
        }
        return pieces;
    }

    QString m_holder;
    const SharedParts *m_shared;
    QHash<Id, QString> m_spellings;
};

bool namesMaterial(const Json &node, const QString &name)
{
    return std::ranges::any_of(node.items, [&](const Json &item) {
        const bool isName = item.key == "material" || node.key == "materials";
        return (isName && item.text == name) || namesMaterial(item, name);
    });
}

Json sceneJson(const Scene &scene, const QString &holder, const SharedParts *shared);

/// `digest` is that of the scene's own parts.
Json snapshotsJson(const Scene &scene, const QString &holder, const QString &digest)
{
    constexpr qsizetype leastSaving = 500; // a small scene's snapshots stay whole, and safe from edits by hand
    Json list = Json::array();
    const Snapshot *previous = nullptr;
    qsizetype sharedNodes = 0;
    for (const Snapshot &snapshot : scene.snapshots) {
        ObjectWriter object(snapshot.extras);
        object.add("name", Json::string(snapshot.name));
        object.addUnlessEmpty("picture", Json::string(relativePath(snapshot.picture, holder)));
        object.addUnlessEmpty("lineUp", lineUpJson(snapshot.lineUp));
        if (snapshot.scene) {
            const SharedParts withScene(*snapshot.scene, scene, holder);
            const SharedParts withPrevious =
                previous ? SharedParts(*snapshot.scene, *previous->scene, holder) : withScene;
            const bool followsPrevious = previous && withPrevious.saving() >= withScene.saving();
            const SharedParts &shared = followsPrevious ? withPrevious : withScene;
            const bool shares = shared.saving() >= leastSaving;
            sharedNodes += shares ? shared.nodeCount() : 0;
            if (sharedNodes > maxSharedNodes)
                reject({holder}, tooManySharedNodes());
            if (shares)
                object.add("sharesWith", Json::string(followsPrevious ? previous->name : QString()));
            if (shares && !followsPrevious)
                object.add("digest", Json::string(digest));
            object.add("scene", sceneJson(*snapshot.scene, holder, shares ? &shared : nullptr));
            previous = &snapshot;
        }
        list.items.push_back(object.finish());
    }
    return list;
}

template<class Item>
Json listJson(const QList<Item> &items, Json (*itemJson)(const Item &, const QString &), const QString &holder)
{
    Json list = Json::array();
    for (const Item &item : items)
        list.items.push_back(itemJson(item, holder));
    return list;
}

Json materialsJson(const Scene &scene, const QString &holder, const SharedParts *shared)
{
    Json materials = Json::object();
    for (const Material &material : scene.materials) {
        if (shared && shared->has(material))
            materials.add(material.name, SharedParts::materialJson());
        else if (material.home == Home::Scene)
            materials.add(material.name, lookJson(material.look, holder));
        else if (material.home == Home::File && material.overrides.parts.isEmpty())
            materials.add(material.name, unity::listedJson(material, holder));
        else if (material.home == Home::File)
            materials.add(material.name, overridesJson(material, holder));
    }
    return materials;
}

Json sceneJson(const Scene &scene, const QString &holder, const SharedParts *shared)
{
    Json materials = materialsJson(scene, holder, shared);
    Json nodes = NodeWriter(scene, holder, false, shared).nodesJson(scene.nodes);
    Json snapshots = scene.snapshots.isEmpty() ? Json::array()
                                               : snapshotsJson(scene, holder, digestOfParts(&materials, &nodes));
    Json effects = Json::object();
    for (const OwnEffect &spare : scene.spareEffects)
        effects.add(spare.effect.name, ownEffectJson(spare));
    Json variants = Json::object();
    for (const auto [name, list] : scene.variants.asKeyValueRange())
        variants.add(name, variantsJson(list, holder));

    ObjectWriter object(scene.extras);
    object.addVersion();
    if (!scene.id.isEmpty())
        object.add("id", Json::string(scene.id));
    object.addFields(scene);
    Scene stated = scene; // beside an image, the intensity has another default
    if (QStringList &keys = stated.sky.extras.keyOrder;
        scene.sky.image != Sky().image && scene.sky.intensity == Sky().intensity && !keys.contains("intensity"))
        keys.append("intensity");
    forEachPart(stated,
                [&](const char *key, const auto &part) { object.addUnlessEmpty(key, fieldsJson(part, holder)); });
    object.addUnlessEmpty("materials", std::move(materials));
    if (!scene.spareEffects.isEmpty())
        object.add("effects", std::move(effects));
    object.addUnlessEmpty("nodes", std::move(nodes));
    object.addUnlessEmpty("materialVariants", std::move(variants));
    object.addUnlessEmpty("savedCameras", listJson(scene.savedCameras, savedCameraJson, holder));
    object.addUnlessEmpty("comparison", comparisonJson(scene.comparison, holder));
    object.addUnlessEmpty("snapshots", std::move(snapshots));
    object.addUnlessEmpty("decisions", listJson(scene.decisions, decisionJson, holder));
    object.addUnlessEmpty("export", exportSettingsJson(scene.exportSettings, holder));
    return object.finish();
}

} // namespace

Json sceneJson(const Scene &scene, const QString &holder)
{
    return sceneJson(scene, holder, nullptr);
}

Json entityJson(const Scene &scene, const Entity &entity)
{
    Problems ignored;
    Json before = parseJson(entity.link.version.text, entity.file, ignored).value_or(Json());
    Json materials = Json::object();
    if (Json *kept = before.find("sceneMaterials"))
        materials.items = std::move(kept->items);
    const QSet<Id> used = materialsOf(entity);
    std::erase_if(materials.items, [&](const Json &kept) {
        const Material *now = scene.material(kept.key);
        return !now || !now->isListed()
               || (!(used.contains(now->id) && now->home == Home::Scene) && namesMaterial(before, kept.key));
    });
    for (Json &kept : materials.items) // the node has the comments around each key
        kept.comments.removeIf([](const Comment &comment) { return comment.standsAround(); });

    for (const Material &material : scene.materials) {
        if (material.home == Home::Scene && used.contains(material.id) && !materials.find(material.name))
            materials.add(material.name, lookJson(material.look, entity.file));
    }

    ObjectWriter object = NodeWriter(scene, entity.file, true).nodeObject(entity.prototype);
    object.addVersion();
    object.addUnlessEmpty("sceneMaterials", std::move(materials));
    return object.finish();
}

} // namespace glint
