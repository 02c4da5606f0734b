#include "core/base/file_stamp.h"
#include "core/documents/documents.h"
#include "core/editing/links.h"
#include "core/editing/references.h"
#include "core/materials/material_files.h"
#include "core/models/assembly/import.h"
#include "core/scene/node_changes.h"
#include "core/unity/save_back.h"
#include "ui/document/document.h"
#include "ui/widgets/loading.h"
#include "ui/window/features.h"
#include "ui/workbench/workbench.h"

#include <QFileInfo>
#include <QFileSystemWatcher>
#include <QTimer>
#include <QUndoStack>

namespace glint {
namespace {

/// The unsaved edits that the user may want to give up for another program's version of a file.
QStringList editsOverTheirs(const Scene &scene, const QString &file)
{
    for (const Material &material : scene.materials) {
        if (material.isInOwnFile() && material.file == file)
            return describeEdits(material, unity::isUnityFile(file) ? editsOf(material) : material.link.clashes);
        if (shaderFileOf(material.look) == file && material.link.clashes.contains(unity::codeEdit))
            return {unity::codeEdit};
    }
    return editedFilesOf(scene).contains(file) ? linkTo(scene, file)->clashes : QStringList();
}

class FileWatcher : public QObject
{
    Q_DECLARE_TR_FUNCTIONS(FileWatcher)

public:
    explicit FileWatcher(Workbench &workbench)
        : QObject(&workbench), m_workbench(workbench), m_document(workbench.document()), m_loading(new LoadingBar)
    {
        workbench.addViewportBar(m_loading);
        // Programs save in several steps, and a file is worth reading only after the last.
        m_quiet.setSingleShot(true);
        m_quiet.setInterval(200);
        m_quiet.callOnTimeout(this, &FileWatcher::check);
        connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_quiet, qOverload<>(&QTimer::start));
        connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, [this] {
            arm();
            if (!m_quiet.isActive()) // a busy folder is never quiet
                m_quiet.start();
        });
        connect(&m_document, &Document::sceneReplaced, this, &FileWatcher::restart);
        connect(&m_document, &Document::saved, this, &FileWatcher::follow);
        connect(&m_document.undoStack(), &QUndoStack::indexChanged, this, [this, last = 0]() mutable {
            if (const int steps = m_document.stepCount();
                std::exchange(last, steps) != steps) // the further steps of a drag bring no files
                follow();
        });
    }

private:
    QStringList usedFiles() const { return filesUsedBy(m_document.scene(), m_document.assets()); }

    void restart()
    {
        if (const QStringList paths = m_watcher.files() + m_watcher.directories(); !paths.isEmpty())
            m_watcher.removePaths(paths);
        m_loading->cancel();
        m_stamps.clear();
        m_changed.clear();
        m_unreadable.clear();
        m_followed = {};
        follow();
    }

    /// The scene without the nodes and snapshots whose files are watched already.
    Scene takeUnfollowed()
    {
        Scene scene = m_document.scene();
        const Scene known = std::exchange(m_followed, scene);
        scene.snapshots.removeIf([&](const Snapshot &snapshot) { return known.snapshots.contains(snapshot); });
        editSnapshots(scene, [&](Scene &pinned) { pinned.nodes = nodesChangedSince(pinned.nodes, known.nodes); });
        if (const quint64 revision = m_document.assets().revision();
            std::exchange(m_revision, revision) == revision)
            scene.nodes = nodesChangedSince(scene.nodes, known.nodes); // a reloaded model may name other files
        return scene;
    }

    /// A file stays watched when the scene stops using it, as an undo may bring it back.
    void follow()
    {
        const qsizetype known = m_stamps.size();
        for (const QString &file : filesUsedBy(takeUnfollowed(), m_document.assets()) << m_document.scene().file) {
            if (!file.isEmpty() && !isPresetPath(file) && !m_stamps.contains(file))
                m_stamps.insert(file, fileStamp(file));
        }
        if (m_stamps.size() != known)
            arm();
        if (!m_changed.isEmpty() && !m_quiet.isActive())
            m_quiet.start();
    }

    /// An atomic save replaces the file, which ends its watch. The folder's watch sees the new one arrive.
    void arm()
    {
        const QStringList watched = m_watcher.files() + m_watcher.directories();
        QSet<QString> paths;
        for (const auto &[file, stamp] : m_stamps.asKeyValueRange())
            paths << file << QFileInfo(file).absolutePath();
        for (const QString &path : paths.subtract({watched.begin(), watched.end()})) {
            if (QFileInfo::exists(path))
                m_watcher.addPath(path);
        }
    }

