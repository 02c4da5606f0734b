#pragma once

#include <QFlags>
#include <QStringList>

namespace glint {

/// What a file holds.
enum class FileKind { Scene, Material, Entity, Effect, Model, Image, Sky, Unknown };

enum class FileCapability {
    Read = 1,
    Save = 2,           ///< planSave() writes it.
    InUnityProject = 4, ///< It names other files by GUID, so reading it searches a project and may take seconds.
};
using FileCapabilities = QFlags<FileCapability>;
Q_DECLARE_OPERATORS_FOR_FLAGS(FileCapabilities)

struct FileFormat
{
    FileKind kind = FileKind::Unknown;
    QString name;        ///< As messages call it.
    QStringList endings; ///< In lower case, without the dot. The usual one comes first.
    FileCapabilities capabilities;

    bool has(FileCapability capability) const { return capabilities.testFlag(capability); }
};

/// Every format that Glint knows by its ending, also those that it can only give advice on.
const QList<FileFormat> &fileFormats();

/// For an ending that is not in the table, a format of the kind Unknown with no capabilities.
const FileFormat &formatOf(const QString &path);
FileKind kindOfFile(const QString &path);

/// The endings of the formats that Glint reads as this kind. The usual one comes first.
QStringList endingsOf(FileKind kind);

} // namespace glint
