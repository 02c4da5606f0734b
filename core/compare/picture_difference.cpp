#include "core/compare/picture_difference.h"

#include <algorithm>
#include <cmath>
#include <new>

namespace glint {

QString PictureDifference::text() const
{
    if (largest == 0)
        return "Identical";
    return QString("Largest %1/255  ·  mean %2/255  ·  %3% of pixels differ  ·  PSNR %4 dB")
        .arg(largest)
        .arg(mean, 0, 'f', 2)
        .arg(changedShare * 100, 0, 'f', 1)
        .arg(20 * std::log10(255 / rootMeanSquare), 0, 'f', 1);
}

PictureDifference differenceOf(const QImage &first, const QImage &second, int gain)
{
    Q_ASSERT(first.size() == second.size());
    PictureDifference result{first.convertToFormat(QImage::Format_RGBX8888)};
    const QImage other = second.convertToFormat(QImage::Format_RGBX8888);
    if (!first.isNull() && (!result.picture.bits() || other.isNull()))
        throw std::bad_alloc();
    const int lineBytes = 4 * other.width();
    qint64 sum = 0;
    qint64 sumOfSquares = 0;
    qint64 changed = 0;
    for (int y = 0; y < other.height(); ++y) {
        uchar *line = result.picture.scanLine(y);
        const uchar *otherLine = other.constScanLine(y);
        for (int pixel = 0; pixel < lineBytes; pixel += 4) {
            int largest = 0;
            for (int at = pixel; at < pixel + 3; ++at) {
                const int step = std::abs(line[at] - otherLine[at]);
                line[at] = uchar(std::min(step * gain, 255));
                largest = std::max(largest, step);
                sum += step;
                sumOfSquares += qint64(step) * step;
            }
            changed += largest > 1;
            result.largest = std::max(result.largest, largest);
        }
    }
    const double pixels = std::max(1.0, double(other.width()) * other.height());
    result.mean = double(sum) / (3 * pixels);
    result.rootMeanSquare = std::sqrt(double(sumOfSquares) / (3 * pixels));
    result.changedShare = double(changed) / pixels;
    return result;
}

} // namespace glint
