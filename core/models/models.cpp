#include "core/models/models.h"

#include "core/base/file_formats.h"
#include "core/images/images.h"
#include "core/models/assimp_model.h"
#include "core/models/completeness.h"
#include "core/models/file_search.h"
#include "core/models/gmesh.h"
#include "core/models/obj.h"
#include "core/scene/roles.h"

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
    QHash<QString, QString> found;
    for (Material &material : model.materials) {
        for (Value &value : material.look.values) {
            Texture *texture = std::get_if<Texture>(&value);
            if (!texture || !texture->image.isFile() || texture->image.embedded >= 0)
                continue;
            QString &file = found[texture->image.file];
            if (file.isEmpty())
                file = findNamedFile(texture->image.file, import.file);
            if (!QFileInfo::exists(file))
                import.dependOn(file);
            texture->image.file = file;
        }
    }
}

void linkMaterials(Model &model, Import &import, const std::function<Result<QImage>(const ImageRef &)> &imageOf)
{
    for (Material &material : model.materials) {
        // One slot serves for both kinds of map in OBJ and FBX.
        const Texture bump = textureFor(material.look, Role::NormalMap);
        if (bump.image.isFile() && imageOf(bump.image).transform(isGrey).value_or(false)) {
            const bool isFile = bump.image.embedded < 0;
            import.warn(QString("the bump map %1of \"%2\" is a grey height map, not a normal map, and is not used")
                            .arg(isFile ? QFileInfo(bump.image.file).fileName() + ' ' : QString(), material.name));
            import.dependOn(bump.image.file);
            material.look.values.remove(nameFor(material.look.effect, Role::NormalMap));
            material.look.values.remove(nameFor(material.look.effect, Role::NormalStrength));
        }
        material.home = Home::Model;
        material.file = import.file;
        material.settleAs({});
    }
}

} // namespace glint
