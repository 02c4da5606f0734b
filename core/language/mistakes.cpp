#include "core/language/mistakes.h"

namespace glint::language {

bool Mistakes::passes(const std::function<void()> &work)
{
    const Result<void> result = attempt(work);
    if (!result)
        add(result.error());
    return result.has_value();
}

void Mistakes::add(const Problem &problem)
{
    ++m_failureCount;
    // A function that takes a texture is checked once for each texture.
    if (!problem.cause.isEmpty() && !isFull()
        && !std::ranges::contains(m_problems, problem.place, &Problem::place))
        m_problems.emplaceBack(problem).more.clear();
    for (const Problem &further : problem.more)
        add(further);
}

void Mistakes::skipIfDoubtful(const QString &name) const
{
    if (m_doubtful.contains(name))
        throw Rejection();
}

void Mistakes::rejectIfAny() const
{
    if (m_problems.isEmpty())
        return;
    Problems sorted = m_problems;
    std::ranges::sort(sorted, {}, [](const Problem &one) { return std::pair(one.place.line, one.place.column); });
    Problem first = sorted.takeFirst();
    first.more.assign(sorted.begin(), sorted.end());
    throw Rejection{first};
}

} // namespace glint::language
