#pragma once

#include "core/export/job.h"
#include "core/shading/technique_builder.h"

namespace glint::engines {

/// An effect's GLSL as it can stand in a ShaderMaterial. None of its names is one that three.js has taken, and
/// each colour is a vec3, as a THREE.Color is uploaded.
struct ThreeCode
{
    explicit ThreeCode(const ExportJob &job);

    Technique technique;     ///< Its code can draw either side, wherever the effect leaves that to the material.
    QList<PassState> states; ///< Of each pass, as the material has them.
    /// For each colour whose alpha is read, the float that holds it.
    QHash<QString, QString> alphaUniforms;
};

} // namespace glint::engines
