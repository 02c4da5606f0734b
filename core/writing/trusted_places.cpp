#include "core/writing/trusted_places.h"

#include "core/base/file_version.h"
#include "core/base/own_folders.h"
#include "core/writing/transaction.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>

namespace glint {
namespace {

QString placesFile(const QString &document)
{
    return dataFolder() + "/places/" + fingerprint(realPath(document).toUtf8()) + ".json";
}

QStringList rememberedPlaces(const QString &document)
{
    const QByteArray bytes = readBytes(placesFile(document), maxTextFileBytes).value_or(QByteArray());
    return QJsonDocument::fromJson(bytes).toVariant().toStringList();
}

} // namespace

TrustedPlaces::TrustedPlaces(const QString &document)
{
    if (!isUserFile(document))
        return;
    const QStringList remembered = rememberedPlaces(document);
    m_places = {remembered.begin(), remembered.end()};
    m_places.insert(QFileInfo(realPath(document)).path());
}

void TrustedPlaces::add(const QString &place)
{
    if (isUserFile(place))
        m_places.insert(realPath(place));
}

bool TrustedPlaces::contains(const QString &path) const
{
    for (QFileInfo place(realPath(path)); !m_places.contains(place.filePath()); place.setFile(place.path())) {
        if (place.path() == place.filePath())
            return false;
    }
    return true;
}

void TrustedPlaces::remember(const QString &document, const QStringList &named) const
{
    if (!isUserFile(document))
        return;
    const QString home = QFileInfo(realPath(document)).path();
    QStringList places;
    for (const QString &place : named) {
        if (isUserFile(place) && contains(place) && !isWithin(realPath(place), home))
            places.append(realPath(place));
    }
    if (places == rememberedPlaces(document))
        return;
    const QByteArray json = QJsonDocument(QJsonArray::fromStringList(places)).toJson();
    std::ignore = writeFiles({{placesFile(document), json}}); // without it, the user is only asked again
}

} // namespace glint
