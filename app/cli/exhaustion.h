#pragma once

#include <QString>

namespace glint {

/// Prints the cause and ends with BadInput. No destructor or exit handler runs, since it might wait for a lock or
/// for work that the failure has left behind.
[[noreturn]] void endExhausted(const QString &file, const QString &cause);

/// Qt only warns when the system refuses it a thread, and a pool then waits for that thread's work for ever. From
/// now on the program ends instead. Call it after startLogging().
void endIfAThreadIsRefused(const QString &file);

} // namespace glint
