#pragma once

#include "core/export/bundle.h"
#include "core/export/job.h"
#include "core/export/trial.h"

/// An engine has its own sky and its own tone mapper. These tell the user how to set them.
namespace glint::engines {

QStringList adviseUnity(const Scene &scene, bool isUrp);
QStringList adviseGodot(const Scene &scene);
QStringList adviseThree(const Scene &scene);

/// For an engine that has neither: it switches the display off, and says so.
QStringList dropDisplay(Scene &scene, const QString &engine);

/// Adds the sky's image, if the scene has one, for the user to give to the engine.
void addSkyForEngine(const ExportJob &job, Bundle &bundle);

/// Has trials checked under the gradient and without the display, since no stand-in has the engine's own.
QList<Trial> withoutEngineSettings(QList<Trial> trials, const Scene &scene);

} // namespace glint::engines
