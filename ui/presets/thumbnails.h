#pragma once

#include "ui/presets/preset_library.h"

#include <QImage>

namespace glint {

class Offscreen;

/// The picture that was drawn earlier, unless the preset or the program has changed since.
QImage cachedThumbnail(const Preset &preset, QSize size);

/// Draws the picture, and keeps it in the cache. It is null while its shaders are being compiled: ask again.
Result<QImage> drawThumbnail(const Preset &preset, QSize size, Offscreen &offscreen, Assets &assets);

} // namespace glint
