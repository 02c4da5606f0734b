#include "core/export/job.h"

#include "core/base/text.h"
#include "core/export/target.h"
#include "core/images/cube_faces.h"
#include "core/language/dialect.h"
#include "core/scene/roles.h"
#include "core/shaderlab/engine_values.h"
#include "core/shaderlab/pass_state.h"
#include "core/shaderlab/passes.h"
#include "core/shading/effect_traits.h"
#include "core/shading/effects.h"
#include "core/unity/running.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFileInfo>

namespace glint {
namespace {

QMap<QString, Value> readOptions(const Target &target, const QMap<QString, QString> &given)
{
    const QList<Property> known = target.options();
    QMap<QString, Value> options;
    for (const Property &option : known)
        options.insert(option.name, option.defaultValue);
    for (const auto &[name, text] : given.asKeyValueRange()) {
        const auto option = std::ranges::find(known, name, &Property::name);
        if (option == known.end()) {
            reject({.path = name},
                   target.choice().name
                       + (known.isEmpty() ? QString(" has no options")
                                          : " has no such option; try " + alternatives(options.keys())));
        }
        const auto value = parseValue(*option, text);
        if (!value)
            reject({.path = name}, value.error());
        options[name] = *value;
    }
    return options;
}

QList<Id> chosenMaterials(const Scene &scene, const QString &name)
{
    QList<Id> chosen;
    QStringList names;
    for (const Material &material : scene.materials) {
        names.append('"' + material.name + '"');
        if (name.isEmpty() || material.name == name)
            chosen.append(material.id);
    }
    if (names.isEmpty())
        reject({scene.file}, "there is no material to export");
    if (chosen.isEmpty())
        reject({scene.file}, QString("there is no material \"%1\"; try %2").arg(name, alternatives(names)));
    return chosen;
}

/// Of all the scene's materials, so that exporting one of them does not change its name.
QHash<Id, QString> fileStems(const Scene &scene)
{
    FileNames names;
    QHash<Id, QString> stems;
    for (const Material &material : scene.materials)
        stems.insert(material.id, names.claim(material.name));
    return stems;
}

/// Two targets can have files of one name. The second to come into a folder adds its own name to the material's,
/// and keeps that name from then on.
QString stemInFolder(const QString &stem, const Target &target, const QString &folder)
{
    const Target::Mark own = target.mark();
    if (folder.isEmpty() || own.ending.isEmpty())
        return stem;
    QString qualified = stem + '-' + target.choice().name;
    if (QDir(folder).exists(qualified + own.ending))
        return qualified;
    const QByteArray present =
        readBytes(QDir(folder).filePath(stem + own.ending), maxTextFileBytes).value_or(QByteArray());
    const bool isAnothers =
        !present.contains(own.words) && std::ranges::any_of(allTargets(), [&](const Target *other) {
            return other->mark().ending == own.ending && present.contains(other->mark().words);
        });
    return isAnothers ? qualified : stem;
}

/// Where a target cannot look behind a surface, an effect that offers thin glass is drawn as that.
QStringList useThinGlass(Look &look, const Target &target)
{
    if (target.capabilities().contains(Capability::Behind) || !effectTraits(look).looksBehind
        || !propertyFor(look.effect, Role::ThinGlass))
        return {};
    setValueFor(look, Role::ThinGlass, 1.0);
    return {"it is exported as thin glass, which tints what lies behind it but neither bends nor blurs it"};
}

/// Leaves a Unity shader's code to run only where the target can print it.
QStringList useNearestEffect(Look &look, const Target &target)
{
    const UnityLink *link = look.unity.get();
    if (!link || !link->facts || link->prefersEffect)
        return {};
    const bool needsPictures = link->facts->looksBehind || link->facts->readsDepth;
    const QString reason =
        link->facts->obstacle                                    ? link->facts->obstacle->text()
        : !target.capabilities().contains(Capability::UnityCode) ? "only glsl, glsl-es and hlsl can hold that"
        : needsPictures ? "it reads the camera's picture or depth, which an export does not have"
                        : QString();
    if (reason.isEmpty())
        return {};
    preferEffect(look);
    return {QString("it is exported as the nearest effect, %1, and not as its shader's own code: %2")
                .arg(effectLabel(look.effect.name), reason)};
}

/// Passes that blend must write linear light, to which no tone curve can be applied.
void fitToCode(ExportJob &job, const ImageSizes &sizeOf, Problems &warnings)
{
    const UnityLink &link = *job.material.look.unity;
    const auto blends = [&](const unity::CodePass &pass) {
        const bool isDrawn = pass.kind == unity::CodePass::Kind::Main
                             || (pass.kind == unity::CodePass::Kind::PerLight && job.key.lights.size() > 1);
        return isDrawn && unity::stateSetBy(pass.commands, {}, link.values).blend != Blend::Off;
    };
    job.key = unity::codeKey(link, job.scene, unity::EngineLights(job.lights).groups(), sizeOf);
    job.clipFromWorld = unity::engineClipFromWorld(job.scene.camera, 1, job.clipFromWorld);
    if (std::ranges::none_of(unity::passesOf(*link.code).passes, blends))
        return;
    job.key.output = Output::Light;
    if (std::exchange(job.scene.display.toneMap, ToneMap::None) != ToneMap::None)
        warnings.append(
            warning({.file = job.scene.file, .path = job.material.name},
                    job.reductions.emplaceBack("its passes are blended, so the tone curve is left out")));
}

QStringList dropUnreadableSky(Sky &sky, Assets &assets)
{
    if (!sky.showsImage() || assets.lightOf(sky))
        return {};
    sky.image = Sky().image;
    return {"the sky's image cannot be read, so the export has the gradient"};
}

void place(ExportJob &job, const PlacedMeshes &meshes)
{
    const auto first = std::ranges::find(meshes.instances, job.material.id, &Instance::material);
    if (first != meshes.instances.end()) {
        job.node = first->node;
        job.worldFromModel = job.scene.worldFromNode(first->node);
    }
    job.clipFromWorld = job.scene.camera.clipFromWorld(1, meshes.bounds);
}

} // namespace

Look ExportJob::values() const
{
    return key.code ? unity::valuesForCode(*material.look.unity, scene.colorSpace) : material.look;
}

QString ExportJob::guid(const QString &role) const
{
    return stableGuid({sceneIdentity(scene), material.name, role});
}

QString ExportJob::title() const
{
    const QString file = QFileInfo(scene.file).fileName();
    return language::commentText(file.isEmpty() ? material.name : material.name + ", from " + file);
}

ExportPlan planExport(const Scene &scene, const ExportRequest &request, Assets &assets)
{
    ExportPlan plan{findTarget(request.target), scene};
    if (!plan.target)
        reject({scene.file}, QString("there is no target \"%1\"").arg(request.target));
    const QMap<QString, Value> options = readOptions(*plan.target, request.options);
    const QList<Id> chosen = chosenMaterials(scene, request.material);

    const auto warn = [&](const QString &about, const QStringList &causes) {
        for (const QString &cause : causes)
            plan.warnings.append(warning({.file = scene.file, .path = about}, cause));
    };
    QStringList ofScene = dropUnreadableSky(plan.scene.sky, assets);
    ofScene += plan.target->reduceScene(plan.scene);
    warn(request.target, ofScene);
    QHash<Id, QStringList> ofLook;
    for (const Id id : chosen) {
        Material &material = *plan.scene.editMaterial(id);
        ofLook[id] = useNearestEffect(material.look, *plan.target);
        if (!runsCode(material.look)) {
            ofLook[id] += useThinGlass(material.look, *plan.target);
            ofLook[id] += plan.target->reduceLook(material.look);
        }
        warn(material.name, ofLook[id]);
    }

    const auto sizeOf = [&](const TextureImage &image, TextureKind kind) -> std::optional<QSize> {
        Result<QImage> read = assets.texture(image);
        if (read && kind == TextureKind::Cube && !isCubeShaped(read->size()))
            read = std::unexpected(cubeFaces(*read, {image.image.file}).error());
        if (!read) {
            const Problem left = warning(read.error().place, read.error().cause + "; the export leaves it out");
            if (!plan.warnings.contains(left))
                plan.warnings.append(left);
        }
        return read ? std::optional(read->size()) : std::nullopt;
    };
    const QHash<Id, QString> stems = fileStems(scene);
    const PlacedMeshes meshes = placeMeshes(plan.scene, assets.modelSource());
    const QList<PlacedLight> lights = placeLights(plan.scene);
    for (const Id id : chosen) {
        const Material &material = *plan.scene.material(id);
        const ProgramKey key = exportKey(material.look, plan.scene, groupLights(lights), sizeOf);
        plan.jobs.append({plan.scene, material, stemInFolder(stems[id], *plan.target, request.folder), options,
                          lights, key, ofScene + ofLook[id], request.folder});
        place(plan.jobs.last(), meshes);
        if (runsCode(material.look))
            fitToCode(plan.jobs.last(), sizeOf, plan.warnings);
    }
    return plan;
}

QSet<QString> stemsOf(const Scene &scene)
{
    QSet<QString> stems;
    for (const QString &stem : fileStems(scene)) {
        stems.insert(stem);
        for (const Choice &target : exportTargets())
            stems.insert(stem + '-' + target.name);
    }
    return stems;
}

QString sceneIdentity(const Scene &scene)
{
    return scene.id.isEmpty() ? QFileInfo(scene.file).fileName() : scene.id;
}

QString stableGuid(const QStringList &parts)
{
    const QByteArray hash = QCryptographicHash::hash(parts.join(QChar::Null).toUtf8(), QCryptographicHash::Sha256);
    return QString::fromLatin1(hash.first(16).toHex());
}

} // namespace glint
