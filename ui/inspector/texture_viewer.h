#pragma once

#include "ui/document/document.h"
#include "ui/widgets/image_view.h"

namespace glint {

/// Opens a window that shows an image large, channel by channel, and follows its file.
void showTextureViewer(Document &document, const ImageRef &image, Channels channels, QWidget *parent);

/// "wall.png", "Image 2 in helmet.glb" or "Gradient"; empty for no image.
QString imageName(const ImageRef &image);

} // namespace glint
