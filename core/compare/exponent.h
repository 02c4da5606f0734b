#pragma once

#include "core/editing/roughness.h"
#include "core/scene/gloss.h"
#include "core/scene/scene.h"

namespace glint {

class Assets;

struct GlossScale
{
    Gloss gloss = Gloss::Blinn;
    QString name;
    QString engines;
    QString formula;                ///< In terms of Blinn's exponent n.
    std::optional<Interval> slider; ///< What the engine's own slider reaches, if it has one.
};

const QList<GlossScale> &glossScales();

/// The property that sets the size of a look's highlight.
struct GlossControl
{
    QString property;
    Gloss gloss = Gloss::Blinn;
};

/// Whether a `_SpecPower` is Phong's or Blinn's is measured, so it holds for users' effects too.
std::optional<GlossControl> glossControl(const Effect &effect);

/// The value of `look`'s gloss control that gives its highlight the size of `model`'s. Nothing if either has no
/// highlight, or no value does.
std::optional<double> matchingGloss(const Look &look, const Look &model);

/// The exponents 1, 10, 100, 1000 and 10000, in the terms of a material's own effect. An effect with no highlight
/// is exchanged for Blinn-Phong by a second sweep, and a Unity shader with no exponent for its nearest effect. A
/// surface with a smoothness map has no one exponent: it is shifted from rougher than its map to smoother.
QList<Sweep> ladderSweeps(const Scene &scene, Id material, Assets &assets, GlossWord word = GlossWord::Smoothness);

/// The word for what a look's ladder sweeps; nothing for an exponent.
std::optional<GlossWord> ladderWord(const Look &look, GlossWord preferred);

/// Puts the sweeps of a smoothness into the user's word. Their cells stay as they are.
void rewordSweeps(Scene &scene, GlossWord word);

/// Where a swept gloss has gone because its material has another effect than in `before`, sweeps the new effect's
/// own gloss through the same sizes of highlight.
void followGloss(Scene &scene, const Scene &before, GlossWord word = GlossWord::Smoothness);

} // namespace glint
