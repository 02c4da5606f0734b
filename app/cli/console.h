#pragma once

#include "core/base/problem.h"

namespace glint {

/// To standard output. It throws a Rejection if that fails, as on a full disk.
void printOutput(const QByteArray &bytes);

/// To standard error, each once.
void printProblems(const Problems &problems);

void printUsageError(const QString &cause, const QString &command);

} // namespace glint
