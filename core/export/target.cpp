#include "core/export/target.h"

#include "core/export/engines/targets.h"
#include "core/export/standalone/targets.h"

namespace glint {

const QList<const Target *> &allTargets()
{
    static const QList<const Target *> targets{&glslTarget(),     &glslEsTarget(),     &hlslTarget(),
                                               &unityTarget(),    &unityUrpTarget(),   &godotTarget(),
                                               &monoGameTarget(), &gamestudioTarget(), &threeTarget()};
    return targets;
}

const Target *findTarget(const QString &name)
{
    const auto found =
        std::ranges::find(allTargets(), name, [](const Target *target) { return target->choice().name; });
    return found == allTargets().end() ? nullptr : *found;
}

QStringList dropShadows(Scene &scene)
{
    if (!std::exchange(scene.shadows.enabled, false))
        return {};
    return {"shadows are not exported: they need a shadow map from your own renderer"};
}

QStringList dropBloom(Scene &scene)
{
    if (std::exchange(scene.display.bloom, 0) == 0)
        return {};
    return {"bloom is not exported: it needs a pass over the whole picture in your own renderer"};
}

} // namespace glint
