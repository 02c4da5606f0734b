#include "core/models/mesh_cache.h"

#include "core/base/file_stamp.h"
#include "core/base/files.h"
#include "core/base/own_folders.h"
#include "core/models/builder.h"
#include "core/models/gmesh.h"
#include "core/models/models.h"

#include <QCryptographicHash>
#include <QDir>
#include <QTemporaryDir>

namespace glint {
namespace {

/// Glint's own readers check all that they read, and a small OBJ takes less time than starting a process.
bool needsBuilder(const QString &file)
{
    constexpr qint64 smallBytes = 1 << 20;
    const QFileInfo info(file);
    const QString ending = info.suffix().toLower();
    return info.isFile() && !isPresetPath(file) && ending != "gmesh"
           && (ending != "obj" || info.size() > smallBytes);
}

/// Another build of Glint may import differently, so it has entries of its own.
QString entryOf(const MeshCache &cache, const QString &file)
{
    const QByteArray key = (file + '\n' + fileStamp(cache.builder)).toUtf8();
    return cache.folder + '/' + QCryptographicHash::hash(key, QCryptographicHash::Sha256).toHex().first(32)
           + ".gmesh";
}

struct Entry
{
    Model model;
    QString record;
};

Result<Entry> readEntry(const QString &entry, const QString &file)
{
    return attempt([&] {
        Entry result;
        result.model = readGmesh(entry, file, &result.record);
        return result;
    });
}

bool isCurrent(const Entry &entry, const QString &file)
{
    Import recorded{file};
    adoptRecord(recorded, entry.record);
    return recorded.sources.contains(file) && !recorded.isOutdated();
}

void markAsUsed(const QString &entry)
{
    if (QFile file(entry); file.open(QIODevice::ReadWrite | QIODevice::ExistingOnly))
        file.setFileTime(QDateTime::currentDateTimeUtc(), QFile::FileModificationTime);
}

/// Drops the entries that were used longest ago, and what builders that were killed left behind.
void trim(const MeshCache &cache)
{
    constexpr int maxEntries = 1000;
    const QDir folder(cache.folder);
    qint64 bytes = 0;
    int count = 0;
    for (const QFileInfo &entry : folder.entryInfoList({"*.gmesh"}, QDir::Files, QDir::Time)) {
        bytes += entry.size();
        if (++count > maxEntries || bytes > cache.maxBytes)
            QFile::remove(entry.filePath());
    }
    for (const QFileInfo &scratch : folder.entryInfoList({"glint-build-*"}, QDir::Dirs | QDir::NoSymLinks)) {
        if (scratch.lastModified().daysTo(QDateTime::currentDateTime()) > 1)
            QDir(scratch.filePath()).removeRecursively();
    }
}

/// Nothing if the builder cannot be started, or cannot write in `folder`.
std::optional<Entry> build(const MeshCache &cache, Import &import, const QString &folder)
{
    if (folder.isEmpty() || !QDir().mkpath(folder))
        return std::nullopt;
    const QTemporaryDir scratch(folder + "/glint-build-XXXXXX");
    if (!scratch.isValid() || !runBuilder(cache.builder, import, scratch.filePath("model.gmesh")))
        return std::nullopt;
    Result<Entry> built = readEntry(scratch.filePath("model.gmesh"), import.file);
    if (!built)
        import.fail("the importer's result is not sound: " + built.error().cause);
    if (folder == cache.folder) {
        const QString entry = entryOf(cache, import.file);
        QFile::remove(entry);
        QFile::rename(scratch.filePath("model.gmesh"), entry);
        trim(cache);
    }
    return std::move(*built);
}

std::optional<Entry> lookUp(const MeshCache &cache, const QString &file)
{
    const QString path = entryOf(cache, file);
    Result<Entry> entry = readEntry(path, file);
    if (!entry || !isCurrent(*entry, file))
        return std::nullopt;
    markAsUsed(path);
    return std::move(*entry);
}

} // namespace

QString MeshCache::standardFolder()
{
    const QString caches = cacheFolder();
    return caches.isEmpty() ? QString() : caches + "/meshes";
}

Result<Model> MeshCache::load(Import &import) const
{
    if (builder.isEmpty() || !needsBuilder(import.file))
        return readModel(import);
    return attempt([&] {
        import.dependOn(import.file);
        std::optional<Entry> entry =
            lookUp(*this, import.file).or_else([&] { return build(*this, import, folder); }).or_else([&] {
                return build(*this, import, QDir::tempPath());
            });
        if (!entry)
            return require(readModel(import));
        adoptRecord(import, entry->record);
        return std::move(entry->model);
    });
}

} // namespace glint
