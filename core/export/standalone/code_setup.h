#pragma once

#include "core/export/standalone/setup_values.h"
#include "core/language/dialect.h"

#include <QJsonObject>

namespace glint {

// A standalone export of a Unity shader's own passes.

/// Each pass has the state that the material gives it.
Technique codeTechnique(const ExportJob &job, language::Dialect dialect, bool isOneFile = false);

/// What the templates need. `setupFile` is the name of the .json.
QJsonObject codeData(const ExportJob &job, const Pass &pass, const QString &setupFile);

/// The .json. The images are added to the bundle.
Json describeCodeSetup(const ExportJob &job, const Technique &technique, Conventions conventions, Bundle &bundle);

/// The file's own numbers, with each part of a model moved to its place within the node.
std::function<UniformValues(const Placing &)> readCodeUniforms(const JsonAt &at, const ExportJob &job,
                                                               Conventions conventions);

} // namespace glint
