#include "core/documents/file_history.h"

#include "core/documents/documents.h"
#include "core/documents/json/scene_reader.h"
#include "core/documents/json/scene_writer.h"
#include "core/documents/shared_files.h"
#include "core/editing/edits.h"
#include "core/editing/entities.h"
#include "core/editing/links.h"
#include "core/editing/own_effects.h"
#include "core/json/writing.h"
#include "core/materials/material_files.h"
#include "core/scene/limits.h"
#include "core/scene/look_parts.h"
#include "core/shading/effects.h"
#include "core/unity/drives.h"
#include "core/unity/save_back.h"

namespace glint {
namespace {

void noteClash(FileLink &link, const QString &what)
{
    if (!link.clashes.contains(what))
        link.clashes.append(what);
}

/// The files of the materials that have `file` as their shader or as a parent.
QStringList unityFilesDrawingOn(const Scene &scene, const QString &file)
{
    QStringList files;
    for (const Material &material : scene.materials) {
        const UnityOrigin *origin = material.isInOwnFile() ? unity::originOf(material.look) : nullptr;
        if (origin && origin->sources.contains(file) && !files.contains(material.file))
            files.append(material.file);
    }
    return files;
}

void mergeUnityMaterial(Material &material, const Look &theirs)
{
    const unity::Merged both = unity::merged(material, theirs);
    material.look = both.look;
    for (const QString &property : both.conflicts)
        noteClash(material.link, property);
}

void mergeMaterial(Material &material, const Look &theirs)
{
    const QStringList mine = material.editedParts();
    const QStringList changed = differingParts(*material.original, theirs);
    const QStringList different = differingParts(material.look, theirs);
    for (const QString &part : mine) {
        if (changed.contains(part) && different.contains(part))
            noteClash(material.link, part);
    }
    Look merged = theirs;
    copyParts(material.look, merged, mine);
    if (!different.contains(effectPart)) // the effect's own file has its own history
        merged.takeEffectOf(material.look);
    material.setSharedLook(merged);
    if (material.look.unity)
        unity::applyDrives(material.look);
}

void dropSettledClashes(Material &material)
{
    const QStringList edited = editsOf(material);
    material.link.clashes.removeIf([&](const QString &name) { return !edited.contains(name); });
}

void takeEffectText(Look &look, const QString &text)
{
    const Result<Effect> checked = parseEffect(look.effect.name, text);
    if (checked)
        look.effect = {look.effect.name, text, checked->properties, look.effect.link};
    look.effectDraft = checked ? std::nullopt : std::optional(text);
}

void mergeEffect(Look &look, const QString &theirs)
{
    if (theirs == look.effect.link.version.text)
        return;
    if (!look.differsFromEffectFile() || theirs == look.writtenText())
        takeEffectText(look, theirs);
    else
        noteClash(look.effect.link, "the code");
}

void replaceEntity(Scene &scene, const Entity &entity)
{
    updateEntities(scene, [&](Entity &old) {
        if (old.file == entity.file)
            old = entity;
    });
}

/// Changes nothing on failure.
Result<void> takeEntity(Scene &scene, const QString &file, const FileVersion &version, Assets &assets,
                        Problems &warnings)
{
    return attempt([&] {
        Scene edited = scene;
        const Entity fresh = SceneReader(edited, assets, warnings).readEntity(file, version);
        if (entitiesOf({fresh.prototype}).contains(file))
            reject({file}, "an entity cannot include itself");
        replaceEntity(edited, fresh);
        dropUnusedMaterials(edited);
        require(checkLimits(edited));
        scene = std::move(edited);
    });
}

bool differsFromVersion(const Scene &scene, const Entity &entity)
{
    const auto written = [&] { return fingerprint(fileBytes(entityJson(scene, entity), entity.file)); };
    return attempt(written) != entity.link.version.fingerprint;
}

/// Brings an entity past one version. An entity that no longer fits the scene stays behind, so saving asks.
bool catchUpEntity(Scene &scene, const QString &file, const FileVersion &version, bool isOwn, Assets &assets)
{
    const std::shared_ptr<const Entity> now = entitiesOf(scene.nodes).value(file);
    if (!now) // another entity's new version has dropped it
        return false;
    Entity entity = *now;
    const bool isNews = !isOwn && version.fingerprint != entity.link.version.fingerprint;
    if (Problems known; isNews && !entity.isEdited)
        return takeEntity(scene, file, version, assets, known).has_value();
    entity.link.version = version;
    if (isNews)
        noteClash(entity.link, "the entity");
    else if (isOwn)
        entity.isEdited = differsFromVersion(scene, entity);
    if (!entity.isEdited)
        entity.link.clashes.clear();
    replaceEntity(scene, entity);
    return true;
}

} // namespace

bool FileHistory::isLinkable(const Scene &scene, const QString &file)
{
    return QList{FileKind::Material, FileKind::Entity, FileKind::Effect}.contains(kindOfFile(file))
           || !unityFilesDrawingOn(scene, file).isEmpty();
}

bool FileHistory::isBehind(const Scene &scene, const QString &file)
{
    const auto isOld = [&](const FileLink &link) { return !holdsVersion(file, link.version); };
    return std::ranges::any_of(linksOf(scene).values(file), isOld) || !unityFilesDrawingOn(scene, file).isEmpty();
}

Result<void> FileHistory::reread(Scene &scene, const QString &file, Assets &assets, Problems &problems)
{
    return attempt([&] {
        const FileKind kind = kindOfFile(file);
        if (kind == FileKind::Material || !unityFilesDrawingOn(scene, file).isEmpty()) {
            QStringList files = unityFilesDrawingOn(scene, file);
            if (linksOf(scene).contains(file))
                files.prepend(file);
            for (const QString &one : std::as_const(files)) {
                const Material read = require(readMaterialFile(one, problems));
                add(one, {read.link.version, read.original});
            }
        } else {
            const FileVersion version = require(readVersion(file));
            if (Scene trial = scene; kind == FileKind::Entity)
                require(takeEntity(trial, file, version, assets, problems));
            else if (const Result<Effect> effect = parseEffect(file, version.text); !effect)
                problems.append(effect.error());
            add(file, {version});
        }
        catchUp(scene, assets);
    });
}

void FileHistory::catchUp(Scene &scene, Assets &assets) const
{
    if (m_entries.isEmpty())
        return;
    const Scene before = scene;
    const auto entities = entitiesOf(scene.nodes);
    for (const std::shared_ptr<const Entity> &entity : entities) {
        for (const Entry &entry : after(entity->file, entity->link)) {
            if (!catchUpEntity(scene, entity->file, entry.version, entry.isOwn, assets))
                break;
        }
    }
    for (Material &material : scene.materials) {
        for (const Entry &entry : material.isInOwnFile() ? after(material.file, material.link) : QList<Entry>()) {
            if (!entry.isOwn)
                (unity::isUnityFile(material.file) ? mergeUnityMaterial : mergeMaterial)(material, *entry.look);
            material.original = entry.look;
            material.link.version = entry.version;
            dropSettledClashes(material);
        }
        Look &look = material.look;
        for (const Entry &entry :
             look.linksEffect() ? after(look.effect.name, look.effect.link) : QList<Entry>()) {
            if (!entry.isOwn)
                mergeEffect(look, entry.version.text);
            look.effect.link.version = entry.version;
            if (!look.differsFromEffectFile())
                look.effect.link.clashes.clear();
        }
    }
    shareEffectEdits(scene, before);
    // Code that another program has taken out of a material's file is that program's to keep, but not the user's.
    Scene edited = before;
    edited.materials.removeIf([](const Material &material) { return !material.look.differsFromEffectFile(); });
    keepOwnEffects(scene, edited);
}

void FileHistory::noteSave(const Scene &before, const Scene &after, const QStringList &files)
{
    const QSet<QString> written(files.begin(), files.end());
    addFrom(before, written, false); // an edit may have read a file after another program changed it
    addFrom(after, written, true);
}

void FileHistory::add(const QString &file, const Entry &entry)
{
    if (QMap<quint64, Entry> &entries = m_entries[file]; !entries.contains(entry.version.serial))
        entries.insert(entry.version.serial, entry);
}

void FileHistory::addFrom(const Scene &scene, const QSet<QString> &files, bool isOwn)
{
    QHash<quint64, std::shared_ptr<const Look>> looks;
    for (const Material &material : scene.materials) {
        if (material.isInOwnFile())
            looks.insert(material.link.version.serial, material.original);
    }
    const auto links = linksOf(scene);
    for (const QString &file : files) {
        const QList<FileLink> all = links.values(file);
        const auto newest =
            std::ranges::max_element(all, {}, [](const FileLink &one) { return one.version.serial; });
        if (newest != all.end())
            add(file, {newest->version, looks.value(newest->version.serial), isOwn});
    }
}

QList<FileHistory::Entry> FileHistory::after(const QString &file, const FileLink &link) const
{
    const QMap<quint64, Entry> entries = m_entries.value(file);
    return {entries.upperBound(link.version.serial), entries.end()};
}

Result<void> discardEditsTo(Scene &scene, const QString &file, Assets &assets)
{
    if (Problems known; const auto entity = entitiesOf(scene.nodes).value(file))
        return takeEntity(scene, file, entity->link.version, assets, known);
    for (Material &material : scene.materials) {
        if (Look &look = material.look; look.linksEffect() && look.effect.name == file) {
            takeEffectText(look, look.effect.link.version.text);
            look.effect.link.clashes.clear();
        }
        if (material.isInOwnFile() && shaderFileOf(material.look) == file)
            unity::revertCode(material);
        if (!material.isInOwnFile() || material.file != file)
            continue;
        discardEdits(material);
        material.link.clashes.clear();
    }
    return {};
}

} // namespace glint
