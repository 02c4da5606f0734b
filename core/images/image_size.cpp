#include "core/images/image_size.h"

namespace glint {

void checkImageSize(qint64 width, qint64 height, const Place &place)
{
    if (std::max(width, height) > maxImageSide) {
        reject(place, QString("the image is %1 x %2 pixels; the limit is %3 on each side")
                          .arg(width)
                          .arg(height)
                          .arg(maxImageSide));
    }
}

QImage newImage(qint64 width, qint64 height, QImage::Format format, const Place &place)
{
    checkImageSize(width, height, place);
    if (std::min(width, height) < 1)
        reject(place, "the image has no pixels");
    QImage image(int(width), int(height), format);
    if (image.isNull())
        reject(place, noMemoryForImage);
    return image;
}

} // namespace glint
