#include "core/language/loop_limits.h"

#include "core/language/flow.h"
#include "core/language/open_loop.h"

namespace glint::language {
namespace {

using Kind = Expression::Kind;

/// More than maxCost allows any loop.
constexpr int roundsBeyondReach = 1 << 16;

/// The rounds that it takes to go a distance, with one more if the far end is included.
double roundsOver(double distance, double stride, bool includesEnd)
{
    const double steps = distance / stride;
    if (!(stride > 0) || std::isnan(steps))
        return HUGE_VAL;
    return std::max(includesEnd ? std::floor(steps) + 1 : std::ceil(steps), 1.0);
}

bool containsContinue(const Statement &statement)
{
    const auto isInside = [](const std::vector<Statement> &all) {
        return std::ranges::any_of(all, containsContinue);
    };
    return statement.kind == Statement::Kind::Continue
           || (statement.kind != Statement::Kind::For
               && (isInside(statement.body) || isInside(statement.otherwise)));
}

/// Looks in an open loop for a variable that every round moves towards a bound that every round tests.
class LapCounter
{
public:
    LapCounter(const Statement &loop, Bounds &bounds) : m_loop(loop), m_bounds(bounds)
    {
        for (const Statement &statement : loop.body) {
            if (containsContinue(statement))
                break;
            if (!isBetweenRounds(statement)) {
                m_everyRound.append(&statement);
                continue;
            }
            for (const Statement &inner : statement.body)
                m_everyRound.append(&inner);
        }
    }

    double laps()
    {
        double fewest = HUGE_VAL;
        for (const Statement *statement : std::as_const(m_everyRound)) {
            if (isExit(*statement))
                fewest = std::min(fewest, lapsUntil(*statement->value, true));
        }
        return fewest;
    }

private:
    bool isBetweenRounds(const Statement &statement) const
    {
        return statement.kind == Statement::Kind::If && statement.value->kind == Kind::Binary
               && statement.value->operands[0].declaration == m_loop.variable.get();
    }

    static bool isExit(const Statement &statement)
    {
        return statement.kind == Statement::Kind::If && !statement.body.empty() && !containsContinue(statement)
               && (statement.body.back().kind == Statement::Kind::Break
                   || statement.body.back().kind == Statement::Kind::Return);
    }

    double lapsUntil(const Expression &condition, bool truth)
    {
        if (condition.kind == Kind::Number)
            return (condition.number != 0) == truth ? 2 : HUGE_VAL;
        if (condition.kind == Kind::Unary)
            return lapsUntil(condition.operands[0], !truth);
        if (condition.kind != Kind::Binary)
            return HUGE_VAL;
        const Expression &left = condition.operands[0];
        const Expression &right = condition.operands[1];
        if (condition.text == (truth ? "||" : "&&"))
            return std::min(lapsUntil(left, truth), lapsUntil(right, truth));
        if (precedenceOf(condition.text) != precedenceOf("<"))
            return HUGE_VAL;
        const bool mustLeftRise = condition.text.startsWith('>') == truth;
        return std::min(lapsToPass(left, right, mustLeftRise), lapsToPass(right, left, !mustLeftRise));
    }

    double lapsToPass(const Expression &mover, const Expression &bound, bool rises)
    {
        if (mover.kind == Kind::Cast
            && (mover.type == floatType() || (rises && m_bounds.of(mover.operands[0]).min >= 0)))
            return lapsToPass(mover.operands[0], bound, rises);
        if (mover.kind != Kind::Name || isSetInside(*mover.declaration))
            return HUGE_VAL;
        // A variable that ever moves the other way has no bound on that side.
        const Interval from = m_bounds.of(mover);
        const Interval to = m_bounds.of(bound);
        const double distance = rises ? to.max - from.min : from.max - to.min;
        // One lap more makes the last test, and another allows for a float's rounding.
        return roundsOver(distance, leastStride(*mover.declaration, rises), true) + 2;
    }

    bool isSetInside(const Declaration &variable) const
    {
        bool isSet = false;
        forEachStatement(m_loop, [&](const Statement &inner) { isSet |= inner.variable.get() == &variable; });
        forEachExpression(m_loop, [&](const Expression &inner) {
            for (const Write &write : writesIn(inner))
                isSet |= write.variable == &variable && write.kind == Write::Kind::Set;
        });
        return isSet;
    }

    double leastStride(const Declaration &variable, bool rises)
    {
        double stride = 0;
        for (const Statement *statement : std::as_const(m_everyRound)) {
            if (statement->kind != Statement::Kind::Evaluate)
                continue;
            for (const Write &write : writesIn(*statement->value)) {
                if (write.variable != &variable
                    || (write.kind != Write::Kind::Add && write.kind != Write::Kind::Subtract))
                    continue;
                const Interval step = m_bounds.of(*write.value);
                stride += (write.kind == Write::Kind::Add) == rises ? step.min : -step.max;
            }
        }
        return stride;
    }

    const Statement &m_loop;
    Bounds &m_bounds;
    QList<const Statement *> m_everyRound;
};

void collectLimited(std::vector<Statement> &statements, QList<Statement *> &loops)
{
    for (Statement &statement : statements) {
        if (statement.rounds.isLimited)
            loops.append(&statement);
        collectLimited(statement.body, loops);
        collectLimited(statement.otherwise, loops);
    }
}

/// The loops whose rounds the sliders bound, each with those rounds.
QList<std::pair<Statement *, double>> boundedLoops(Declarations &module, const QSet<const Declaration *> &settled)
{
    QList<Statement *> limited;
    for (const auto &function : module) {
        if (!settled.contains(function.get()))
            collectLimited(function->body, limited);
    }
    const Writes writes(module);
    Bounds bounds(writes, sliderBounds);
    QList<std::pair<Statement *, double>> bounded;
    for (Statement *loop : std::as_const(limited)) {
        if (const double needed = roundsNeeded(*loop, bounds); std::isfinite(needed))
            bounded.append({loop, needed});
    }
    return bounded;
}

} // namespace

double roundsNeeded(const Statement &loop, Bounds &bounds)
{
    if (!loop.rounds.isLimited)
        return loop.rounds.most;
    if (countsLaps(loop))
        return LapCounter(loop, bounds).laps();
    const Expression &condition = writtenCondition(loop);
    const double first = bounds.of(*loop.variable->value).min;
    const Interval bound = bounds.of(condition.operands[1]);
    const double stride = strideOf(loop);
    return roundsOver(stride > 0 ? bound.max - first : first - bound.min, std::abs(stride),
                      condition.text.endsWith('='));
}

void fitRoundLimits(Declarations &module, const QSet<const Declaration *> &settled)
{
    const auto loops = boundedLoops(module, settled);
    const auto fits = [&](double least, double most) {
        for (const auto &[loop, needed] : loops) {
            setRoundLimit(*loop, std::clamp(needed, least, most));
            loop->rounds.bySliders = std::min(needed, loop->rounds.most);
        }
        for (const auto &function : module)
            function->cost = costOf(function->body);
        return std::ranges::all_of(module, [](const auto &function) { return function->cost <= maxCost; });
    };
    if (loops.isEmpty())
        return;
    // A short loop has rounds to spare for a value typed beyond its slider, unless that is too much work.
    const int fewestSpare = fits(maxOpenRounds, maxOpenRounds) ? maxOpenRounds : 1;
    for (int most = roundsBeyondReach; most >= maxOpenRounds; most /= 2) {
        for (int least = maxOpenRounds; least >= fewestSpare; least /= 2) {
            if (fits(least, most))
                return;
        }
    }
}

} // namespace glint::language
