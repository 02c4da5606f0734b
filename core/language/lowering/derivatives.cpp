#include "core/language/building.h"
#include "core/language/conversions.h"
#include "core/language/flow.h"
#include "core/language/intrinsics.h"
#include "core/language/lowering/divergence.h"
#include "core/language/lowering/steps.h"
#include "core/language/usage.h"
#include "core/language/writes.h"
#include <ranges>
#include <unordered_map>

namespace glint::language {
namespace {

using Kind = Expression::Kind;

/// Of a first round's value, in operations that are written out. A longer one counts as not changing from pixel to
/// pixel, so that the code cannot grow faster than the effect.
constexpr int maxEstimateSize = 200;
/// Of the values that one function is handed. Its further reads take a texture's largest level.
constexpr size_t maxHandedValues = 16;

/// An effect cannot call these itself. To the interpreter, which has one pixel, they are 0.
Numbers noChange(std::span<const Numbers> arguments)
{
    return Numbers(arguments[0].size(), 0);
}

const Intrinsic ddx{.name = "ddx", .evaluate = noChange, .glsl = "dFdx"};
const Intrinsic ddy{.name = "ddy", .evaluate = noChange, .glsl = "dFdy"};

bool takesDerivative(const Expression &e)
{
    return (e.kind == Kind::Sample && e.operands.size() == 1) || (e.kind == Kind::Intrinsic && e.text == "fwidth");
}

int sizeOf(const Expression &e)
{
    int size = 0;
    forEachExpression(e, [&](const Expression &) { ++size; });
    return size;
}

bool isSteady(const Expression &e)
{
    bool namesVariable = false;
    forEachExpression(e, [&](const Expression &inner) {
        namesVariable |= inner.kind == Kind::Name
                         && (inner.declaration->kind == Declaration::Kind::Local
                             || inner.declaration->kind == Declaration::Kind::Parameter);
    });
    return !namesVariable;
}

/// A value whose derivatives some code needs, in terms of what is known before that code runs.
struct Need
{
    Expression value;
    bool isWidth = false;           ///< For fwidth; else it is a texture's place.
    const Declaration *holder = {}; ///< The variable that the code takes the derivatives from.
};

Type holderType(const Need &need)
{
    return need.isWidth ? need.value.type : floatType(4);
}

/// Rewrites code that is to take no derivatives, and gathers what it needs instead.
class Region
{
public:
    /// A function that takes no derivatives, with what it needs in terms of its first parameters.
    using Variant = std::pair<const Declaration *, std::vector<Need>>;
    using Variants = std::function<const Variant &(const Declaration &function)>;

    explicit Region(Variants variants) : m_variants(std::move(variants)) {}

    void statement(Statement &s)
    {
        if (s.variable) {
            editEach(*s.variable->value, [&](Expression &e) { expression(e); });
            m_firstValues.insert(s.variable.get(), firstValue(*s.variable->value));
        }
        if (s.value)
            editEach(*s.value, [&](Expression &e) { expression(e); });
        for (std::vector<Statement> *part : {&s.body, &s.otherwise}) {
            for (Statement &inner : *part)
                statement(inner);
        }
    }

    std::vector<Need> needs;
    Declarations holders; ///< One for each need, with no value yet.

private:
    /// What the value would be if no branch were skipped and no loop repeated. Texels count as zeros.
    Expression firstValue(Expression e) const
    {
        editEach(e, [&](Expression &inner) {
            if (inner.kind == Kind::Name && m_firstValues.contains(inner.declaration))
                inner = m_firstValues[inner.declaration];
            else if (inner.kind == Kind::Name && isHolder(inner.declaration))
                inner = zeroOf(inner.type);
            else if (inner.kind == Kind::Index && inner.operands[0].kind == Kind::List)
                inner = Expression(inner.operands[0].operands[0]);
            else if (inner.kind == Kind::Sample || inner.kind == Kind::Assign
                     || (inner.kind == Kind::Call && !isPure(inner)))
                inner = zeroOf(inner.type);
        });
        return sizeOf(e) <= maxEstimateSize || e.type.length > 0 ? e : zeroOf(e.type);
    }

    bool isHolder(const Declaration *variable) const
    {
        return std::ranges::contains(needs, variable, &Need::holder);
    }

    static bool isPure(const Expression &call)
    {
        const Usage usage({call.declaration});
        return writesIn(call).isEmpty() && !usage.discards()
               && std::ranges::none_of(usage.globals(),
                                       [](const Declaration *used) { return used->type.base == Base::Texture; });
    }

    Expression ask(Need need)
    {
        const Type type = holderType(need);
        if (isSteady(need.value) || needs.size() >= maxHandedValues)
            return zeroOf(type);
        auto &holder = holders.emplace_back(
            std::make_unique<Declaration>(Declaration::Kind::Local, need.isWidth ? "width" : "slopes"));
        holder->type = type;
        need.holder = holder.get();
        needs.push_back(std::move(need));
        return nameOf(*holder);
    }

    void call(Expression &e)
    {
        const auto &[variant, calleeNeeds] = m_variants(*e.declaration);
        const std::vector<Expression> arguments = e.operands;
        e.declaration = variant;
        for (Need need : calleeNeeds) {
            editEach(need.value, [&](Expression &inner) {
                for (size_t i = 0; i < arguments.size(); ++i) {
                    if (inner.declaration == variant->parts[i].get()) {
                        inner = arguments[i];
                        return;
                    }
                }
            });
            e.operands.push_back(ask({firstValue(need.value), need.isWidth}));
        }
    }

