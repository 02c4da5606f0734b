#pragma once

#include <cstdint>

namespace glint {

/// When a file's contents or attributes last changed, in steps of 100 ns; 0 if that cannot be told. QFileInfo
/// gives the modification time in its place on Windows, which is the only system where this function exists.
std::int64_t windowsChangeTime(const wchar_t *file);

} // namespace glint
