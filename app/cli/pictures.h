#pragma once

#include "app/cli/command.h"
#include "app/cli/input.h"
#include "render/offscreen.h"

namespace glint {

// What the commands that draw have in common.

Option backendOption();
std::optional<Backend> backendOf(const Call &call);

/// `-o`, `--size`, `--samples`, `--backend` and `--stats`.
QList<Option> pictureOptions(const QString &sizeHelp);
QSize sizeOf(const Call &call);
int samplesOf(const Call &call);

/// Writes the picture to `-o`, and prints the figures if `--stats` asks for them.
void deliverPicture(const Call &call, const Input &input, const QImage &picture, const FrameStats &stats);

/// A check for an Option.
std::function<QString(const QString &)> wholeNumberUpTo(int most);

} // namespace glint
