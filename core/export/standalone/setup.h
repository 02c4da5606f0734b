#pragma once

#include "core/export/capabilities.h"
#include "core/export/standalone/setup_values.h"
#include "core/shading/technique_builder.h"
#include "core/shading/template_data.h"

namespace glint {

Technique standaloneTechnique(const ExportJob &job, ProgramStyle style);

/// What the templates of all standalone targets need.
QJsonObject standaloneData(const ExportJob &job, const Pass &pass, Conventions conventions);

/// "Red.json", or "Red-hlsl.json" in a folder where the first belongs to a shader of the other language.
QString setupFile(const ExportJob &job, Conventions conventions);

/// The .json: the numbers to upload, the images to bind and the render state. The images are added to the bundle.
Json describeSetup(const ExportJob &job, const Technique &technique, Conventions conventions, Bundle &bundle);

/// A trial of all that the job's .json says. `readShaders` gives a pass's code by its files' name, without an
/// ending.
Trial readSetup(const ExportJob &job, const ExportedFiles &files, Conventions conventions,
                const std::function<Stages<ShaderSource>(const QString &stem)> &readShaders);

Capabilities standaloneCapabilities();

} // namespace glint
