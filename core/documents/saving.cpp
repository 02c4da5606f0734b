#include "core/documents/saving.h"

#include "core/authoring/effect_edits.h"
#include "core/base/text.h"
#include "core/conversion/conversion.h"
#include "core/documents/documents.h"
#include "core/documents/json/scene_writer.h"
#include "core/editing/edits.h"
#include "core/editing/entities.h"
#include "core/editing/links.h"
#include "core/editing/references.h"
#include "core/json/writing.h"
#include "core/materials/material_json.h"
#include "core/scene/unity_link.h"
#include "core/unity/save_back.h"

#include <QFileInfo>

namespace glint {
namespace {

Material &onlyMaterial(Scene &scene, const QString &path)
{
    if (scene.materials.size() == 1)
        return scene.materials[0];
    QStringList names;
    for (const Material &material : std::as_const(scene.materials))
        names.append(material.name);
    const QString has =
        names.isEmpty() ? "none" : QString("%1; choose %2").arg(names.size()).arg(alternatives(names));
    reject({path}, "this kind of file holds one material, but the scene has " + has);
}

/// The node as a file at `path` can hold it.
Node asPrototype(Node node, const QString &path)
{
    if (node.entity && node.entity->file == path)
        unlinkEntity(node);
    if (entitiesOf({node}).contains(path))
        reject({path}, "an entity cannot include itself; save it under another name");
    return node;
}

/// The scene's nodes as one, without the lights that Glint added and that nobody has changed.
Node asOneNode(const Scene &scene, const QString &path)
{
    NodeList nodes = scene.nodes;
    nodes.removeIf([&](const Node &node) { return scene.previewLights.contains(node); });
    return nodes.size() == 1 ? nodes.first() : Node{.name = QFileInfo(path).completeBaseName(), .children = nodes};
}

/// The scene as its file holds it, where snapshots follow no other file.
Scene asWritten(Scene scene)
{
    editSnapshots(scene, [](Scene &pinned) {
        freeze(pinned);
        settleSharedFiles(pinned, SharedFiles::Inline);
    });
    return scene;
}

/// The path as the scene spells it, if the scene reads that file by any name.
QString knownSpelling(const Scene &scene, const QString &path)
{
    QString file = resolvePath(path, {});
    if (isPresetPath(file))
        reject({path}, "a preset cannot be changed; save it under a name of your own");
    const QString real = realPath(file);
    for (const QString &known : QStringList{scene.file} + linksOf(scene).uniqueKeys()) {
        if (isUserFile(known) && kindOfFile(known) == kindOfFile(file) && realPath(known) == real)
            return known;
    }
    return file;
}

QStringList savedEndings()
{
    QStringList endings;
    for (const FileFormat &format : fileFormats()) {
        for (const QString &ending : format.has(FileCapability::Save) ? format.endings : QStringList())
            endings.append('.' + ending);
    }
    return endings;
}

void requireSavedBack(Material &material, QList<FileWrite> &writes)
{
    if (!saveBackToUnity(material, writes))
        reject(
            {material.file},
            "two materials would save different things to this file or its shader; save a scene, which keeps both");
}

class SavePlanner
{
public:
    SavePlanner(const Scene &scene, const QString &path, SharedFiles shared)
        : m_before(scene), m_plan{scene}, m_scene(m_plan.scene), m_file(knownSpelling(scene, path)),
          m_shared(shared)
    {
    }

    SavePlan whole()
    {
        const FileFormat &format = formatOf(m_file);
        const FileKind kind = format.has(FileCapability::Save) ? format.kind : FileKind::Unknown;
        if (m_file == m_scene.file && unity::isUnityFile(m_file))
            addOpenUnityFiles();
        else if (kind == FileKind::Scene)
            addScene();
        else if (kind == FileKind::Material)
            addOnlyMaterial();
        else if (kind == FileKind::Entity)
            addAsEntity();
        else if (kind == FileKind::Effect)
            addEffect(onlyMaterial(m_scene, m_file).id, kindOfFile(m_scene.file) == FileKind::Effect);
        else
            reject({m_file},
                   "Glint does not write this kind of file; end the name with " + alternatives(savedEndings()));
        if (kind == FileKind::Scene || kind == kindOfFile(m_scene.file))
            m_scene.file = m_file;
        return finish();
    }

