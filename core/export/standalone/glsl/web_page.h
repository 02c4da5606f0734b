#pragma once

#include "core/export/target.h"
#include "core/json/json.h"
#include "core/shading/technique.h"

namespace glint {

/// A page that draws an export with WebGL 2. It holds the shaders, their setup, the images and the mesh, so it
/// needs no other file and no server.
QString webPage(const ExportJob &job, const Technique &technique, const Json &setup, const Bundle &bundle);

} // namespace glint
