#pragma once

#include "core/language/context.h"

namespace glint::language {

/// How one kind of jump becomes a flag.
struct JumpFlag
{
    Statement::Kind jump;
    std::function<Expression(const Position &)> flagAt;
    std::function<void(Statement &)> clear; ///< Makes a jump into the statement that clears the flag.
};

/// Has each jump outside inner loops clear a flag instead, on which the statements after it depend. Gives whether
/// there was any.
bool replaceJumps(std::vector<Statement> &statements, const JumpFlag &flag);

} // namespace glint::language
