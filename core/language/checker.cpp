#include "core/language/checker.h"

#include "core/language/arrangement.h"
#include "core/language/building.h"
#include "core/language/call_checker.h"
#include "core/language/conditionals.h"
#include "core/language/conversions.h"
#include "core/language/expression_checker.h"
#include "core/language/flow.h"
#include "core/language/hlsl_forms.h"
#include "core/language/hlsl_globals.h"
#include "core/language/interpreter.h"
#include "core/language/loop_limits.h"
#include "core/language/open_loop.h"
#include "core/language/powers.h"
#include "core/language/usage.h"

#include <cfloat>
#include <cmath>

namespace glint::language {
namespace {

using Kind = Expression::Kind;

constexpr int maxNumbersInValue = 4096;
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
            if (!passes([&] { global(*declared); }))
                m_mistakes.doubt(declared->name);
        }
        m_mistakes.rejectIfAny();
        if (!m_context.options().isOurs) {
            simplifyPowers(declarations, m_context);
            const QList<const Declaration *> settled = Usage(m_calledByConstants).globals();
            fitRoundLimits(declarations, {settled.begin(), settled.end()});
            for (const auto &declared : declarations)
                requireAffordable(*declared);
        }
        std::ranges::move(m_context.takeInstances(), std::back_inserter(declarations));
        return m_context.globals();
    }

