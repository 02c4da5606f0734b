#pragma once

class QWidget;

namespace glint {

/// Makes a QRhiWidget a native window. Otherwise Qt composes the whole main window on the GPU for each frame and
/// for each repaint of a panel, which takes a software driver 25 ms. It does so only on X11, where it has been
/// tried.
void giveOwnWindow(QWidget &viewport);

} // namespace glint
