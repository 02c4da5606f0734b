#include "core/authoring/hints.h"

#include "core/authoring/hook_hints.h"
#include "core/authoring/loop_hints.h"
#include "core/authoring/role_hints.h"
#include "core/language/tiling.h"
#include "core/scene/placing.h"
#include "core/shading/library.h"

namespace glint::authoring {
namespace {

QList<Hint> tilingHints(const EffectSurvey &survey)
{
    QList<Hint> hints;
    survey.forEachExpression([&](const language::Expression &e) {
        if (e.kind == language::Expression::Kind::Sample && isTiledTwice(e, survey.writes())) {
            hints.append(
                {survey.placeOf(e.at),
                 QString("%1 is tiled twice: tex2D applies its tiling and offset itself, so leave %1_ST out")
                     .arg(e.declaration->name)});
        }
    });
    return hints;
}

QList<Hint> uvSetHints(const EffectSurvey &survey, const Look &look)
{
    QList<Hint> hints;
    survey.forEachExpression([&](const language::Expression &e) {
        if (e.kind == language::Expression::Kind::Sample
            && look.texture(e.declaration->name).uvSet == UvSet::Second && getsUvIndirectly(e, survey.writes())) {
            hints.append(
                {survey.placeOf(e.at),
                 QString("%1 is set to the second UVs, but gets the first through a variable or a function; "
                         "write s.uv in this call, or start from s.uv2")
                     .arg(e.declaration->name)});
        }
    });
    return hints;
}

/// "s.alpha = 1" asks for what an opaque material does anyway, and "s.alpha = o.Alpha" ends every converted Unity
/// shader, opaque or not.
bool asksForTransparency(const language::Expression &assignment)
{
    const language::Expression &value = assignment.operands[1];
    return !(value.kind == language::Expression::Kind::Number && value.number == 1)
           && !(value.kind == language::Expression::Kind::Member && value.text == "Alpha");
}

/// The hint for an opaque material whose effect sets alpha. An effect that reads the alpha back, as for clip(),
/// has a use for it.
QList<Hint> alphaHints(const EffectSurvey &survey)
{
    const language::Declaration *alpha = survey.surfaceMember("alpha");
    int reads = 0;
    const language::Expression *first = nullptr;
    survey.forEachExpression([&](const language::Expression &e) {
        const bool setsAlpha = e.kind == language::Expression::Kind::Assign && e.operands[0].declaration == alpha;
        reads += int(e.declaration == alpha);
        if (!setsAlpha)
            return;
        forEachExpression(e, [&](const language::Expression &inner) { reads -= int(inner.declaration == alpha); });
        if (!first && asksForTransparency(e))
            first = &e.operands[0];
    });
    if (!first || reads > 0)
        return {};
    return {{survey.placeOf(first->at),
             "the material is opaque, so alpha changes nothing",
             {{"Make It Transparent", AlphaMode::Blend}, {"Cut Holes", AlphaMode::Cutout}},
             false}};
}

QList<Hint> timeHints(const EffectSurvey &survey)
{
    std::optional<language::Position> first;
    survey.forEachExpression([&](const language::Expression &e) {
        const bool isUniform = e.declaration && e.declaration->kind == language::Declaration::Kind::Uniform;
        if (!first && isUniform && e.declaration->name == "_Time")
            first = e.at;
    });
    if (!first)
        return {};
    return {{survey.placeOf(*first),
             "time stands still, so nothing moves",
             {{"Start Time", Remedy::StartTime()}},
             false}};
}

} // namespace

QList<Hint> hintsFor(const Look &look, const Circumstances &circumstances)
{
    const std::shared_ptr<const EffectSurvey> survey = EffectSurvey::of(look.effect);
    if (!survey)
        return {};
    QList<Hint> hints = loopHints(*survey, look, circumstances.lightCount) + hookHints(*survey, look.effect.text)
                        + tilingHints(*survey) + uvSetHints(*survey, look) + roleHints(*survey, look.effect);
    if (look.alphaMode == AlphaMode::Opaque)
        hints += alphaHints(*survey);
    if (!circumstances.timeRuns)
        hints += timeHints(*survey);

    // A function that takes a texture is checked once for each texture.
    std::ranges::stable_sort(hints, {},
                             [](const Hint &hint) { return std::pair(hint.place.line, hint.place.column); });
    hints.erase(std::ranges::unique(hints).begin(), hints.end());
    return hints;
}

Problems effectWarnings(const Scene &scene)
{
    const Circumstances circumstances{int(placeLights(scene).size())};
    Problems warnings;
    for (const Material &material : scene.materials) {
        for (const Hint &hint : hintsFor(material.look, circumstances)) {
            const Problem note = warning({hint.place.file, hint.place.line}, hint.text);
            if (hint.isWarning && !warnings.contains(note))
                warnings.append(note);
        }
    }
    return warnings;
}

} // namespace glint::authoring
