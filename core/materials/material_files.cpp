#include "core/materials/material_files.h"

#include "core/base/files.h"
#include "core/materials/material_json.h"
#include "core/scene/look_parts.h"
#include "core/unity/save_back.h"

#include <QFileInfo>

namespace glint {
namespace {

/// What differs between the formats that hold one material.
struct MaterialFormat
{
    /// Gives the material the look in its `file`. It throws a Rejection at bad input.
    void (*read)(Material &, Problems &warnings);
    QStringList (*edits)(const Material &);
    void (*discardEdits)(Material &);
    const Look &(*lookInFile)(const Material &);
};

void readGmaterial(Material &material, Problems &warnings)
{
    const FileVersion version = require(readVersion(material.file));
    const Json json = parseVersionedJson(version.text, material.file, warnings);
    material.look = readLook({&json, material.file}, warnings);
    material.settleAs(version);
}

void readUnityMaterial(Material &material, Problems &warnings)
{
    material.look = unity::readUnityFile(material.file, warnings);
    material.settleAs(unity::originOf(material.look)->version);
}

const Look &lookInUnityFile(const Material &material)
{
    const UnityOrigin *origin = unity::originOf(*material.original);
    return origin ? origin->look : *material.original;
}

const MaterialFormat &materialFormatOf(const QString &file)
{
    static const MaterialFormat glintFormat{
        .read = readGmaterial,
        .edits = [](const Material &material) { return material.editedParts(); },
        .discardEdits =
            [](Material &material) { copyParts(*material.original, material.look, material.editedParts()); },
        .lookInFile = [](const Material &material) -> const Look & { return *material.original; }};
    static const MaterialFormat unityFormat{.read = readUnityMaterial,
                                            .edits = unity::editedProperties,
                                            .discardEdits = unity::revertProperties,
                                            .lookInFile = lookInUnityFile};
    return unity::isUnityFile(file) ? unityFormat : glintFormat;
}

} // namespace

Result<Material> readMaterialFile(const QString &path, Problems &warnings)
{
    return attempt([&] {
        const QString file = resolvePath(path, {});
        Material material{.name = QFileInfo(file).completeBaseName(), .home = Home::File, .file = file};
        materialFormatOf(file).read(material, warnings);
        return material;
    });
}

QStringList editsOf(const Material &material)
{
    return materialFormatOf(material.file).edits(material);
}

bool differsFromItsFile(const Material &material)
{
    return !material.original || !editsOf(material).isEmpty() || !unity::previewOnlyEdits(material).isEmpty();
}

void discardEdits(Material &material)
{
    materialFormatOf(material.file).discardEdits(material);
}

const Look &lookInFile(const Material &material)
{
    return materialFormatOf(material.file).lookInFile(material);
}

bool isHeldByItsFiles(const Material &material)
{
    return material.isInOwnFile() && !material.isEdited() && !material.look.differsFromEffectFile()
           && unity::previewOnlyEdits(material).isEmpty();
}

} // namespace glint
