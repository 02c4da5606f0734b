#include "ui/presets/preset_library.h"

#include "core/base/paths.h"
#include "core/base/text.h"
#include "core/documents/documents.h"
#include "core/documents/showcase.h"
#include "core/editing/edits.h"
#include "core/editing/entities.h"
#include "core/editing/own_maps.h"
#include "core/editing/references.h"
#include "core/editing/size_fitting.h"
#include "core/editing/variant_edits.h"
#include "core/materials/material_files.h"
#include "core/scene/roles.h"
#include "core/scene/skies.h"
#include "core/shading/effect_catalog.h"
#include "core/shading/effect_traits.h"
#include "core/shading/effects.h"
#include "ui/widgets/saving.h"
#include "ui/workbench/workbench.h"

#include <QDir>
#include <QMimeData>
#include <QRegularExpression>
#include <QSettings>
#include <QUndoStack>

namespace glint {
namespace {

constexpr QLatin1StringView presetMimeType("application/x-glint-preset");
constexpr QLatin1StringView keepsMapsKey("presets/keepMaps");
const Box unitBox{glm::dvec3(-1), glm::dvec3(1)};

Scene ballIn(const Look &look)
{
    Scene scene;
    scene.addNode(
        {.name = "Ball", .mesh = "builtin:sphere", .material = scene.addMaterial({.name = "Ball", .look = look})});
    return scene;
}

Look clay()
{
    Look look = defaultLook();
    setValueFor(look, Role::BaseColor, Color(0.7, 0.7, 0.7, 1));
    setValueFor(look, Role::SpecularColor, Color(0.6, 0.6, 0.6, 1));
    setValueFor(look, Role::Exponent, 80.0);
    return look;
}

Scene rigPreview(const Scene &rig)
{
    Scene scene = ballIn(clay());
    scene.background = {0.145, 0.145, 0.145, 1};
    scene.camera = {.position = {0, 0.9, 4.5}, .fov = 28};
    applyLightRig(scene, rig, unitBox);
    return scene;
}

/// Glass needs something behind it to show itself by, and gets the sky.
Scene materialPreview(const Look &look)
{
    Scene scene;
    showMaterial(scene, {.name = "Ball", .look = look});
    useStudioSky(scene);
    scene.nodes.first().mesh = "builtin:sphere";
    scene.background = {0.145, 0.145, 0.145, 1};
    scene.camera = {.position = {0, 0.9, 4.5}, .fov = 28};
    if (const EffectTraits traits = effectTraits(look);
        traits.looksBehind
        || (modelOf(look.effect) == LightingModel::Physical && traits.state.blend != Blend::Off)) {
        scene.sky.image = "builtin:courtyard";
        scene.sky.visible = true;
    }
    return scene;
}

bool isOnOtherMeshes(const Scene &scene, const MaterialUse &target)
{
    bool isFound = false;
    forEachNode(scene.nodes, [&](const Node &node) {
        isFound = isFound || (node.id != target.node && materialsOf(node).contains(target.material));
    });
    return isFound;
}

bool comesWithAnEntity(const Scene &scene, Id material)
{
    bool isFound = false;
    for (const auto &entity : entitiesOf(scene.nodes))
        forEachNode({entity->prototype},
                    [&](const Node &node) { isFound |= materialsOf(node).contains(material); });
    return isFound;
}

/// Gives the instances a material of their own, so that their entities' files stay as they are. None: all of them.
Id overrideMaterial(Scene &scene, const MaterialUse &target, const Material &material)
{
    const Id id = scene.addMaterial(material);
    editEachNode(scene.nodes, [&](Node &node) {
        if (target.node != Id::None && node.id != target.node)
            return;
        if (node.material == target.material)
            node.material = id;
        node.changeMaterials([&](Id own) { return own == target.material ? id : own; });
    });
    if (target.node == Id::None)
        renameMaterialInSweeps(scene, scene.material(target.material)->name, scene.material(id)->name);
    return id;
}

/// Whether a variant's name is one that Glint gave it, and not one that was typed.
bool isAutomaticName(QString name)
{
    static const QRegularExpression number(R"( \d+$)");
    name.remove(number);
    return name == "Variant" || std::ranges::contains(listPresets(PresetKind::Material), name, &Preset::name);
}

void applyMaterial(Document &document, const Preset &preset, const std::optional<MaterialUse> &droppedOn)
{
    Problems warnings;
    const MaterialUse meant = droppedOn.value_or(currentTarget(document));
    Result<Look> look = presetLook(preset.file, document.placedMeshes(), meant.material, warnings);
    document.report(look ? warnings : Problems{look.error()});
    if (!look)
        return;
    document.trust(look->effect.name);
    if (const Material *old = document.scene().material(meant.material); old && presetsKeepMaps())
        keepOwnMaps(*look, old->look);
    const QString stepName = QObject::tr("Apply %1").arg(preset.name);
    // A piece that has no material of its own gets one, and the rest of the model stays as it is.
    if (!meant.piece.isEmpty()
        && document.scene().node(meant.node)->pieces.value(meant.piece).material == Id::None) {
        addMaterialTo(document, meant, stepName, {.name = preset.name, .look = *look});
        return;
    }
    if (const MaterialUse target = droppedOn.value_or(MaterialUse{.material = document.selection().material});
        comesWithAnEntity(document.scene(), target.material)) {
        Id id = Id::None;
        document.edit(stepName, [&](Scene &scene) {
            id = overrideMaterial(scene, target, {.name = preset.name, .look = *look});
        });
        document.select({document.selection().node, id});
        return;
    }
    if (droppedOn && isOnOtherMeshes(document.scene(), *droppedOn)) {
        addMaterialTo(document, *droppedOn, stepName, {.name = preset.name, .look = *look});
        return;
    }
    editMaterialOf(document, droppedOn.value_or(currentTarget(document)), stepName, [&](Scene &scene, Id id) {
        wearLook(scene, id, *look);
        if (variantNames(scene, id).isEmpty())
            renameMaterial(scene, id, preset.name);
        else if (isAutomaticName(currentVariant(scene, id)))
            renameVariant(scene, id, currentVariant(scene, id), preset.name);
        return Result<void>();
    });
}

void offerSkyToMetal(Workbench &workbench)
{
    Document &document = workbench.document();
    const Material *material = document.scene().material(document.selection().material);
    const Property *metallic = material ? propertyFor(material->look.effect, Role::Metallic) : nullptr;
    if (document.scene().sky.showsImage() || !metallic
        || material->look.value(*metallic) == metallic->defaultValue)
        return;
    workbench.offer(QObject::tr("A metal looks flat without a sky to reflect."), QObject::tr("Add a Studio Sky"),
                    [&document] { applySky(document, builtinSkies().first().name); });
}

void offerToKeepMaps(Workbench &workbench, const Preset &preset, const std::optional<MaterialUse> &droppedOn)
{
    QUndoStack &stack = workbench.document().undoStack();
    workbench.offer(QObject::tr("%1 took the place of the model's own maps.").arg(preset.name),
                    QObject::tr("Keep the Maps"), [&workbench, &stack, preset, droppedOn] {
                        stack.undo();
                        setPresetsKeepMaps(true);
                        applyPreset(workbench, preset, droppedOn);
                    });
    workbench.limitOffer([&workbench, applied = workbench.document().scene()]() mutable {
        applied.camera = workbench.document().scene().camera;
        return workbench.document().scene() == applied;
    });
}

void applyRig(Document &document, const Preset &preset)
{
    Problems warnings;
    const bool hadLight = document.selection().node != Id::None;
    document.tryEdit(QObject::tr("Apply %1").arg(preset.name), [&](Scene &scene) {
        return readRig(preset.file, warnings).transform([&](const Scene &rig) {
            applyLightRig(scene, rig, document.placedMeshes().bounds);
        });
    });
    document.report(warnings);
    const QList<PlacedLight> lights = placeLights(document.scene());
    if (hadLight && document.selection().node == Id::None && !lights.isEmpty())
        document.select({lights.first().node, document.selection().material});
}

} // namespace

Result<QString> addPreset(const Document &document, PresetKind kind, const QString &name)
{
    const auto fileOf = [&](const QString &stem) { return usersPresetFile(kind, stem); };
    QString file = fileOf(
        uniqueName(safeFileName(name), [&](const QString &stem) { return QFileInfo::exists(fileOf(stem)); }));
    const bool isMaterial = kind == PresetKind::Material;
    const Scene scene = isMaterial ? ballIn(document.scene().material(document.selection().material)->look)
                                   : lightRigOf(document.scene(), document.placedMeshes().bounds);
    Result<Receipt> receipt;
    saveWithProgress([&](const InWindow &) {
        receipt = planSave(scene, file, SharedFiles::Inline).and_then([](const SavePlan &plan) {
            return WriteGate().writeOrRefuse(plan.writes);
        });
    });
    return receipt.transform([&](const Receipt &) { return file; });
}

Result<void> removePreset(const Preset &preset)
{
    if (QFile file(preset.file); !file.remove())
        return failure({preset.file}, "cannot be removed: " + file.errorString());
    return {};
}

bool presetsKeepMaps()
{
    return QSettings().value(keepsMapsKey, false).toBool();
}

void setPresetsKeepMaps(bool keepsMaps)
{
    QSettings().setValue(keepsMapsKey, keepsMaps);
}

void applyPreset(Workbench &workbench, const Preset &preset, const std::optional<MaterialUse> &droppedOn)
{
    if (preset.kind == PresetKind::Material) {
        Document &document = workbench.document();
        const Material *old = document.scene().material(droppedOn.value_or(currentTarget(document)).material);
        const bool dropsMaps = old && old->home == Home::Model && hasOwnMaps(old->look) && !presetsKeepMaps();
        const int step = document.stepCount();
        applyMaterial(document, preset, droppedOn);
        offerSkyToMetal(workbench);
        if (dropsMaps && document.stepCount() == step + 1)
            offerToKeepMaps(workbench, preset, droppedOn);
    } else if (preset.kind == PresetKind::Sky) {
        applySky(workbench.document(), preset.file);
    } else if (preset.kind == PresetKind::Rig) {
        applyRig(workbench.document(), preset);
    } else {
        workbench.openDocument(preset.file);
    }
}

Result<Scene> previewOf(const Preset &preset, Assets &assets)
{
    if (preset.kind == PresetKind::Sky) {
        Scene scene;
        showSky(scene, preset.file);
        scene.camera = {.position = {0, 0.2, 2.4}, .fov = 75};
        return scene;
    }
    Problems warnings;
    return openFile(preset.file, assets, warnings).transform([&](Scene opened) {
        if (preset.kind == PresetKind::Scene)
            return opened;
        return preset.kind == PresetKind::Rig ? rigPreview(opened)
                                              : materialPreview(opened.materials.first().look);
    });
}

QMimeData *dragOf(const Preset &preset)
{
    auto *data = new QMimeData;
    data->setData(presetMimeType, preset.file.toUtf8());
    return data;
}

std::optional<Preset> draggedPreset(const QMimeData &data)
{
    if (!data.hasFormat(presetMimeType))
        return std::nullopt;
    const QString file = QString::fromUtf8(data.data(presetMimeType));
    for (const PresetKind kind : {PresetKind::Material, PresetKind::Sky, PresetKind::Rig, PresetKind::Scene}) {
        const QList<Preset> presets = listPresets(kind);
        if (const auto found = std::ranges::find(presets, file, &Preset::file); found != presets.end())
            return *found;
    }
    return std::nullopt;
}

} // namespace glint
