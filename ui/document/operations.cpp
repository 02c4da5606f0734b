#include "ui/document/operations.h"

#include "core/base/text.h"
#include "core/documents/documents.h"
#include "core/editing/edits.h"
#include "core/scene/shapes.h"
#include "core/shading/effects.h"
#include "ui/widgets/loading.h"

#include <QDir>
#include <QRegularExpression>

namespace glint {
namespace {

/// A kind of map, the words that texture packs name it by, and the values without which it would not show.
struct MapKind
{
    QString words;
    QString property;
    QMap<QString, Value> values;
};

const MapKind &mapKindOf(const QString &file)
{
    static const QList<MapKind> kinds{
        {"albedo|diffuse|diff|basecolou?r|colou?r|col", "_MainTex"},
        {"normals?(gl|dx)?|norm?|nrm|bump|n", "_BumpMap"},
        {"specular|spec|s", "_SpecMap"},
        {"emissi(on|ve)|emit|glow", "_EmissionMap", {{"_EmissionColor", Color(1)}}},
        {"roughness|rough",
         "_SmoothnessMap",
         {{"_MapIsRoughness", 1.0}, {"_SmoothnessChannel", 0.0}, {"_Smoothness", 0.0}}},
        {"smoothness|gloss(iness)?",
         "_SmoothnessMap",
         {{"_MapIsRoughness", 0.0}, {"_SmoothnessChannel", 0.0}, {"_Smoothness", 1.0}}},
        {"metallic|metalness", "_MetallicMap", {{"_Metallic", 1.0}}},
        {"(ambient)?occlusion|ao", "_OcclusionMap"},
    };
    static const QRegularExpression gap("[^a-z]+");
    QStringList words = QFileInfo(file).completeBaseName().toLower().split(gap, Qt::SkipEmptyParts);
    std::ranges::reverse(words); // "rough_wall_albedo": the last word counts most
    for (const QString &word : std::as_const(words)) {
        for (const MapKind &kind : kinds) {
            const QRegularExpression pattern(QRegularExpression::anchoredPattern(kind.words));
            if (pattern.match(word).hasMatch())
                return kind;
        }
    }
    return kinds.first();
}

Result<void> applyImage(Scene &scene, Id material, const QString &file)
{
    const Look look = scene.material(material)->look;
    const MapKind &kind = mapKindOf(file);
    if (!look.effect.property(kind.property)) {
        return failure({file},
                       QObject::tr("%1 has no slot for this kind of map; choose the GGX effect, or drop it "
                                   "on the slot that you mean")
                           .arg(effectLabel(look.effect.name)));
    }
    Texture texture = look.texture(kind.property);
    QMap<QString, Value> values = texture.isSet() ? QMap<QString, Value>() : kind.values;
    texture.image = {file};
    values.insert(kind.property, texture);
    return attempt([&] {
        for (const auto &[name, value] : values.asKeyValueRange()) {
            if (look.effect.property(name))
                require(write(scene, {Setting::Group::Property, material, name}, value));
        }
    });
}

Box meshBounds(const Node &node, Assets &assets)
{
    const auto model = assets.model(node.mesh, node.segments);
    return model ? (*model)->bounds() : Box();
}

double longestSide(const Box &box)
{
    const glm::dvec3 size = box.max - box.min;
    return box.isEmpty() ? 0 : std::max({size.x, size.y, size.z});
}

glm::dvec3 tidy(const glm::dvec3 &vector, double size)
{
    glm::dvec3 result;
    for (int axis = 0; axis < 3; ++axis)
        result[axis] = std::abs(vector[axis]) < size * 1e-6 ? 0 : roundToDigits(vector[axis], 9);
    return result;
}

/// Scales and moves a node so that its mesh fills the space that `old` did. Its children stay where they are.
void fitInto(Node &node, const Node &old, Assets &assets)
{
    const Box before = meshBounds(old, assets);
    const Box after = meshBounds(node, assets);
    if (longestSide(before) == 0 || longestSide(after) == 0)
        return;
    node.scale = tidy(old.scale * (longestSide(before) / longestSide(after)), 0);
    node.position = old.position;
    node.position = tidy(node.position + transformPoint(old.parentFromNode(), before.center())
                             - transformPoint(node.parentFromNode(), after.center()),
                         longestSide(before) * glm::length(old.scale));
    if (glm::determinant(node.parentFromNode()) == 0)
        return;
    const glm::dmat4 newFromOld = glm::inverse(node.parentFromNode()) * old.parentFromNode();
    for (Node &child : node.children) {
        if (child.follow == Follow::Parent)
            child.setParentFromNode(newFromOld * child.parentFromNode());
    }
}

/// A new shape would vanish inside what is at the origin already.
void placeBeside(Node &node, const Box &others)
{
    const double size = roundToDigits(std::min(longestSide(others), others.radius() * 1.2) / 2, 1);
    if (size == 0)
        return;
    node.scale = glm::dvec3(size);
    node.position = tidy({others.max.x + 1.25 * size, others.min.y + size, others.center().z}, size);
}

/// Reads a model or an entity ahead of the edit that needs it, which then takes no time.
bool preload(Assets &assets, const QString &source)
{
    return isBuiltinMesh(source) || loadWithProgress(assets, source, [&](Assets &fork) {
               Problems warnings;
               if (const Result<Scene> scene = openFile(source, fork, warnings))
                   assetProblems(*scene, fork);
           });
}

Id placeMaterial(Scene &scene, const MaterialUse &target, const Material &material)
{
    const Id id = scene.addMaterial(material);
    if (target.node != Id::None)
        assignMaterial(scene, target.node, id, target.material);
    return id;
}

void selectMaterial(Document &document, Id material)
{
    document.select({document.selection().node, material});
}

/// A target whose mesh does not have its material stands for the whole mesh.
MaterialUse onMesh(const Scene &scene, MaterialUse target)
{
    const Node *node = scene.node(target.node);
    if (node && !materialsOf(*node).contains(target.material))
        target.material = Id::None;
    return target;
}

} // namespace

MaterialUse currentTarget(const Document &document)
{
    const auto [selected, material] = document.selection();
    MaterialUse target{Id::None, material};
    int best = 0;
    forEachNode(document.scene().nodes, [&](const Node &node) {
        if (node.mesh.isEmpty())
            return;
        const bool mayBeFirst = best < 3; // asking every node for its materials would slow a slider down
        const int rank = node.id == selected                                  ? 4
                         : mayBeFirst && materialsOf(node).contains(material) ? 3
                         : node.enabled                                       ? 2
                                                                              : 1;
        if (rank > best) {
            best = rank;
            target.node = node.id;
        }
    });
    return target;
}

bool addObject(Document &document, const QString &source, double aspect)
{
    if (!preload(document.assets(), source))
        return false;
    const Box others = document.placedMeshes().bounds;
    const bool isShape = isBuiltinMesh(source);
    const auto add = !isShape && kindOfFile(source) == FileKind::Entity ? addEntity : addMesh;
    Problems warnings;
    Id id = Id::None;
    const bool isAdded = document.tryEdit(QObject::tr("Add Object"), [&](Scene &scene) {
        return add(scene, source, document.assets(), warnings).transform([&](Id added) {
            id = added;
            if (isShape)
                placeBeside(*scene.editNode(id), others);
            scene.camera.frame(placeMeshes(scene, document.assets().modelSource()).bounds, aspect);
        });
    });
    if (!isAdded)
        return false;
    document.trust(source);
    if (add == addMesh) { // a model leads to its Unity materials
        for (const Id material : materialsOf(*document.scene().node(id)))
            document.trust(document.scene().material(material)->file);
    }
    document.report(warnings);
    document.select({id, materialsOf(*document.scene().node(id)).value(0, Id::None)});
    return true;
}

void swapMesh(Document &document, Id node, const QString &mesh)
{
    const Node old = *document.scene().node(node);
    if (old.mesh == mesh || !preload(document.assets(), mesh))
        return;
    const QList<Id> materials = materialsOf(old);
    const Id tuned = document.selection().material;
    const Id kept = materials.contains(tuned) ? tuned : materials.value(0, Id::None);
    Problems warnings;
    document.tryEdit(QObject::tr("Change Mesh"), [&](Scene &scene) {
        if (const Material *material = scene.material(kept); material && material->home == Home::Model)
            unlinkMaterial(scene, kept); // or it would leave with its model
        return replaceMesh(scene, node, mesh, document.assets(), warnings).transform([&] {
            if (scene.material(kept))
                assignMaterial(scene, node, kept);
            if (!isBuiltinMesh(mesh) || !isBuiltinMesh(old.mesh))
                changeNode(scene, node, [&](Node &changed) { fitInto(changed, old, document.assets()); });
        });
    });
    document.report(warnings);
}

void addMaterialTo(Document &document, const MaterialUse &target, const QString &stepName,
                   const Material &material)
{
    Id id = Id::None;
    document.edit(stepName, [&](Scene &scene) { id = placeMaterial(scene, onMesh(scene, target), material); });
    selectMaterial(document, id);
}

void linkMaterial(Document &document, MaterialUse target, const QString &file)
{
    const QString stepName = QObject::tr("Assign Material");
    document.trust(file);
    const QList<Material> materials = document.scene().materials;
    const auto known = std::ranges::find(materials, file, &Material::file);
    if (known != materials.end()) {
        target = onMesh(document.scene(), target);
        if (target.node != Id::None)
            document.edit(stepName,
                          [&](Scene &scene) { assignMaterial(scene, target.node, known->id, target.material); });
        selectMaterial(document, known->id);
        return;
    }
    Problems warnings;
    Result<Material> material;
    if (!loadWithProgress(document.assets(), file, [&](Assets &) { material = readMaterialFile(file, warnings); }))
        return;
    if (material)
        addMaterialTo(document, target, stepName, *material);
    document.report(material ? warnings : Problems{material.error()});
}

void editMaterialOf(Document &document, const MaterialUse &target, const QString &stepName,
                    const std::function<Result<void>(Scene &, Id)> &change)
{
    Id id = target.material;
    const bool isDone = document.tryEdit(stepName, [&](Scene &scene) {
        if (id == Id::None)
            id = placeMaterial(scene, target, {.name = QObject::tr("Material"), .look = defaultLook()});
        return change(scene, id);
    });
    if (isDone)
        selectMaterial(document, id);
}

void applyImages(Document &document, const MaterialUse &target, const QStringList &files)
{
    Problems problems;
    editMaterialOf(document, target, QObject::tr("Apply Texture"), [&](Scene &scene, Id id) -> Result<void> {
        for (const QString &file : files) {
            if (const Result<void> result = applyImage(scene, id, file); !result)
                problems.append(result.error());
        }
        if (problems.size() == files.size())
            return std::unexpected(problems.takeLast());
        return {};
    });
    document.report(problems);
}

void relinkModel(Document &document, const QString &missing, const QString &found)
{
    if (!preload(document.assets(), found))
        return;
    const QDir folder = QFileInfo(found).dir();
    document.tryEdit(QObject::tr("Relink Model"), [&](Scene &scene) {
        return document.assets().model(found).transform([&](const auto &) {
            QList<Id> nodes;
            forEachNode(scene.nodes, [&](const Node &node) { nodes.append(node.id); });
            for (const Id id : std::as_const(nodes)) {
                const QFileInfo old(scene.node(id)->mesh);
                const bool isBeside = old.isAbsolute() && !old.exists() && folder.exists(old.fileName());
                // Its parts keep the materials that the scene gave them.
                if (const QString mesh = old.filePath() == missing ? found : folder.filePath(old.fileName());
                    old.filePath() == missing || isBeside)
                    changeNode(scene, id, [&](Node &node) { node.mesh = mesh; });
            }
        });
    });
}

void relinkImage(Document &document, const QString &missing, const QString &found)
{
    const QDir folder = QFileInfo(found).dir();
    document.edit(QObject::tr("Relink Texture"), [&](Scene &scene) {
        for (Material &material : scene.materials) {
            for (Value &value : material.look.values) {
                auto *texture = std::get_if<Texture>(&value);
                if (!texture || !texture->image.isFile())
                    continue;
                const QFileInfo old(texture->image.file);
                if (texture->image.file == missing)
                    texture->image = {found};
                else if (!old.exists() && folder.exists(old.fileName()))
                    texture->image.file = folder.filePath(old.fileName());
            }
        }
    });
}

} // namespace glint