private:
    /// Checks one part of the code. At a mistake, it notes that and gives false; the part is then left half
    /// checked.
    bool passes(const std::function<void()> &work)
    {
        const qsizetype depth = m_context.depth();
        const int loopDepth = m_loopDepth;
        if (!m_mistakes.isFull() && m_mistakes.passes(work))
            return true;
        m_context.leaveScopesBeyond(depth);
        m_context.unfinishedVariable = nullptr;
        m_loopDepth = loopDepth;
        return false;
    }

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
            variable(declared);
        if (declared.kind != Declaration::Kind::Uniform)
            return declared.kind == Declaration::Kind::Static;
        resolveType(declared);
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
            m_context.options().describe(declared, value && isConstant(*value) ? valueOf(*value) : Numbers());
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

    void resolveType(Declaration &declared)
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

    int lengthOf(const Declaration &array)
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

    void requireAffordable(const Expression &constant) const
    {
        if (costOf(constant) > maxCost)
            m_context.fail(constant.at, "this constant takes too much work");
    }

    Numbers valueOf(const Expression &constant)
    {
        requireAffordable(constant);
        forEachExpression(constant, [&](const Expression &inner) {
            if (inner.kind == Kind::Call)
                m_calledByConstants.append(inner.declaration);
        });
        return evaluateConstant(constant);
    }

    /// A struct's member or a function's parameter.
    void part(Declaration &declared)
    {
        resolveType(declared);
        if (declared.isArray && !m_context.isHlsl())
            m_context.fail(declared.at,
                           "an array can be a constant or a local variable, but not a member or a parameter");
        if (declared.value)
            m_context.fail(declared.at, "a member cannot have a default value");
        m_context.declare(declared);
    }

    void structure(Declaration &declared)
    {
        if (declared.parts.empty())
            m_context.fail(declared.at, "a struct needs a member");
        m_context.enterScope();
        for (const auto &member : declared.parts)
            part(*member);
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
        resolveType(declared);
        if (declared.type.isTexture())
            declared.sampling = {.sampler = "linearClamp", .isBound = true};
        m_context.declare(declared);
    }

    void variable(Declaration &declared)
    {
        resolveType(declared);
        initialize(declared);
        m_context.declare(declared);
    }

    void initialize(Declaration &declared)
    {
        m_context.unfinishedVariable = &declared;
        declared.value = declared.value ? checkedAs(std::move(*declared.value), declared.type, m_context)
                                        : zeroOf(declared.type);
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

    /// A variable whose value has a mistake is declared all the same, so that its uses are checked.
    void local(Declaration &declared)
    {
        if (passes([&] { resolveType(declared); }) && (passes([&] { initialize(declared); }) || !declared.isConst))
            m_context.declare(declared);
        else
            m_mistakes.doubt(declared.name);
    }

    void constant(Declaration &declared)
    {
        declared.kind = Declaration::Kind::Constant;
        declared.isConst = true;
        variable(declared);
        const bool isInlined = m_context.options().inlinesGlobals && !declared.constantValue
                               && declared.type.length == 0 && !declared.type.structure
                               && costOf(*declared.value) <= maxInlinedCost;
        if (m_context.isHlsl() && (declared.constantValue ? declared.type.structure != nullptr : !isInlined)) {
            declared.kind = Declaration::Kind::Static;
            return;
        }
        if (!declared.constantValue) {
            requireAffordable(*declared.value);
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
        resolveType(declared);
        m_context.enterScope();
        for (const auto &parameter : declared.parts)
            part(*parameter);
        m_context.leaveScope();
        m_context.declare(declared);

        const qsizetype failures = m_mistakes.failureCount();
        m_context.unfinishedFunction = &declared;
        m_context.enterScope();
        for (const auto &parameter : declared.parts)
            m_context.declare(*parameter);
        if (m_context.isHlsl()) // a local may have a parameter's name
            block(declared.body);
        else
            statements(declared.body);
        m_context.leaveScope();
        m_context.unfinishedFunction = nullptr;
        const bool isWhole = m_mistakes.failureCount() == failures && !m_mistakes.isFull();
        declared.readsInputs = declared.isExternal;
        if (!declared.isExternal && !(isWhole && passes([&] { finish(declared); }))) {
            declared.readsInputs = true; // so that it is never run
            m_incomplete.insert(&declared);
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

    void statements(std::vector<Statement> &all)
    {
        for (Statement &one : all)
            passes([&] { statement(one); });
    }

    void block(std::vector<Statement> &all)
    {
        m_context.enterScope();
        statements(all);
        m_context.leaveScope();
    }

    Expression condition(Expression written) const
    {
        Expression value = checked(std::move(written), m_context);
        if (!value.type.isScalar() && !(m_context.isHlsl() && value.type.isVector()))
            m_context.fail(value.at, QString("a condition is one comparison or number, not a %1; use any or all")
                                         .arg(value.type.name()));
        return converted(std::move(value), boolType);
    }

    void loop(Statement &made)
    {
        OpenLoop written{.at = made.at, .condition = made.value, .steps = {*made.step}};
        m_context.enterScope();
        const qsizetype failures = m_mistakes.failureCount();
        local(*made.variable);
        passes([&] { made.value = condition(std::move(*made.value)); });
        passes([&] { made.step = checkedAction(std::move(*made.step), m_context); });
        const bool hasSoundHeader = m_mistakes.failureCount() == failures && !m_mistakes.isFull();
        const bool movesCounter =
            m_context.isHlsl() && mayChange(made.body, made.variable->name) && !countsLaps(made);
        if (!hasSoundHeader || (isCounting(made) && !movesCounter)) {
            if (hasSoundHeader)
                passes([&] { boundLoop(made, m_context); });
            ++m_loopDepth;
            block(made.body);
            --m_loopDepth;
        } else {
            written.body = std::move(made.body);
            Statement block{.at = made.at, .remarks = made.remarks};
            block.body.push_back({Statement::Kind::Declare, made.at, {}, std::move(made.variable)});
            loop(block.body.emplace_back(std::move(written).counted()));
            made = std::move(block);
        }
        m_context.leaveScope();
    }

    void giveBack(Statement &made) const
    {
        const Type &type = m_context.unfinishedFunction->type;
        if (made.value.has_value() == (type.base == Base::Void))
            m_context.fail(made.at,
                           made.value ? QString("this function returns nothing") : "return a " + type.name());
        if (made.value)
            made.value = checkedAs(std::move(*made.value), type, m_context);
    }

    /// Makes `clip(x)` the `if (x < 0) discard;` that every language has.
    void clip(Statement &made) const
    {
        const Expression value = checked(std::move(made.value->operands[0]), m_context);
        requireNoOutputs(value, m_context);
        Expression least = convertedOrFail(value, floatType(), m_context);
        for (int i = 1; i < value.type.size; ++i)
            least = builtinCall("min", made.at, {least, swizzleOf(value, QString("xyzw").at(i))}, m_context);
        made.kind = Statement::Kind::If;
        made.value = binary("<", made.at, least, zeroOf(floatType()), m_context);
        made.body.push_back({.kind = Statement::Kind::Discard, .at = made.at});
    }

    void action(Statement &made) const
    {
        const Expression &value = *made.value;
        if (value.kind == Kind::Call && value.text == "clip" && value.operands.size() == 1
            && m_context.find("clip").isEmpty()) {
            clip(made);
            return;
        }
        made.value = checkedAction(std::move(*made.value), m_context);
        if (made.value->kind == Kind::Assign || made.value->kind == Kind::Call)
            return;
        if (!m_context.isHlsl())
            m_context.fail(made.at, "this works out a value and does nothing with it");
        requireNoOutputs(*made.value, m_context);
        made = {.at = made.at};
    }

    void statement(Statement &made)
    {
        switch (made.kind) {
        case Statement::Kind::Block:
            block(made.body);
            break;
        case Statement::Kind::Declare:
            local(*made.variable);
            break;
        case Statement::Kind::Evaluate:
            action(made);
            break;
        case Statement::Kind::If:
            passes([&] { made.value = condition(std::move(*made.value)); });
            block(made.body);
            block(made.otherwise);
            break;
        case Statement::Kind::For:
            loop(made);
            break;
        case Statement::Kind::Return:
            giveBack(made);
            break;
        case Statement::Kind::Break:
        case Statement::Kind::Continue:
            if (m_loopDepth == 0)
                m_context.fail(made.at, "break belongs inside a loop or a switch, and continue inside a loop");
            break;
        case Statement::Kind::Discard:
            break;
        }
    }

    Context m_context;
    Mistakes &m_mistakes;
    QSet<const Declaration *> m_incomplete; ///< The functions that have mistakes.
    QList<const Declaration *> m_calledByConstants;
    int m_loopDepth = 0;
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
