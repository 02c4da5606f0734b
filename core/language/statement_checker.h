#pragma once

#include "core/language/variable_checker.h"

namespace glint::language {

/// Checks the bodies of functions, and goes on after a mistake.
class StatementChecker
{
public:
    StatementChecker(Context &context, Mistakes &mistakes, VariableChecker &variables)
        : m_context(context), m_mistakes(mistakes), m_variables(variables)
    {
    }

    /// Checks one part of the code. At a mistake, it notes that and gives false; the part is then left half
    /// checked.
    bool passes(const std::function<void()> &work);
    void statements(std::vector<Statement> &all);
    /// Statements in a scope of their own.
    void block(std::vector<Statement> &all);

private:
    void statement(Statement &made);
    void local(Declaration &declared);
    Expression condition(Expression written) const;
    void loop(Statement &made);
    void giveBack(Statement &made) const;
    void clip(Statement &made) const;
    void action(Statement &made) const;

    Context &m_context;
    Mistakes &m_mistakes;
    VariableChecker &m_variables;
    int m_loopDepth = 0;
};

} // namespace glint::language
