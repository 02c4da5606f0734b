#include "ui/recovery/recovery.h"

#include "core/base/threads.h"
#include "ui/document/document.h"
#include "ui/widgets/loading.h"
#include "ui/workbench/workbench.h"

#include <QFileInfo>
#include <QLocale>
#include <QMessageBox>
#include <QPushButton>
#include <QUndoStack>

namespace glint {
namespace {

using namespace std::chrono_literals;

QMessageBox::StandardButton ask(QWidget &parent, const RecoveryFile &file)
{
    const QFileInfo original(file.original());
    QString details = Recovery::tr("It is from %1.").arg(QLocale().toString(file.time(), QLocale::ShortFormat));
    if (original.exists() && original.lastModified() > file.time())
        details += ' ' + Recovery::tr("The file itself has been saved since then.");

    QMessageBox box(&parent);
    box.setWindowTitle(Recovery::tr("Recover Unsaved Work"));
    box.setTextFormat(Qt::PlainText);
    box.setText(Recovery::tr("Glint ended with unsaved work on %1.")
                    .arg(original.filePath().isEmpty() ? Recovery::tr("a new scene") : original.fileName()));
    box.setInformativeText(details);
    box.addButton(QMessageBox::Open)->setText(Recovery::tr("&Recover"));
    box.addButton(QMessageBox::Discard)->setText(Recovery::tr("&Discard"));
    box.addButton(QMessageBox::Cancel)->setText(Recovery::tr("&Later"));
    box.setDefaultButton(QMessageBox::Open);
    return QMessageBox::StandardButton(box.exec());
}

} // namespace

Recovery::Recovery(Workbench &workbench, std::function<bool()> mayDiscard)
    : QObject(&workbench), m_workbench(workbench), m_document(workbench.document()),
      m_mayDiscard(std::move(mayDiscard))
{
    m_writer.setMaxThreadCount(1);
    m_writer.setStackSize(mainStackBytes);
    m_delay.setSingleShot(true);
    m_delay.setInterval(1500ms);
    m_delay.callOnTimeout(this, &Recovery::write);
    connect(&m_document, &Document::sceneChanged, this, &Recovery::follow);
    connect(&m_document.undoStack(), &QUndoStack::cleanChanged, this, &Recovery::follow);
}

void Recovery::discard()
{
    m_delay.stop();
    if (std::exchange(m_isWritten, false))
        m_writer.start([file = m_file] { file->remove(); });
}

void Recovery::follow()
{
    if (!m_document.isModified())
        discard();
    else if (!m_delay.isActive()) // not restarted, or a long drag would never be kept
        m_delay.start();
}

void Recovery::write()
{
    if (m_writer.activeThreadCount() > 0) {
        m_delay.start();
        return;
    }
    m_isWritten = true;
    m_writer.start([this, file = m_file, scene = m_document.scene()] {
        QMetaObject::invokeMethod(this, [this, written = file->write(scene)] {
            if (!std::exchange(m_hasFailed, !written) && !written) {
                const Problem &problem = written.error();
                m_document.report(
                    warning(problem.place, tr("unsaved work would not survive a crash: ") + problem.cause));
            }
        });
    });
}

bool Recovery::offer()
{
    const std::vector<std::shared_ptr<RecoveryFile>> files = RecoveryFile::abandoned();
    for (const std::shared_ptr<RecoveryFile> &file : files) {
        const QMessageBox::StandardButton answer = ask(m_workbench, *file);
        if (answer == QMessageBox::Discard)
            file->remove();
        else if (answer != QMessageBox::Open || !m_mayDiscard() || recover(file))
            break;
    }
    return !files.empty();
}

bool Recovery::recover(const std::shared_ptr<RecoveryFile> &abandoned)
{
    Assets &assets = m_document.assets();
    Problems warnings;
    Result<Scene> scene;
    if (!loadWithProgress(assets, abandoned->original(),
                          [&](Assets &fork) { scene = abandoned->read(fork, warnings); }))
        return false;
    if (!scene) {
        m_document.report(scene.error());
        return false;
    }
    m_document.reset(std::move(*scene));
    m_document.markUnsaved();
    m_document.report(warnings);
    // The copy becomes this window's, so there is no moment without one.
    m_writer.start([own = std::exchange(m_file, abandoned)] { own->remove(); });
    m_isWritten = true;
    return true;
}

} // namespace glint
