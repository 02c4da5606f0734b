#include "core/language/interpreter.h"
#include "core/language/lowering/steps.h"
#include "core/language/printer.h"
#include "core/language/writes.h"

#include <cmath>

namespace glint::language {
namespace {

using Kind = Expression::Kind;

/// Whether an operation only bounds, guards or compares, and so does its job with an operand of another size.
bool takesBounds(const Expression &e)
{
    static const QStringList bounding{"min", "max", "clamp", "step", "smoothstep", "+", "-",
                                      "+=",  "-=",  "<",     "<=",   ">",          ">="};
    return e.kind != Kind::Call && e.kind != Kind::Unary && bounding.contains(e.text);
}

/// Finds the numbers whose exact size matters, and refuses those that the range lacks.
class NumberCheck
{
public:
    NumberCheck(Dialect::NumberRange range, QString file) : m_range(std::move(range)), m_file(std::move(file)) {}

    double fitted(double number) const
    {
        return number == 0
                   ? 0
                   : std::copysign(std::clamp(std::abs(number), m_range.smallest, m_range.largest), number);
    }

    void check(Declaration &declared)
    {
        if (declared.value)
            noteVariable(declared);
        editEach(declared, [&](const Expression &e) {
            for (const Write &write : writesIn(e))
                m_changing.insert(write.variable);
        });
        editStatements(declared.body, [&](const Statement &s) {
            if (s.variable)
                noteVariable(*s.variable);
            if (s.value)
                visit(*s.value, false);
        });
    }

private:
    /// A variable that starts as such a number stands for it, unless it starts huge so that anything replaces it.
    void noteVariable(const Declaration &variable)
    {
        const std::optional<double> misfit =
            isConstant(*variable.value) ? misfitIn(*variable.value) : std::nullopt;
        if (!misfit)
            visit(*variable.value, false);
        else if (std::abs(*misfit) < 1 || !m_changing.contains(&variable))
            m_misfits.insert(&variable, *misfit);
    }

    std::optional<double> misfitIn(const Expression &constant) const
    {
        for (const double number : evaluateConstant(constant)) {
            if (fitted(number) != number)
                return number;
        }
        return std::nullopt;
    }

    void require(double number, const Position &at) const
    {
        if (fitted(number) != number) {
            reject(placeOf(m_file, at),
                   QString("%1 loses a number that is not between %2 and %3, such as %4; make it a property")
                       .arg(m_range.keeper, floatText(m_range.smallest), floatText(m_range.largest),
                            floatText(number)));
        }
    }

    void visit(const Expression &e, bool isBound) const
    {
        if (!isBound && e.type.base == Base::Float
            && (e.kind == Kind::Number || m_misfits.contains(e.declaration)))
            require(m_misfits.value(e.declaration, e.number), e.at);
        const bool handsOn = e.kind == Kind::Cast || e.kind == Kind::Unary || e.kind == Kind::Construct
                             || e.kind == Kind::Swizzle || e.kind == Kind::Index;
        for (const Expression &operand : e.operands)
            visit(operand, takesBounds(e) || (handsOn && isBound));

        // Compilers work out a constant factor, and divide by a constant by multiplying with its inverse.
        const bool scales = e.type.base == Base::Float && (e.text.startsWith('*') || e.text.startsWith('/'));
        for (size_t i = 0; scales && i < e.operands.size(); ++i) {
            for (const double number : isConstant(e.operands[i]) ? evaluateConstant(e.operands[i]) : Numbers())
                require(i == 1 && e.text.startsWith('/') && number != 0 ? 1 / number : number, e.at);
        }
    }

    Dialect::NumberRange m_range;
    QString m_file;
    QSet<const Declaration *> m_changing;
    QHash<const Declaration *, double> m_misfits;
};

} // namespace

void fitNumbers(Unit &unit, const Dialect &dialect, const QString &effectFile)
{
    if (!dialect.numbers)
        return;
    NumberCheck numbers(*dialect.numbers, effectFile);
    for (Declaration *declared : unit.declarations()) {
        if (declared->isOfEffect)
            numbers.check(*declared);
        editEach(*declared, [&](Expression &e) {
            if (e.kind == Kind::Number && e.type.base == Base::Float)
                e.number = numbers.fitted(e.number);
        });
    }
}

} // namespace glint::language
