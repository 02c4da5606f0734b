#include "core/shaderlab/exponent_search.h"

#include "core/base/text.h"

#include <QRegularExpression>

namespace glint::unity {
namespace {

using language::Expression;
using Kind = Expression::Kind;

constexpr int maxSteps = 6;

enum class Evidence { None, Cosine, Highlight };

class ExponentSearch
{
public:
    ExponentSearch(const language::Declaration &function, const UnityCode &code, const QList<Property> &properties)
        : m_code(code), m_properties(properties)
    {
        for (const language::Statement &statement : function.body) {
            forEachStatement(statement, [&](const language::Statement &inner) {
                if (inner.variable && (inner.variable->isConst || inner.variable->typeName.contains("int")))
                    m_rigid.insert(inner.variable->name);
                if (inner.variable && inner.variable->value)
                    m_values.tryInsert(inner.variable->name, &*inner.variable->value);
            });
            forEachExpression(statement, [&](const Expression &e) {
                if (e.kind == Kind::Assign && e.text == "=" && e.operands[0].kind == Kind::Name)
                    m_values.tryInsert(e.operands[0].text, &e.operands[1]);
            });
        }
    }

    /// With how sure it is that the call makes a highlight.
    std::optional<std::pair<CodeExponent, Evidence>> exponentOf(const Expression &e) const
    {
        const bool isUrps = e.text == "LightingSpecular" && e.operands.size() == 6;
        if (e.kind != Kind::Call || (!isUrps && (e.text != "pow" || e.operands.size() != 2)))
            return std::nullopt;
        const Evidence evidence = isUrps ? Evidence::Highlight : evidenceOf(e.operands[0], 0);
        const Expression &power = firstValueOf(e.operands.back());
        const std::optional<CodeExponent> found =
            power.kind == Kind::Number && !m_rigid.contains(e.operands.back().text) ? spelt(power)
                                                                                    : ofProperty(power, 0);
        static const QRegularExpression glossy("gloss|shin|spec|smooth",
                                               QRegularExpression::CaseInsensitiveOption);
        if (!found || evidence == Evidence::None
            || (evidence == Evidence::Cosine && found->number < 8 && !found->property.contains(glossy)))
            return std::nullopt;
        return std::pair(*found, evidence);
    }

private:
    const Expression &firstValueOf(const Expression &e) const
    {
        return *(e.kind == Kind::Name ? m_values.value(e.text, &e) : &e);
    }

    /// A vector halfway between two others, or a mirrored one.
    bool isOfHighlight(const Expression &written, int steps) const
    {
        static const QRegularExpression named("^[hr]$|half|refl", QRegularExpression::CaseInsensitiveOption);
        const Expression &e = firstValueOf(written);
        if (written.text.contains(named) || e.text.contains(named) || (e.kind == Kind::Binary && e.text == "+"))
            return true;
        return steps < maxSteps && e.operands.size() == 1 && isOfHighlight(e.operands[0], steps + 1);
    }

    /// A rim's 1 - dot() is no cosine.
    Evidence evidenceOf(const Expression &written, int steps) const
    {
        static const QStringList keeping{"max", "min", "saturate", "clamp", "abs", "*"};
        const Expression &e = firstValueOf(written);
        if (e.kind == Kind::Call && (e.text == "dot" || e.text == "DotClamped"))
            return std::ranges::any_of(e.operands, [&](const Expression &side) { return isOfHighlight(side, 0); })
                       ? Evidence::Highlight
                       : Evidence::Cosine;
        Evidence best = Evidence::None;
        for (size_t i = 0; keeping.contains(e.text) && steps < maxSteps && i < e.operands.size(); ++i)
            best = std::max(best, evidenceOf(e.operands[i], steps + 1));
        return best;
    }

    /// Nothing unless it follows just one property.
    std::optional<CodeExponent> ofProperty(const Expression &written, int steps) const
    {
        const Expression &e = firstValueOf(written);
        if (isProperty(e))
            return CodeExponent{e.text};
        std::optional<CodeExponent> all;
        double factor = e.kind == Kind::Binary && e.text == "*" ? 1 : 0;
        int power = 0;
        for (size_t i = 0; steps < maxSteps && i < e.operands.size(); ++i) {
            const std::optional<CodeExponent> part = ofProperty(e.operands[i], steps + 1);
            if (part && all && part->property != all->property)
                return std::nullopt;
            all = part ? part : all;
            factor *= part ? part->factor : e.operands[i].number;
            power += part ? part->power : 0;
        }
        return all.transform([&](const CodeExponent &one) { return CodeExponent{one.property, factor, power}; });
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
        return CodeExponent{.number = number.number,
                            .from = match.capturedStart(),
                            .to = match.capturedEnd(),
                            .line = number.at.line};
    }

    const UnityCode &m_code;
    const QList<Property> &m_properties;
    QSet<QString> m_rigid;                       ///< The locals that could not hold a tuned number.
    QHash<QString, const Expression *> m_values; ///< The first that each local gets.
};

} // namespace

std::optional<CodeExponent> findExponent(const language::Declarations &parsed, const UnityCode &code,
                                         const QList<Property> &properties)
{
    using Found = std::pair<CodeExponent, Evidence>;
    const auto rankOf = [](const Found &one) {
        return std::pair(one.second, one.first.property.isEmpty() ? one.first.number : HUGE_VAL);
    };
    std::optional<Found> best;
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
    return best.transform([](const Found &one) { return one.first; });
}

} // namespace glint::unity
