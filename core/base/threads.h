#pragma once

namespace glint {

/// As much stack as the main thread has. Readers, writers and the compiler recurse, and their depth limits assume
/// it.
constexpr unsigned mainStackBytes = 8U << 20;

} // namespace glint
