#include "core/base/file_version.h"

#include "core/base/files.h"

#include <QCryptographicHash>

#include <atomic>

namespace glint {

QByteArray fingerprint(QByteArray bytes)
{
    return QCryptographicHash::hash(bytes.replace("\r\n", "\n"), QCryptographicHash::Sha256).toHex();
}

FileVersion FileVersion::of(const QByteArray &bytes, QString text)
{
    static std::atomic<quint64> last = 0;
    return {glint::fingerprint(bytes), ++last, std::move(text)};
}

Result<FileVersion> readVersion(const QString &file)
{
    return readBytes(file, maxTextFileBytes).and_then([&](const QByteArray &bytes) {
        return textOfFile(bytes, file).transform([&](const QString &text) {
            return FileVersion::of(bytes, text);
        });
    });
}

} // namespace glint
