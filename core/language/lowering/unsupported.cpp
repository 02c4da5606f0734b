#include "core/language/lowering/steps.h"
#include "core/language/usage.h"

namespace glint::language {
namespace {

/// Why a dialect cannot do one operation; empty if it can.
QString obstacleTo(const Expression &e, const Dialect &dialect)
{
    if (e.kind == Expression::Kind::Sample && dialect.patternFor(e).isEmpty())
        return QString("this target cannot read a %1 in this way").arg(e.declaration->type.name());
    if (dialect.isModel3 && isBitOperator(e.text))
        return "shader model 3 has no bit operators; use floor and fmod, or the noise in \"glint/noise.hlsl\"";
    if (dialect.isModel3 && e.type.base == Base::Uint)
        return "shader model 3 has no uint; use an int, or the noise in \"glint/noise.hlsl\"";
    return {};
}

} // namespace

void refuseUnsupported(const Unit &unit, const Dialect &dialect, const QString &effectFile)
{
    const Usage usage(unit.roots());
    for (const Declaration *function : usage.globals()) {
        for (const Statement &statement : function->body) {
            forEachExpression(statement, [&](const Expression &e) {
                if (const QString obstacle = obstacleTo(e, dialect); !obstacle.isEmpty())
                    reject(placeOf(effectFile, e.at), obstacle);
            });
        }
    }
}

} // namespace glint::language
