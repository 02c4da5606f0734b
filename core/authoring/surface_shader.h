#pragma once

#include "core/authoring/outline.h"
#include "core/scene/material.h"

namespace glint::authoring {

/// The parts of a Unity surface shader that an effect can use. Each text has the lines of the original, with all
/// else blanked out.
struct SurfaceShader
{
    QString properties; ///< The Properties block, with [Normal] before each normal map.
    QString code;       ///< Without struct Input, and without functions that surf and lighting never reach.

    QString surfName;
    QString outputType; ///< Of surf's second parameter.
    int surfLine = 0;
    bool writesNormal = false; ///< Unity then runs surf in tangent space.
    QList<Variable> inputs;    ///< The members of Input that are read. Their `index` is their line.

    QString model; ///< "Lambert", or "Toon" for the function LightingToon.
    int modelLine = 0;
    QStringList lightingTypes; ///< Of that function's parameters; empty for one of Unity's own.
    qsizetype lightingParametersEnd = 0;
    QStringList lightingNames; ///< Every name in its body.
    bool takesHalfway = false; ///< Its viewDir is the vector halfway to the light.

    AlphaMode alphaMode = AlphaMode::Opaque;
    QString alphaTest; ///< The property that alpha is tested against, if any.
    bool twoSided = false;
};

/// Takes a whole .shader, or as little as its functions. It throws a Rejection at what stands in the way.
SurfaceShader readSurfaceShader(const QString &file, const QString &text);

} // namespace glint::authoring
