#pragma once

#include "core/language/syntax.h"

#include <QHash>

namespace glint::language {

/// One place where a variable, or a part of it, gets a value.
struct Write
{
    enum class Kind { Set, Add, Subtract, Divide, Other };

    const Declaration *variable = nullptr;
    Kind kind = Kind::Set;
    const Expression *value = nullptr;      ///< The right-hand side; null for an out argument.
    const Declaration *parameter = nullptr; ///< The parameter that fills an out argument.
};

/// What a checked assignment or call writes. `i = i + 1` counts as `i += 1`.
QList<Write> writesIn(const Expression &expression);

/// Where the values in a checked module come from, without regard to their order.
class Writes
{
public:
    explicit Writes(const Declarations &module);

    /// A parameter is set by each call's argument, and a function by each of its return statements.
    QList<Write> to(const Declaration &declared) const { return m_writes.value(&declared); }
    /// The loop that a variable is the counter of, or null.
    const Statement *loopOf(const Declaration &counter) const { return m_loops.value(&counter); }

private:
    void add(const Statement &statement, const Declaration &function);
    void add(const Expression &expression);

    QHash<const Declaration *, QList<Write>> m_writes;
    QHash<const Declaration *, const Statement *> m_loops;
};

} // namespace glint::language
