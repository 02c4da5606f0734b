#include "core/editing/links.h"

#include "core/base/paths.h"
#include "core/editing/edits.h"
#include "core/editing/entities.h"
#include "core/scene/unity_link.h"

namespace glint {
namespace {

/// Makes plain nodes of the instances that draw on an entity for which `isMeant` holds, directly or not.
void detachEntities(Scene &scene, const std::function<bool(const Entity &)> &isMeant)
{
    const auto all = entitiesOf(scene.nodes);
    QSet<QString> detached;
    for (const std::shared_ptr<const Entity> &entity : all) {
        const auto inner = entitiesOf({entity->prototype});
        if (isMeant(*entity) || std::ranges::any_of(inner, [&](const auto &one) { return isMeant(*one); }))
            detached.insert(entity->file);
    }
    if (detached.isEmpty())
        return;
    editEachNode(scene.nodes, [&](Node &node) {
        if (node.entity && detached.contains(node.entity->file))
            unlinkEntity(node);
    });
}

void detachMaterial(Scene &scene, Id material)
{
    detachEntities(scene, [&](const Entity &entity) { return materialsOf(entity).contains(material); });
    scene.editMaterial(material)->makeLocal();
}

} // namespace

QMultiMap<QString, FileLink> linksOf(const Scene &scene)
{
    QMultiMap<QString, FileLink> links;
    for (const Material &material : scene.materials) {
        if (material.isInOwnFile() && isUserFile(material.file))
            links.insert(material.file, material.link);
        if (material.look.linksEffect())
            links.insert(material.look.effect.name, material.look.effect.link);
    }
    for (const std::shared_ptr<const Entity> &entity : entitiesOf(scene.nodes)) {
        if (isUserFile(entity->file))
            links.insert(entity->file, entity->link);
    }
    return links;
}

std::optional<FileLink> linkTo(const Scene &scene, const QString &file)
{
    const QList<FileLink> links = linksOf(scene).values(file);
    if (links.isEmpty())
        return file == scene.file ? std::optional(scene.link) : std::nullopt;
    FileLink newest = std::ranges::max(links, {}, [](const FileLink &link) { return link.version.serial; });
    for (const FileLink &link : links)
        newest.clashes += link.clashes;
    newest.clashes.removeDuplicates();
    return newest;
}

void detachFile(Scene &scene, const QString &file)
{
    detachEntities(scene, [&](const Entity &entity) { return entity.file == file; });
    const QList<Material> materials = scene.materials;
    for (const Material &material : materials) {
        const bool hasEffect = material.look.linksEffect() && material.look.effect.name == file;
        if (hasEffect)
            scene.editMaterial(material.id)->look.carriesEffect = true;
        if (material.isInOwnFile() && (hasEffect || material.file == file || shaderFileOf(material.look) == file))
            detachMaterial(scene, material.id);
    }
}

void leaveFileAlone(Scene &scene, const QString &file)
{
    updateEntities(scene, [&](Entity &entity) { entity.link.isLeftAlone |= entity.file == file; });
    for (Material &material : scene.materials) {
        material.link.isLeftAlone |= material.file == file;
        material.look.effect.link.isLeftAlone |= material.look.effect.name == file;
    }
}

void freeze(Scene &scene)
{
    scene.snapshots.clear();
    scene.decisions.clear();
    if (!entitiesOf(scene.nodes).isEmpty())
        editEachNode(scene.nodes, unlinkEntity);
    for (Material &material : scene.materials) {
        if (material.isInOwnFile() && isUserFile(material.file))
            material.makeLocal();
        material.look.carriesEffect |= material.look.linksEffect();
    }
}

} // namespace glint
