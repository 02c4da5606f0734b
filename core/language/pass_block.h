#pragma once

#include "core/language/expression_parser.h"
#include "core/scene/pass_state.h"

namespace glint::language {

/// `if (_Feature) Pass Name { Cull Front ... }`. What it does not state is empty.
struct PassBlock
{
    QString name; ///< Empty for the main pass.
    Position at;
    QString feature; ///< The block counts only while this is on; empty for always.
    bool isNegated = false;
    std::optional<Cull> cull;
    std::optional<Blend> blend;
    std::optional<DepthTest> depthTest;
    std::optional<bool> writesDepth;
    std::optional<bool> writesColor;
};

/// An effect may have a type or a variable of its own called Pass, but neither stands before a brace.
bool isAtPassBlock(const ExpressionParser &parser);
PassBlock readPassBlock(ExpressionParser &parser);

/// Reads any `[Name]` and `[Name(argument)]` before a function.
QList<Mark> readMarks(ExpressionParser &parser);

// As ShaderLab spells them: "Front", "SrcAlpha One", "LEqual".
QString shaderLabText(Cull cull);
QString shaderLabText(Blend blend);
QString shaderLabText(DepthTest test);

} // namespace glint::language
