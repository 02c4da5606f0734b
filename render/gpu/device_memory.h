#pragma once

#include <rhi/qrhi.h>

namespace glint {

// QRhi's interface does not report every allocation that fails. These two find out.

/// Whether OpenGL has run out of memory since this was last asked. QRhi's create() never asks it.
bool openGlRanOutOfMemory(const QRhi &rhi);

/// Records a batch of uploads, and says whether all of them were. Where QRhi gets no staging buffer for one, it
/// only logs a warning and leaves the texture or buffer unfilled.
[[nodiscard]] bool recordUploads(QRhiCommandBuffer &commands, QRhiResourceUpdateBatch *batch);

} // namespace glint
