#include "core/language/variable_checker.h"

#include "core/language/building.h"
#include "core/language/conversions.h"
#include "core/language/expression_checker.h"
#include "core/language/flow.h"
#include "core/language/hlsl_forms.h"
#include "core/language/interpreter.h"
#include "core/language/loop_limits.h"

#include <cmath>

namespace glint::language {

constexpr int maxNumbersInValue = 4096;

void VariableChecker::resolveType(Declaration &declared)
{
    declared.type = m_context.typeNamed(declared.typeName, declared.at);
    if (declared.type.isTexture() && declared.kind != Declaration::Kind::Uniform)
        m_context.fail(declared.at, "a texture is declared in the Properties block, and read by that name");
    if (declared.type.base == Base::Void && declared.kind != Declaration::Kind::Function)
        m_context.fail(declared.at, "only a function can be void");
    if (declared.passing != Passing::In && (declared.kind != Declaration::Kind::Parameter || declared.isConst))
        m_context.fail(declared.at, "only a parameter that is not const can be out or inout");
    if (declared.isArray)
        declared.type.length = lengthOf(declared);
    if (declared.type.length > 0 && declared.type.isTexture())
        m_context.fail(declared.at, "Glint cannot run an array of textures");
    if (declared.type.numberCount() > maxNumbersInValue)
        m_context.fail(declared.at, QString("a variable may hold at most %1 numbers").arg(maxNumbersInValue));
}

int VariableChecker::lengthOf(const Declaration &array)
{
    double length = array.value ? double(array.value->operands.size()) : 0;
    if (!array.length && array.value && m_context.isHlsl())
        length = std::trunc(double(numberCountOf(*array.value, m_context)) / array.type.numberCount());
    const int maxArrayLength = m_context.isHlsl() ? 1024 : 256;
    if (array.length) {
        const Expression written = checkedAs(*array.length, intType, m_context);
        length = isConstant(written) ? valueOf(written)[0] : 0;
    }
    if (!(length >= 1 && length <= maxArrayLength))
        m_context.fail(array.at, QString("an array's length is a constant from 1 to %1").arg(maxArrayLength));
    return int(length);
}

void VariableChecker::requireAffordable(const Expression &constant) const
{
    if (costOf(constant) > maxCost)
        m_context.fail(constant.at, "this constant takes too much work");
}

Numbers VariableChecker::valueOf(const Expression &constant)
{
    requireAffordable(constant);
    forEachExpression(constant, [&](const Expression &inner) {
        if (inner.kind == Expression::Kind::Call)
            m_calledByConstants.append(inner.declaration);
    });
    return evaluateConstant(constant);
}

void VariableChecker::part(Declaration &declared)
{
    resolveType(declared);
    if (declared.isArray && !m_context.isHlsl())
        m_context.fail(declared.at,
                       "an array can be a constant or a local variable, but not a member or a parameter");
    if (declared.value)
        m_context.fail(declared.at, "a member cannot have a default value");
    m_context.declare(declared);
}

void VariableChecker::variable(Declaration &declared)
{
    resolveType(declared);
    initialize(declared);
    m_context.declare(declared);
}

void VariableChecker::initialize(Declaration &declared)
{
    m_context.unfinishedVariable = &declared;
    declared.value =
        declared.value ? checkedAs(std::move(*declared.value), declared.type, m_context) : zeroOf(declared.type);
    m_context.unfinishedVariable = nullptr;
    if (!declared.isConst)
        return;
    forEachExpression(*declared.value, [&](const Expression &inner) {
        if (m_incomplete.contains(inner.declaration))
            throw Rejection(); // that function's mistake is noted already
    });
    if (isConstant(*declared.value))
        declared.constantValue = valueOf(*declared.value);
}

} // namespace glint::language