    void check()
    {
        arm();
        for (const auto &[file, stamp] : m_stamps.asKeyValueRange()) {
            if (const QString now = fileStamp(file); std::exchange(stamp, now) != now)
                m_changed.insert(file);
        }
        if (m_changed.isEmpty() || m_loading->isBusy())
            return;
        if (m_document.isWriting())
            return m_quiet.start();
        const QStringList used = usedFiles();
        const QString own = m_document.scene().file;
        if (!used.contains(own) && m_changed.remove(own) && !holdsVersion(own, m_document.scene().link.version))
            offerToReopen(own);
        QStringList files;
        std::ranges::copy_if(used, std::back_inserter(files),
                             [&](const QString &file) { return m_changed.remove(file) && isNews(file); });
        if (!files.isEmpty())
            reload(files);
    }

    /// Whether a file must be read again: not if it was only touched, written by Glint, or put back as it was.
    bool isNews(const QString &file)
    {
        const Scene &scene = m_document.scene();
        if (!linksOf(scene).contains(file) || FileHistory::isBehind(scene, file))
            return true;
        if (m_unreadable.remove(file))
            m_document.withdrawErrors(file);
        return false;
    }

    /// A rehearsal on another thread reads all that is slow, while the old models and images are still shown.
    void reload(const QStringList &files)
    {
        const auto rehearse = [files, before = m_document.scene()](Assets &fork) {
            Scene scene = before;
            Problems warnings;
            assetProblems(scene, fork);
            for (const QString &file : files) {
                std::ignore = FileHistory::isLinkable(scene, file)
                                  ? FileHistory().reread(scene, file, fork, warnings)
                                  : reloadAsset(scene, file, fork, warnings);
            }
            assetProblems(scene, fork);
        };
        m_loading->start(m_document.assets(), files.first(), rehearse, [this, files](Assets *fork) {
            for (const QString &file : fork ? files : QStringList())
                takeFile(file, *fork);
            follow();
        });
    }

    void takeFile(const QString &file, Assets &fork)
    {
        if (m_document.isWriting()) {
            m_changed.insert(file);
        } else if (!FileHistory::isLinkable(m_document.scene(), file)) {
            Problems warnings;
            m_document.withdraw(file);
            m_document.reload(tr("Reload %1").arg(QFileInfo(file).fileName()),
                              [&](Scene &scene) { return reloadAsset(scene, file, fork, warnings); });
            m_document.report(warnings);
        } else if (m_document.reread(file)) {
            offerTheirs(file);
        } else {
            m_unreadable.insert(file);
        }
    }

    void offerTheirs(const QString &file)
    {
        const QStringList edits = editsOverTheirs(m_document.scene(), file);
        if (edits.isEmpty())
            return;
        m_workbench.offer(tr("%1 was changed by another program. Glint still shows your unsaved version of %2.")
                              .arg(QFileInfo(file).fileName(), edits.join(", ")),
                          tr("Discard Mine"), [&document = m_document, file] {
                              document.tryEdit(tr("Discard Edits"), [&](Scene &scene) {
                                  return discardEditsTo(scene, file, document.assets());
                              });
                          });
        m_workbench.limitOffer(
            [&document = m_document, file] { return !editsOverTheirs(document.scene(), file).isEmpty(); });
    }

    void offerToReopen(const QString &file)
    {
        const QString name = QFileInfo(file).fileName();
        if (QFileInfo::exists(file)) {
            m_workbench.offer(tr("%1 was changed by another program.").arg(name), tr("Reload"),
                              [this, file] { m_workbench.openDocument(file); });
        } else {
            m_document.markUnsaved(); // the window now holds the only copy
            m_workbench.offer(tr("%1 was moved or deleted. Save to keep it.").arg(name), {}, {});
        }
    }

    Workbench &m_workbench;
    Document &m_document;
    QFileSystemWatcher m_watcher;
    QHash<QString, QString> m_stamps;
    Scene m_followed;
    quint64 m_revision = 0;  ///< Of the assets, when the scene was last followed.
    QSet<QString> m_changed; ///< And not yet read again.
    QSet<QString> m_unreadable;
    LoadingBar *m_loading;
    QTimer m_quiet;
};

} // namespace

void installFileWatcher(Workbench &workbench)
{
    new FileWatcher(workbench);
}

} // namespace glint
