#pragma once

#include <QString>

namespace glint {

/// Sends Qt's messages through spdlog. Standard error gets only errors, unless `isVerbose`.
void startLogging(bool isVerbose);

/// Also keeps the log in a file, and gives its path; nothing if it cannot be written.
QString startLogFile();

} // namespace glint
