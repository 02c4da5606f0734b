#include "core/language/building.h"
#include "core/language/conversions.h"
#include "core/language/lowering/steps.h"

namespace glint::language {
namespace {

/// Has each `continue` of one loop clear a flag instead, on which the rest of the round depends. Gives whether
/// there was any.
bool replaceContinues(std::vector<Statement> &statements, const Expression &flag)
{
    for (auto one = statements.begin(); one != statements.end(); ++one) {
        bool mayContinue = one->kind == Statement::Kind::Continue;
        if (mayContinue) {
            *one = assignmentOf(flag, "=", literal(boolType, {0}));
        } else if (one->kind != Statement::Kind::For) {
            mayContinue = replaceContinues(one->body, flag);
            mayContinue |= replaceContinues(one->otherwise, flag);
        }
        if (!mayContinue)
            continue;
        Statement rest{.kind = Statement::Kind::If, .at = one->at, .value = flag};
        std::move(one + 1, statements.end(), std::back_inserter(rest.body));
        statements.erase(one + 1, statements.end());
        replaceContinues(rest.body, flag);
        if (!rest.body.empty())
            statements.push_back(std::move(rest));
        return true;
    }
    return false;
}

} // namespace

void lowerContinues(Unit &unit)
{
    for (Declaration *function : unit.declarations()) {
        editStatements(function->body, [](Statement &loop) {
            if (loop.kind != Statement::Kind::For)
                return;
            Statement flag = declarationOf("goesOn", literal(boolType, {1}));
            if (replaceContinues(loop.body, nameOf(*flag.variable)))
                loop.body.insert(loop.body.begin(), std::move(flag));
        });
    }
}

} // namespace glint::language
