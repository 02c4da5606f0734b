#include "core/language/lowering/divergence.h"

#include "core/language/writes.h"

#include <ranges>

namespace glint::language {
namespace {

using Kind = Expression::Kind;

/// Marks what varies between pixels, without regard to the order of the statements, until nothing is left to mark.
class DivergenceAnalysis
{
public:
    QSet<const Statement *> run(const QList<Declaration *> &functions)
    {
        for (qsizetype marks = -1; marks != markCount();) {
            marks = markCount();
            for (const Declaration *function : functions | std::views::reverse) {
                m_function = function;
                walk(function->body, m_calledDivergently.contains(function));
            }
        }
        return m_loops;
    }

private:
    /// How only some of the pixels may leave some statements.
    struct Exits
    {
        bool fromLoop = false;
        bool fromFunction = false;
    };

    qsizetype markCount() const { return m_varying.size() + m_calledDivergently.size() + m_loops.size(); }

    bool varies(const Expression &e) const
    {
        // Glint's own structs, such as Surface, hold what comes from the pixel.
        return e.kind == Kind::Sample || m_varying.contains(e.declaration)
               || (e.declaration && e.declaration->kind == Declaration::Kind::Static)
               || (e.kind == Kind::Name && e.type.structure && isFilledByGlint(*e.type.structure))
               || std::ranges::any_of(e.operands, [&](const Expression &operand) { return varies(operand); });
    }

    void note(const Expression &e, bool isDivergent)
    {
        for (const Write &write : writesIn(e)) {
            if (isDivergent || varies(e) || m_varying.contains(write.parameter))
                m_varying.insert(write.variable);
        }
        if (e.kind == Kind::Call && isDivergent)
            m_calledDivergently.insert(e.declaration);
        for (size_t i = 0; i < e.operands.size(); ++i) {
            if (e.kind == Kind::Call && varies(e.operands[i]))
                m_varying.insert(e.declaration->parts[i].get());
            const bool isChosen = i > 0 && (e.kind == Kind::Conditional || e.text == "&&" || e.text == "||");
            note(e.operands[i], isDivergent || (isChosen && varies(e.operands[0])));
        }
    }

    Exits loop(const Statement &s, bool isDivergent)
    {
        if (isDivergent || varies(*s.value))
            m_loops.insert(&s);
        const Exits exits = walk(s.body, m_loops.contains(&s));
        if (exits.fromLoop || exits.fromFunction)
            m_loops.insert(&s);
        return {.fromFunction = exits.fromFunction};
    }

    Exits statement(const Statement &s, bool isDivergent)
    {
        if (s.value)
            note(*s.value, isDivergent);
        if (s.variable)
            note(*s.variable->value, isDivergent);
        if (s.variable && varies(*s.variable->value))
            m_varying.insert(s.variable.get());
        switch (s.kind) {
        case Statement::Kind::For:
            return loop(s, isDivergent);
        case Statement::Kind::Break:
        case Statement::Kind::Continue:
            return {.fromLoop = isDivergent};
        case Statement::Kind::Return:
            if (s.value && (isDivergent || varies(*s.value)))
                m_varying.insert(m_function);
            return {.fromFunction = isDivergent};
        default:
            isDivergent |= s.kind == Statement::Kind::If && varies(*s.value);
            const Exits taken = walk(s.body, isDivergent);
            const Exits otherwise = walk(s.otherwise, isDivergent);
            return {taken.fromLoop || otherwise.fromLoop, taken.fromFunction || otherwise.fromFunction};
        }
    }

    Exits walk(const std::vector<Statement> &statements, bool isDivergent)
    {
        Exits all;
        for (const Statement &one : statements) {
            const Exits exits = statement(one, isDivergent || all.fromLoop || all.fromFunction);
            all = {all.fromLoop || exits.fromLoop, all.fromFunction || exits.fromFunction};
        }
        return all;
    }

    const Declaration *m_function = nullptr;
    QSet<const Declaration *> m_varying; ///< Variables, and functions by their results.
    QSet<const Declaration *> m_calledDivergently;
    QSet<const Statement *> m_loops;
};

} // namespace

QSet<const Statement *> divergentLoops(const QList<Declaration *> &functions)
{
    return DivergenceAnalysis().run(functions);
}

} // namespace glint::language
