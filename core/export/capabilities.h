#pragma once

#include "core/shading/program_key.h"

#include <QSet>

namespace glint {

/// What a material may ask of a target beyond one lit pass over still vertices. A target lists those that it has,
/// so a new one is refused everywhere until a target says otherwise.
enum class Capability {
    VertexHook,
    VertexTexture,
    ExtraPass,
    RenderState, ///< Any that differs from what the material's own settings ask for.
    LitMultiply, ///< `Blend Multiply` in a pass that has lighting.
    Unlit,
    FinalColor, ///< In a pass that has lighting.
    ShadowTerm,
    SecondUv,
    ObjectPosition,
    ScreenPosition,
    CubeMap,
    Sampler,      ///< Any but the one that repeats and filters.
    ManyTextures, ///< More than 15 in one pass.
    IndirectHook,
    Surroundings, ///< irradiance() and reflection(), outside an [Indirect] hook.
    UnityCode,    ///< It prints a Unity shader's own passes.
    Behind,
};
using Capabilities = QSet<Capability>;

/// Throws a Rejection, at the effect's line, if a material needs what the target of that name lacks.
void requireCapabilities(const ProgramKey &key, const Capabilities &present, const QString &target);

} // namespace glint
