#pragma once

#include "core/export/bundle.h"
#include "core/export/job.h"
#include "core/shading/technique_builder.h"
#include <QSet>

/// What the engines' templates share.
namespace glint::engines {

enum class PassLayout {
    TextForEachStage,
    TextForEachPass,
    OneText, ///< See ProgramStyle::joinsPasses.
};

/// The technique for an engine that brings its own lights and fog. `entries` are what the
/// template calls in exports/engine.hlsl.in and the library, beyond describing a surface and adding a light to it.
Technique engineTechnique(ProgramKey key, const language::Dialect &dialect, const QStringList &entries,
                          PassLayout layout);

/// Warns where an effect that reads `Light.shadow` meets an engine that has one number for a lamp's falloff and
/// shadow.
void noteMergedShadows(const ExportJob &job, const Technique &technique, const QString &engine, Bundle &bundle);

/// For a material that the engine draws with the transparent ones: warns if its main pass is opaque.
void noteLateMainPass(const ExportJob &job, const Technique &technique, const QString &consequence,
                      Bundle &bundle);

/// Adds the name to `taken`, with a number if it is there already.
QString claimName(const QString &wanted, QSet<QString> &taken);

/// A material's property under the name that the code gives it.
Property printedProperty(const Uniform &uniform);

/// "1.0, 0.5", with the digits that a float holds.
QString floatList(const language::Numbers &numbers, const QString &suffix = {});

/// The material's name in ASCII letters and digits, "RedPlastic", which no other of the scene has.
QString identifierOf(const ExportJob &job);

} // namespace glint::engines
