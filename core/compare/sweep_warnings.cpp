#include "core/compare/sweep_warnings.h"

#include "core/compare/cells.h"
#include "core/editing/keys.h"
#include "core/editing/own_effects.h"
#include "core/scene/unity_link.h"

namespace glint {

QString doubtAbout(const Scene &scene, const Sweep &sweep)
{
    const QList<Setting> settings = matchKey(scene, sweep.key);
    const Material *swept = settings.isEmpty() ? nullptr : scene.material(settings.first().owner);
    if (swept && sweepsEffect(sweep) && sweep.values.size() == 1 && runsCode(swept->look)
        && sweep.values[0] != ownCodeChoice().name)
        return QString("the cells show %1, and not the shader's own code").arg(sweep.values[0]);
    // Another sweep may switch on the keyword or the effect that has a use for it.
    if (settings.isEmpty() || std::ranges::any_of(scene.comparison.sweeps, sweepsEffect))
        return {};
    const auto isIdle = [&](const Setting &setting) {
        const auto isIdleWith = [&](const Sweep &other) {
            return std::ranges::all_of(other.values, [&](const QString &value) {
                Scene cell = scene;
                QList<Override> changes;
                if (other.key != sweep.key)
                    changes.append({.key = other.key, .value = value});
                std::ignore = applyOverrides(cell, changes);
                const std::optional<Property> row = describe(cell, {setting.group, setting.owner, setting.name});
                return row && row->has("Idle");
            });
        };
        return setting.group == Setting::Group::Unity && std::ranges::all_of(scene.comparison.sweeps, isIdleWith);
    };
    const Setting &first = settings.first();
    const Material *material = scene.material(first.owner);
    if (std::ranges::all_of(settings, isIdle)) {
        return QString(runsCode(material->look)
                           ? "the shader's code makes no use of %1, so sweeping it changes nothing"
                           : "the stand-in does not follow %1, so sweeping it changes nothing")
            .arg(first.name);
    }
    const bool isOfEffect = first.group == Setting::Group::Material
                            || (first.group == Setting::Group::Property && material->look.unity
                                && !material->look.unity->drives.contains(first.name));
    if (isOfEffect && runsCode(material->look))
        return QString("the shader has no %1, so the cells that change it show a stand-in").arg(first.name);
    return {};
}

} // namespace glint
