#include "core/documents/json/scene_reader.h"

#include "core/base/file_formats.h"
#include "core/base/files.h"
#include "core/base/spelling.h"
#include "core/base/text.h"
#include "core/documents/json/comparison_json.h"
#include "core/documents/json/export_json.h"
#include "core/documents/json/shared_parts.h"
#include "core/documents/json/variants_json.h"
#include "core/editing/edits.h"
#include "core/editing/entities.h"
#include "core/looks/look_json.h"
#include "core/materials/material_files.h"
#include "core/materials/material_json.h"
#include "core/scene/limits.h"
#include "core/scene/shapes.h"
#include "core/shading/effects.h"
#include "core/unity/link_json.h"

#include <QFileInfo>
#include <QScopedValueRollback>

namespace glint {
namespace {

using Type = Json::Type;

void nameUnnamed(NodeList &nodes)
{
    bool isAnyUnnamed = false;
    forEachNode(nodes, [&](const Node &node) { isAnyUnnamed = isAnyUnnamed || node.name.isEmpty(); });
    if (!isAnyUnnamed)
        return;
    QSet<QString> taken;
    forEachNode(nodes, [&](const Node &node) { taken.insert(node.name); });
    QHash<QString, int> counts; // uniqueName() would count up from 2 for each of many thousands
    editEachNode(nodes, [&](Node &node) {
        if (!node.name.isEmpty())
            return;
        const QString stem = !node.mesh.isEmpty() ? meshLabel(node.mesh)
                             : node.light         ? lightLabel(node.light->type)
                                                  : "Group";
        while (taken.contains(node.name))
            node.name = ++counts[stem] == 1 ? stem : stem + ' ' + QString::number(counts[stem]);
        taken.insert(node.name);
    });
}

/// Anything else under the key "effects" is somebody's own, and is kept like any unknown key.
bool holdsEffects(const Json &json)
{
    return json.type == Type::Object
           && std::ranges::any_of(json.items, [](const Json &one) { return one.find("effectText"); });
}

int heightOf(const Node &node)
{
    int below = 0;
    for (const Node &child : node.children)
        below = std::max(below, heightOf(child));
    return below + 1;
}

void addKeepingId(Scene &scene, const Material &material)
{
    scene.addMaterial(material);
    scene.materials.last().id = material.id;
}

[[noreturn]] void rejectDepth(const JsonAt &at)
{
    reject({at.file, at.json->line}, QString("nodes are nested deeper than the limit of %1").arg(maxNodeDepth));
}

} // namespace

SceneReader::SceneReader(Scene &scene, Assets &assets, Problems &warnings)
    : m_scene(scene), m_assets(assets), m_warnings(warnings), m_binder(scene, assets, warnings),
      m_entities(entitiesOf(scene.nodes))
{
    for (const Material &material : std::as_const(scene.materials)) {
        if (material.isListed())
            m_listed.insert(material.name, material.id);
    }
}

void SceneReader::readScene(const JsonAt &at)
{
    m_scene.file = at.file;
    ObjectReader object(at, m_warnings);
    object.take("glint");
    if (const Json *id = at.json->find("id"); id && id->items.empty())
        m_scene.id = object.take("id")->json->text;
    object.takeFields(m_scene);
    forEachPart(m_scene, [&]<class Part>(const char *key, Part &part) {
        const std::optional<JsonAt> member = object.take(key);
        if constexpr (std::is_same_v<Part, Sky>)
            part = member ? readSky(*member, m_warnings) : part;
        else if (member)
            part = readFields<Part>(*member, m_warnings);
    });
    if (const std::optional<JsonAt> materials = object.take("materials")) {
        for (const JsonAt &material : materials->members())
            readMaterial(material);
    }
    if (const Json *effects = at.json->find("effects"); effects && holdsEffects(*effects)) {
        for (const JsonAt &effect : object.take("effects")->members())
            m_scene.spareEffects.append(readOwnEffect(effect, m_warnings));
    }
    if (m_base)
        takeUnlistedMaterialsOfBase();
    m_scene.nodes = readNodes(object.takeList("nodes"));
    if (m_base)
        dropUnusedMaterials(m_scene);
    nameUnnamed(m_scene.nodes);
    require(checkLimits(m_scene));

    if (const std::optional<JsonAt> variants = object.take("materialVariants")) {
        for (const JsonAt &list : variants->members()) {
            m_scene.variants.insert(list.json->key, readVariants(list, m_warnings));
            if (!m_scene.material(list.json->key))
                m_warnings.append(
                    warning(list.place(), "no material has this name; its variants are kept but not used"));
        }
    }
    for (const JsonAt &camera : object.takeList("savedCameras"))
        m_scene.savedCameras.append(readSavedCamera(camera, m_warnings));
    if (const std::optional<JsonAt> comparison = object.take("comparison"))
        m_scene.comparison = readComparison(*comparison, m_warnings);
    for (const JsonAt &snapshot : object.takeList("snapshots"))
        m_scene.snapshots.append(readSnapshot(snapshot, at));
    for (const JsonAt &decision : object.takeList("decisions"))
        m_scene.decisions.append(readDecision(decision, m_warnings));
    if (const std::optional<JsonAt> exported = object.take("export"))
        m_scene.exportSettings = readExportSettings(*exported, m_warnings);
    m_scene.extras =
        object.finishWithComments({"materials", "effects", "nodes", "savedCameras", "snapshots", "decisions"});
}

void SceneReader::readMaterial(const JsonAt &at)
{
    const Material *namesake = m_base ? m_base->material(at.json->key) : nullptr;
    Material material;
    if (m_base && refersToBase(at)) {
        if (!namesake)
            m_warnings.append(warning(
                at.place(),
                "the snapshot shared this material with a scene that no longer has it, and shows a plain one"));
        material.look = namesake ? namesake->look : defaultLook();
        material.look.extras.comments.clear();
        unity::linkToOrigin(material);
    } else if (at.is(Type::String)) {
        Result<Material> read = readMaterialFile(at.filePath(), m_warnings);
        if (!read)
            at.rejectFor(read.error());
        material = std::move(*read);
    } else if (isOverridesObject(at)) {
        material = readOverriddenMaterial(at, m_warnings);
    } else if (at.is(Type::Object)) {
        material.look = readLook(at, m_warnings);
        unity::linkToOrigin(material);
    } else {
        at.refuse("a material object, or the path of a .gmaterial");
    }
    material.name = at.json->key.isEmpty() ? "Material" : at.json->key;
    m_scene.addMaterial(std::move(material));
    if (namesake && namesake->isListed())
        m_scene.materials.last().id = namesake->id;
    m_listed.insert(at.json->key, m_scene.materials.last().id);
}

void SceneReader::takeUnlistedMaterialsOfBase()
{
    for (const Material &material : m_base->materials) {
        if (!material.isListed())
            addKeepingId(m_scene, material);
    }
    m_binder.learnFrom(m_base->nodes);
}

const Scene *SceneReader::baseOf(ObjectReader &snapshot, const JsonAt &whole)
{
    const std::optional<JsonAt> name = snapshot.take("sharesWith");
    if (!name)
        return nullptr;
    if (!name->string().isEmpty()) {
        const Snapshot *earlier = m_scene.snapshot(name->string());
        if (earlier && earlier->scene)
            return earlier->scene.get();
        m_warnings.append(warning(
            name->place(), "no earlier snapshot has this name; what the two shared is taken from the scene"));
        snapshot.take("digest");
        return &m_scene;
    }
    if (m_digest.isEmpty())
        m_digest = digestOfParts(whole.json->find("materials"), whole.json->find("nodes"));
    if (snapshot.takeString("digest") != m_digest) {
        m_warnings.append(warning(name->place(), "the scene's nodes or materials were changed outside Glint; this "
                                                 "snapshot shares some of them, and may show those changes too"));
    }
    return &m_scene;
}

Snapshot SceneReader::readSnapshot(const JsonAt &at, const JsonAt &whole)
{
    ObjectReader object(at, m_warnings);
    const QString name = object.takeString("name");
    Snapshot snapshot{.name = uniqueName(name.isEmpty() ? "Snapshot" : name,
                                         [&](const QString &other) { return m_scene.snapshot(other); })};
    if (const std::optional<JsonAt> picture = object.take("picture"))
        snapshot.picture = picture->filePath();
    if (const std::optional<JsonAt> lineUp = object.take("lineUp"))
        snapshot.lineUp = readLineUp(*lineUp, m_warnings);
    if (const std::optional<JsonAt> nested = object.take("scene")) {
        Scene scene;
        SceneReader reader(scene, m_assets, m_warnings);
        reader.m_isSnapshot = true;
        reader.m_base = baseOf(object, whole);
        // Only what two snapshots share in the file has one id in both.
        scene.lastId = reader.m_base ? std::max(m_scene.lastId, m_lastPinnedId) : Id::None;
        reader.m_nodeCount = reader.m_instancedCount = m_instancedCount;
        reader.readScene(*nested);
        m_instancedCount = reader.m_instancedCount;
        m_lastPinnedId = std::max(m_lastPinnedId, scene.lastId);
        m_sharedCount += reader.m_takenFromBase.size();
        if (m_sharedCount > maxSharedNodes)
            reject(at.place(), tooManySharedNodes());
        snapshot.scene = std::make_shared<const Scene>(std::move(scene));
    }
    if (!snapshot.scene && snapshot.picture.isEmpty())
        reject(at.place(), R"(a snapshot needs a "scene" or a "picture")");
    snapshot.extras = object.finishWithComments();
    // The comments inside the snapshot's scene were kept by that scene.
    snapshot.extras.comments.removeIf([](const Comment &comment) {
        return comment.path.value(0) == "scene" && (comment.path.size() > 1 || !comment.standsAround());
    });
    return snapshot;
}

NodeList SceneReader::readNodes(const QList<JsonAt> &list)
{
    NodeList nodes;
    for (const JsonAt &at : list) {
        if (m_base && m_openEntities.isEmpty() && refersToBase(at))
            nodes.append(takeNodesOfBase(at));
        else
            nodes.append(readNode(at));
    }
    return nodes;
}

NodeList SceneReader::takeNodesOfBase(const JsonAt &at)
{
    NodeList nodes = nodesReferredTo(at, *m_base);
    forEachNode(nodes, [&](const Node &node) {
        if (m_takenFromBase.contains(node.id))
            reject(at.place(), QString("the snapshot has the node \"%1\" already").arg(node.name));
        m_takenFromBase.insert(node.id);
    });
    QSet<Id> named;
    forEachNodeAndPrototype(nodes, [&](const Node &node) {
        for (const Id material : node.namedMaterials())
            named.insert(material);
    });
    // Only a change by hand can have given them a material that the snapshot lacks.
    for (const Material &material : m_base->materials) {
        if (named.contains(material.id) && !m_scene.material(material.id))
            addKeepingId(m_scene, material);
    }
    return nodes;
}

Node SceneReader::readNode(const JsonAt &at, bool isWholeFile)
{
    const QScopedValueRollback deeper(m_depth, m_depth + 1);
    if (m_depth > maxNodeDepth + int(m_openEntities.size()) || m_openEntities.size() > maxNodeDepth)
        rejectDepth(at);
    countNodes(at, 1);

    ObjectReader object(at, m_warnings);
    if (isWholeFile) {
        object.take("glint");
        const std::optional<JsonAt> materials = object.take("sceneMaterials");
        for (const JsonAt &material : materials ? materials->members() : QList<JsonAt>()) {
            if (!m_listed.contains(material.json->key))
                readMaterial(material);
        }
    }
    const std::optional<JsonAt> entityFile = object.take("entity");
    Node node = entityFile ? instantiate(*entityFile) : Node{.id = m_scene.newId()};
    if (const QString name = object.takeString("name"); !name.isEmpty())
        node.name = name;
    object.takeFields(node);
    readMesh(at, object, node);
    if (const std::optional<JsonAt> light = object.take("light"))
        node.light = light->is(Type::Null) ? std::nullopt : std::optional(readFields<Light>(*light, m_warnings));
    if (const std::optional<JsonAt> children = object.take("children"))
        node.children = readNodes(children->elements());
    node.extras = object.finishWithComments({"children", "sceneMaterials"});
    return node;
}

Node SceneReader::instantiate(const JsonAt &at)
{
    const QString file = at.filePath();
    if (m_openEntities.contains(file)) {
        QStringList names;
        for (const QString &open : m_openEntities.mid(m_openEntities.indexOf(file)) + QStringList{file})
            names.append(QFileInfo(open).fileName());
        reject(at.place(), "an entity cannot include itself, but this is a cycle: " + names.join(" > "));
    }
    const Result<std::shared_ptr<const Entity>> read = attempt([&] { return entity(file); });
    if (!read)
        at.rejectFor(read.error());

    Node node = (*read)->prototype;
    node.entity = *read;
    int count = 0;
    forEachNode(node.children, [&](const Node &) { ++count; });
    countNodes(at, count);
    m_instancedCount += count;
    if (heightOf(node) > maxNodeDepth)
        rejectDepth(at);
    m_scene.renumber(node);
    return node;
}

void SceneReader::readMesh(const JsonAt &at, ObjectReader &object, Node &node)
{
    const std::optional<JsonAt> mesh = object.take("mesh");
    if (mesh) {
        const QString name = mesh->is(Type::Null) ? QString() : mesh->string();
        setMesh(node, isBuiltinMesh(name) ? name : resolvePath(name, at.file));
    }
    if (const std::optional<JsonAt> material = object.take("material"))
        node.material = materialNamed(*material);
    if (const std::optional<JsonAt> parts = object.take("materials")) {
        node.partMaterials.clear();
        for (const JsonAt &part : parts->members()) {
            if (const Id material = materialNamed(part); material != Id::None)
                node.partMaterials.insert(part.json->key, material);
        }
    }
    if (const std::optional<JsonAt> pieces = object.take("parts"))
        node.pieces = readPieces(*pieces);
    if (const std::optional<JsonAt> variant = object.take("variant"))
        node.variant = variant->is(Type::Null) ? QString() : variant->string();
    const Result<void> bound = m_binder.bind(node);
    if (bound)
        return;
    if (isBuiltinMesh(node.mesh) && !m_isSnapshot)
        reject(mesh.value_or(at).place(), bound.error().text());
    if (m_isSnapshot) // assetProblems() reports the live scene's models
        m_warnings.append(warning(mesh.value_or(at).place(), bound.error().text()));
}

QMap<QString, PieceChange> SceneReader::readPieces(const JsonAt &at)
{
    QMap<QString, PieceChange> pieces;
    for (const JsonAt &member : at.members()) {
        ObjectReader object(member, m_warnings);
        PieceChange change;
        if (const std::optional<JsonAt> visible = object.take("visible"))
            change.isVisible = std::get<bool>(readValue(*visible, {.type = PropertyType::Switch}, m_warnings));
        if (const std::optional<JsonAt> material = object.take("material"))
            change.material = materialNamed(*material);
        object.finish();
        if (change != PieceChange())
            pieces.insert(member.json->key, change);
    }
    return pieces;
}

Id SceneReader::materialNamed(const JsonAt &at)
{
    const QString name = at.is(Type::Null) ? QString() : at.string();
    if (name.isEmpty())
        return m_listed.value(name, Id::None);
    // An entity cannot know what a scene calls its materials, so there a path is always a path.
    const bool isPath = kindOfFile(name) == FileKind::Material;
    if (m_listed.contains(name) && (!isPath || m_openEntities.isEmpty()))
        return m_listed[name];
    if (isPath) {
        const Result<Id> linked = linkMaterialFile(m_scene, at.filePath(), m_warnings);
        if (!linked)
            at.rejectFor(linked.error());
        return *linked;
    }
    QStringList names = m_listed.keys();
    names.sort();
    const QString cause = QString("the scene has no material \"%1\"").arg(name) + didYouMean(name, names);
    // An entity that is opened alone has no scene to take its materials from.
    if (kindOfFile(m_scene.file) != FileKind::Entity)
        reject(at.place(), cause);
    m_warnings.append(warning(at.place(), cause));
    return m_listed[name] = m_scene.addMaterial({.name = name, .look = defaultLook()});
}

void SceneReader::countNodes(const JsonAt &at, int count)
{
    m_nodeCount += count;
    if (m_nodeCount > maxNodes)
        reject(at.place(), QString("there are more nodes than the limit of %1").arg(maxNodes));
}

std::shared_ptr<const Entity> SceneReader::entity(const QString &file)
{
    if (!m_entities.contains(file))
        m_entities.insert(file, std::make_shared<const Entity>(readEntity(file, require(readVersion(file)))));
    return m_entities[file];
}

Entity SceneReader::readEntity(const QString &file, const FileVersion &version)
{
    const QScopedValueRollback opened(m_openEntities, m_openEntities + QStringList{file});
    const Json json = parseVersionedJson(version.text, file, m_warnings);
    NodeList top{readNode({&json, file}, true)};
    if (top[0].name.isEmpty())
        top[0].name = QFileInfo(file).completeBaseName();
    nameUnnamed(top);
    return {.file = file, .prototype = top[0], .link = {version}};
}

} // namespace glint
