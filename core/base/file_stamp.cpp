#include "core/base/file_stamp.h"

#include "core/windows/change_time.h"

#include <QDir>
#include <QFileInfo>
#include <QTimeZone>

namespace glint {
namespace {

qint64 changeTimeOf(const QFileInfo &file)
{
#ifdef Q_OS_WIN
    return windowsChangeTime(qUtf16Printable(QDir::toNativeSeparators(file.absoluteFilePath())));
#else
    return file.metadataChangeTime(QTimeZone::UTC).toMSecsSinceEpoch();
#endif
}

} // namespace

QString fileStamp(const QString &file)
{
    const QFileInfo info(file);
    if (!info.exists())
        return {};
    // Copying tools can keep a file's modification time, but not the time of its last change of status.
    return QString("%1 %2 %3")
        .arg(info.size())
        .arg(info.lastModified(QTimeZone::UTC).toMSecsSinceEpoch())
        .arg(changeTimeOf(info));
}

bool isJustChanged(const QString &file)
{
    const qint64 changed = QFileInfo(file).lastModified(QTimeZone::UTC).toMSecsSinceEpoch();
    const qint64 tick = changed % 1000 == 0 ? 2000 : 20; // FAT counts in twos of seconds
    return std::abs(QDateTime::currentMSecsSinceEpoch() - changed) <= tick;
}

} // namespace glint
