#include "core/export/engines/unity/fog.h"

#include <numbers>

namespace glint::engines {

double unityFogDensity(const Fog &fog, Pipeline pipeline)
{
    // URP takes the factor that is meant for squared fog, density / sqrt(ln 2), where density / ln 2 is due. An
    // export does as URP does, or it would stand out from every other object in the fog.
    const bool isThinned = pipeline == Pipeline::Universal && fog.mode == FogMode::Exp;
    return isThinned ? fog.density / std::sqrt(std::numbers::ln2) : fog.density;
}

QStringList noteFogDensity(const Fog &fog, Pipeline pipeline)
{
    const double density = unityFogDensity(fog, pipeline);
    if (density == fog.density)
        return {};
    return {QString("URP's exponential fog is thinner than its number says: for this scene's %1, set Unity's fog "
                    "Density to %2")
                .arg(QString::number(fog.density, 'g', 4), QString::number(density, 'g', 4))};
}

} // namespace glint::engines
