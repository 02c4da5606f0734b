#include "core/language/conversions.h"
#include "core/language/intrinsics.h"
#include "core/language/lowering/divergence.h"
#include "core/language/lowering/first_round.h"
#include "core/language/lowering/steps.h"

#include <array>
#include <ranges>
#include <unordered_map>

namespace glint::language {
namespace {

using Kind = Expression::Kind;

/// For one loop or function, so that the code cannot grow faster than the effect. Any more count as 0.
constexpr size_t maxDerivatives = 32;

/// A texture's level is the same whichever way Y runs, so the GPU's own ddy serves to pick it.
const Intrinsic &deviceDdy()
{
    static const Intrinsic intrinsic{.name = "ddy", .evaluate = findIntrinsic("ddy")->evaluate, .glsl = "dFdy"};
    return intrinsic;
}

bool picksOwnLevel(const Expression &e)
{
    return e.kind == Kind::Sample && (e.mip == Mip::Automatic || e.mip == Mip::Biased);
}

bool namesVariable(const Expression &e)
{
    const bool isVariable = e.kind == Kind::Name && e.declaration->kind != Declaration::Kind::Uniform
                            && e.declaration->kind != Declaration::Kind::Constant;
    return isVariable || std::ranges::any_of(e.operands, namesVariable);
}

/// A value whose derivatives some code needs.
struct Need
{
    Expression value;
    const Intrinsic *derivative = nullptr; ///< Null for a place in a 2D texture, whose ddx and ddy share a float4.
    QList<Predecessor> predecessors;
    std::unique_ptr<Declaration> holder; ///< The variable that the code takes the derivatives from.
};

/// A function that works out the value of one need from some of the arguments of the function that has it.
struct Probe
{
    const Declaration *function = nullptr;
    QList<size_t> arguments;
    const Intrinsic *derivative = nullptr;
};

/// A function that takes no derivatives. It is handed them in one more parameter for each probe.
struct Variant
{
    const Declaration *function = nullptr;
    QList<Probe> probes;
};

/// Rewrites code that is to take no derivatives, and gathers what it needs instead.
class Region
{
public:
    using Variants = std::function<const Variant &(const Declaration &function)>;

    explicit Region(Variants variants) : m_variants(std::move(variants)) {}

    void rewrite(Statement &s)
    {
        const qsizetype depth = m_predecessors.size();
        if (s.kind == Statement::Kind::For)
            m_predecessors.append({&s, true});
        editOwnExpressions(s, [&](Expression &e) { expression(e); });
        for (std::vector<Statement> *branch : {&s.body, &s.otherwise}) {
            for (Statement &inner : *branch)
                rewrite(inner);
            m_predecessors.resize(depth);
        }
        m_predecessors.append({&s, false});
    }

    std::vector<Need> needs;

private:
    Expression ask(Expression value, const Intrinsic *derivative)
    {
        const Type type = derivative ? value.type : floatType(4);
        if (!namesVariable(value) || needs.size() >= maxDerivatives)
            return zeroOf(type);
        auto holder = std::make_unique<Declaration>(Declaration::Kind::Local, derivative ? "change" : "slopes");
        holder->type = type;
        return nameOf(*needs.emplace_back(std::move(value), derivative, m_predecessors, std::move(holder)).holder);
    }

    void call(Expression &e)
    {
        const Variant &variant = m_variants(*e.declaration);
        e.declaration = variant.function;
        for (const Probe &probe : variant.probes) {
            Expression value{
                .kind = Kind::Call, .at = e.at, .type = probe.function->type, .declaration = probe.function};
            for (const size_t argument : probe.arguments)
                value.operands.push_back(e.operands[argument]);
            e.operands.push_back(ask(std::move(value), probe.derivative));
        }
    }

    std::array<Expression, 2> gradientsOf(const Expression &place)
    {
        if (place.type.size == 3)
            return {ask(place, findIntrinsic("ddx")), ask(place, &deviceDdy())};
        const Expression slopes = ask(place, nullptr);
        if (slopes.kind != Kind::Name)
            return {zeroOf(place.type), zeroOf(place.type)};
        return {swizzleOf(slopes, "xy"), swizzleOf(slopes, "zw")};
    }

    void giveGradients(Expression &sample)
    {
        std::vector<Expression> operands{sample.operands[0]};
        for (Expression &gradient : gradientsOf(sample.operands[0])) {
            if (sample.mip == Mip::Biased) {
                gradient = binaryOf("*", gradient,
                                    intrinsicOf(*findIntrinsic("exp2"), {sample.operands[1]}, floatType()));
            }
            operands.push_back(std::move(gradient));
        }
        sample.operands = std::move(operands);
        sample.mip = Mip::Gradients;
    }

    void expression(Expression &e)
    {
        if (picksOwnLevel(e))
            giveGradients(e);
        else if (takesDerivative(e))
            e = ask(e.operands[0], e.intrinsic);
        else if (e.kind == Kind::Call)
            call(e);
    }

