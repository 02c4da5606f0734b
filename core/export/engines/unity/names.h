#pragma once

#include "core/export/engines/unity/shader.h"
#include "core/shading/technique_builder.h"

namespace glint::engines {

/// Tells a dialect which of an effect's names Unity has taken.
void avoidUnityNames(language::Dialect &dialect, const Effect &effect, Pipeline pipeline);

/// Calls `_Color` and `_MainTex` as URP's own shaders do, in the program's code and uniforms. Each keeps its name
/// if the effect has a use for URP's, or if `replacedShader` declares it, as other materials may hold values under
/// it.
void useUrpNames(Pass &pass, const Effect &effect, const QString &replacedShader);

} // namespace glint::engines
