#pragma once

#include <QBuffer>
#include <QImage>

namespace glint {

inline QByteArray pngBytes(const QImage &image)
{
    QBuffer buffer;
    image.save(&buffer, "png");
    return buffer.data();
}

} // namespace glint
