#pragma once

#include "core/export/target.h"

namespace glint::engines {

/// This GUID is the same in every version of URP.
constexpr QLatin1StringView simpleLitGuid("8d2bb70cbf9db8d4da26e15b26e74248");

/// What the material has that URP's Simple Lit lacks; empty if that draws the same.
QString beyondSimpleLit(const ExportJob &job, Assets &assets);

/// Adds a .mat for Simple Lit, and no shader.
void writeSimpleLit(const ExportJob &job, Bundle &bundle);

} // namespace glint::engines
