#pragma once

#include "core/language/reach.h"
#include "core/shaderlab/passes.h"

#include <QJsonObject>

namespace glint::unity {

/// How the generated code spells what the members of a surface function's Input are made of.
struct SurfaceSpellings
{
    QStringList uvs{"v.texcoord", "v.texcoord1", "v.texcoord2", "v.texcoord3"};
    QString color = "v.color";
    QString position = "o.worldPos";
    QString screenPosition = "ComputeScreenPos(o.pos)";
    QString normal = "IN.worldNormal";
    QString toLight = "glintToLight(glintPassLight, IN.worldPos)";
    QString facing; ///< Empty where the member gets it by its semantic.
};

/// For a template of the code that Unity would generate around a surface shader's functions. It throws a
/// Rejection.
QJsonObject surfacePassData(const language::Reach &code, const CodePass &pass,
                            const SurfaceSpellings &spellings = {});

} // namespace glint::unity
