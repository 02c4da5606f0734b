#include "core/export/exported_files.h"

#include "core/images/cube_faces.h"
#include "core/images/images.h"
#include "core/images/radiance.h"
#include "core/sky/prefiltered_sky.h"

#include <QDir>

namespace glint {

ExportedFiles::ExportedFiles(const QList<OutputFile> &files)
{
    for (const OutputFile &file : files)
        m_files.insert(QFileInfo(file.path).fileName(), file.bytes);
}

ExportedFiles::ExportedFiles(QString folder) : m_folder(std::move(folder)) {}

bool ExportedFiles::has(const QString &name) const
{
    return names().contains(name);
}

QByteArray ExportedFiles::bytes(const QString &name) const
{
    if (!has(name))
        reject({m_folder.isEmpty() ? name : m_folder + '/' + name}, "this file of the export is missing");
    return m_folder.isEmpty() ? m_files[name] : require(readBytes(m_folder + '/' + name, maxImageFileBytes));
}

QImage ExportedFiles::image(const QString &name) const
{
    return require(decodeImage(bytes(name), {name}));
}

QImage ExportedFiles::floatImage(const QString &name) const
{
    Problems warnings;
    return halfFloatImage(readRadiance(bytes(name), {name}).finish(warnings));
}

QImage ExportedFiles::cube(const QStringList &faces) const
{
    QList<QImage> images;
    for (const QString &face : faces)
        images.append(image(face));
    return stripOf(images);
}

QStringList ExportedFiles::names() const
{
    return m_folder.isEmpty() ? m_files.keys() : QDir(m_folder).entryList(QDir::Files | QDir::Hidden);
}

} // namespace glint
