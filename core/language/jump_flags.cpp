#include "core/language/jump_flags.h"

namespace glint::language {

bool replaceJumps(std::vector<Statement> &statements, const JumpFlag &flag)
{
    for (auto one = statements.begin(); one != statements.end(); ++one) {
        bool mayJump = one->kind == flag.jump;
        if (mayJump) {
            flag.clear(*one);
        } else if (one->kind != Statement::Kind::For) {
            mayJump = replaceJumps(one->body, flag);
            mayJump |= replaceJumps(one->otherwise, flag);
        }
        if (!mayJump)
            continue;
        Statement rest{.kind = Statement::Kind::If, .at = one->at, .value = flag.flagAt(one->at)};
        std::move(one + 1, statements.end(), std::back_inserter(rest.body));
        statements.erase(one + 1, statements.end());
        replaceJumps(rest.body, flag);
        if (!rest.body.empty())
            statements.push_back(std::move(rest));
        return true;
    }
    return false;
}

} // namespace glint::language
