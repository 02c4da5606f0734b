#include "core/language/checker.h"

#include "core/language/arrangement.h"
#include "core/language/building.h"
#include "core/language/conditionals.h"
#include "core/language/conversions.h"
#include "core/language/expression_checker.h"
#include "core/language/flow.h"
#include "core/language/hlsl_globals.h"
#include "core/language/interpreter.h"
#include "core/language/loop_limits.h"
#include "core/language/powers.h"
#include "core/language/statement_checker.h"
#include "core/language/usage.h"

#include <cfloat>
#include <cmath>

namespace glint::language {
namespace {

using Kind = Expression::Kind;

constexpr double maxInlinedCost = 200;

class Checker
{
public:
    Checker(Module &module, const CheckOptions &options) : m_context(module, options), m_mistakes(module.mistakes)
    {
    }

    Scope module(Declarations &declarations)
    {
        for (const auto &declared : declarations) {
            if (!m_statements.passes([&] { global(*declared); }))
                m_mistakes.doubt(declared->name);
        }
        m_mistakes.rejectIfAny();
        if (!m_context.options().isOurs) {
            simplifyPowers(declarations, m_context);
            const QList<const Declaration *> settled = Usage(m_variables.calledByConstants()).globals();
            fitRoundLimits(declarations, {settled.begin(), settled.end()});
            for (const auto &declared : declarations)
                requireAffordable(*declared);
        }
        std::ranges::move(m_context.takeInstances(), std::back_inserter(declarations));
        return m_context.globals();
    }

private:
    void global(Declaration &declared)
    {
        declared.isOfEffect = m_context.isInUsersCode = !m_context.options().isOurs && !isInLibrary(declared.at);
        if (m_context.isHlsl() && hlslGlobal(declared))
            return;
        const Declaration *imported = m_context.options().imports.value(declared.name).value(0);
        if (imported && declared.kind == Declaration::Kind::Uniform && imported->kind == declared.kind
            && !declared.value) {
            declareAgain(declared, *imported);
            return;
        }
        if (imported && (imported->isProperty || imported->kind == Declaration::Kind::Struct))
            m_context.fail(declared.at, QString("\"%1\" is already declared").arg(declared.name));

        if (declared.kind == Declaration::Kind::Struct)
            structure(declared);
        else if (!declared.isOfEffect && takesTextures(declared))
            m_context.declare(declared); // FunctionLibrary::instantiate() checks it for each call's textures
        else if (declared.kind == Declaration::Kind::Function)
            function(declared);
        else if (declared.value || declared.kind == Declaration::Kind::Constant)
            constant(declared);
        else
            uniform(declared);
    }

    /// Checks a uniform or a static. False for anything else.
    bool hlslGlobal(Declaration &declared)
    {
        if (declared.kind == Declaration::Kind::Static)
            m_variables.variable(declared);
        if (declared.kind != Declaration::Kind::Uniform)
            return declared.kind == Declaration::Kind::Static;
        m_variables.resolveType(declared);
        const std::optional<Expression> start = std::exchange(declared.value, std::nullopt);
        // Code may declare one of the engine's variables for itself.
        const Declaration *given = m_context.globals().value(writtenName(declared)).value(0);
        const bool isEngines = given && !given->isOfEffect && given->kind != Declaration::Kind::Function
                               && (given->name.startsWith('_') || given->name.startsWith("unity_"));
        if (isEngines && given->type == declared.type && given->name == declared.name)
            return true;
        if (isEngines && conversionCost(given->type, declared.type)) {
            declared.value = checkedAs({Kind::Name, declared.at, given->name}, declared.type, m_context);
        } else {
            const auto value = start && declared.type.isPlain()
                                   ? std::optional(checkedAs(*start, declared.type, m_context))
                                   : std::nullopt;
            m_context.options().describe(declared,
                                         value && isConstant(*value) ? m_variables.valueOf(*value) : Numbers());
        }
        m_context.declare(declared);
        return true;
    }

    /// Unity's habit of declaring each property again, perhaps as a narrower type: a colour as a float3.
    void declareAgain(Declaration &declared, const Declaration &property)
    {
        const Type type = m_context.typeNamed(declared.typeName, declared.at);
        if (!conversionCost(property.type, type) || declared.isArray)
            m_context.fail(declared.at,
                           QString("the property %1 is a %2").arg(property.name, property.type.name()));
        if (type == property.type)
            return;
        declared.value = converted({.kind = Kind::Name, .type = property.type, .declaration = &property}, type);
        m_context.declare(declared);
    }

    void structure(Declaration &declared)
    {
        if (declared.parts.empty())
            m_context.fail(declared.at, "a struct needs a member");
        m_context.enterScope();
        for (const auto &member : declared.parts)
            m_variables.part(*member);
        m_context.leaveScope();
        declared.type = {.base = Base::Struct, .structure = &declared};
        m_context.declare(declared);
    }

