#include "core/language/fxc_warnings.h"

namespace glint::language {
namespace {

constexpr auto signedDivision = "#pragma warning(disable: 3556) // The ints that are divided may be negative.\n";
constexpr auto shortLoop = "#pragma warning(disable: 3557) // A loop may end in its first round.\n";
constexpr auto earlyReturn =
    "#pragma warning(disable: 4000) // FXC takes an early return for an unset variable.\n";
constexpr auto hugeAngle = "#pragma warning(disable: 4122) // FXC takes the limit of a power for a real angle.\n";

} // namespace

QString fxcPragmas(const Usage &usage)
{
    bool dividesInts = false;
    bool hasShortLoop = false;
    bool returnsEarly = false;
    bool hasAngle = false;
    bool hasPower = false;
    for (const Declaration *function : usage.globals()) {
        for (const Statement &statement : function->body) {
            forEachExpression(statement, [&](const Expression &e) {
                dividesInts |= e.type.base == Base::Int && e.text.startsWith('/');
                hasAngle |= e.kind == Expression::Kind::Intrinsic
                            && (e.text == "sin" || e.text == "cos" || e.text == "tan");
                hasPower |= function->isOfEffect && e.kind == Expression::Kind::Call && e.text.endsWith("Pow");
            });
            forEachStatement(statement, [&](const Statement &inner) {
                hasShortLoop |=
                    inner.kind == Statement::Kind::For && (inner.rounds.most <= 1 || leavesEarly(inner));
                returnsEarly |= inner.kind == Statement::Kind::Return && &inner != &function->body.back();
            });
        }
    }
    return QString(dividesInts ? signedDivision : "") + (hasShortLoop ? shortLoop : "")
           + (returnsEarly ? earlyReturn : "") + (hasAngle && hasPower ? hugeAngle : "");
}

QString allFxcPragmas()
{
    return QString(signedDivision) + shortLoop + earlyReturn + hugeAngle;
}

} // namespace glint::language
