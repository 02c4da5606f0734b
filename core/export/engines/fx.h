#pragma once

#include "core/export/engines/stand_in.h"
#include "core/language/dialect.h"

/// Direct3D's effect files, which MonoGame and Gamestudio both read.
namespace glint::engines {

/// Without the names that exports/fx and the effect format take.
language::Dialect fxDialect();

/// What exports/fx/passes.in and an effect's opening comment need, but for the profiles.
void describeFx(const ExportJob &job, QJsonObject &data);

/// The `texture` that each sampler reads, by the sampler's name.
QMap<QString, QString> samplerTextures(const ExportedText &fx);

/// The effect without its technique, as `macros` would have it compiled. `sources` gives each semantic of a vertex
/// in terms of `mesh`, which is a Vertex. Uniforms and textures are left to the caller.
Trial fxTrial(ExportedText fx, ShaderLanguage language, const QStringList &macros,
              const QMap<QString, QString> &sources);

/// For mul(v, M).
inline language::Numbers vectorFirst(const glm::dmat4 &matrix)
{
    return numbersOf(glm::transpose(matrix));
}

} // namespace glint::engines
