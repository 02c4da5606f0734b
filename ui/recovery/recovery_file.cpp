#include "ui/recovery/recovery_file.h"

#include "core/base/own_folders.h"
#include "core/documents/documents.h"
#include "core/documents/pending_edits.h"
#include "core/documents/saving.h"
#include "core/writing/transaction.h"

#include <QDir>
#include <QUuid>

namespace glint {
namespace {

/// Not among the caches, which may be deleted at any time.
QDir recoveryFolder()
{
    return {dataFolder() + "/recovery"};
}

} // namespace

RecoveryFile::RecoveryFile() : RecoveryFile(QUuid::createUuid().toString(QUuid::Id128)) {}

RecoveryFile::RecoveryFile(const QString &name) : m_stem(recoveryFolder().filePath(name)), m_lock(path(".lock"))
{
    m_lock.setStaleLockTime(0); // a lock lasts as long as its process, however old it is
}

std::vector<std::shared_ptr<RecoveryFile>> RecoveryFile::abandoned()
{
    std::vector<std::shared_ptr<RecoveryFile>> files;
    for (const QFileInfo &scene : recoveryFolder().entryInfoList({"*.glint"}, QDir::Files, QDir::Time)) {
        std::shared_ptr<RecoveryFile> file(new RecoveryFile(scene.completeBaseName()));
        if (file->lock())
            files.push_back(std::move(file));
    }
    return files;
}

bool RecoveryFile::lock()
{
    return m_lock.isLocked() || (QDir().mkpath(QFileInfo(m_stem).path()) && m_lock.tryLock());
}

Result<void> RecoveryFile::write(const Scene &scene)
{
    if (!lock())
        return failure({QFileInfo(m_stem).path()}, "this folder cannot be written");
    return attempt([&] {
        const PendingEdits pending = pendingEditsOf(scene);
        const SavePlan plan = require(planSave(pending.scene, path(".glint"), SharedFiles::Inline));
        require(writeFiles(
            {{path(".txt"), scene.file.toUtf8()}, {path(".links"), pending.links}, plan.writes.last().file}));
    });
}

Result<Scene> RecoveryFile::read(Assets &assets, Problems &warnings) const
{
    Result<Scene> scene = openFile(path(".glint"), assets, warnings);
    if (!scene)
        return scene;
    scene->file = original();
    for (const QString &file :
         resumeEdits(*scene, readBytes(path(".links"), maxTextFileBytes).value_or(QByteArray())))
        warnings.append(
            warning({file}, "the recovered scene has its own copy of this file, and no longer follows it"));
    return scene;
}

void RecoveryFile::remove()
{
    for (const char *ending : {".glint", ".txt", ".links"})
        QFile::remove(path(ending));
    m_lock.unlock();
}

QString RecoveryFile::original() const
{
    return readText(path(".txt")).value_or(QString());
}

QDateTime RecoveryFile::time() const
{
    return QFileInfo(path(".glint")).lastModified();
}

} // namespace glint
