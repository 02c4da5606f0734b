#include "ui/compare/match/keep_look.h"

#include "core/base/text.h"
#include "core/compare/exponent.h"
#include "core/editing/own_effects.h"
#include "core/fitting/usual_values.h"
#include "core/shading/effects.h"
#include "ui/document/document.h"
#include "ui/document/gloss_word.h"
#include "ui/workbench/workbench.h"

namespace glint {
namespace {

/// False if the highlight has its size already, or no value gives it that.
bool offerToKeepSize(Studio &studio, const Material &material, const Look &earlier)
{
    const std::optional<double> value = matchingGloss(material.look, earlier);
    if (!value)
        return false;
    const auto [property, gloss] = *glossControl(material.look.effect);
    const Setting setting{Setting::Group::Property, material.id, property};
    const double present = std::get<double>(read(studio.scene(), setting));
    if (std::abs(toBlinn(gloss, present) - toBlinn(gloss, *value)) <= 0.05 * toBlinn(gloss, *value))
        return false;
    const Setting shown = worded(studio.scene(), setting, preferredGlossWord());
    const QString label = describe(studio.scene(), shown)->label;
    const double shownValue =
        shown == setting ? *value : reversedGloss(*describe(studio.scene(), setting), *value);
    studio.workbench().offer(
        Studio::tr("With %1, the highlight keeps its size at %2 %3.")
            .arg(effectLabel(material.look.effect.name), label.toLower(), numberText(shownValue)),
        Studio::tr("Keep Highlight Size"), [&studio, setting, value] { studio.document().set(setting, *value); });
    return true;
}

/// What a look is now. An offer about it is over once this changes.
QStringList modelsIn(const Scene &scene, const QList<Setting> &settings)
{
    QStringList names;
    for (const Setting &setting : settings) {
        const Setting model = scene.material(setting.owner)
                                  ? Setting{Setting::Group::Material, setting.owner, "effect"}
                                  : Setting{Setting::Group::Light, setting.owner, "falloff"};
        names.append(describe(scene, setting) ? std::get<QString>(read(scene, model)) : QString());
    }
    return names;
}

/// With no text, it adds its button to the offer that stands.
void offerMatch(Studio &studio, Matcher &matcher, const QString &text, const MatchTarget &target)
{
    const QList<Setting> settings = settingsToKeepLook(studio.scene(), *target.scene, preferredGlossWord());
    if (settings.isEmpty())
        return;
    Workbench &workbench = studio.workbench();
    const QString button = Studio::tr("Match the Old Look");
    const auto match = [&matcher, target, settings] { matcher.start(target, settings); };
    if (text.isEmpty())
        workbench.extendOffer(button, match);
    else
        workbench.offer(text, button, match);
    workbench.limitOffer([&studio, settings, models = modelsIn(studio.scene(), settings)] {
        return modelsIn(studio.scene(), settings) == models;
    });
}

void followEdit(Studio &studio, Matcher &matcher, const Scene &before)
{
    const Scene &scene = studio.scene();
    // Adopting a cell or choosing a variant brings a look that was seen and wanted.
    if (before.comparison != scene.comparison || before.variants != scene.variants)
        return;
    const Selection &selection = studio.document().selection();
    const Material *material = scene.material(selection.material);
    const Material *earlier = before.material(selection.material);
    // An effect that this very edit has made is a copy or an empty one, and has nothing to be matched.
    const auto isJustMade = [&] {
        const auto hasName = [&](const OwnEffect &own) { return own.effect.name == material->look.effect.name; };
        return material->look.carriesEffect && std::ranges::none_of(ownEffects(before), hasName);
    };
    if (material && earlier && !isJustMade() && earlier->look.effect.name != material->look.effect.name
        && earlier->look.effect.text != material->look.effect.text
        && earlier->look.values == material->look.values) {
        const QString was = effectLabel(earlier->look.effect.name);
        const QString text = Studio::tr("Glint can find the values with which %1 looks most like %2 did.")
                                 .arg(effectLabel(material->look.effect.name), was);
        offerMatch(studio, matcher, offerToKeepSize(studio, *material, earlier->look) ? QString() : text,
                   {Studio::tr("With %1").arg(was), before});
    }
    const Node *node = scene.node(selection.node);
    const Node *old = before.node(selection.node);
    if (node && old && node->light && old->light && node->light->falloff != old->light->falloff) {
        offerMatch(studio, matcher,
                   Studio::tr("Glint can find the intensity and radius that light the scene as before."),
                   {Studio::tr("With the old falloff"), before});
    }
}

} // namespace

void offerToKeepLooks(Studio &studio, Matcher &matcher)
{
    QObject::connect(&studio.document(), &Document::edited, &matcher,
                     [&](const Scene &before) { followEdit(studio, matcher, before); });
    QObject::connect(&studio.workbench(), &Workbench::previewedAsTarget, &matcher, [&](const Scene &before) {
        offerMatch(studio, matcher,
                   Studio::tr("Glint can find the values that come nearest to your scene in this target."),
                   {Studio::tr("Before the preview"), before});
    });
}

} // namespace glint
