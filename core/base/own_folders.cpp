#include "core/base/own_folders.h"

#include <QDir>
#include <QSettings>
#include <QStandardPaths>

namespace glint {
namespace {

std::optional<QString> underGlintHome(const QString &name)
{
    const QString home = qEnvironmentVariable("GLINT_HOME");
    return home.isEmpty() ? std::nullopt : std::optional(QDir(home).absoluteFilePath(name));
}

} // namespace

QString cacheFolder()
{
    return underGlintHome("cache").value_or(QStandardPaths::writableLocation(QStandardPaths::CacheLocation));
}

QString dataFolder()
{
    return underGlintHome("data").value_or(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation));
}

void placeSettings()
{
    if (const std::optional<QString> folder = underGlintHome("settings")) {
        QSettings::setDefaultFormat(QSettings::IniFormat);
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, *folder);
    }
}

} // namespace glint
