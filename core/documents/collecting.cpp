#include "core/documents/collecting.h"

#include "core/base/text.h"
#include "core/base/udim.h"
#include "core/compare/swept_files.h"
#include "core/documents/documents.h"
#include "core/documents/saving.h"
#include "core/editing/entities.h"
#include "core/editing/presets.h"
#include "core/editing/references.h"
#include "core/editing/variant_edits.h"
#include "core/materials/material_files.h"
#include "core/scene/unity_link.h"
#include "core/shading/effects.h"
#include "core/sky/prefiltered_sky.h"
#include "core/unity/link_json.h"

#include <QDir>
#include <QSet>

#include <map>

namespace glint {
namespace {

/// Where a model's reader will find a file that the model names: in the same place below the model's folder, or
/// else by the last steps of its path.
QString placeBeside(const QString &model, const QString &file)
{
    QStringList steps = QFileInfo(model).dir().relativeFilePath(file).split('/');
    const bool isOutside = steps.removeAll("..") > 0 || QDir::isAbsolutePath(steps.join('/'));
    return (isOutside ? steps.last(std::min<qsizetype>(steps.size(), 2)) : steps).join('/');
}

/// Whether a file that a model's reader opened is part of the model. An OBJ can name any text as its .mtl.
bool isModelData(const QString &model, const QString &file)
{
    static const QStringList endings{"mtl", "bin", "glbin", "meta", "mat"};
    return endings.contains(QFileInfo(file).suffix().toLower())
           || (!model.endsWith(".obj", Qt::CaseInsensitive) && kindOfFile(file) != FileKind::Image
               && isWithin(realPath(file), QFileInfo(realPath(model)).path()));
}

/// Points a scene into the folder. Materials, entities and effects are then written by saving it, with their
/// edits and their new links; models and images are copied.
class Collection
{
public:
    Collection(const QString &folder, Assets &assets, Problems &warnings)
        : m_folder(folder), m_assets(assets), m_warnings(warnings)
    {
    }

    void relink(Scene &scene)
    {
        // Models come first, so that their textures stay with them.
        editEachNode(scene.nodes, [&](Node &node) { relink(node); });
        for (Material &material : scene.materials)
            relink(material);
        editVariantValues(scene, [&](QMap<QString, Value> &values) { relink(values); });
        for (Variants &variants : scene.variants) {
            if (variants.unityLook) {
                Material aside{.look = *variants.unityLook};
                unity::linkToOrigin(aside);
                relink(aside);
                variants.unityLook = aside.look;
            }
            for (MaterialVariant &variant : variants.list) {
                if (kindOfFile(variant.effect) == FileKind::Effect)
                    variant.effect = copied(variant.effect);
            }
        }
        scene.sky.image = copied(scene.sky.image);
        relink(scene.comparison);
        for (Decision &decision : scene.decisions)
            relink(decision.comparison);
        for (Snapshot &snapshot : scene.snapshots)
            snapshot.picture = copied(snapshot.picture);
        editSnapshots(scene, [&](Scene &pinned) { relink(pinned); });
    }

    /// The scene's own writes come last, and win over those that were made for a sweep.
    QList<FileWrite> writesWith(const QList<FileWrite> &ofScene) const
    {
        QMap<QString, OutputFile> files;
        for (const auto &[to, from] : m_copies.asKeyValueRange()) {
            if (const QString cause = whyNotCopied(from); cause.isEmpty())
                files.insert(to, {.path = to, .copyOf = from});
            else
                m_warnings.append(warning({from}, cause + ", so it was not collected"));
        }
        for (const FileWrite &write : m_swept + ofScene)
            files.insert(write.file.path, write.file);
        QList<FileWrite> writes;
        for (const OutputFile &file : std::as_const(files))
            writes.append({file, replaces::Nothing()});
        return writes;
    }

    /// A scene can name any file on this computer, so whoever sends the copy on is told what came from elsewhere.
    void listOutsiders(const QString &scene, const QStringList &written) const
    {
        const QString home = QFileInfo(realPath(scene)).path();
        QMap<QString, QString> originals = m_copies;
        for (const auto &[from, to] : m_places.asKeyValueRange())
            originals.insert(to, from);
        for (const QString &file : written) {
            if (originals.contains(file) && !isWithin(realPath(originals[file]), home)) {
                m_warnings.append(
                    warning({originals[file]}, "this file lies outside the scene's folder, and was collected as "
                                                   + m_folder.relativeFilePath(file)));
            }
        }
    }

private:
    QString whyNotCopied(const QString &file) const
    {
        if (!QFileInfo::exists(file))
            return "there is no such file";
        if (m_modelData.contains(file))
            return {};
        const FileKind kind = kindOfFile(file);
        if (kind == FileKind::Effect)
            return loadEffect(file) ? QString() : "this effect does not compile";
        const bool isReal = kind == FileKind::Model ? m_assets.model(file).has_value()
                                                    : (kind != FileKind::Sky && m_assets.image({file}))
                                                          || m_assets.sky(file, SunIs::InImage);
        return isReal ? QString() : "this is no image or model that Glint can read";
    }

