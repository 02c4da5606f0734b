#pragma once

#include "core/base/problem.h"

#include <QSet>

#include <functional>

namespace glint::language {

/// The mistakes found so far in one text, whose reading goes on after each.
class Mistakes
{
public:
    /// How many are reported.
    static constexpr qsizetype most = 20;

    /// Does some work, and notes the Rejection that ends it. Gives whether there was none.
    bool passes(const std::function<void()> &work);
    void add(const Problem &problem);
    /// How often work has failed, also where that only followed from an earlier mistake.
    qsizetype failureCount() const { return m_failureCount; }
    bool isFull() const { return m_problems.size() >= most; }

    /// Notes a name whose declaration has a mistake.
    void doubt(const QString &name) { m_doubtful.insert(name); }
    /// Ends the work in hand if it uses such a name, without noting another mistake.
    void skipIfDoubtful(const QString &name) const;

    /// Throws the first in the text, if there is any, with the others as its Problem::more.
    void rejectIfAny() const;

private:
    Problems m_problems;
    QSet<QString> m_doubtful;
    qsizetype m_failureCount = 0;
};

} // namespace glint::language
