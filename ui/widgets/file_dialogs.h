#pragma once

#include "core/documents/documents.h"

class QMimeData;
class QWidget;

namespace glint {

// Each dialog starts where the last one ended, and gives an empty path when it is cancelled.

/// FileKind::Unknown offers all that Glint opens.
QString askFileToOpen(QWidget *parent, const QString &title, FileKind kind);
/// `suggestion` is a path or a bare name. The answer has the kind's ending, which for a model is .glb.
QString askFileToSave(QWidget *parent, const QString &title, FileKind kind, const QString &suggestion);
QString askFolder(QWidget *parent, const QString &title);

/// The local files in a drag.
QStringList draggedFiles(const QMimeData &data);

} // namespace glint
