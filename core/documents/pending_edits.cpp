#include "core/documents/pending_edits.h"

#include "core/compare/restoring.h"
#include "core/documents/documents.h"
#include "core/documents/shared_files.h"
#include "core/editing/links.h"
#include "core/materials/material_files.h"
#include "core/scene/look_parts.h"
#include "core/shading/effects.h"
#include "core/unity/reading.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace glint {
namespace {

/// A clash that was never settled leaves no version that a save could replace unasked.
QString basisOf(const FileLink &link)
{
    return link.clashes.isEmpty() ? QString::fromLatin1(link.version.fingerprint) : QString();
}

bool hasChanged(const QJsonValue &entry, const FileVersion &now)
{
    return entry["basis"].toString().toLatin1() != now.fingerprint;
}

void resumeEffect(Look &look, const QJsonValue &entry)
{
    const Result<FileVersion> now = readVersion(look.effect.name);
    if (!now)
        return;
    look.carriesEffect = false;
    look.effect.link = {*now};
    if (entry["isEdited"].toBool()) {
        if (hasChanged(entry, *now))
            look.effect.link.clashes = {"the code"};
    } else if (const Result<Effect> mended = loadEffect(look.effect.name)) {
        look.takeEffectOf({.effect = *mended});
    } else {
        look.effectDraft = now->text;
    }
}

void resumeMaterial(Material &material, const QJsonValue &entry)
{
    Problems known;
    Result<Material> linked = readMaterialFile(entry["file"].toString(), known);
    if (!linked)
        return;
    linked->id = material.id;
    linked->name = material.name;
    linked->overrides.parts = entry["overrides"].toVariant().toStringList();
    for (const Comment &comment : std::as_const(material.look.extras.comments)) {
        if (!std::ranges::contains(linked->look.extras.comments, comment.text, &Comment::text))
            linked->overrides.extras.comments.append(comment);
    }
    if (unity::isUnityFile(linked->file))
        linked->look = asEditOf(material.look, linked->look);
    else
        copyParts(material.look, linked->look,
                  entry["edits"].toVariant().toStringList() + linked->overrides.parts);
    if (material.look.effect.name == linked->look.effect.name && linked->look.linksEffect()) {
        if (!material.look.linksEffect()) // the effect's edits would otherwise go into the material's file
            return;
        linked->look.takeEffectOf(material.look);
    }
    if (hasChanged(entry, linked->link.version))
        linked->link.clashes = editsOf(*linked);
    material = *linked;
}

} // namespace

PendingEdits pendingEditsOf(const Scene &scene)
{
    Scene detached = scene;
    for (const QString &file : editedFilesOf(scene))
        detachFile(detached, file);
    QJsonObject effects;
    QJsonObject materials;
    for (qsizetype i = 0; i < scene.materials.size(); ++i) {
        const Material &material = scene.materials[i];
        if (const Look &look = material.look; look.linksEffect() && detached.materials.at(i).look.carriesEffect) {
            effects.insert(material.name, QJsonObject{{"basis", basisOf(look.effect.link)},
                                                      {"isEdited", look.differsFromEffectFile()}});
        }
        if (material.isInOwnFile() && !detached.materials.at(i).isInOwnFile()) {
            materials.insert(material.name,
                             QJsonObject{{"file", material.file},
                                         {"basis", basisOf(material.link)},
                                         {"edits", QJsonArray::fromStringList(editsOf(material))},
                                         {"overrides", QJsonArray::fromStringList(material.overrides.parts)}});
        }
    }
    const QJsonObject links{{"basis", basisOf(linkTo(scene, scene.file).value_or(FileLink()))},
                            {"files", QJsonArray::fromStringList(linksOf(scene).uniqueKeys())},
                            {"effects", effects},
                            {"materials", materials}};
    return {detached, QJsonDocument(links).toJson()};
}

QStringList resumeEdits(Scene &scene, const QByteArray &links)
{
    const QJsonDocument json = QJsonDocument::fromJson(links);
    scene.link = {{.fingerprint = json["basis"].toString().toLatin1()}};
    for (Material &material : scene.materials) {
        if (const QJsonValue effect = json["effects"][material.name]; effect.isObject())
            resumeEffect(material.look, effect);
        if (const QJsonValue entry = json["materials"][material.name]; entry.isObject())
            resumeMaterial(material, entry);
    }
    QStringList unlinked = json["files"].toVariant().toStringList();
    unlinked.removeIf([linked = linksOf(scene)](const QString &file) { return linked.contains(file); });
    return unlinked;
}

} // namespace glint
