#pragma once

#include "app/cli/command.h"
#include "app/cli/input.h"
#include "render/render_job.h"

namespace glint {

// What the commands that draw have in common.

Option backendOption();
std::optional<Backend> backendOf(const Call &call);

Option sizeOption(const QString &help);
std::optional<QSize> sizeOf(const Call &call);
Option timeOption();
double timeOf(const Call &call);

/// `-o`, and all that says how a picture is drawn and what moves in it.
QList<Option> pictureOptions(const QString &sizeHelp);
/// As those options describe it, with no scene yet.
RenderJob renderJobOf(const Call &call);

/// Draws the job, writes it to `-o`, and prints the figures if `--stats` asks for them.
void deliver(const Call &call, Input &input, const RenderJob &job);

/// A check for an Option.
std::function<QString(const QString &)> wholeNumberUpTo(int most);

} // namespace glint