    SavePlan material(Id id)
    {
        Material saved = *m_scene.material(id);
        saved.overrides = {};
        addMaterial(saved, SharedFiles::Inline);
        if (saved.file != m_file) // a new Unity file that the material cannot be saved back to
            return finish();
        if (m_before.material(id)->home != Home::Scene && m_before.material(id)->file != m_file)
            touchEntitiesUsing(m_scene, id);
        *m_scene.editMaterial(id) = saved;
        for (Material &other : m_scene.materials) {
            if (other.id != id && other.isInOwnFile() && other.file == m_file) {
                other.setSharedLook(saved.look);
                other.original = saved.original;
                other.link = saved.link;
            }
        }
        return finish();
    }

    SavePlan entity(Id node)
    {
        keepEditedModelMaterials(node);
        Entity entity{m_file, asPrototype(*m_scene.node(node), m_file)};
        entity.prototype.position = {};
        for (const Id id : materialsOf(entity)) {
            if (const Material &material = *m_scene.material(id); !material.overrides.parts.isEmpty())
                m_plan.warnings.append(
                    warning({m_file}, "other scenes get " + material.name
                                          + " as its file has it, without this scene's overrides"));
        }
        // The comments around the node stay in the scene.
        Extras own{.comments = entity.prototype.extras.comments};
        const auto isAround = [](const Comment &one) { return one.path.isEmpty() && one.standsAround(); };
        own.comments.removeIf(std::not_fn(isAround));
        entity.prototype.extras.comments.removeIf(isAround);
        entity.link = {add(fileBytes(entityJson(m_scene, entity), m_file))};

        updateEntities(m_scene, [&](Entity &other) {
            if (other.file == m_file)
                other = entity;
        });
        const Scene before = m_scene;
        Node &instance = *m_scene.editNode(node);
        instance.entity = std::make_shared<const Entity>(entity);
        instance.extras = own;
        if (const QList<const Node *> line = before.lineage(node); line.size() > 1)
            shareEdit(m_scene, before, line[line.size() - 2]->id);
        return finish();
    }

    SavePlan effect(Id material)
    {
        addEffect(material, true);
        return finish();
    }

private:
    /// Adds the named file. It is an edit if the scene was read from it, or, in the editor, links it.
    FileVersion add(const QByteArray &bytes)
    {
        FileWrite write{{m_file, bytes}, replaces::Anything()};
        const bool isEdit = m_file == m_before.file || m_shared == SharedFiles::WriteBack;
        if (const std::optional<FileLink> link = linkTo(m_before, m_file); link && isEdit)
            write.replaces = replaces::Version{*link};
        else if (kindOfFile(m_file) == FileKind::Effect && m_shared == SharedFiles::Inline)
            write.replaces = replaces::OwnOutput{maker()};
        m_plan.writes.append(write);
        return m_version = FileVersion::of(bytes, QString::fromUtf8(bytes));
    }

    Maker maker() const { return {Maker::Job::Save, m_before.file, m_before.id}; }

    void addScene()
    {
        m_plan.writes = settleSharedFiles(m_scene, m_shared);
        m_scene.previewLights.clear();
        add(fileBytes(sceneJson(asWritten(m_scene), m_file), m_file));
    }

    void addAsEntity()
    {
        // An entity names a linked material by its path alone.
        for (const Material &material : m_before.materials) {
            const bool staysUnsaved = m_shared == SharedFiles::Inline && material.isEdited();
            const bool hasUnityEdits =
                unity::needsSavingBack(material) || !unity::previewOnlyEdits(material).isEmpty();
            if (material.isInOwnFile() && (staysUnsaved || hasUnityEdits || !material.overrides.parts.isEmpty()))
                unlinkMaterial(m_scene, material.id);
        }
        m_plan.writes = settleSharedFiles(m_scene, m_shared);
        const Entity entity{m_file, asPrototype(asOneNode(m_scene, m_file), m_file)};
        add(fileBytes(entityJson(m_scene, entity), m_file));
        guardSpareEffects();
    }

    void addOnlyMaterial()
    {
        Material material = onlyMaterial(m_scene, m_file);
        material.overrides = {};
        addMaterial(material, m_shared);
        guardSpareEffects();
        if (kindOfFile(m_scene.file) == FileKind::Material)
            m_scene.materials[0] = material;
    }

    /// Only a scene has a place for an effect that no material has.
    void guardSpareEffects()
    {
        const std::optional<FileLink> own = m_file == m_before.file ? linkTo(m_before, m_file) : std::nullopt;
        if (own && own->version.text.contains("\"effectText\"") && !m_scene.spareEffects.isEmpty())
            m_plan.writes.last().loss =
                "the effect's code in this file is nowhere else; save it as a .geffect first";
    }

