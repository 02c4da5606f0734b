#pragma once

#include "core/scene/scene.h"

#include <QDir>

namespace glint::benchmark {

// Each prints its rows, and throws a Rejection if it cannot run. `folder` is an empty one for its files.

void wholeProcess(const QDir &folder);
void textures(const QDir &folder);
void unityShaders(const QDir &folder);
void frames(const QDir &folder);
void skies(const QDir &folder);
void matching(const QDir &folder);
void dragging(const QDir &folder);
void editor(const QDir &folder);
void nodeGraph(const QDir &folder);
void growth(const QDir &folder);

/// Runs the event loop.
void wait(std::chrono::milliseconds time);

/// Prints a figure, and beside it whether it keeps to its limit.
void report(const QString &work, const QString &figures, double value, std::optional<double> limit = {});

/// Runs each measurement in turn, `rounds` times after one warm-up, so that all suffer the same noise. Gives the
/// median of each.
QList<double> medians(int rounds, const QList<std::function<double()>> &measurements);

/// Makes the folders on the way.
void writeFile(const QString &path, const QByteArray &bytes);

/// Writes a bumpy torus with normals and UVs, of about that many triangles, and gives its path.
QString writeTorus(const QDir &folder, int triangles);

/// Writes a glTF with up to five square PNG maps, and gives its path.
QString writeTexturedModel(const QDir &folder, int side, int maps);

/// Writes a Unity project whose materials' images lie all over it, and gives the path of a scene that lists them.
QString writeUnityProject(const QDir &folder, int assets, int materials);

/// Cubes in 100 materials of 4 effects, under one light.
Scene crowd(int entities);

} // namespace glint::benchmark
