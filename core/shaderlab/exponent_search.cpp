#include "core/shaderlab/exponent_search.h"

#include "core/base/text.h"

#include <QRegularExpression>

namespace glint::unity {
namespace {

using language::Expression;
using Kind = Expression::Kind;

constexpr int maxSteps = 12;

class ExponentSearch
{
public:
    ExponentSearch(const language::Declaration &function, const UnityCode &code, const QList<Property> &properties)
        : m_code(code), m_properties(properties)
    {
        for (const language::Statement &statement : function.body) {
            forEachStatement(statement, [&](const language::Statement &inner) {
                if (inner.variable && inner.variable->value)
                    m_values.tryInsert(inner.variable->name, &*inner.variable->value);
            });
            forEachExpression(statement, [&](const Expression &e) {
                if (e.kind == Kind::Assign && e.text == "=" && e.operands[0].kind == Kind::Name)
                    m_values.tryInsert(e.operands[0].text, &e.operands[1]);
            });
        }
    }

    std::optional<CodeExponent> exponentOf(const Expression &e) const
    {
        if (e.kind != Kind::Call || e.text != "pow" || e.operands.size() != 2 || !isCosine(e.operands[0], 0))
            return std::nullopt;
        const Expression &power = firstValueOf(e.operands[1]);
        if (power.kind == Kind::Number)
            return spelt(power);
        if (isProperty(power))
            return CodeExponent{power.text};
        for (size_t side = 0; power.kind == Kind::Binary && power.text == "*" && side < 2; ++side) {
            if (isProperty(power.operands[side]) && power.operands[1 - side].kind == Kind::Number)
                return CodeExponent{power.operands[side].text, power.operands[1 - side].number};
        }
        return std::nullopt;
    }

private:
    const Expression &firstValueOf(const Expression &e) const
    {
        return e.kind == Kind::Name && m_values.contains(e.text) ? *m_values[e.text] : e;
    }

    /// A rim's 1 - dot() is none.
    bool isCosine(const Expression &written, int steps) const
    {
        static const QStringList limiting{"max", "min", "saturate", "clamp", "abs"};
        const Expression &e = firstValueOf(written);
        if (e.kind != Kind::Call || steps == maxSteps)
            return false;
        return e.text == "dot" || e.text == "DotClamped"
               || (limiting.contains(e.text)
                   && std::ranges::any_of(e.operands, [&](const Expression &inner) { return isCosine(inner, steps + 1); }));
    }

    bool isProperty(const Expression &e) const
    {
        const auto found = std::ranges::find(m_properties, e.text, &Property::name);
        return e.kind == Kind::Name && found != m_properties.end() && found->isNumber();
    }

    /// Nothing for a number that came out of a macro, or that is in another file.
    std::optional<CodeExponent> spelt(const Expression &number) const
    {
        static const QRegularExpression digits(R"(\G(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?[fFhH]?)");
        const QRegularExpressionMatch match = digits.match(m_code.text(), number.at.offset);
        if (number.at.file != m_code.file || !match.hasMatch() || number.number <= 2)
            return std::nullopt;
        return CodeExponent{.number = number.number, .from = match.capturedStart(), .to = match.capturedEnd(), .line = number.at.line};
    }

    const UnityCode &m_code;
    const QList<Property> &m_properties;
    QHash<QString, const Expression *> m_values; ///< The first that each local gets.
};

} // namespace

std::optional<CodeExponent> findExponent(const language::Declarations &parsed, const UnityCode &code,
                                         const QList<Property> &properties)
{
    const auto rankOf = [](const CodeExponent &one) { return one.property.isEmpty() ? one.number : HUGE_VAL; };
    std::optional<CodeExponent> best;
    for (const auto &function : parsed) {
        if (language::isInLibrary(function->at))
            continue;
        const ExponentSearch search(*function, code, properties);
        for (const language::Statement &statement : function->body) {
            forEachExpression(statement, [&](const Expression &e) {
                if (const auto found = search.exponentOf(e); found && (!best || rankOf(*found) > rankOf(*best)))
                    best = found;
            });
        }
    }
    return best;
}

} // namespace glint::unity
