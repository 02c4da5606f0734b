#include "core/authoring/loop_hints.h"

#include "core/base/text.h"
#include "core/language/loop_limits.h"

#include <QRegularExpression>

namespace glint::authoring {
namespace {

/// Mesa's llvmpipe gives all the loops of one pixel 65,535 rounds between them, and shadows take a few.
constexpr double softwareRounds = 65'000;

/// Adds up the rounds of all the loops that a function runs, itself or through others.
class RoundTally
{
public:
    explicit RoundTally(language::Bounds &bounds) : m_bounds(bounds) {}

    double of(const language::Declaration *function)
    {
        if (function && !m_known.contains(function))
            m_known.insert(function, of(function->body));
        return m_known.value(function);
    }

    const language::Statement *longestLoop() const { return m_longest; }

private:
    double of(const std::optional<language::Expression> &expression)
    {
        double total = 0;
        if (expression) {
            forEachExpression(*expression, [&](const language::Expression &inner) {
                total += inner.kind == language::Expression::Kind::Call ? of(inner.declaration) : 0;
            });
        }
        return total;
    }

    double of(const std::vector<language::Statement> &statements)
    {
        double total = 0;
        for (const language::Statement &statement : statements) {
            const double inside = of(statement.value) + std::max(of(statement.body), of(statement.otherwise));
            total += statement.variable ? of(statement.variable->value) : 0;
            total += statement.kind == language::Statement::Kind::For ? ofLoop(statement, inside) : inside;
        }
        return total;
    }

    /// A loop of unknown length has a warning of its own, and counts as one round.
    double ofLoop(const language::Statement &loop, double inside)
    {
        const double needed = roundsNeeded(loop, m_bounds);
        const double own = std::isfinite(needed) ? std::min(needed, loop.rounds.most) : 1;
        const double total = own * (1 + inside) + 1; // the last test is a round too
        if (total > m_longestRounds) {
            m_longest = &loop;
            m_longestRounds = total;
        }
        return total;
    }

    language::Bounds &m_bounds;
    QHash<const language::Declaration *, double> m_known;
    const language::Statement *m_longest = nullptr;
    double m_longestRounds = 0;
};

class LoopAdviser
{
public:
    LoopAdviser(const EffectSurvey &survey, const Look &look)
        : m_survey(survey), m_look(look), m_bySliders(survey.writes(), language::sliderBounds),
          m_asSet(survey.writes(), [this](const language::Declaration &uniform) { return valueOf(uniform); })
    {
    }

    std::optional<Hint> ofLoop(const language::Statement &loop)
    {
        const Place place = m_survey.placeOf(loop.at);
        const QString limit = numberText(loop.rounds.most);
        if (loop.rounds.bySliders == 0) {
            return Hint{place, QString("Glint cannot tell how long this loop runs, and stops it after %1 rounds; "
                                       "count up to a number or to a Range property")
                                   .arg(limit)};
        }
        if (const double needed = roundsNeeded(loop, m_bySliders); needed > loop.rounds.most) {
            return Hint{place,
                        QString("this loop can take %1 rounds, but stops after %2; narrow its Range, or give "
                                "each pixel less to do")
                            .arg(numberText(needed), limit)};
        }
        if (roundsNeeded(loop, m_asSet) <= loop.rounds.most)
            return std::nullopt;
        const auto isCause = [&](const auto &declared) { return lengthens(declared.property, loop); };
        const QList<language::DeclaredProperty> &properties = m_survey.module().properties;
        if (const auto cause = std::ranges::find_if(properties, isCause); cause != properties.end())
            return beyondSlider(*cause, loop);
        return Hint{
            place,
            QString("values beyond their sliders lengthen this loop, which stops after %1 rounds").arg(limit)};
    }

    std::optional<Hint> ofAllLoops(int lightCount)
    {
        RoundTally tally(m_asSet);
        const Hooks hooks = m_survey.hooks();
        const double total = tally.of(hooks.uv) + tally.of(hooks.surface) + tally.of(hooks.finalColor)
                             + tally.of(hooks.environment) + tally.of(hooks.indirect)
                             + lightCount * tally.of(hooks.lighting);
        if (total <= softwareRounds)
            return std::nullopt;
        return Hint{m_survey.placeOf(tally.longestLoop()->at),
                    QString("under %1 lights, the loops take %2 rounds for each pixel; where Mesa draws without a "
                            "graphics card, they stop after 65535 in all")
                        .arg(QString::number(lightCount), numberText(total))};
    }

private:
    Interval valueOf(const language::Declaration &uniform) const
    {
        const Property *property = m_look.effect.property(uniform.name);
        if (!property || !property->isNumber())
            return language::anyNumber;
        const double number = std::get<double>(m_look.value(*property));
        return {number, number};
    }

    /// Whether this property's value alone takes a loop past its limit.
    bool lengthens(const Property &property, const language::Statement &loop) const
    {
        language::Bounds bounds(m_survey.writes(), [&](const language::Declaration &uniform) {
            return uniform.name == property.name ? valueOf(uniform) : sliderBounds(uniform);
        });
        return roundsNeeded(loop, bounds) > loop.rounds.most;
    }

    Hint beyondSlider(const language::DeclaredProperty &declared, const language::Statement &loop) const
    {
        static const QRegularExpression range(R"(\w+\s*\([^()]*\))");
        const Property &property = declared.property;
        const double value = std::get<double>(m_look.value(property));
        Hint hint{m_survey.placeOf(loop.at),
                  QString("%1 is %2, beyond its slider, and this loop stops after %3 rounds; widen the Range")
                      .arg(property.name, numberText(value), numberText(loop.rounds.most))};
        const QRegularExpressionMatch written = range.match(m_look.effect.text, declared.typeAt.offset);
        if (property.type == PropertyType::Range && written.capturedStart() == declared.typeAt.offset) {
            const QString wider = QString("Range(%1, %2)")
                                      .arg(numberText(std::min(value, property.slider.min)),
                                           numberText(std::max(value, property.slider.max)));
            QString text = m_look.effect.text;
            text.replace(written.capturedStart(), written.capturedLength(), wider);
            hint.remedies.append({"Widen the Range", Remedy::NewText{text}});
        }
        return hint;
    }

    const EffectSurvey &m_survey;
    const Look &m_look;
    language::Bounds m_bySliders;
    language::Bounds m_asSet;
};

} // namespace

QList<Hint> loopHints(const EffectSurvey &survey, const Look &look, int lightCount)
{
    LoopAdviser adviser(survey, look);
    QList<Hint> hints;
    const auto advise = [&](const language::Statement &statement) {
        if (const std::optional<Hint> hint = statement.rounds.isLimited ? adviser.ofLoop(statement) : std::nullopt)
            hints.append(*hint);
    };
    // A function that no hook calls may still have worked out a constant.
    for (const auto &function : survey.module().declarations) {
        for (const language::Statement &statement : function->body)
            forEachStatement(statement, advise);
    }
    if (const std::optional<Hint> hint = adviser.ofAllLoops(lightCount))
        hints.append(*hint);
    return hints;
}

} // namespace glint::authoring
