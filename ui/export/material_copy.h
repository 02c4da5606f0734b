#pragma once

#include <QList>

class QAction;

namespace glint {

class Workbench;

/// Writes the tuned material as a .gmaterial, a .mat or a .shader's Properties block. The scene does not change.
void saveMaterialCopy(Workbench &workbench, const QString &file);

/// Adds the commands that do so for Unity's two to the Export menu.
QList<QAction *> addUnityFileCommands(Workbench &workbench);

} // namespace glint
