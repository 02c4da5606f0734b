#pragma once

#include "core/documents/documents.h"

class QMimeData;
class QWidget;

namespace glint {

// Each dialog starts where the last one ended, and gives an empty path when it is cancelled.

/// Has the next dialog start beside a file that was opened without one.
void startDialogsBeside(const QString &file);

/// FileKind::Unknown offers all that Glint opens.
QString askFileToOpen(QWidget *parent, const QString &title, FileKind kind);
QStringList askFilesToOpen(QWidget *parent, const QString &title, FileKind kind);

/// One entry of a save dialog's list of types.
struct FileType
{
    QString label;
    QStringList endings; ///< The first is given to a name that has none.
};

/// What a thing of this kind can be saved as: for a model a .glb, and for a material Unity's files too.
QList<FileType> savedTypes(FileKind kind);

/// `suggestion` is a path or a bare name. The answer has the ending of one of the types.
QString askFileToSave(QWidget *parent, const QString &title, const QList<FileType> &types,
                      const QString &suggestion);
QString askFileToSave(QWidget *parent, const QString &title, FileKind kind, const QString &suggestion);
/// Takes the name as it is typed, whatever its ending.
QString askAnyFileToSave(QWidget *parent, const QString &title, const QString &name);
QString askFolder(QWidget *parent, const QString &title);

/// The local files in a drag.
QStringList draggedFiles(const QMimeData &data);

} // namespace glint