    void noteAssignment(const Expression &e)
    {
        const Expression &target = e.operands[0];
        if (target.kind == Kind::Name) {
            m_firstValues.insert(
                target.declaration,
                firstValue(e.text == "=" ? e.operands[1] : binaryOf(e.text.first(1), target, e.operands[1])));
        }
    }

    void expression(Expression &e)
    {
        if (takesDerivative(e) && e.kind == Kind::Sample)
            e.operands.push_back(ask({firstValue(e.operands[0])}));
        else if (takesDerivative(e))
            e = ask({firstValue(e.operands[0]), true});
        else if (e.kind == Kind::Call)
            call(e);
        else if (e.kind == Kind::Assign)
            noteAssignment(e);
    }

    Variants m_variants;
    QHash<const Declaration *, Expression> m_firstValues;
};

class Hoister
{
public:
    Hoister(Unit &unit, const Dialect &dialect) : m_unit(unit), m_dialect(dialect) {}

    void run(const QList<const Declaration *> &calledInLoops)
    {
        const QList<Declaration *> functions = m_unit.declarations();
        m_divergent = divergentLoops(functions);
        // Callers go first, so that a variant is made from a function as it was written.
        for (Declaration *function : functions | std::views::reverse) {
            if (calledInLoops.contains(function))
                withoutDerivatives(*function);
            else
                statements(function->body);
        }
    }

private:
    Region makeRegion()
    {
        return Region(
            [this](const Declaration &function) -> const Region::Variant & { return variantOf(function); });
    }

    /// Such a root has nothing before the loop to take derivatives in.
    void withoutDerivatives(Declaration &root)
    {
        Region region = makeRegion();
        for (Statement &statement : root.body)
            region.statement(statement);
        editEach(root, [&](Expression &e) {
            if (e.kind == Kind::Name && std::ranges::contains(region.needs, e.declaration, &Need::holder))
                e = zeroOf(e.type);
        });
    }

    const Region::Variant &variantOf(const Declaration &function)
    {
        if (const auto known = m_variants.find(&function); known != m_variants.end())
            return known->second;
        std::unique_ptr<Declaration> copy = copyOf(function);
        bool isChanged = false;
        editEach(*copy, [&](Expression &e) {
            isChanged |=
                takesDerivative(e) || (e.kind == Kind::Call && variantOf(*e.declaration).first != e.declaration);
        });
        if (!isChanged)
            return m_variants[&function] = {&function, {}};

        Region region = makeRegion();
        for (Statement &statement : copy->body)
            region.statement(statement);
        for (auto &holder : region.holders) {
            holder->kind = Declaration::Kind::Parameter;
            copy->parts.push_back(std::move(holder));
        }
        copy->name += "InLoop";
        return m_variants[&function] = {&m_unit.adopt(std::move(copy)), std::move(region.needs)};
    }

    /// Shader model 3 takes derivatives only in a loop that simply counts to a constant.
    bool forbidsDerivatives(const Statement &loop) const
    {
        return m_divergent.contains(&loop)
               || (m_dialect.isModel3
                   && (loop.rounds.isLimited || loop.rounds.most > m_dialect.maxRounds() || leavesEarly(loop)));
    }

    static void declare(Need need, std::unique_ptr<Declaration> holder, std::vector<Statement> &into, Position at)
    {
        if (need.isWidth) {
            holder->value = intrinsicOf(*findIntrinsic("fwidth"), {need.value}, holder->type);
        } else {
            const Expression place = nameOf(*into.emplace_back(declarationOf("place", need.value)).variable);
            into.back().at = at;
            holder->value = {
                .kind = Kind::Construct,
                .operands = {intrinsicOf(ddx, {place}, place.type), intrinsicOf(ddy, {place}, place.type)},
                .type = holder->type};
        }
        into.push_back({.kind = Statement::Kind::Declare, .at = at, .variable = std::move(holder)});
    }

    void statements(std::vector<Statement> &all)
    {
        std::vector<Statement> lowered;
        for (Statement &one : all) {
            if (one.kind == Statement::Kind::For && forbidsDerivatives(one)) {
                Region region = makeRegion();
                region.statement(one);
                const size_t first = lowered.size();
                for (size_t i = 0; i < region.needs.size(); ++i)
                    declare(region.needs[i], std::move(region.holders[i]), lowered, one.at);
                if (lowered.size() > first)
                    lowered[first].remarks.before = {
                        "The loop cannot take derivatives, so it gets its first round's."};
            } else {
                statements(one.body);
                statements(one.otherwise);
            }
            lowered.push_back(std::move(one));
        }
        all = std::move(lowered);
    }

    Unit &m_unit;
    const Dialect &m_dialect;
    QSet<const Statement *> m_divergent;
    std::unordered_map<const Declaration *, Region::Variant> m_variants;
};

} // namespace

void hoistDerivatives(Unit &unit, const Dialect &dialect, const QList<const Declaration *> &calledInLoops)
{
    Hoister(unit, dialect).run(calledInLoops);
}

} // namespace glint::language
