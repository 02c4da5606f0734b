#include "core/base/paths.h"

#include <QDir>
#include <QRegularExpression>

namespace glint {
namespace {

constexpr QLatin1StringView presetScheme("preset:");
constexpr QLatin1StringView presetFolder(":/presets/");

/// Whether a relative path means the same by every spelling of its holder.
bool staysBelow(const QString &path, const QFileInfo &holder)
{
    return isPresetPath(holder.filePath()) || (!path.contains("../") && path != ".." && !holder.isSymLink());
}

QDir realFolderOf(const QString &holder)
{
    return QFileInfo(realPath(holder)).absoluteDir();
}

} // namespace

QString resolvePath(const QString &written, const QString &holder)
{
    if (written.isEmpty())
        return {};
    const QString path = QString(written).replace('\\', '/');
    if (path.startsWith(presetScheme))
        return QDir::cleanPath(presetFolder + path.sliced(presetScheme.size()));
    if (holder.isEmpty() || QDir::isAbsolutePath(path))
        return QDir::cleanPath(QDir::current().absoluteFilePath(path));
    const QFileInfo info(holder);
    QString asSpelt = QDir::cleanPath(info.absoluteDir().filePath(path));
    if (staysBelow(path, info))
        return asSpelt;
    // Files of format 1 may count their steps from a link, as may those that people write.
    const QString real = QDir::cleanPath(realFolderOf(holder).filePath(path));
    return real == asSpelt || QFileInfo::exists(real) || !QFileInfo::exists(asSpelt) ? real : asSpelt;
}

QString relativePath(const QString &path, const QString &holder)
{
    if (isPresetPath(path))
        return presetScheme + path.sliced(presetFolder.size());
    if (path.isEmpty() || holder.isEmpty())
        return path;
    const QFileInfo info(holder);
    if (QString direct = info.absoluteDir().relativeFilePath(path); staysBelow(direct, info))
        return direct;
    const QDir home = realFolderOf(holder);
    const QFileInfo file(path);
    const QString asSpelt = home.relativeFilePath(path);
    const QString real = home.relativeFilePath(QDir(realPath(file.path())).filePath(file.fileName()));
    return real.count("../") < asSpelt.count("../") ? real : asSpelt;
}

QString realPath(const QString &path)
{
    constexpr int mostLinks = 40;
    QFileInfo info(resolvePath(path, {}));
    for (int links = 0; links < mostLinks && info.isSymLink() && !info.exists(); ++links)
        info.setFile(info.symLinkTarget());
    if (info.exists())
        return info.canonicalFilePath();
    return info.fileName().isEmpty() ? info.filePath() : QDir(realPath(info.path())).filePath(info.fileName());
}

bool isWithin(const QString &path, const QString &place)
{
    return path == place || path.startsWith(place.endsWith('/') ? place : place + '/');
}

bool isPresetPath(const QString &path)
{
    return path.startsWith(presetFolder);
}

bool isUserFile(const QString &path)
{
    return QDir::isAbsolutePath(path) && !isPresetPath(path);
}

QString safeFileName(const QString &name)
{
    constexpr qsizetype maxBytes = 200; // leaves room for a number and an ending within the usual 255
    static const QRegularExpression forbidden(R"([<>:"/\\|?*\x00-\x1f\x7f]|^[. ]|[. ]$)");
    static const QRegularExpression device(R"(^(con|prn|aux|nul|com\d|lpt\d)(\.|$))",
                                           QRegularExpression::CaseInsensitiveOption);
    QString safe = name.left(maxBytes);
    while (safe.toUtf8().size() > maxBytes || (!safe.isEmpty() && safe.back().isHighSurrogate()))
        safe.chop(1);
    safe.replace(forbidden, "_");
    return safe.isEmpty() || device.match(safe).hasMatch() ? '_' + safe : safe;
}

} // namespace glint
