#include "core/editing/model_binder.h"

#include "core/base/spelling.h"
#include "core/base/text.h"
#include "core/editing/entities.h"
#include "core/scene/shapes.h"

#include <QFileInfo>

namespace glint {
namespace {

Result<void> checkShape(const QString &mesh)
{
    if (std::ranges::contains(builtinShapes(), mesh, &Choice::name))
        return {};
    QStringList names;
    for (const Choice &shape : builtinShapes())
        names.append(shape.name);
    return failure({},
                   QString("expected %1, not \"%2\"").arg(alternatives(names), mesh) + didYouMean(mesh, names));
}

/// A Unity project's models share their materials, which go by the names of their files.
Id linkedMaterial(Scene &scene, Material own)
{
    for (const Material &material : std::as_const(scene.materials)) {
        if (material.isInOwnFile() && material.file == own.file)
            return material.id;
    }
    own.name = QFileInfo(own.file).completeBaseName();
    return scene.addMaterial(std::move(own));
}

QStringList variantNamesOf(const Model &model)
{
    QStringList names;
    for (const Variant &variant : model.variants)
        names.append(variant.name);
    return names;
}

} // namespace

ModelBinder::ModelBinder(Scene &scene, Assets &assets, Problems &warnings)
    : m_scene(scene), m_assets(assets), m_warnings(warnings)
{
    learnFrom(scene.nodes);
}

void ModelBinder::learnFrom(const NodeList &nodes)
{
    QHash<Id, QString> models;
    for (const Material &material : std::as_const(m_scene.materials)) {
        if (material.home == Home::Model)
            models.insert(material.id, material.file);
    }
    if (models.isEmpty())
        return;
    forEachNodeAndPrototype(nodes, [&](const Node &node) {
        for (const auto [name, id] : node.partMaterials.asKeyValueRange()) {
            if (models.value(id) == node.mesh)
                m_bound.insert({node.mesh, name}, id);
        }
    });
}

bool ModelBinder::hasUnboundMaterials(const Node &node) const
{
    if (node.mesh.isEmpty() || isBuiltinMesh(node.mesh) || node.material != Id::None)
        return false;
    const auto model = m_assets.model(node.mesh);
    const auto isUnbound = [&](const Material &material) { return !node.partMaterials.contains(material.name); };
    return model
           && (node.variants != variantNamesOf(**model) || std::ranges::any_of((*model)->materials, isUnbound));
}

Result<void> ModelBinder::bind(Node &node)
{
    if (node.mesh.isEmpty())
        return {};
    if (isBuiltinMesh(node.mesh))
        return checkShape(node.mesh);
    if (!m_models.contains(node.mesh)) {
        const auto model = m_assets.model(node.mesh, 0, &m_warnings);
        if (!model)
            return std::unexpected(model.error());
        m_models.insert(node.mesh, *model);
    }
    node.variants = variantNamesOf(*m_models[node.mesh]);
    if (node.material != Id::None)
        return {};
    for (const Material &own : m_models[node.mesh]->materials) {
        if (node.partMaterials.contains(own.name))
            continue;
        Id &id = m_bound[{node.mesh, own.name}];
        if (id == Id::None && own.isInOwnFile()) {
            id = linkedMaterial(m_scene, own);
        } else if (id == Id::None) {
            id = m_scene.addMaterial({.name = own.name,
                                      .look = own.look,
                                      .home = Home::Model,
                                      .file = node.mesh,
                                      .original = std::make_shared<const Look>(own.look)});
        }
        node.partMaterials.insert(own.name, id);
    }
    return {};
}

} // namespace glint
