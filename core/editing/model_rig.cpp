#include "core/editing/model_rig.h"

#include "core/base/text.h"
#include "core/editing/edits.h"
#include "core/editing/try_edit.h"
#include "core/scene/limits.h"

namespace glint {
namespace {

QList<std::pair<Id, std::shared_ptr<const Model>>> modelsIn(const Scene &scene, Assets &assets)
{
    QList<std::pair<Id, std::shared_ptr<const Model>>> models;
    forEachNode(scene.nodes, [&](const Node &node) {
        if (const auto model = node.mesh.isEmpty() ? nullptr : assets.modelSource()(node))
            models.append({node.id, model});
    });
    return models;
}

/// Blender and other exporters turn watts into lumens, for a camera that adapts. Glint's does not, so such lights
/// go back to watts.
double exposureFor(const Model &model)
{
    constexpr double lumensPerWatt = 683;
    constexpr double blinding = 30;
    const Box bounds = model.bounds();
    const bool isBlinding = std::ranges::any_of(model.lights, [&](const ModelLight &own) {
        const double distance = own.light.type == LightType::Directional
                                    ? 1
                                    : glm::distance(own.position, bounds.center()) + bounds.radius();
        return own.light.intensity > blinding * distance * distance;
    });
    return isBlinding ? 1 / lumensPerWatt : 1;
}

QString counted(qsizetype count, const QString &thing)
{
    return count == 1 ? thing + " is" : QString("%1 %2s are").arg(count).arg(thing);
}

} // namespace

bool hasUnusedLights(const Node &node, const Model &model)
{
    return !model.lights.isEmpty()
           && std::ranges::none_of(node.children, [](const Node &child) { return child.light.has_value(); });
}

Result<void> useModelLights(Scene &scene, Id node, Assets &assets)
{
    return tryOn(scene, [&](Scene &edited) {
        const std::shared_ptr<const Model> model = require(assets.model(edited.node(node)->mesh));
        for (const Node &added : std::exchange(edited.previewLights, {}))
            removeNode(edited, added.id);
        // A light's reach is measured in the world, whatever its parent's scale.
        const double scale = std::cbrt(std::abs(glm::determinant(glm::dmat3(edited.worldFromNode(node)))));
        const double exposure = exposureFor(*model);
        for (ModelLight own : model->lights) {
            const bool isSun = own.light.type == LightType::Directional;
            own.light.intensity = roundToDigits(own.light.intensity * exposure * (isSun ? 1 : scale * scale), 5);
            own.light.radius = roundToDigits(std::max(own.light.radius * scale, 1e-6), 5);
            edited.addNode({.name = own.name, .position = own.position, .light = own.light}, node);
        }
        require(checkLimits(edited));
    });
}

Camera cameraOfModel(const Scene &scene, Id node, const ModelCamera &own)
{
    const glm::dmat4 worldFromModel = scene.worldFromNode(node);
    return {transformPoint(worldFromModel, own.camera.position), transformPoint(worldFromModel, own.camera.target),
            own.camera.fov, scene.camera.extras};
}

Result<void> useAllModelLights(Scene &scene, Assets &assets)
{
    auto models = modelsIn(scene, assets);
    models.removeIf([&](const auto &one) { return !hasUnusedLights(*scene.node(one.first), *one.second); });
    if (models.isEmpty())
        return failure({scene.file}, "no model here has lights of its own that are not in use");
    return attempt([&] {
        for (const auto &[node, model] : std::as_const(models))
            require(useModelLights(scene, node, assets));
    });
}

Result<void> useModelCamera(Scene &scene, const QString &name, Assets &assets)
{
    QStringList names;
    for (const auto &[node, model] : modelsIn(scene, assets)) {
        for (const ModelCamera &own : model->cameras) {
            names.append('"' + own.name + '"');
            if (own.name == name || QString::number(names.size()) == name) {
                scene.camera = cameraOfModel(scene, node, own);
                return {};
            }
        }
    }
    return failure({scene.file}, names.isEmpty()
                                     ? "no model here has a camera of its own"
                                     : QString("there is no camera \"%1\"; expected %2, or its number from 1")
                                           .arg(name, alternatives(names)));
}

Problems unusedRigWarnings(const Scene &scene, Assets &assets)
{
    const auto node = std::ranges::find(scene.nodes, scene.file, &Node::mesh);
    const auto model = node == scene.nodes.end() || scene.file.isEmpty() ? nullptr : assets.modelSource()(*node);
    Problems warnings;
    if (model && hasUnusedLights(*node, *model)) {
        warnings.append(
            warning({scene.file},
                    QString("the file's %1 not used; ask with Scene > From the Model's File, or --file-lights")
                        .arg(counted(model->lights.size(), "light"))));
    }
    const auto isInUse = [&](const ModelCamera &own) {
        return cameraOfModel(scene, node->id, own) == scene.camera;
    };
    if (model && !model->cameras.isEmpty() && std::ranges::none_of(model->cameras, isInUse)) {
        warnings.append(
            warning({scene.file},
                    QString("the file's %1 not used; ask with Scene > From the Model's File, or --file-camera 1")
                        .arg(counted(model->cameras.size(), "camera"))));
    }
    return warnings;
}

} // namespace glint
