#pragma once

#include "core/language/expression_parser.h"

namespace glint::language {

/// A cursor over tokens that can also read the declarations of variables.
class VariableParser : public ExpressionParser
{
public:
    using ExpressionParser::ExpressionParser;

protected:
    /// What stands before a declared name.
    struct Head
    {
        Remarks remarks;
        QString typeName;
        Passing passing = Passing::In;
        bool isConst = false;
        bool isStatic = false;
        Interpolation interpolation = Interpolation::Perspective;
    };

    Head head();
    std::unique_ptr<Declaration> named(Declaration::Kind kind, const Head &head);
    std::unique_ptr<Declaration> variable(Declaration::Kind kind, const Head &head);
    /// `a = 1, b;` after a type.
    void variables(Declaration::Kind kind, Head head, Declarations &into);
    /// Reads variables at the top of a text, where the head and each value tell their kind.
    void globalVariables(const Head &head, Declarations &into);
    /// Reads `: TEXCOORD0`, if that comes next.
    void semantic(Declaration &declared);
};

} // namespace glint::language
