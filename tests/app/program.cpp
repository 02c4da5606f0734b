#include "tests/app/program.h"

#include <QCoreApplication>
#include <QDir>
#include <QDirListing>
#include <QJsonArray>
#include <QJsonDocument>

namespace glint::test {

QString program()
{
    return QCoreApplication::applicationDirPath() + "/glint";
}

QJsonObject Outcome::json() const
{
    return QJsonDocument::fromJson(output).object();
}

QByteArray Outcome::at(const QString &path) const
{
    QJsonValue value = json();
    for (const QString &step : path.split('/')) {
        const QJsonArray list = value.toArray();
        value = value.toObject().value(step);
        for (const auto &entry : list) {
            if (entry.toObject().value("name") == step)
                value = entry;
        }
    }
    return value.isUndefined() ? "nothing" : value.toJson(QJsonDocument::Compact);
}

Workplace::Workplace()
{
    for (const char *name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
        environment.remove(name);
    QDir(path()).mkdir(".home");
    environment.insert("GLINT_HOME", path(".home"));
    environment.insert("XDG_CACHE_HOME", path(".home/cache")); // Mesa's
}

Outcome Workplace::run(const QStringList &arguments) const
{
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(path());
#ifdef Q_OS_UNIX
    process.setChildProcessModifier(beforeStart);
#endif
    process.start(program(), arguments);
    const bool hasEnded = process.waitForFinished(300'000) && process.exitStatus() == QProcess::NormalExit;
    return {hasEnded ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

QImage Workplace::picture(const QString &name) const
{
    return QImage(path(name)).convertToFormat(QImage::Format_RGB32);
}

void Workplace::addSample(const QString &folder) const
{
    QDir().mkpath(path(folder));
    for (const QFileInfo &file : QDir(sourcePath("tests/version1")).entryInfoList(QDir::Files))
        QFile::copy(file.filePath(), path(folder + '/' + file.fileName()));
}

QMap<QString, QByteArray> Workplace::contents(const QString &folder) const
{
    using Flag = QDirListing::IteratorFlag;
    QMap<QString, QByteArray> files;
    for (const auto &entry : QDirListing(path(folder), Flag::FilesOnly | Flag::Recursive)) {
        const QString name = QDir(path(folder)).relativeFilePath(entry.filePath());
        files.insert(name, read(folder + '/' + name));
    }
    return files;
}

} // namespace glint::test
