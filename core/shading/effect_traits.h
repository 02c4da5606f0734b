#pragma once

#include "core/scene/material.h"
#include "core/scene/pass_state.h"

namespace glint {

/// What a look's effect does, with its features as they are. The answers are cached, so a frame may ask.
struct EffectTraits
{
    PassState state;              ///< Of the main pass.
    bool isAnimated = false;      ///< Some pass reads `_Time`.
    bool movesVertices = false;   ///< Some pass does.
    bool reflectsSky = false;     ///< The main pass has the hook `environment`, or calls reflection().
    bool changesIndirect = false; ///< Some pass has an [Indirect] hook.
    bool looksBehind = false;     ///< Some pass calls behind().
};

EffectTraits effectTraits(const Look &look);

inline bool isAnimated(const Look &look)
{
    return effectTraits(look).isAnimated;
}

} // namespace glint
