#include "core/editing/references.h"

#include "core/editing/settings.h"

namespace glint {

void editSweeps(Scene &scene, const std::function<void(Sweep &)> &edit)
{
    for (Sweep &sweep : scene.comparison.sweeps)
        edit(sweep);
    for (Decision &decision : scene.decisions) {
        for (Sweep &sweep : decision.comparison.sweeps)
            edit(sweep);
    }
}

void followKeys(Scene &scene, const Scene &before)
{
    QStringList lost;
    editSweeps(scene, [&](Sweep &sweep) {
        const Result<QList<Setting>> named = findSettings(before, sweep.key);
        if (!named || findSettings(scene, sweep.key))
            return;
        if (describe(scene, named->first()))
            sweep.key = keyOf(scene, named->first());
        else
            lost.append(sweep.key);
    });

    Comparison &live = scene.comparison;
    if (live.sweeps.removeIf([&](const Sweep &sweep) { return lost.contains(sweep.key); }) == 0)
        return;
    live.chosen = -1;
    if (live.sweeps.isEmpty() && live.mode == CompareMode::Sweep)
        live.mode = CompareMode::Single;
}

void renameMaterialInSweeps(Scene &scene, const QString &from, const QString &to)
{
    const Scene before = scene;
    const Id material = before.material(from)->id;
    editSweeps(scene, [&](Sweep &sweep) {
        // A key may match nothing here and still match in a cell that has another effect.
        const Result<QList<Setting>> named = findSettings(before, sweep.key);
        if (sweep.key.startsWith(from + '.') && (!named || named->first().owner == material))
            sweep.key.replace(0, from.size(), to);
        else if (named && named->first().group == Setting::Group::Node && named->first().name == "material")
            std::ranges::replace(sweep.values, from, to);
    });
}

void editSnapshots(Scene &scene, const std::function<void(Scene &)> &change)
{
    for (Snapshot &snapshot : scene.snapshots) {
        if (!snapshot.scene)
            continue;
        Scene changed = *snapshot.scene;
        change(changed);
        if (changed != *snapshot.scene)
            snapshot.scene = std::make_shared<const Scene>(std::move(changed));
    }
}

} // namespace glint
