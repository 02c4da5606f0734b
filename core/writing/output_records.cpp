#include "core/writing/output_records.h"

#include "core/base/own_folders.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>

namespace glint {
namespace {

QString recordPath(const QString &path)
{
    return cacheFolder() + "/exports/"
           + QCryptographicHash::hash(realPath(path).toUtf8(), QCryptographicHash::Sha256).first(16).toHex();
}

QJsonObject readRecord(const QString &path)
{
    return QJsonDocument::fromJson(readBytes(recordPath(path), maxTextFileBytes).value_or(QByteArray())).object();
}

bool isSameSource(const QJsonObject &record, const Maker &maker)
{
    const QString source = record["scene"].toString();
    // Work that began on a model or a material takes a scene's name when it is first saved.
    const bool wasRenamed = !source.endsWith(".glint", Qt::CaseInsensitive) && !maker.id.isEmpty()
                            && record["id"].toString() == maker.id;
    return source.isEmpty() || wasRenamed
           || (!maker.source.isEmpty() && realPath(source) == realPath(maker.source));
}

} // namespace

QString whyNotOwnOutput(const QString &path, const QByteArray &present, const Maker &maker)
{
    const QJsonObject record = readRecord(path);
    const bool isExport = maker.job != Maker::Job::Save;
    if (record.isEmpty() || isExport == (record["job"].toInt() == int(Maker::Job::Save)))
        return isExport ? "this file is not known to be an export of Glint's" : "this file was not saved by Glint";
    if (record["content"].toString() != QLatin1StringView(present))
        return QString("this file has been edited since it was %1").arg(isExport ? "exported" : "saved");
    if (maker.job == Maker::Job::CopyImage
        || isSameSource(record, maker)) // no image takes a name that another needs
        return {};
    return (isExport ? "this file was exported from another scene, " : "this file was made from ")
           + QDir::toNativeSeparators(record["scene"].toString());
}

bool isRecordedFor(const QString &path, const Maker &maker)
{
    const QJsonObject record = readRecord(path);
    return !record.isEmpty() && record["job"].toInt() == int(maker.job) && !record["shared"].toBool()
           && isSameSource(record, maker);
}

std::optional<OutputFile> recordOf(const QString &path, const QByteArray &content, const Maker &maker)
{
    const QJsonObject old = readRecord(path);
    QJsonObject record{{"job", int(maker.job)},
                       {"scene", maker.source},
                       {"id", maker.id},
                       {"content", QString::fromLatin1(content)}};
    // Two images that are alike today have one copy, which neither may replace when it changes.
    if (maker.job == Maker::Job::CopyImage && old["content"] == record["content"]
        && (old["shared"].toBool() || (old["job"] == record["job"] && !isSameSource(old, maker))))
        record.insert("shared", true);
    if (record == old)
        return std::nullopt;
    return OutputFile{recordPath(path), QJsonDocument(record).toJson()};
}

} // namespace glint
