#include "core/documents/shared_files.h"

#include "core/compare/labels.h"
#include "core/documents/json/scene_writer.h"
#include "core/editing/edits.h"
#include "core/editing/entities.h"
#include "core/json/writing.h"
#include "core/materials/material_files.h"
#include "core/materials/material_json.h"
#include "core/scene/fields.h"
#include "core/scene/look_parts.h"
#include "core/shading/effects.h"
#include "core/unity/save_back.h"

#include <QFileInfo>
#include <QHash>

namespace glint {
namespace {

FileLink withClashesDescribed(const Material &material)
{
    return {material.link.version, describeEdits(material, material.link.clashes)};
}

class Settlement
{
public:
    Settlement(Scene &scene, SharedFiles shared) : m_scene(scene), m_shared(shared) {}

    QList<FileWrite> settle()
    {
        settleEffects();
        settleModelMaterials();
        settleUnityFiles();
        settleMaterialFiles();
        settleEntities();
        return m_writes;
    }

private:
    bool mayWrite(const QString &path) const { return m_shared == SharedFiles::WriteBack && isUserFile(path); }

    /// Whether a linked file is gone or, if this save may write it, no longer holds the version that was read.
    bool isOutOfStep(const QString &file, const FileLink &link) const
    {
        return mayWrite(file) && !link.isLeftAlone ? !holdsVersion(file, link.version) : !QFileInfo::exists(file);
    }

    FileVersion add(const QString &file, const QByteArray &bytes, const FileLink &link)
    {
        m_writes.append({{file, bytes}, replaces::Version{link}});
        return FileVersion::of(bytes, QString::fromUtf8(bytes));
    }

    void settleEffects()
    {
        QHash<QString, FileVersion> written;
        for (const Material &material : std::as_const(m_scene.materials)) {
            const Effect &effect = material.look.effect;
            if (!material.look.linksEffect() || !mayWrite(effect.name) || written.contains(effect.name))
                continue;
            const bool isEdited =
                effect.text != effect.link.version.text && !isEffectFileUnfinished(material.look);
            if (isEdited || isOutOfStep(effect.name, effect.link))
                written.insert(effect.name, add(effect.name, effect.text.toUtf8(), effect.link));
        }
        for (Material &material : m_scene.materials) {
            Look &look = material.look;
            if (!look.linksEffect() && !look.carriesEffect) // a built-in effect
                look.carriesEffect = loadEffect(look.effect.name).transform([](const Effect &own) {
                    return own.text;
                }) != look.effect.text;
            if (!look.linksEffect())
                continue;
            if (written.contains(look.effect.name))
                look.effect.link = {written[look.effect.name]};
            else if (!QFileInfo::exists(look.effect.name))
                look.carriesEffect = true;
            look.carriesEffect |=
                look.effect.text != look.effect.link.version.text && !isEffectFileUnfinished(look);
        }
    }

    /// A model's material stays out of the file only while reading the model would give it back.
    void settleModelMaterials()
    {
        QHash<Id, QString> models;
        QSet<Id> stored;
        for (const Material &material : std::as_const(m_scene.materials)) {
            if (material.home != Home::Model)
                continue;
            models.insert(material.id, material.file);
            if (material.isEdited())
                stored.insert(material.id);
        }
        forEachNodeAndPrototype(m_scene.nodes, [&](const Node &node) {
            if (models.contains(node.material))
                stored.insert(node.material);
            for (const PieceChange &piece : node.pieces) {
                if (models.contains(piece.material))
                    stored.insert(piece.material);
            }
            for (const Id material : node.partMaterials) {
                if (models.value(material, node.mesh) != node.mesh)
                    stored.insert(material);
            }
        });
        for (const Id material : std::as_const(stored))
            unlinkMaterial(m_scene, material);
    }

    /// What does not go into a Unity file, the scene keeps beside the link, and so has to list the material.
    void settleUnityFiles()
    {
        const QList<Material> materials = m_scene.materials;
        for (Material material : materials) {
            if (!material.isInOwnFile() || !unity::isUnityFile(material.file))
                continue;
            const bool isStale = isOutOfStep(material.file, material.link);
            if (!unity::savesBackTo(material, material.file) || (isStale && !mayWrite(material.file))) {
                unlinkMaterial(m_scene, material.id);
                continue;
            }
            if (mayWrite(material.file) && (isStale || unity::needsSavingBack(material))
                && !saveBackToUnity(material, m_writes)) {
                unlinkMaterial(m_scene, material.id);
                continue;
            }
            if (unity::needsSavingBack(material) || !unity::previewOnlyEdits(material).isEmpty())
                material.home = Home::File;
            *m_scene.editMaterial(material.id) = material;
        }
    }

    void settleMaterialFiles()
    {
        QHash<QString, Material> written;
        const QList<Material> materials = m_scene.materials;
        for (Material material : materials) {
            if (!material.isInOwnFile() || unity::isUnityFile(material.file) || written.contains(material.file))
                continue;
            const bool isStale = isOutOfStep(material.file, material.link);
            if (!isStale && !material.isEdited())
                continue;
            if (mayWrite(material.file)) {
                const QByteArray bytes =
                    fileBytes(lookJson(material.sharedLook(), material.file, true), material.file);
                material.settleAs(add(material.file, bytes, withClashesDescribed(material)));
                written.insert(material.file, material);
            } else if (isStale || !isUserFile(material.file)
                       || !overrideEdits(*m_scene.editMaterial(material.id))) {
                unlinkMaterial(m_scene, material.id);
            }
        }
        for (Material material : materials) {
            if (!material.isInOwnFile() || !written.contains(material.file))
                continue;
            material.original = written[material.file].original;
            material.link = written[material.file].link;
            if (material.isEdited())
                unlinkMaterial(m_scene, material.id);
            else
                *m_scene.editMaterial(material.id) = material;
        }
    }

