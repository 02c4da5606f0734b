#pragma once

#include "core/language/syntax.h"

namespace glint::language {

/// A switch, as parsed.
struct Switch
{
    /// Statements, with the labels that lead to them.
    struct Case
    {
        Position at;
        std::vector<Expression> labels;
        bool isDefault = false;
        std::vector<Statement> body;
    };

    Position at;
    Expression selector;
    std::vector<Case> cases;

    /// The switch as a block with a chain of ifs, which every language has. As HLSL does, it rejects a case that
    /// runs on into the next.
    Statement asIfs(const QString &file) &&;
};

} // namespace glint::language
