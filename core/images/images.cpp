#include "core/images/images.h"

#include "core/images/dds.h"
#include "core/images/exr.h"
#include "core/images/psd.h"
#include "core/images/tga.h"
#include "core/images/tiff_alpha.h"
#include "core/scene/color.h"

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

constexpr std::array<Signature, 12> readable{{
    {"\x89PNG", "png"},
    {"\xff\xd8\xff", "jpg"},
    {"BM", "bmp"},
    {"II*\0"sv, "tif"},
    {"MM\0*"sv, "tif"},
    {"II+\0"sv, "tif"},
    {"MM\0+"sv, "tif"},
    {"WEBP", "webp", 8},
    {"GIF8", "gif"},
    {"DDS ", "dds"},
    {"8BPS", "psd"},
    {"v/1\x01", "exr"},
}};

constexpr std::array<Signature, 4> unreadable{{
    {"\xabKTX", "a KTX texture"},
    {"ftypavif", "an AVIF image", 4},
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

QImage decodeWithQt(QByteArray bytes, const QString &ending, const Place &place)
{
    // Qt's own limit would stop 8192 x 8192 at 16 bits. checkImageSize() guards instead.
    [[maybe_unused]] static const bool isUnlimited = (QImageReader::setAllocationLimit(0), true);
    errno = 0; // Qt's readers report a failed allocation as bad data
    QBuffer buffer(&bytes);
    QImageReader reader(&buffer, ending.toLatin1());
    checkImageSize(reader.size().width(), reader.size().height(), place);
    // Qt fills in what these two lack, and reports success.
    if ((ending == "jpg" && !isWholeJpeg(bytes)) || (ending == "bmp" && !isWholeBmp(bytes, reader.size())))
        reject(place, "the image is cut short");
    QImage image = reader.size().isEmpty() ? QImage() : reader.read();
    if (image.isNull() && errno == ENOMEM)
        reject(place, noMemoryForImage);
    if (image.isNull())
        reject(place, QString("this %1 image is damaged or cut short").arg(ending.toUpper()));
    image.setColorSpace({});
    if (ending == "tif" && image.format() == QImage::Format_RGB32) // which Qt calls grey with alpha, too
        image.reinterpretAsFormat(QImage::Format_ARGB32);
    return image;
}

QImage decodeAsStored(const QByteArray &bytes, const Place &place)
{
    static const QString formats("PNG, JPEG, TGA, TIFF, BMP, WebP, PSD, DDS and OpenEXR");
    if (bytes.isEmpty())
        reject(place, "the file is empty");
    if (const QString what = formatOf(bytes, unreadable); !what.isEmpty())
        reject(place, QString("this is %1; Glint reads %2").arg(what, formats));
    const QString ending = imageEnding(bytes);
    if (ending.isEmpty())
        reject(place, "this is not an image in a format that Glint reads: " + formats);
    if (ending == "dds")
        return readDds(bytes, place);
    if (ending == "psd")
        return readPsd(bytes, place);
    if (ending == "exr")
        return readExrTexture(bytes, place);
    if (ending != "tga")
        return decodeWithQt(ending == "tif" ? withStraightAlpha(bytes) : bytes, ending, place);
    checkImageSize(tgaSize(bytes)->width(), tgaSize(bytes)->height(), place);
    return require(decodeTga(bytes, place));
}

/// Brings an image of floats into the range from 0 to 1. Heights may have any range, and normals may be signed.
void fitFloats(QImage &image, ImageUse use)
{
    image.convertTo(QImage::Format_RGBA32FPx4);
    const std::span texels = texelsOf<glm::vec4>(image);
    float least = 0;
    float most = 1;
    bool isColored = false;
    for (glm::vec4 &texel : texels) {
        texel = glm::mix(glm::vec4(0), texel, glm::lessThanEqual(glm::abs(texel), glm::vec4(1e30F)));
        least = std::min({least, texel.r, texel.g, texel.b});
        most = std::max({most, texel.r, texel.g, texel.b});
        isColored |= texel.r != texel.g || texel.g != texel.b;
    }
    if (use != ImageUse::Heights && (use != ImageUse::Normals || isColored)) {
        least = use == ImageUse::Normals && least < -0.02F ? -1 : 0;
        most = 1;
    }
    for (glm::vec4 &texel : texels) {
        texel = glm::clamp(glm::vec4((glm::vec3(texel) - least) / (most - least), texel.a), 0.0F, 1.0F);
        if (use == ImageUse::Colors)
            texel = encodeSrgb(texel);
    }
}

} // namespace

QString imageEnding(QByteArrayView bytes)
{
    const QString ending = formatOf(bytes, readable);
    return ending.isEmpty() && tgaSize(bytes) ? "tga" : ending;
}

Result<QImage> decodeImage(const QByteArray &bytes, const Place &place, ImageUse use)
{
    return attempt([&] {
        QImage image = decodeAsStored(bytes, place);
        const bool isDeep = image.depth() > 32 || image.format() == QImage::Format_Grayscale16;
        if (image.pixelFormat().typeInterpretation() == QPixelFormat::FloatingPoint)
            fitFloats(image, use);
        const bool keepsDepth = isDeep && (use == ImageUse::Heights || use == ImageUse::Normals);
        image.convertTo(keepsDepth ? QImage::Format_RGBA64 : QImage::Format_RGBA8888);
        if (image.isNull())
            reject(place, noMemoryForImage);
        return image;
    });
}

} // namespace glint
