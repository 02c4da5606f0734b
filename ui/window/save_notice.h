#pragma once

#include <QStringList>

class QAction;

namespace glint {

class Workbench;
struct Scene;

/// The files that saving the scene would change beside its own.
QStringList otherFilesOfSave(Scene scene);

/// Names those files, and the folder of an export on save, in the menu bar and in the Save command.
void showWhatSaveChanges(Workbench &workbench, QAction &save);

} // namespace glint
