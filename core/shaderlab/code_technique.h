#pragma once

#include "core/language/dialect.h"
#include "core/shading/technique.h"

#include <QJsonObject>

namespace glint::unity {

/// The passes of a key's Unity code, with one for each light that a ForwardAdd pass is drawn for. A template calls
/// PassTraits::entries, which entries.hlsl.in declares: first the vertex stage's, then the pixel stage's.
/// With `isOneFile`, all of the code is in the pixel stage's. For PassRole::Shadow it has at most one pass.
Result<Technique> buildCodeTechnique(const ProgramKey &key, const language::Dialect &dialect,
                                     bool isOneFile = false);

/// What the templates of all hosts need to know of such a pass.
QJsonObject codeTemplateData(const Pass &pass);

/// The uniform `glintOutput` of a pass that is drawn with that state.
language::Numbers outputUniform(const PassState &state, double exposure, double brightest);

} // namespace glint::unity
