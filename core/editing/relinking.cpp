#include "core/editing/relinking.h"

#include "core/editing/edits.h"
#include "core/editing/variant_edits.h"

#include <QDir>

namespace glint {
namespace {

std::optional<QString> fileBeside(const QString &found, const QString &file)
{
    const QFileInfo old(file);
    const QDir folder = QFileInfo(found).dir();
    if (!old.isAbsolute() || old.exists() || !folder.exists(old.fileName()))
        return std::nullopt;
    return folder.filePath(old.fileName());
}

} // namespace

void relinkModels(Scene &scene, const QString &missing, const QString &found)
{
    QMap<Id, QString> meshes;
    forEachNode(scene.nodes, [&](const Node &node) {
        if (const std::optional<QString> mesh = node.mesh == missing ? found : fileBeside(found, node.mesh))
            meshes.insert(node.id, *mesh);
    });
    for (const auto &[id, mesh] : meshes.asKeyValueRange())
        changeNode(scene, id, [&](Node &node) { node.mesh = mesh; });
}

void relinkImages(Scene &scene, const QString &missing, const QString &found)
{
    const auto relink = [&](ImageRef *image) {
        if (image->isFile() && image->file == missing)
            *image = {found};
        else if (image->isFile())
            image->file = fileBeside(found, image->file).value_or(image->file);
    };
    const auto relinkAll = [&](QMap<QString, Value> &values) {
        for (Value &value : values) {
            if (auto *texture = std::get_if<Texture>(&value))
                std::ranges::for_each(texture->images(), relink);
        }
    };
    if (scene.sky.image == missing)
        scene.sky.image = found;
    for (Material &material : scene.materials)
        relinkAll(material.look.values);
    editVariantValues(scene, relinkAll);
}

} // namespace glint
