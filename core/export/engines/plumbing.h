#pragma once

#include "core/export/job.h"
#include "core/shading/technique_builder.h"

/// What the engines' templates share.
namespace glint::engines {

/// The technique for an engine that brings its own lights and fog, each pass in one piece. `entries` are what the
/// template calls in exports/engine.hlsl.in and the library, beyond describing a surface and adding a light to it.
Technique engineTechnique(ProgramKey key, const language::Dialect &dialect, const QStringList &entries);

/// A material's property under the name that the code gives it.
Property printedProperty(const Uniform &uniform);

/// "1.0, 0.5", with the digits that a float holds.
QString floatList(const language::Numbers &numbers, const QString &suffix = {});

/// The material's name in ASCII letters and digits, "RedPlastic", which no other of the scene has.
QString identifierOf(const ExportJob &job);

} // namespace glint::engines
