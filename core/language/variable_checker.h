#pragma once

#include "core/language/context.h"

#include <QSet>

namespace glint::language {

/// Checks the types and the first values of variables, constants, members and parameters.
class VariableChecker
{
public:
    explicit VariableChecker(Context &context) : m_context(context) {}

    void resolveType(Declaration &declared);
    void initialize(Declaration &declared);
    /// Resolves, initialises and declares.
    void variable(Declaration &declared);
    /// A struct's member or a function's parameter.
    void part(Declaration &declared);

    void requireAffordable(const Expression &constant) const;
    Numbers valueOf(const Expression &constant);

    /// No constant may call a function that has a mistake.
    void markIncomplete(const Declaration &function) { m_incomplete.insert(&function); }
    const QList<const Declaration *> &calledByConstants() const { return m_calledByConstants; }

private:
    int lengthOf(const Declaration &array);

    Context &m_context;
    QSet<const Declaration *> m_incomplete;
    QList<const Declaration *> m_calledByConstants;
};

} // namespace glint::language
