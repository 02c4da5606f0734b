#pragma once

#include "core/documents/document_files.h"

class QWidget;

namespace glint {

/// Puts the concerns about a write to the user in a message box, naming each file.
Ask askInWindow(QWidget *parent);

/// "a.glint, b.gmaterial and 3 more".
QString fileNames(const QStringList &paths, qsizetype mostNamed);

} // namespace glint
