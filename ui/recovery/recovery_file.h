#pragma once

#include "core/assets/assets.h"

#include <QDateTime>
#include <QLockFile>

namespace glint {

/// One window's unsaved work on disk. It is locked while that window lives, and what a dead one left can be taken.
class RecoveryFile
{
public:
    /// A new one, which no other window has.
    RecoveryFile();

    /// The recovery files that no running window holds, the newest first. Each is held until it is destroyed.
    static std::vector<std::shared_ptr<RecoveryFile>> abandoned();

    /// Edits to linked files go into the copy: no file of the user's is touched.
    Result<void> write(const Scene &scene);
    /// The scene, with the file that it was opened from as its own. See resumeEdits().
    Result<Scene> read(Assets &assets, Problems &warnings) const;
    void remove();

    /// Empty for a scene that was never saved.
    QString original() const;
    QDateTime time() const;

private:
    explicit RecoveryFile(const QString &name);
    bool lock();
    QString path(const char *ending) const { return m_stem + ending; }

    QString m_stem;
    QLockFile m_lock;
};

} // namespace glint
