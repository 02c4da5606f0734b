#pragma once

#include <QList>

class QWidget;

namespace glint {

class Viewport;
class ViewportTool;

/// A clear sheet over the viewport, since a QRhiWidget cannot be painted on. The tools paint on it in their order.
QWidget *makeOverlay(Viewport &viewport, const QList<ViewportTool *> &tools);

} // namespace glint
