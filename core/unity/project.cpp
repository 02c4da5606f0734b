#include "core/unity/project.h"

#include "core/base/file_memo.h"
#include "core/base/files.h"
#include "core/shaderlab/shaderlab.h"

#include <QDir>
#include <QHash>
#include <QRegularExpression>

#include <atomic>

namespace glint::unity {

struct FolderIndex
{
    QString path;
    QString realPath;
    QStringList folders;            ///< In reverse order.
    QHash<QString, QString> assets; ///< By GUID.
    QStringList shaders;
    std::chrono::steady_clock::time_point readAt = std::chrono::steady_clock::now();
};

namespace {

/// A file outside any project may lie in a home folder, which is not to be searched to its end.
constexpr qsizetype maxLooseFolders = 500;

QString textOf(const QString &file)
{
    return QString::fromUtf8(readBytes(file, maxTextFileBytes).value_or(QByteArray()));
}

QString parentOf(const QString &path)
{
    return QFileInfo(path).absolutePath();
}

QString rootOf(const QString &file)
{
    QString root;
    for (QString path = parentOf(file); parentOf(path) != path; path = parentOf(path)) {
        const QDir parent(parentOf(path));
        if (!QStringList{"Assets", "Packages", "Library"}.contains(QFileInfo(path).fileName())
            || !parent.exists("Assets"))
            continue;
        root = parent.path();
        if (parent.exists("ProjectSettings"))
            break;
    }
    return root;
}

/// A package or an unpacked download reaches as far up as its folders have a .meta.
QString looseTop(QString folder)
{
    while (parentOf(folder) != folder
           && (QFileInfo::exists(folder + ".meta") || QFileInfo(folder).fileName() == "Materials"))
        folder = parentOf(folder);
    return folder;
}

std::shared_ptr<const FolderIndex> readFolder(const QString &folder)
{
    static const QSet<QString> endings{"shader", "shadergraph", "mat", "png", "jpg", "jpeg", "tga",  "bmp",
                                       "tif",    "tiff",        "gif", "psd", "exr", "hdr",  "webp", "dds"};
    auto index = std::make_shared<FolderIndex>(folder, QFileInfo(folder).canonicalFilePath());
    const QFileInfoList entries =
        QDir(folder).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Name | QDir::Reversed);
    for (const QFileInfo &entry : entries) {
        // Unity leaves out what ends in a tilde.
        if (entry.isDir() && !entry.fileName().endsWith('~')) {
            index->folders.append(entry.filePath());
        } else if (entry.isFile() && endings.contains(entry.suffix().toLower())) {
            if (const QString guid = guidOf(entry.filePath()); !guid.isEmpty())
                index->assets.tryInsert(guid, entry.filePath());
            if (entry.suffix().compare("shader", Qt::CaseInsensitive) == 0)
                index->shaders.append(entry.filePath());
        }
    }
    return index;
}

FileMemo<std::shared_ptr<const FolderIndex>> &folderIndexes()
{
    static FileMemo<std::shared_ptr<const FolderIndex>> indexes(100'000);
    return indexes;
}

std::shared_ptr<const FolderIndex> indexOf(const QString &folder)
{
    return folderIndexes().get(folder, [&] { return readFolder(folder); });
}

} // namespace

QString metaOf(const QString &asset)
{
    return textOf(asset + ".meta");
}

QString metaValue(const QString &text, const QString &key)
{
    const QString start = key + ':';
    for (const QStringView line : QStringView(text).tokenize(u'\n')) {
        if (line.trimmed().startsWith(start))
            return line.trimmed().sliced(start.size()).trimmed().toString();
    }
    return {};
}

Sampler samplerOfMeta(const QString &meta)
{
    // Before Unity 2017 one mode served both axes. -1 stands for the default.
    const auto wrapOf = [&](const char *key) {
        const QString own = metaValue(meta, key);
        return Wrap(std::clamp((own.isEmpty() ? metaValue(meta, "wrapMode") : own).toInt(), 0, 2));
    };
    return {{wrapOf("wrapU"), wrapOf("wrapV")},
            metaValue(meta, "filterMode") == "0" ? Filter::Nearest : Filter::Linear};
}

QString guidOf(const QString &asset)
{
    static const QRegularExpression line(R"(^\x{feff}?guid: *["']?([0-9a-fA-F]{32})\b)",
                                         QRegularExpression::MultilineOption);
    QFile meta(asset + ".meta");
    return meta.open(QIODevice::ReadOnly) ? line.match(QString::fromUtf8(meta.read(512))).captured(1).toLower()
                                          : QString();
}

QString shaderNameOf(const QString &file)
{
    static FileMemo<QString> names(20'000);
    return names.get(file, [&] {
        return attempt([&] { return shaderlab::parseName(file, textOf(file)); }).value_or(QString());
    });
}

Project::Project(const QString &file)
    : m_root(rootOf(file)), m_top(m_root.isEmpty() ? looseTop(parentOf(file)) : m_root)
{
    for (QString folder = parentOf(file); folder != m_top; folder = parentOf(folder))
        m_pending.append(folder);
    if (m_root.isEmpty())
        m_pending.append(m_top);
    else
        m_pending << m_root + "/Assets" << m_root + "/Packages" << m_root + "/Library/PackageCache";
}

bool Project::isGamma() const
{
    return !m_root.isEmpty()
           && metaValue(textOf(m_root + "/ProjectSettings/ProjectSettings.asset"), "m_ActiveColorSpace") == "0";
}

QString Project::search(const std::function<QString(const FolderIndex &)> &look)
{
    for (qsizetype i = 0; i < m_folders.size() || readNextFolder(); ++i) {
        if (QString found = look(*m_folders[i]); !found.isEmpty())
            return found;
    }
    return {};
}

QString Project::find(const QString &guid)
{
    if (guid.isEmpty())
        return {};
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    const auto look = [&](const FolderIndex &folder) { return folder.assets.value(guid); };
    QString found = search(look);
    if (!found.isEmpty() && guidOf(found) == guid)
        return found;

    // A .meta can be rewritten without its folder seeming to change, so a miss reads the folders again. Materials
    // often miss, so that may take no more than a tenth of the time.
    static std::atomic<Clock::time_point> nextRereading;
    const bool rereadsAll = start >= nextRereading.load();
    for (std::shared_ptr<const FolderIndex> &folder : m_folders) {
        if ((rereadsAll && folder->readAt < start) || folder->assets.contains(guid)) {
            folderIndexes().forget(folder->path);
            folder = indexOf(folder->path);
        }
    }
    if (rereadsAll)
        nextRereading = start + (10 * (Clock::now() - start));
    return search(look);
}

QString Project::shaderNamed(const QString &name)
{
    return search([&](const FolderIndex &folder) {
        const auto found = std::ranges::find(folder.shaders, name, shaderNameOf);
        return found == folder.shaders.end() ? QString() : *found;
    });
}

bool Project::readNextFolder()
{
    while (!m_pending.isEmpty() && (!m_root.isEmpty() || m_visited.size() < maxLooseFolders)) {
        const std::shared_ptr<const FolderIndex> index = indexOf(m_pending.takeFirst());
        if (index->realPath.isEmpty() || m_visited.contains(index->realPath)) // links may form a ring
            continue;
        m_visited.insert(index->realPath);
        m_folders.append(index);
        for (const QString &folder : index->folders)
            m_pending.prepend(folder);
        return true;
    }
    return false;
}

} // namespace glint::unity
