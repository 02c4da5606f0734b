#pragma once

#include "core/scene/texture.h"

#include <QSet>
#include <QStringList>

#include <functional>
#include <memory>

namespace glint::unity {

/// The text of an asset's .meta; empty if it has none.
QString metaOf(const QString &asset);
/// What first follows `key` and a colon at the start of a line in a .meta or the project's settings.
QString metaValue(const QString &text, const QString &key);
/// How the importer in an image's .meta wraps and filters it.
Sampler samplerOfMeta(const QString &meta);
/// Empty if the asset has no .meta.
QString guidOf(const QString &asset);
/// The name that a .shader gives itself; empty if it cannot be read.
QString shaderNameOf(const QString &file);

struct FolderIndex;

/// The Unity project around a file. It looks for assets outwards from that file, only as far as it must. The first
/// search may take seconds, so it belongs on a worker thread; what it learns of each folder serves all later ones.
class Project
{
public:
    explicit Project(const QString &file);

    /// The folder that holds Assets; empty for a file that is in no project.
    const QString &root() const { return m_root; }
    /// The highest folder that is searched.
    const QString &top() const { return m_top; }
    bool isGamma() const;
    /// The shader, material or image that has this GUID; empty if there is none.
    QString find(const QString &guid);
    /// The file of the shader that gives itself this name; empty if there is none.
    QString shaderNamed(const QString &name);

private:
    /// The first answer that a folder gives, the nearest first.
    QString search(const std::function<QString(const FolderIndex &)> &look);
    bool readNextFolder();

    QString m_root;
    QString m_top;
    QStringList m_pending;
    QSet<QString> m_visited;
    QList<std::shared_ptr<const FolderIndex>> m_folders;
};

} // namespace glint::unity