    void uniform(Declaration &declared)
    {
        if (!m_context.options().isOurs) {
            m_context.fail(
                declared.at,
                QString("\"%1\" would have no value: declare it in the Properties block, or as static const")
                    .arg(declared.name));
        }
        m_variables.resolveType(declared);
        if (declared.type.isTexture())
            declared.sampling = {.sampler = "linearClamp", .isBound = true};
        m_context.declare(declared);
    }

    void constant(Declaration &declared)
    {
        declared.kind = Declaration::Kind::Constant;
        declared.isConst = true;
        m_variables.variable(declared);
        const bool isInlined = m_context.options().inlinesGlobals && !declared.constantValue
                               && declared.type.length == 0 && !declared.type.structure
                               && costOf(*declared.value) <= maxInlinedCost;
        if (m_context.isHlsl() && (declared.constantValue ? declared.type.structure != nullptr : !isInlined)) {
            declared.kind = Declaration::Kind::Static;
            return;
        }
        if (!declared.constantValue) {
            m_variables.requireAffordable(*declared.value);
            if (!isInlined)
                m_context.fail(declared.at, "this depends on a property; work it out inside a function");
            declared.kind = Declaration::Kind::Uniform; // its value is written out wherever it is used
            return;
        }
        if (!std::ranges::all_of(*declared.constantValue,
                                 [](double number) { return std::abs(number) <= FLT_MAX; }))
            m_context.fail(declared.at, "this constant is not a number that fits a float");
        if (declared.type.structure)
            m_context.fail(declared.at, "a struct cannot be a constant; return it from a function");
        // Languages differ in which functions a constant may call.
        bool callsAny = false;
        forEachExpression(*declared.value, [&](const Expression &inner) {
            const bool isTransposed =
                (inner.kind == Kind::Index && inner.operands[0].type.isOneMatrix())
                || (inner.kind == Kind::Construct && inner.type.isMatrix && inner.operands[0].type.isVector());
            callsAny |= inner.kind == Kind::Call || inner.kind == Kind::Intrinsic || isTransposed;
        });
        if (callsAny)
            declared.value = literal(declared.type, *declared.constantValue);
    }

    void function(Declaration &declared)
    {
        m_variables.resolveType(declared);
        m_context.enterScope();
        for (const auto &parameter : declared.parts)
            m_variables.part(*parameter);
        m_context.leaveScope();
        m_context.declare(declared);

        const qsizetype failures = m_mistakes.failureCount();
        m_context.unfinishedFunction = &declared;
        m_context.enterScope();
        for (const auto &parameter : declared.parts)
            m_context.declare(*parameter);
        if (m_context.isHlsl()) // a local may have a parameter's name
            m_statements.block(declared.body);
        else
            m_statements.statements(declared.body);
        m_context.leaveScope();
        m_context.unfinishedFunction = nullptr;
        const bool isWhole = m_mistakes.failureCount() == failures && !m_mistakes.isFull();
        declared.readsInputs = declared.isExternal;
        if (!declared.isExternal && !(isWhole && m_statements.passes([&] { finish(declared); }))) {
            declared.readsInputs = true; // so that it is never run
            m_variables.markIncomplete(declared);
        }
    }

    void finish(Declaration &function) const
    {
        if (function.type.base != Base::Void && !alwaysReturns(function.body))
            m_context.fail(function.at, QString("\"%1\" can end without returning a value").arg(function.name));
        function.cost = costOf(function.body);
        for (const auto &parameter : function.parts) {
            if (parameter->passing != Passing::Out || parameter->isArray || assignsFirst(function, *parameter))
                continue;
            const Expression target{.kind = Kind::Name, .type = parameter->type, .declaration = parameter.get()};
            const Expression clear{Kind::Assign, {}, "=", {target, zeroOf(target.type)}, target.type};
            function.body.insert(function.body.begin(),
                                 Statement{.kind = Statement::Kind::Evaluate, .at = function.at, .value = clear});
        }
        for (const Statement &statement : function.body) {
            forEachExpression(statement, [&](const Expression &inner) {
                const Declaration *used = inner.declaration;
                function.readsInputs |= used
                                        && (used->readsInputs || used->kind == Declaration::Kind::Uniform
                                            || used->kind == Declaration::Kind::Static);
            });
        }
    }

    void requireAffordable(const Declaration &function) const
    {
        if (function.cost > maxCost)
            m_context.fail(
                function.at,
                QString("\"%1\" is too much work for one pixel; give its loops small bounds: constants, "
                        "or Range properties")
                    .arg(function.name));
    }

    Context m_context;
    Mistakes &m_mistakes;
    VariableChecker m_variables{m_context};
    StatementChecker m_statements{m_context, m_mistakes, m_variables};
};

} // namespace

Scope check(Module &module, const CheckOptions &options)
{
    checkTestedNames(module, options.imports);
    if (module.flavor == Flavor::Hlsl)
        settleGlobals(module);
    if (!options.isOurs && !module.mistakes.passes([&] { arrangeFunctions(module); }))
        module.mistakes.rejectIfAny();
    return Checker(module, options).module(module.declarations);
}

} // namespace glint::language
