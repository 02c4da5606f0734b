#include "core/motion/moved_bounds.h"

#include <cfloat>
#include <numbers>

namespace glint {

MovedBounds estimateMovedBounds(const VertexMover &mover, std::span<const Instance> instances,
                                std::span<const double> times, int samples)
{
    Box whole;
    for (const Instance &instance : instances)
        whole.add(instance.bounds());

    MovedBounds moved;
    Box sampled;
    for (int i = 0; i < samples && !instances.empty(); ++i) {
        // Steps of the golden ratio spread evenly, and fall in step with no mesh's rows.
        const Instance &instance = instances[size_t(i) * instances.size() / size_t(samples)];
        const Part &part = instance.model->parts[instance.part];
        if (part.indexCount == 0)
            continue;
        const quint32 index =
            instance.model
                ->indices[part.firstIndex + quint32(glm::fract(i * std::numbers::phi) * part.indexCount)];
        const glm::dvec3 rest = transformPoint(instance.worldFromPart, instance.model->vertices[index].position);
        sampled.add(rest);
        for (qsizetype pass = 0; pass < mover.passCount(); ++pass) {
            const glm::dvec3 position =
                mover.move(instance, index, times[size_t(i) % times.size()], pass).position;
            if (const double distance = glm::distance(rest, position); distance < FLT_MAX) {
                moved.box.add(position);
                moved.reach = std::max(moved.reach, distance);
            }
        }
    }
    if (moved.box.isEmpty())
        return {whole};
    // The samples miss as much of the moved meshes as they do of the meshes at rest.
    moved.box = {moved.box.min + (whole.min - sampled.min), moved.box.max + (whole.max - sampled.max)};
    return moved;
}

Box movedBounds(const Scene &scene, const QList<Instance> &instances, Assets &assets, double time)
{
    constexpr int samples = 1024;
    QHash<Id, QList<Instance>> byMaterial;
    for (const Instance &instance : instances)
        byMaterial[instance.material].append(instance);
    Box box;
    for (const auto &[id, group] : byMaterial.asKeyValueRange()) {
        const Material *material = scene.material(id);
        if (const auto mover = material ? VertexMover::of(material->look, scene.colorSpace, assets) : nullptr) {
            box.add(estimateMovedBounds(*mover, group, {&time, 1}, samples).box);
            continue;
        }
        for (const Instance &instance : std::as_const(group))
            box.add(instance.bounds());
    }
    return box;
}

} // namespace glint
