#pragma once

#include "core/assets/assets.h"

#include <QHash>
#include <QSet>

namespace glint {

/// What a document's linked files have held since it was opened, and who wrote each version.
///
/// Undo takes a scene back in time, but not its files. So a scene only says which version each of its parts
/// started from, and catchUp() brings it past the later ones. Glint's own versions may be undone: the part then
/// counts as edited. Another program's are merged into the part, and so are never undone.
class FileHistory
{
public:
    /// Whether a file is one for reread(): a material, an entity, an effect, or what a Unity shader includes.
    static bool isLinkable(const Scene &scene, const QString &file);
    /// Whether reread() has anything to do for this file.
    static bool isBehind(const Scene &scene, const QString &file);

    /// Reads a linked file, or a Unity file that one draws on, and brings the scene up to it. A file that cannot
    /// be read changes nothing. An effect with a mistake becomes a draft, and `problems` gets the mistake.
    Result<void> reread(Scene &scene, const QString &file, Assets &assets, Problems &problems);

    /// Where both the scene and another program have changed the same thing, the scene keeps its own, and the
    /// part's link notes the clash.
    void catchUp(Scene &scene, Assets &assets) const;

    /// Notes that saving turned `before` into `after`, and wrote `files`.
    void noteSave(const Scene &before, const Scene &after, const QStringList &files);

private:
    struct Entry
    {
        FileVersion version;
        std::shared_ptr<const Look> look; ///< Of a material.
        bool isOwn = false;
    };

    void add(const QString &file, const Entry &entry);
    void addFrom(const Scene &scene, const QSet<QString> &files, bool isOwn);
    QList<Entry> after(const QString &file, const FileLink &link) const;

    QHash<QString, QMap<quint64, Entry>> m_entries; ///< By file, then by serial.
};

/// Gives up the scene's unsaved edits to a linked file, for the version that the scene has last taken in.
Result<void> discardEditsTo(Scene &scene, const QString &file, Assets &assets);

} // namespace glint