    void addMaterial(Material &material, SharedFiles forEffect)
    {
        if (unity::isUnityFile(m_file))
            return addUnityFile(material, m_file);
        Scene alone;
        alone.addMaterial({.look = material.look});
        m_plan.writes += settleSharedFiles(alone, forEffect);
        material.look = alone.materials[0].look;
        material.home = Home::File;
        material.file = m_file;
        material.settleAs(add(fileBytes(lookJson(material.look, m_file, true), m_file)));
    }

    void addUnityFile(Material &material, const QString &file)
    {
        m_plan.warnings += unity::lossesOfSaving(material, file);
        if (material.isInOwnFile() && material.file == file && unity::savesBackTo(material, file)) {
            requireSavedBack(material, m_plan.writes);
        } else {
            const OutputFile made = unity::unityFile(material, file);
            const auto loss = [made](const QByteArray &present) { return unity::lossOfReplacing(present, made); };
            m_plan.writes.append({made, replaces::OwnOutput{maker(), loss}});
        }
        if (file == m_file)
            m_version = FileVersion::of(std::ranges::find(m_plan.writes, file, [](const FileWrite &write) {
                                            return write.file.path;
                                        })->file.bytes);
    }

    /// The open Unity file is only ever edited: another material must not replace a shader's code.
    void addOpenUnityFiles()
    {
        for (Material &material : m_scene.materials) {
            const bool isEdited = m_shared == SharedFiles::WriteBack && unity::needsSavingBack(material);
            if (material.isInOwnFile() && unity::savesBackTo(material, material.file)
                && (isEdited || material.file == m_file))
                addUnityFile(material, QString(material.file));
        }
        if (m_version.serial == 0)
            reject({m_file}, "no material is linked to this file any more; save under another name");
    }

    void addEffect(Id material, bool links)
    {
        if (const Look &look = m_scene.material(material)->look; showsCode(look)) {
            addConversion(look);
            return;
        }
        const FileVersion version = add(m_scene.material(material)->look.writtenText().toUtf8());
        if (links)
            authoring::followSavedEffect(m_scene, material, m_file, version);
    }

    void addConversion(const Look &look)
    {
        const unity::Conversion made = require(unity::convertToEffect(look, m_scene, m_file));
        add(made.look.effect.text.toUtf8());
        m_plan.warnings += made.notes;
        QStringList settings;
        for (const auto &[name, value] : made.look.values.asKeyValueRange())
            settings.append(std::holds_alternative<Texture>(value) ? "the image of " + name : name + " = 0");
        if (!settings.isEmpty())
            m_plan.warnings.append(warning(
                {m_file}, "to draw as the shader does, a material must give this effect " + settings.join(", ")));
    }

    /// An entity's file must draw as the node does, whether or not the scene is saved after it.
    void keepEditedModelMaterials(Id node)
    {
        Scene settled = m_before;
        settleSharedFiles(settled, SharedFiles::Inline);
        forEachNode({*m_before.node(node)}, [&](const Node &part) {
            for (const Id material : materialsOf(part)) {
                if (m_before.material(material)->home == Home::Model
                    && settled.material(material)->home == Home::Scene)
                    unlinkMaterial(m_scene, material);
            }
        });
    }

    SavePlan finish()
    {
        if (m_scene.file == m_file)
            m_scene.link = {m_version};
        return m_plan;
    }

    const Scene &m_before;
    SavePlan m_plan;
    Scene &m_scene;
    QString m_file;
    SharedFiles m_shared;
    FileVersion m_version; ///< The version of the named file, once it is planned.
};

} // namespace

Result<SavePlan> planSave(const Scene &scene, const QString &path, SharedFiles shared)
{
    return attempt([&] { return SavePlanner(scene, path, shared).whole(); });
}

Result<SavePlan> planMaterialSave(const Scene &scene, Id material, const QString &path)
{
    return attempt([&] { return SavePlanner(scene, path, SharedFiles::WriteBack).material(material); });
}

Result<SavePlan> planEntitySave(const Scene &scene, Id node, const QString &path)
{
    return attempt([&] { return SavePlanner(scene, path, SharedFiles::WriteBack).entity(node); });
}

Result<SavePlan> planEffectSave(const Scene &scene, Id material, const QString &path)
{
    return attempt([&] { return SavePlanner(scene, path, SharedFiles::WriteBack).effect(material); });
}

Result<SavePlan> planUnitySave(const Scene &scene)
{
    return attempt([&] {
        SavePlan plan{scene};
        for (Material &material : plan.scene.materials) {
            if (unity::needsSavingBack(material))
                requireSavedBack(material, plan.writes);
        }
        return plan;
    });
}

} // namespace glint
