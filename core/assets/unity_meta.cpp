#include "core/assets/unity_meta.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/scene/roles.h"
#include "core/unity/reading.h"

#include <QDir>
#include <yaml-cpp/yaml.h>

namespace glint::unity {
namespace {

struct ImportSettings
{
    double scale = 1;
    bool usesFileScale = false;
    QHash<QString, QString> materialGuids; ///< By the model's name for the material.
    /// Before Unity 2017, and by choice since: materials are found by their names in folders called Materials.
    bool searchesMaterials = false;
    int naming = 0; ///< After 0 the albedo map, 1 the material, 2 the model and the material.
};

ImportSettings readSettings(const YAML::Node &importer)
{
    const YAML::Node none(YAML::NodeType::Map);
    const YAML::Node meshes = importer["meshes"] ? importer["meshes"] : none;
    const YAML::Node materials = importer["materials"] ? importer["materials"] : none;
    const auto text = [](const YAML::Node &node) { return QString::fromStdString(node.as<std::string>("")); };
    ImportSettings settings{.scale = parseNumber(text(meshes["globalScale"])).value_or(1),
                            .usesFileScale = meshes["useFileScale"].as<int>(0) != 0,
                            .searchesMaterials = materials["materialLocation"].as<int>(0) == 0
                                                 && materials["importMaterials"].as<int>(1) != 0
                                                 && materials["materialImportMode"].as<int>(1) != 0,
                            .naming = materials["materialName"].as<int>(0)};
    for (const YAML::Node &remap : importer["externalObjects"]) {
        if (text(remap["first"]["type"]) == "UnityEngine:Material")
            settings.materialGuids.insert(text(remap["first"]["name"]), text(remap["second"]["guid"]).toLower());
    }
    return settings;
}

QString searchMaterial(const Material &own, const ImportSettings &settings, const QFileInfo &model,
                       const Project &project)
{
    const Texture albedo = textureFor(own.look, Role::BaseMap);
    QString name = own.name;
    if (settings.naming == 0 && albedo.isSet() && albedo.image.embedded < 0)
        name = QFileInfo(albedo.image.file).completeBaseName();
    else if (settings.naming == 2)
        name = model.completeBaseName() + '-' + own.name;
    for (QDir folder = model.dir();;) {
        if (QString file = folder.filePath("Materials/" + safeFileName(name) + ".mat"); QFileInfo::exists(file))
            return file;
        if (folder.path() == project.top() || !folder.cdUp())
            return {};
    }
}

void remapMaterials(Model &model, const ImportSettings &settings, Import &import)
{
    Project project(import.file);
    for (Material &own : model.materials) {
        const QString guid = settings.materialGuids.value(own.name);
        QString file = project.find(guid);
        if (guid.isEmpty() && settings.searchesMaterials)
            file = searchMaterial(own, settings, QFileInfo(import.file), project);
        if (!isUnityFile(file)) {
            if (!guid.isEmpty())
                import.warn(QString("the Unity material for \"%1\" (GUID %2) was not found").arg(own.name, guid));
            continue;
        }
        import.dependOn(file);
        const Result<Look> look = attempt([&] { return readUnityFile(file, project, import.warnings); });
        if (!look) {
            import.warn(look.error().cause, look.error().place);
            continue;
        }
        own.look = *look;
        own.home = Home::UnlistedFile;
        own.file = file;
        own.settleAs(originOf(*look)->version);
    }
}

} // namespace

void applyModelMeta(Model &model, Import &import)
{
    const QString meta = metaOf(import.file);
    if (!meta.contains("ModelImporter:"))
        return;
    import.dependOn(import.file + ".meta");
    try {
        const YAML::Node top = YAML::Load(meta.toStdString());
        const ImportSettings settings = readSettings(top["ModelImporter"]);
        if (const double metres = settings.scale * (settings.usesFileScale ? model.metresPerUnit : 1);
            metres > 0 && std::isnormal(float(metres)))
            model.metresPerUnit = roundToDigits(metres, 6);
        remapMaterials(model, settings, import);
    } catch (const YAML::Exception &error) {
        import.warn("Unity's settings for the model are not used: " + QString::fromStdString(error.msg),
                    {import.file + ".meta", error.mark.line + 1, error.mark.column + 1});
    }
}

} // namespace glint::unity