    /// Names that differ only in case would clash on Windows and macOS.
    QString freePlace(const QString &folder, const QString &stem, const QString &ending)
    {
        const auto placeOf = [&](const QString &name) { return folder + '/' + name + ending; };
        const QString place = placeOf(uniqueName(
            safeFileName(stem), [&](const QString &name) { return m_taken.contains(placeOf(name).toLower()); }));
        m_taken.insert(place.toLower());
        return m_folder.filePath(place);
    }

    QString moved(const QString &file)
    {
        static const QMap<FileKind, QString> folders{{FileKind::Material, "materials"},
                                                     {FileKind::Entity, "entities"},
                                                     {FileKind::Effect, "effects"},
                                                     {FileKind::Sky, "skies"},
                                                     {FileKind::Scene, "rigs"}};
        if (!isUserFile(file))
            return file;
        if (!m_places.contains(file)) {
            const QFileInfo info(file);
            m_places.insert(file, freePlace(folders.value(kindOfFile(file), "textures"), info.completeBaseName(),
                                            '.' + info.suffix()));
        }
        return m_places[file];
    }

    QString copied(const QString &file)
    {
        if (!isUserFile(file))
            return file;
        if (kindOfFile(file) == FileKind::Model && !m_places.contains(file))
            addModel(file);
        m_copies.insert(moved(file), file);
        return moved(file);
    }

    /// They keep their names, in a folder of their own unless they went with a model.
    QString copiedTiles(const QString &path)
    {
        const QStringList tiles = filesOfImage(path);
        const QString name = QFileInfo(path).fileName();
        const QDir home = m_places.contains(tiles.first())
                              ? QFileInfo(m_places[tiles.first()]).dir()
                              : QDir(freePlace("textures", name.section('<', 0, 0) + "tiles", {}));
        for (const QString &tile : tiles)
            m_copies.insert(m_places[tile] = home.filePath(QFileInfo(tile).fileName()), tile);
        return home.filePath(name);
    }

    void addModel(const QString &file)
    {
        const QDir home(freePlace("models", QFileInfo(file).completeBaseName(), {}));
        const auto model = m_assets.model(file);
        QStringList parts = QStringList{file} + m_assets.companionsOf(file);
        for (const QString &part : parts.sliced(1)) {
            if (model && isModelData(file, part))
                m_modelData.insert(part);
        }
        for (const Material &material : model ? (*model)->materials : QList<Material>()) {
            for (const Value &value : material.look.values) {
                if (const auto *texture = std::get_if<Texture>(&value))
                    parts += filesOfImage(texture->image.file) + filesOfImage(texture->opacity.file);
            }
        }
        parts.removeIf(std::not_fn(isUserFile));
        for (const QString &part : std::as_const(parts)) {
            const QString place = home.filePath(placeBeside(file, part));
            if (const QString other = m_copies.value(place, part); other != part)
                reject({part}, QString("the model also names %1, and both would become %2").arg(other, place));
            m_copies.insert(place, part);
            if (!m_places.contains(part))
                m_places.insert(part, place);
        }
    }

    void relink(Node &node)
    {
        node.mesh = copied(node.mesh);
        if (!node.entity)
            return;
        if (!m_entities.contains(node.entity)) {
            NodeList top{node.entity->prototype};
            editEachNode(top, [&](Node &part) { relink(part); });
            const QString file = moved(node.entity->file);
            const bool isEdited = node.entity->isEdited || isUserFile(file);
            m_entities.emplace(node.entity, std::make_shared<const Entity>(Entity{file, top[0], isEdited}));
        }
        node.entity = m_entities[node.entity];
    }

    void relink(Look &look)
    {
        look.carriesEffect |= isEffectFileUnfinished(look);
        look.effect.name = moved(look.effect.name);
        relink(look.values);
        if (look.unity) {
            UnityLink link = *look.unity;
            relink(link.values);
            setUnityLink(look, std::move(link));
        }
    }

