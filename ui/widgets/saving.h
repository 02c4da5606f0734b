#pragma once

#include <functional>

namespace glint {

/// Has a function called on the window's thread, and waits for it.
using InWindow = std::function<void(const std::function<void()> &call)>;

/// Runs `save` on another thread and waits for it. If that takes long, a dialog says so. It has no Cancel, since
/// files are written all or none.
void saveWithProgress(const std::function<void(const InWindow &)> &save);

} // namespace glint
