#include "ui/window/save_notice.h"

#include "ui/document/document.h"
#include "ui/document/write_question.h"
#include "ui/theme/theme.h"
#include "ui/workbench/workbench.h"

#include <QDir>
#include <QLabel>
#include <QMenuBar>
#include <QTimer>
#include <QUndoStack>

namespace glint {

QStringList otherFilesOfSave(Scene scene)
{
    QStringList files;
    const auto settle = [&] { return settleSharedFiles(scene, SharedFiles::WriteBack); };
    for (const FileWrite &write : attempt(settle).value_or(QList<FileWrite>()))
        files.append(write.file.path);
    files.removeAll(scene.file);
    files.removeDuplicates();
    return files;
}

void showWhatSaveChanges(Workbench &workbench, QAction &save)
{
    auto *notice = new QLabel;
    notice->setObjectName("saveNotice");
    notice->setTextFormat(Qt::PlainText);
    notice->setContentsMargins(8, 3, 8, 0);
    workbench.menuBar()->setCornerWidget(notice);

    const auto refresh = [&workbench, &save, notice, plain = save.text()] {
        const Scene &scene = workbench.document().scene();
        QStringList places = otherFilesOfSave(scene);
        QStringList names{fileNames(places, 3)};
        if (const ExportSettings &exported = scene.exportSettings; exported.onSave && !exported.folder.isEmpty()) {
            places.append(exported.folder);
            names.append(QObject::tr("the export in %1")
                             .arg(QDir::toNativeSeparators(relativePath(exported.folder, scene.file))));
        }
        names.removeAll(QString());
        const QFontMetrics metrics = notice->fontMetrics();
        const QString list =
            metrics.elidedText(names.join(", "), Qt::ElideMiddle, 56 * metrics.averageCharWidth());
        notice->setText(places.isEmpty() ? QString() : QObject::tr("Save also changes %1").arg(list));
        notice->setToolTip(plainToolTip(QDir::toNativeSeparators(places.join('\n'))));
        save.setText(places.isEmpty() ? plain : QObject::tr("%1, with %2").arg(plain, plainMenuText(list)));
        workbench.menuBar()->setCornerWidget(notice); // which lays it out again
    };
    // Once the scene is at rest: a slider's cost must not grow with the scene.
    auto *rest = new QTimer(notice);
    rest->setSingleShot(true);
    rest->setInterval(250);
    rest->callOnTimeout(notice, refresh);
    // Not on sceneChanged(), which every move of the camera sends. Reading a file again withdraws its problems.
    Document &document = workbench.document();
    const auto restart = [rest] { rest->start(); };
    QObject::connect(&document.undoStack(), &QUndoStack::indexChanged, rest, restart);
    QObject::connect(&document, &Document::withdrawn, rest, restart);
    for (const auto signal : {&Document::sceneReplaced, &Document::saved})
        QObject::connect(&document, signal, rest, restart);
}

} // namespace glint
