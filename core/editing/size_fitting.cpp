#include "core/editing/size_fitting.h"

#include "core/base/text.h"
#include "core/scene/needs.h"

namespace glint {
namespace {

/// The values of a look that another size changes. One that is near the usual size changes none.
QMap<QString, double> fittedValues(const Look &look, const ObjectSize &size)
{
    constexpr double usualRadius = 1.5;
    constexpr double slack = 2.5;
    QMap<QString, double> values;
    for (const Property &property : look.effect.properties) {
        const double ratio = size.suiting(property) / usualRadius;
        if (!property.isNumber() || !followsSize(property) || !areNeedsMet(look, property) || !std::isnormal(ratio)
            || (ratio < slack && ratio > 1 / slack))
            continue;
        const double value = std::get<double>(look.value(property));
        if (value != 0)
            values.insert(property.name,
                          roundToDigits(property.has("Distance") ? value * ratio : value / ratio, 2));
    }
    return values;
}

} // namespace

double ObjectSize::suiting(const Property &property) const
{
    return property.has("PerMeshDistance") ? inMesh : inWorld;
}

ObjectSize sizeOfUsers(const PlacedMeshes &meshes, Id material)
{
    const auto first = std::ranges::find(meshes.instances, material, &Instance::material);
    if (first == meshes.instances.end())
        return {meshes.bounds.radius(), meshes.bounds.radius()};
    Box box;
    for (const Instance &instance : meshes.instances) {
        if (instance.node == first->node)
            box.add(instance.bounds());
    }
    const double scale = std::cbrt(std::abs(glm::determinant(glm::dmat3(first->worldFromPart))));
    return {box.radius(), scale > 0 ? box.radius() / scale : box.radius()};
}

bool followsSize(const Property &property)
{
    return property.has("Distance") || property.has("PerDistance") || property.has("PerMeshDistance");
}

void fitToSize(Look &look, const ObjectSize &size)
{
    for (const auto &[name, value] : fittedValues(look, size).asKeyValueRange())
        look.values.insert(name, value);
}

Result<void> fitDefaultsToSize(Scene &scene, Id material, const ObjectSize &size)
{
    const Look look = scene.material(material)->look;
    return attempt([&] {
        for (const auto &[name, value] : fittedValues(look, size).asKeyValueRange()) {
            if (!look.values.contains(name))
                require(write(scene, {Setting::Group::Property, material, name}, value));
        }
    });
}

} // namespace glint
