#include "core/images/images.h"

#include "core/images/tga.h"

#include <QBuffer>
#include <QColorSpace>
#include <QImageReader>
#include <QtEndian>

#include <algorithm>
#include <array>
#include <cerrno>
#include <span>
#include <string_view>

namespace glint {
namespace {

using namespace std::string_view_literals;

struct Signature
{
    std::string_view magic;
    const char *format;
    qsizetype offset = 0;
};

constexpr std::array<Signature, 9> readable{{
    {"\x89PNG", "png"},
    {"\xff\xd8\xff", "jpg"},
    {"BM", "bmp"},
    {"II*\0"sv, "tif"},
    {"MM\0*"sv, "tif"},
    {"II+\0"sv, "tif"},
    {"MM\0+"sv, "tif"},
    {"WEBP", "webp", 8},
    {"GIF8", "gif"},
}};

constexpr std::array<Signature, 6> unreadable{{
    {"DDS ", "a DDS texture"},
    {"\xabKTX", "a KTX texture"},
    {"8BPS", "a Photoshop document"},
    {"v/1\x01", "an OpenEXR image"},
    {"#?R", "a Radiance HDR image"},
    {"version https://git-lfs", "a Git LFS pointer to an image"},
}};

QString formatOf(QByteArrayView bytes, std::span<const Signature> signatures)
{
    for (const Signature &signature : signatures) {
        if (bytes.mid(signature.offset).startsWith(signature.magic))
            return signature.format;
    }
    return {};
}

/// Whether an end marker follows the first scan. Segments are stepped over, since one may hold a whole thumbnail.
bool isWholeJpeg(QByteArrayView bytes)
{
    qsizetype at = 2;
    while (at + 4 <= bytes.size() && bytes[at] == '\xff' && bytes[at + 1] != '\xda')
        at += bytes[at + 1] == '\xff' ? 1 : 2 + qFromBigEndian<quint16>(bytes.data() + at + 2);
    return bytes.mid(at).contains("\xff\xd9");
}

bool isWholeBmp(QByteArrayView bytes, const QSize &size)
{
    constexpr qsizetype headerBytes = 34;
    const auto field = [&](int at) { return qint64(qFromLittleEndian<quint32>(bytes.data() + at)); };
    if (bytes.size() < headerBytes || field(14) < 40 || field(30) == 1 || field(30) == 2)
        return true; // an early header, or run-length coding
    const qint64 rowBytes = (size.width() * (field(28) & 0xffff) + 31) / 32 * 4;
    return bytes.size() + 3 >= field(10) + rowBytes * size.height();
}

void checkSize(const QSize &size, const Place &place)
{
    if (std::max(size.width(), size.height()) > maxImageSide) {
        reject(place, QString("the image is %1 x %2 pixels; the limit is %3 on each side")
                          .arg(size.width())
                          .arg(size.height())
                          .arg(maxImageSide));
    }
}

QImage decodeWithQt(QByteArray bytes, const QString &ending, const Place &place)
{
    // Qt's own limit would stop 8192 x 8192 at 16 bits. checkSize() guards instead.
    [[maybe_unused]] static const bool isUnlimited = (QImageReader::setAllocationLimit(0), true);
    errno = 0; // Qt's readers report a failed allocation as bad data
    QBuffer buffer(&bytes);
    QImageReader reader(&buffer, ending.toLatin1());
    checkSize(reader.size(), place);
    // Qt fills in what these two lack, and reports success.
    if ((ending == "jpg" && !isWholeJpeg(bytes)) || (ending == "bmp" && !isWholeBmp(bytes, reader.size())))
        reject(place, "the image is cut short");
    QImage image = reader.size().isEmpty() ? QImage() : reader.read();
    if (image.isNull() && errno == ENOMEM)
        reject(place, noMemoryForImage);
    if (image.isNull())
        reject(place, QString("this %1 image is damaged or cut short").arg(ending.toUpper()));
    image.setColorSpace({});
    image.convertTo(QImage::Format_RGBA8888);
    if (image.isNull())
        reject(place, noMemoryForImage);
    return image;
}

} // namespace

QString imageEnding(QByteArrayView bytes)
{
    const QString ending = formatOf(bytes, readable);
    return ending.isEmpty() && tgaSize(bytes) ? "tga" : ending;
}

Result<QImage> decodeImage(const QByteArray &bytes, const Place &place)
{
    return attempt([&] {
        if (bytes.isEmpty())
            reject(place, "the file is empty");
        if (const QString what = formatOf(bytes, unreadable); !what.isEmpty())
            reject(place, QString("this is %1; Glint reads PNG, JPEG, TGA, BMP, TIFF and WebP").arg(what));
        const QString ending = imageEnding(bytes);
        if (ending.isEmpty())
            reject(place, "this is not a PNG, JPEG, TGA, BMP, TIFF or WebP image");
        if (ending != "tga")
            return decodeWithQt(bytes, ending, place);
        checkSize(*tgaSize(bytes), place);
        return require(decodeTga(bytes, place));
    });
}

bool isGrey(const QImage &image)
{
    constexpr int noise = 12;
    const int step = std::max(image.height() / 256, 1);
    for (int y = 0; y < image.height(); y += step) {
        const uchar *pixel = image.constScanLine(y);
        for (int x = 0; x < image.width(); ++x, pixel += 4) {
            const auto [least, most] = std::minmax({pixel[0], pixel[1], pixel[2]});
            if (most - least > noise)
                return false;
        }
    }
    return true;
}

} // namespace glint
