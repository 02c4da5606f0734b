#pragma once

#include "core/scene/placing.h"

/// The steps of Target::reduceScene() and reduceLook(). Each gives a sentence if it changed anything.
namespace glint::engines {

/// Calls `edit` for the nodes whose lights shine, and gives the names of those for which it says true.
QStringList editLights(Scene &scene, const std::function<bool(Node &)> &edit);

/// `"Key", "Rim"`, or the first few and a count.
QString nameList(const QStringList &names);

QStringList useFalloff(Scene &scene, Falloff falloff, const QString &engine);
/// Keeps the first `count` of the lights that `isCounted` accepts.
QStringList limitLights(Scene &scene, int count, const QString &reason,
                        const std::function<bool(const Light &)> &isCounted = {});
QStringList useColorSpace(Scene &scene, ColorSpace space, const QString &engine);
/// For an engine that divides by the length of linear fog.
QStringList spreadFog(Scene &scene, const QString &engine);
/// For an engine with one source of ambient light. With a gradient, it matters only to effects that reflect the
/// sky.
QStringList foldAmbientIntoSky(Scene &scene, const QString &engine);
/// Changes nothing: the engine's cone has no counterpart in Glint.
QStringList noteSpotCones(Scene &scene, const QString &engine);

QStringList usePixelShading(Look &look, const QString &reason);
QStringList dropClamp(Look &look, const QString &reason);

/// Whether a mesh's back faces must be blended before its front faces.
bool dependsOnOrderOfSides(const Look &look);

/// EffectTraits::reflectsSky
bool reflectsSky(const Look &look);

} // namespace glint::engines