    /// False for edits that no override can say, such as a value that was taken away.
    static bool overrideEdits(Material &material)
    {
        const QStringList parts = material.editedParts();
        const bool takesAway = std::ranges::any_of(parts, [&](const QString &part) {
            const QString property = propertyOfPart(part);
            return property.isEmpty() ? part == unityPart && !material.look.unity
                                      : !material.look.values.contains(property);
        });
        if (takesAway)
            return false;
        material.overrides.parts += parts;
        material.home = Home::File;
        return true;
    }

    void settleEntities()
    {
        QSet<QString> stale;
        const auto entities = entitiesOf(m_scene.nodes);
        for (const std::shared_ptr<const Entity> &entity : entities) {
            if (entity->isEdited || isOutOfStep(entity->file, entity->link))
                stale.insert(entity->file);
        }
        if (stale.isEmpty())
            return;
        // If a nested entity's file stays out of date, the entity around it must not be read from its file either.
        const auto staysStale = [&](const QString &file) { return stale.contains(file) && !mayWrite(file); };
        editEachNode(m_scene.nodes, [&](Node &node) {
            if (node.entity
                && (staysStale(node.entity->file)
                    || std::ranges::any_of(entitiesOf({node.entity->prototype}).keys(), staysStale)))
                unlinkEntity(node);
        });
        const Scene scene = m_scene;
        updateEntities(m_scene, [&](Entity &entity) {
            if (stale.contains(entity.file))
                entity.link = {add(entity.file, fileBytes(entityJson(scene, entity), entity.file), entity.link)};
            entity.isEdited = false;
        });
    }

    Scene &m_scene;
    SharedFiles m_shared;
    QList<FileWrite> m_writes;
};

} // namespace

QList<FileWrite> settleSharedFiles(Scene &scene, SharedFiles shared)
{
    dropUnusedMaterials(scene);
    return Settlement(scene, shared).settle();
}

QStringList describeEdits(const Material &material, const QStringList &edits)
{
    const bool isUnitys = unity::isUnityFile(material.file);
    QStringList texts;
    for (const QString &edit : editsOf(material)) {
        if (!edits.contains(edit))
            continue;
        const Property *property =
            isUnitys ? material.look.unity->property(edit) : material.look.effect.property(propertyOfPart(edit));
        const Field<Look> *field = fieldOf<Look>(edit);
        if (!property) {
            texts.append(field ? field->property.label : edit.section('.', -1));
            continue;
        }
        const auto textIn = [&](const Look &look) {
            const Value value =
                isUnitys ? look.unity->values.value(edit, property->defaultValue) : look.value(*property);
            return labelOf(*property, value).text;
        };
        texts.append(QString("%1 (yours %2, theirs %3)")
                         .arg(property->label.isEmpty() ? property->name : property->label, textIn(material.look),
                              textIn(lookInFile(material))));
    }
    return texts;
}

QStringList editedFilesOf(const Scene &scene)
{
    QStringList files;
    for (const Material &material : scene.materials) {
        if (material.isInOwnFile() && !editsOf(material).isEmpty())
            files.append(material.file);
        if (material.look.differsFromEffectFile() || isEffectFileUnfinished(material.look))
            files.append(material.look.effect.name);
    }
    const auto entities = entitiesOf(scene.nodes);
    for (const std::shared_ptr<const Entity> &entity : entities) {
        if (entity->isEdited)
            files.append(entity->file);
    }
    files.removeDuplicates();
    return files;
}

bool saveBackToUnity(Material &material, QList<FileWrite> &writes)
{
    if (!material.look.unity->editedOver.isEmpty())
        material.link.clashes.append(unity::codeEdit);
    FileLink link = withClashesDescribed(material);
    QList<FileWrite> own;
    if (const std::optional<unity::ShaderEdit> shader = unity::editedShaderOf(material)) {
        const QStringList clashes =
            link.clashes.removeAll(unity::codeEdit) > 0 ? QStringList{unity::codeEdit} : QStringList();
        own.append({shader->file, replaces::Version{{shader->replaced, clashes}}});
    }
    own.append({unity::unityFile(material, QString(material.file)), replaces::Version{link}});
    const auto earlier = [&](const FileWrite &write) {
        return std::ranges::find(writes, write.file.path, [](const FileWrite &one) { return one.file.path; });
    };
    own.removeIf([&](const FileWrite &write) {
        return earlier(write) != writes.end() && earlier(write)->file.bytes == write.file.bytes;
    });
    if (std::ranges::any_of(own, [&](const FileWrite &write) { return earlier(write) != writes.end(); }))
        return false;
    writes += own;
    return true;
}

bool isEffectFileUnfinished(const Look &look)
{
    const QString &inFile = look.effect.link.version.text;
    return look.linksEffect() && look.effectDraft && look.effect.text != inFile
           && !parseEffect(look.effect.name, inFile);
}

bool holdsVersion(const QString &file, const FileVersion &version)
{
    return readBytes(file, maxTextFileBytes).transform(fingerprint) == version.fingerprint;
}

} // namespace glint
