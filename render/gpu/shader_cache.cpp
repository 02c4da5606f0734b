#include "render/gpu/shader_cache.h"

#include "core/base/files.h"
#include "core/base/own_folders.h"

#include <QCryptographicHash>
#include <QDir>

namespace glint {
namespace {

constexpr qsizetype maxCachedShaders = 1000;
constexpr qint64 maxShaderBytes = 16 << 20;
constexpr QCryptographicHash::Algorithm digest = QCryptographicHash::Sha1;

QDir shaderFolder()
{
    return {cacheFolder() + "/shaders"};
}

QString entryFor(const QByteArray &recipe)
{
    return shaderFolder().filePath(QCryptographicHash::hash(recipe, digest).toHex());
}

} // namespace

/// An entry begins with a digest of the rest, so that a damaged one never reaches the driver.
QByteArray readCachedShader(const QByteArray &recipe)
{
    const QByteArray bytes = readBytes(entryFor(recipe), maxShaderBytes).value_or(QByteArray());
    const int length = QCryptographicHash::hashLength(digest);
    const QByteArray shader = bytes.mid(length);
    return bytes.left(length) == QCryptographicHash::hash(shader, digest) ? shader : QByteArray();
}

void writeCachedShader(const QByteArray &recipe, const QByteArray &shader)
{
    const QDir folder = shaderFolder();
    QFile file(entryFor(recipe));
    if (!folder.mkpath(".") || !file.open(QIODevice::WriteOnly))
        return;
    file.write(QCryptographicHash::hash(shader, digest) + shader);
    if (folder.entryList(QDir::Files, QDir::Unsorted).size() <= maxCachedShaders)
        return;
    for (const QFileInfo &old : folder.entryInfoList(QDir::Files, QDir::Time).mid(maxCachedShaders / 2))
        QFile::remove(old.filePath());
}

} // namespace glint
