#include "core/images/picture_file.h"

#include "core/base/files.h"
#include "core/base/text.h"

#include <QBuffer>
#include <QFileInfo>
#include <QImageWriter>

namespace glint {

QStringList pictureEndings()
{
    return {"png", "jpg", "jpeg", "bmp", "tif", "tiff", "webp"};
}

QStringList transparentEndings()
{
    return {"png", "tif", "tiff", "webp"};
}

Result<OutputFile> pictureFile(const QImage &picture, const QString &path)
{
    const QString ending = QFileInfo(path).suffix().toLower();
    if (!pictureEndings().contains(ending))
        return failure({path}, "a picture's name must end in " + alternatives(pictureEndings()));
    QBuffer buffer;
    QImageWriter writer(&buffer, ending.toLatin1());
    // For PNG, which loses nothing, this trades a little size for a lot of time.
    writer.setQuality(ending == "png" ? 70 : 95);
    if (!writer.write(picture))
        return failure({path}, "cannot be written: " + writer.errorString());
    return OutputFile{path, buffer.data()};
}

} // namespace glint
