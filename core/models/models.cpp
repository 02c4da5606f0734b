#include "core/models/models.h"

#include "core/base/file_formats.h"
#include "core/base/udim.h"
#include "core/images/conversions.h"
#include "core/models/assimp_model.h"
#include "core/models/completeness.h"
#include "core/models/gltf/reader.h"
#include "core/models/gmesh.h"
#include "core/models/obj.h"
#include "core/models/tiled_images.h"
#include "core/scene/roles.h"
#include "core/scene/texture_settings.h"

#include <QFileInfo>
#include <QHash>

#include <algorithm>

namespace glint {
namespace {

void checkFile(const QFileInfo &info, const Import &import)
{
    if (!info.isFile())
        import.fail(info.exists() ? "this is not a file" : "there is no such file");
    if (const FileFormat &format = formatOf(import.file);
        format.kind == FileKind::Model && !format.has(FileCapability::Read))
        import.fail(QString("this is %1, which Glint cannot read; export it as FBX or glTF and open that")
                        .arg(format.name));
    if (info.size() == 0)
        import.fail("the file is empty");
    if (info.size() > maxModelFileBytes)
        import.fail(QString("the file is larger than the limit of %1 GB").arg(maxModelFileBytes >> 30));
    if (QFile file(info.filePath());
        file.open(QIODevice::ReadOnly) && file.read(32).startsWith("version https://git-lfs"))
        import.fail("this is a Git LFS pointer, not the model; fetch it with \"git lfs pull\"");
}

/// OBJ and FBX have an opacity map, but no word for whether it cuts out or blends.
bool leavesAlphaOpen(const Material &material, const Import &import)
{
    return material.look.alphaMode == AlphaMode::Blend && !import.file.endsWith(".gmesh", Qt::CaseInsensitive)
           && textureFor(material.look, Role::BaseMap).isSet() && !gltf::isGltf(import.file);
}

TextureImage baseImageOf(const Look &look)
{
    return look.textureImage(nameFor(look.effect, Role::BaseMap));
}

void settleAlpha(Material &material, Import &import, const TextureSource &imageOf)
{
    Look &look = material.look;
    Texture base = textureFor(look, Role::BaseMap);
    for (const ImageRef *image : base.images()) {
        if (image->isFile())
            import.dependOn(image->file);
    }
    const Result<QImage> image = imageOf(baseImageOf(look));
    if (!image && base.opacity.isSet() && image.error().place.file == base.opacity.file) {
        import.warn(QString("the opacity map of \"%1\" is not used: %2").arg(material.name, image.error().cause),
                    image.error().place);
        base.opacity = {};
        setValueFor(look, Role::BaseMap, base);
    }
    if (colorFor(look, Role::BaseColor).value_or(Color(1)).a < 1)
        return;
    look.alphaMode = image && transparencyOf(*image) == Transparency::Soft ? AlphaMode::Blend : AlphaMode::Cutout;
}

} // namespace

Result<Model> readModel(Import &import)
try {
    return attempt([&] {
        import.dependOn(import.file);
        const QFileInfo file(import.file);
        checkFile(file, import);
        import.advance(0);
        const QString ending = file.suffix().toLower();
        if (ending == "gmesh")
            return readGmesh(import.file, import.file);
        if (ending == "obj")
            return readObj(import);
        if (std::optional<Model> model = gltf::isGltf(import.file) ? gltf::readModel(import) : std::nullopt)
            return std::move(*model);
        checkIsComplete(import);
        return readWithAssimp(import);
    });
} catch (const std::bad_alloc &) {
    return failure({import.file}, "reading the model needs more memory than there is, or than the limit allows");
}

bool hasUvs(const Model &model)
{
    return std::ranges::any_of(model.vertices, [](const Vertex &vertex) { return vertex.uv != glm::vec2(0); });
}

void findTextures(Model &model, Import &import)
{
    const bool statesScale = import.file.endsWith(".gmesh", Qt::CaseInsensitive);
    const bool namesTilesByOne = !statesScale && !gltf::isGltf(import.file);
    QHash<QString, QString> found;
    for (qsizetype number = 0; number < model.materials.size(); ++number) {
        for (Value &value : model.materials[number].look.values) {
            Texture *texture = std::get_if<Texture>(&value);
            if (!texture)
                continue;
            for (ImageRef *image : texture->images()) {
                if (!image->isFile() || image->embedded >= 0)
                    continue;
                QString &file = found[image->file];
                file = file.isEmpty() ? findImage(image->file, import.file) : file;
                image->file = namesTilesByOne ? withTiles(file, model, number) : file;
                if (!QFileInfo::exists(file) && !isUdimPath(file))
                    import.dependOn(file);
            }
            if (!statesScale)
                texture->scale *=
                    tileScaleOf(texture->image.isSet() ? texture->image.file : texture->opacity.file);
        }
    }
}

QList<TextureImage> imagesThatDecideAlpha(const Model &model, const Import &import)
{
    QList<TextureImage> images;
    for (const Material &material : model.materials) {
        if (leavesAlphaOpen(material, import))
            images.append(baseImageOf(material.look));
    }
    return images;
}

void linkMaterials(Model &model, Import &import, const TextureSource &imageOf)
{
    for (Material &material : model.materials) {
        if (leavesAlphaOpen(material, import))
            settleAlpha(material, import, imageOf);
        material.home = Home::Model;
        material.file = import.file;
        material.settleAs({});
    }
}

} // namespace glint
