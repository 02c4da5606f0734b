#include "core/models/assembly/file_search.h"

#include <QDir>
#include <QRegularExpression>
#include <QUrl>

namespace glint {
namespace {

/// The entry that Windows or macOS would take for `path`; empty if there is none.
QString matchLoosely(const QString &path)
{
    const QFileInfo info(path);
    if (info.exists())
        return path;
    const QString folder = info.path() == path ? QString() : matchLoosely(info.path());
    if (folder.isEmpty())
        return {};
    const auto folded = [](const QString &name) {
        return name.normalized(QString::NormalizationForm_C).toCaseFolded();
    };
    const QString wanted = folded(info.fileName());
    for (const QString &name : QDir(folder).entryList(QDir::AllEntries | QDir::Hidden, QDir::Name)) {
        if (folded(name) == wanted)
            return QDir(folder).filePath(name);
    }
    return {};
}

/// The path itself, ever shorter tails of it below the model's folder, then its name in the usual folders.
QStringList placesFor(const QString &path, const QFileInfo &model)
{
    constexpr qsizetype longestTail = 4;
    const QDir home = model.absoluteDir();
    const QStringList steps = home.relativeFilePath(path).split('/');
    QStringList places{path};
    for (qsizetype count = std::min(steps.size(), longestTail); count > 0; --count)
        places.append(home.filePath(steps.last(count).join('/')));
    for (const QString &folder : {QString("textures"), model.completeBaseName() + ".fbm", QString("../textures")})
        places.append(home.filePath(folder + '/' + steps.last()));
    for (QString &place : places)
        place = QDir::cleanPath(place);
    places.removeDuplicates();
    return places;
}

} // namespace

QString findNamedFile(const QString &path, const QString &modelFile)
{
    constexpr qsizetype longestPath = 4096;
    if (QFileInfo(path).isFile() || path.size() > longestPath)
        return path;
    const QFileInfo model(modelFile);
    // Only what the model wrote is decoded: its own folder may have a percent sign in its name.
    const QDir home = model.absoluteDir();
    QString written = QUrl::fromPercentEncoding(home.relativeFilePath(path).toUtf8()).replace('\\', '/');
    if (written.startsWith("file:/"))
        written.remove(0, 5);
    const QString decoded = QDir::cleanPath(home.absoluteFilePath(written));

    QStringList places = placesFor(path, model) + placesFor(decoded, model);
    places.removeDuplicates();
    for (const QString &place : std::as_const(places)) {
        const QString found = matchLoosely(place);
        if (!found.isEmpty() && QFileInfo(found).isFile())
            return found;
    }
    static const QRegularExpression drive("(^|/)[A-Za-z]:/");
    return written.contains(drive) ? home.filePath(QFileInfo(decoded).fileName()) : decoded;
}

} // namespace glint
