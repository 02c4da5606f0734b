#pragma once

namespace glint {

/// Switches Mesa's shader cache off for this process if its disk is full. Older versions of Mesa map a sparse
/// index file into memory, and a write to it that finds no room is a SIGBUS. Call before any driver is loaded.
void avoidFullMesaCache();

} // namespace glint