    Variants m_variants;
    QList<Predecessor> m_predecessors;
};

/// Declares the need's holder, and fills it.
void provide(Need &need, const Position &at, std::vector<Statement> &into)
{
    auto [statements, value] = firstRoundOf(need.value, need.predecessors);
    const bool isPlain = statements.empty();
    if (need.derivative) {
        value = intrinsicOf(*need.derivative, {value}, value.type);
    } else {
        const Expression place = nameOf(*statements.emplace_back(declarationOf("place", value)).variable);
        value = {.kind = Kind::Construct,
                 .operands = {intrinsicOf(*findIntrinsic("ddx"), {place}, place.type),
                              intrinsicOf(deviceDdy(), {place}, place.type)},
                 .type = floatType(4)};
    }
    const Expression holder = nameOf(*need.holder);
    need.holder->value = isPlain ? value : zeroOf(holder.type);
    if (isPlain)
        std::ranges::move(statements, std::back_inserter(into));
    into.push_back({.kind = Statement::Kind::Declare, .at = at, .variable = std::move(need.holder)});
    if (!isPlain) {
        statements.push_back(assignmentOf(holder, "=", value));
        into.push_back({.at = at, .body = std::move(statements)});
    }
}

class Hoister
{
public:
    Hoister(Unit &unit, const Dialect &dialect) : m_unit(unit), m_dialect(dialect) {}

    void run()
    {
        const QList<Declaration *> functions = m_unit.declarations();
        m_divergent = divergentLoops(functions);
        // Callers go first, so that a variant is made from a function as it was written.
        for (Declaration *function : functions | std::views::reverse)
            statements(function->body);
    }

private:
    Region makeRegion()
    {
        return Region([this](const Declaration &function) -> const Variant & { return variantOf(function); });
    }

    Probe probeOf(const Declaration &function, const Need &need)
    {
        auto probe = std::make_unique<Declaration>(Declaration::Kind::Function,
                                                   function.name + (need.derivative ? "Value" : "Place"),
                                                   QString(), function.at);
        Declarations parameters;
        Copies copies;
        for (const auto &part : function.parts) {
            copies.insert(part.get(), parameters.emplace_back(copyOf(*part)).get());
            parameters.back()->passing = Passing::In;
        }
        auto [body, value] = firstRoundOf(need.value, need.predecessors, copies);
        probe->type = value.type;
        probe->readsInputs = true;
        probe->isOfEffect = function.isOfEffect;
        probe->body = std::move(body);
        probe->body.push_back({.kind = Statement::Kind::Return, .at = value.at, .value = value});

        QSet<const Declaration *> used;
        editEach(*probe, [&](const Expression &e) { used.insert(e.declaration); });
        Probe made{.derivative = need.derivative};
        for (size_t i = 0; i < parameters.size(); ++i) {
            if (used.contains(parameters[i].get())) {
                made.arguments.append(i);
                probe->parts.push_back(std::move(parameters[i]));
            }
        }
        made.function = &m_unit.adopt(std::move(probe));
        return made;
    }

    const Variant &variantOf(const Declaration &function)
    {
        if (const auto known = m_variants.find(&function); known != m_variants.end())
            return known->second;
        std::unique_ptr<Declaration> copy = copyOf(function);
        bool isChanged = false;
        editEach(*copy, [&](const Expression &e) {
            isChanged |= picksOwnLevel(e) || takesDerivative(e)
                         || (e.kind == Kind::Call && variantOf(*e.declaration).function != e.declaration);
        });
        if (!isChanged)
            return m_variants[&function] = {&function};

        Region region = makeRegion();
        for (Statement &statement : copy->body)
            region.rewrite(statement);
        Variant variant;
        for (Need &need : region.needs) {
            variant.probes.append(probeOf(*copy, need));
            need.holder->kind = Declaration::Kind::Parameter;
            copy->parts.push_back(std::move(need.holder));
        }
        copy->name += "InLoop";
        variant.function = &m_unit.adopt(std::move(copy));
        return m_variants[&function] = variant;
    }

    /// Shader model 3 takes derivatives only in a loop that simply counts to a constant.
    bool forbidsDerivatives(const Statement &loop) const
    {
        return m_divergent.contains(&loop)
               || (m_dialect.isModel3
                   && (loop.rounds.isLimited || loop.rounds.most > m_dialect.maxRounds() || leavesEarly(loop)));
    }

    void statements(std::vector<Statement> &all)
    {
        std::vector<Statement> lowered;
        for (Statement &one : all) {
            if (one.kind == Statement::Kind::For && forbidsDerivatives(one)) {
                Region region = makeRegion();
                region.rewrite(one);
                const size_t first = lowered.size();
                for (Need &need : region.needs)
                    provide(need, one.at, lowered);
                if (lowered.size() > first)
                    lowered[first].remarks.before = {"Derivatives for the loop below, which cannot take its own."};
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
    std::unordered_map<const Declaration *, Variant> m_variants;
};

} // namespace

void hoistDerivatives(Unit &unit, const Dialect &dialect)
{
    Hoister(unit, dialect).run();
}

} // namespace glint::language
