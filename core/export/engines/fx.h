#pragma once

#include "core/export/engines/stand_in.h"
#include "core/language/dialect.h"

/// Direct3D's effect files, which MonoGame and Gamestudio both read.
namespace glint::engines {

/// Without the names that exports/fx and the effect format take.
language::Dialect fxDialect();

/// What both targets can do.
Capabilities fxCapabilities();

/// What an effect's template needs but for the profiles. Each pass's code is in it, made from `passTemplate` with
/// `particulars`; `templateNames` are the functions that this declares.
QJsonObject describeFx(const ExportJob &job, const Technique &technique, const QString &passTemplate,
                       const QJsonObject &particulars, QStringList templateNames);

struct FxSampler
{
    QString texture;
    Sampler sampler;
};

/// By the sampler's name.
QMap<QString, FxSampler> samplersOf(const ExportedText &fx);

/// The effect without its technique, as `macros` would have it compiled. `sources` gives each semantic of a vertex
/// in terms of `mesh`, which is a Vertex. Uniforms, of which `standInDeviceFromClip` is one, and textures are left
/// to the caller.
Trial fxTrial(ExportedText fx, ShaderLanguage language, const QStringList &macros,
              const QMap<QString, QString> &sources);

/// For mul(v, M).
inline language::Numbers vectorFirst(const glm::dmat4 &matrix)
{
    return numbersOf(glm::transpose(matrix));
}

} // namespace glint::engines