    void relink(QMap<QString, Value> &values)
    {
        for (Value &value : values) {
            if (auto *texture = std::get_if<Texture>(&value)) {
                for (ImageRef *image : texture->images())
                    image->file = isUdimPath(image->file) ? copiedTiles(image->file) : copied(image->file);
            }
        }
    }

    void relink(Material &material)
    {
        if (material.isInOwnFile() && !material.file.endsWith(".gmaterial", Qt::CaseInsensitive)) {
            m_warnings.append(
                warning({material.file},
                        "a Unity file stays in its project; the collected scene has its values and its code"));
            material.makeLocal();
        }
        material.file = material.home == Home::Model ? copied(material.file) : moved(material.file);
        relink(material.look);
        if (material.original) {
            Look original = *material.original;
            relink(original);
            material.original = std::make_shared<const Look>(std::move(original));
        }
    }

    void relink(Comparison &comparison)
    {
        for (Sweep &sweep : comparison.sweeps) {
            for (QString &value : sweep.values) {
                const QString named = sweptFile(sweep.key, value);
                if (!QFileInfo(named).isFile())
                    continue;
                const QString file = resolvePath(named, {});
                const FileKind kind = kindOfFile(file);
                value.replace(0, named.size(),
                              kind == FileKind::Material ? sweptMaterial(file)
                              : kind == FileKind::Scene  ? sweptRig(file)
                                                         : copied(file));
            }
        }
    }

    /// Copies a material that only a sweep names, which saving the scene would not write.
    QString sweptMaterial(const QString &file)
    {
        if (m_places.contains(file) || !isUserFile(file))
            return moved(file);
        Scene alone;
        const Id id = alone.addMaterial(require(readMaterialFile(file, m_warnings)));
        relink(alone.editMaterial(id)->look);
        m_swept += require(planSave(alone, moved(file), SharedFiles::WriteBack)).writes;
        return moved(file);
    }

    QString sweptRig(const QString &file)
    {
        Scene rig = require(readRig(file, m_warnings));
        rig.sky.image = copied(rig.sky.image);
        m_swept += require(planSave(rig, moved(file), SharedFiles::Inline)).writes;
        return moved(file);
    }

    QDir m_folder;
    Assets &m_assets;
    Problems &m_warnings;
    QHash<QString, QString> m_places; ///< Each file's new path, by its original path.
    QMap<QString, QString> m_copies;  ///< The original of each copy.
    QSet<QString> m_modelData;
    QList<FileWrite> m_swept;
    QSet<QString> m_taken;
    std::map<std::shared_ptr<const Entity>, std::shared_ptr<const Entity>> m_entities;
};

QString collect(Scene scene, const QDir &folder, Assets &assets, Problems &warnings)
{
    const QString name = scene.file.isEmpty() ? "Untitled" : QFileInfo(scene.file).completeBaseName();
    QString file = folder.filePath(name + ".glint");
    Collection collection(folder.path(), assets, warnings);
    collection.relink(scene);
    // The copy is made to travel, and its exports must not land outside it unasked.
    scene.exportSettings.folder.clear();
    scene.exportSettings.others.clear();
    scene.exportSettings.onSave = false;
    const SavePlan plan = require(planSave(scene, file, SharedFiles::WriteBack));
    const Receipt receipt = require(WriteGate().writeOrRefuse(collection.writesWith(plan.writes)));
    if (isUserFile(scene.file))
        collection.listOutsiders(scene.file, receipt.changed);

    Problems known;
    for (const QString &used : filesUsedBy(require(openFile(file, assets, known)), assets)) {
        if (!used.startsWith(folder.path() + '/') && QFileInfo::exists(used))
            warnings.append(warning({used}, "a model names this file outside the folder; its copy is used only "
                                            "where the original is missing"));
    }
    return file;
}

} // namespace

Result<QString> collectFiles(const Scene &scene, const QString &folder, Assets &assets, Problems &warnings)
{
    const QString path = resolvePath(folder, {});
    if (QFileInfo::exists(path)
        && (!QFileInfo(path).isDir()
            || !QDir(path).isEmpty(QDir::AllEntries | QDir::NoDotAndDotDot | QDir::Hidden)))
        return failure({path}, "files are collected into a new or empty folder, so that none is overwritten");
    return attempt([&] { return collect(scene, QDir(path), assets, warnings); });
}

} // namespace glint
