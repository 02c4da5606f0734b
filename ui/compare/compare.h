#pragma once

#include <QPoint>

#include <functional>

class QString;

namespace glint {

class Workbench;

/// Is offered a picture that was dropped at a point of the window. True if it took it.
using PictureTaker = std::function<bool(const QString &file, QPoint inWindow)>;

/// Adds the comparison studio: its menu, toolbar buttons, bars, viewport tools, panels and row menu entries. A
/// picture that is dropped on an A/B or on the Match panel is its to take.
PictureTaker installCompare(Workbench &workbench);

} // namespace glint
