#pragma once

#include "app/cli/input.h"

namespace glint {

bool namesGmesh(const QString &path);

/// Writes the model that `input` opened, with its materials as `--set` left them. Throws a Rejection at bad input.
OutputFile gmeshFile(Input &input, const QString &output);

} // namespace glint
