#include "core/base/file_formats.h"

#include <QFileInfo>

#include <algorithm>

namespace glint {

const QList<FileFormat> &fileFormats()
{
    using enum FileCapability;
    static const QList<FileFormat> formats{
        {FileKind::Scene, "scenes", {"glint"}, Read | Save},
        {FileKind::Material, "materials", {"gmaterial"}, Read | Save},
        {FileKind::Entity, "entities", {"gentity"}, Read | Save},
        {FileKind::Effect, "effects", {"geffect"}, Read | Save},
        {FileKind::Material, "Unity files", {"shader", "mat"}, Read | Save | InUnityProject},
        {FileKind::Model, "models",
         QString("obj fbx gltf glb dae ply stl 3ds gmesh 3mf ac ac3d amf ase b3d blend cob dxf hmp ifc iqm irr "
                 "irrmesh lwo lws lxo md2 md3 md5mesh mdc mdl ms3d nff off ogex pmx q3o q3s sib smd vrm x x3d xgl "
                 "zae zgl")
             .split(' '),
         Read},
        {FileKind::Image,
         "images",
         {"png", "jpg", "jpeg", "tga", "bmp", "tif", "tiff", "webp", "gif", "psd", "psb", "dds"},
         Read},
        {FileKind::Sky, "skies", {"hdr", "exr"}, Read},

        // Glint cannot read these, and tells the user to export them from the program that made them.
        {FileKind::Model, "a Maya scene", {"ma", "mb"}},
        {FileKind::Model, "a 3ds Max scene", {"max"}},
        {FileKind::Model, "a Cinema 4D scene", {"c4d"}},
        {FileKind::Model, "a ZBrush tool", {"ztl"}},
        {FileKind::Model, "a SketchUp model", {"skp"}},
        {FileKind::Model, "an Alembic cache", {"abc"}},
        {FileKind::Model, "a USD scene", {"usd", "usda", "usdc", "usdz"}},
    };
    return formats;
}

const FileFormat &formatOf(const QString &path)
{
    static const FileFormat unknown;
    const QString ending = QFileInfo(path).suffix().toLower();
    const auto found = std::ranges::find_if(
        fileFormats(), [&](const FileFormat &format) { return format.endings.contains(ending); });
    return found == fileFormats().end() ? unknown : *found;
}

FileKind kindOfFile(const QString &path)
{
    return formatOf(path).kind;
}

QStringList endingsOf(FileKind kind)
{
    QStringList endings;
    for (const FileFormat &format : fileFormats()) {
        if (format.kind == kind && format.has(FileCapability::Read))
            endings += format.endings;
    }
    return endings;
}

} // namespace glint
