#pragma once

#include "ui/presets/preset_library.h"

#include <QImage>

namespace glint {

class Offscreen;

/// The picture that was drawn earlier, unless the preset, the effect or the program has changed since.
QImage cachedThumbnail(const Preset &preset, QSize size);
QImage cachedThumbnail(const Effect &effect, QSize size);

/// Draws the picture, and keeps it in the cache. This is work for a DrawingQueue.
Result<QImage> drawThumbnail(const Preset &preset, QSize size, Offscreen &offscreen, Assets &assets);
Result<QImage> drawThumbnail(const Effect &effect, QSize size, Offscreen &offscreen);

} // namespace glint
