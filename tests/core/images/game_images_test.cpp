#include "core/images/conversions.h"
#include "core/images/images.h"
#include "core/images/png.h"
#include "tests/support/damage.h"
#include "tests/support/folder.h"
#include "tests/support/suite.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <QRandomGenerator>
#include <QtEndian>

using namespace glint;

namespace {

/// Four by four. `format` is a FourCC, or the number of a DXGI format.
QByteArray ddsOf(const QByteArray &format, const QByteArray &data, const QMap<int, quint32> &fields = {})
{
    const bool isDxgi = format.toInt() > 0;
    QByteArray header = QByteArray("DDS ").leftJustified(isDxgi ? 148 : 128, '\0');
    header.replace(84, 4, isDxgi ? "DX10" : format.leftJustified(4, '\0'));
    QMap<int, quint32> all{{4, 124}, {12, 4}, {16, 4}, {80, 4}};
    if (isDxgi)
        all.insert(128, format.toUInt());
    all.insert(fields);
    for (const auto [at, value] : all.asKeyValueRange())
        qToLittleEndian(value, header.data() + at);
    return header + QByteArray::fromHex(data);
}

/// Two by one. All of its parts are given in hexadecimal.
QByteArray psdOf(const QByteArray &channels, const QByteArray &depthAndMode, const QByteArray &data,
                 const QByteArray &resourcesAndLayers = "00000000 00000000")
{
    return "8BPS"
           + QByteArray::fromHex("0001 000000000000" + channels + "00000001 00000002" + depthAndMode + "00000000"
                                 + resourcesAndLayers + data);
}

/// One pixel.
QByteArray exrOf(const QMap<QByteArray, float> &channels, int blankBefore = 0)
{
    const test::Folder folder;
    Imf::Header header(1, 1);
    header.displayWindow().min.x = -blankBefore;
    Imf::FrameBuffer buffer;
    for (const auto &[name, value] : channels.asKeyValueRange()) {
        header.channels().insert(name, Imf::Channel(Imf::FLOAT));
        buffer.insert(name, Imf::Slice::Make(Imf::FLOAT, &value, header.dataWindow()));
    }
    {
        Imf::OutputFile file(qPrintable(folder.path("a.exr")), header);
        file.setFrameBuffer(buffer);
        file.writePixels(1);
    }
    return folder.read("a.exr");
}

QByteArray tiffOf(const QImage &image)
{
    QBuffer buffer;
    image.save(&buffer, "tiff");
    return buffer.data();
}

QImage imageFrom(int side, const std::function<QColor(int x, int y)> &colorAt,
                 QImage::Format format = QImage::Format_RGBA8888)
{
    QImage image(side, side, format);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x)
            image.setPixelColor(x, y, colorAt(x, y));
    }
    return image;
}

/// The texels with these numbers, as "rrggbbaa rrggbbaa".
QByteArray texelsIn(const QByteArray &file, const QList<int> &numbers, ImageUse use = ImageUse::Colors)
{
    const Result<QImage> image = decodeImage(file, {}, use);
    if (!image)
        return image.error().cause.toUtf8();
    const QImage bytes = image->convertToFormat(QImage::Format_RGBA8888);
    QByteArrayList texels;
    for (const qsizetype number : numbers)
        texels.append(QByteArray(reinterpret_cast<const char *>(bytes.constBits()) + 4 * number, 4).toHex());
    return texels.join(' ');
}

} // namespace

class GameImagesTest : public QObject
{
    Q_OBJECT

private slots:
    void ddsBlocksAreDecoded()
    {
        const QByteArray redToBlue = "00f8 1f00 e4000000";
        const QByteArray fullToNone = "ff00 880e00000000";
        QCOMPARE(texelsIn(ddsOf("DXT1", redToBlue), {0, 1, 2, 3}), "ff0000ff 0000ffff aa0055ff 5500aaff");
        QCOMPARE(texelsIn(ddsOf("71", "1f00 00f8 e4000000"), {2, 3}), "7f007fff 00000000");
        QCOMPARE(texelsIn(ddsOf("DXT3", "f1 00000000000000" + redToBlue), {0, 1}), "ff000011 0000ffff");
        QCOMPARE(texelsIn(ddsOf("DXT5", fullToNone + redToBlue), {1, 2, 3}), "0000ff00 aa0055db 5500aa24");
        QCOMPARE(texelsIn(ddsOf("ATI1", "00ff 880e00000000"), {2, 3}), "333333ff ffffffff");
        QCOMPARE(texelsIn(ddsOf("83", fullToNone + "8080 000000000000"), {0, 1}), "ff8000ff 008000ff");
        QCOMPARE(texelsIn(ddsOf("BC5S", "7f81 080000000000 0000 000000000000"), {0, 1}), "ff8000ff 008000ff");
        QCOMPARE(texelsIn(ddsOf("", QByteArray("e007").repeated(16),
                                {{80, 0x40}, {88, 16}, {92, 0xf800}, {96, 0x7e0}, {100, 0x1f}}),
                          {15}),
                 "00ff00ff");
        QCOMPARE(texelsIn(ddsOf("DXT1", redToBlue, {{12, 1}, {16, 3}}), {2}), "aa0055ff");
        QCOMPARE(decodeImage(ddsOf("DXT1", redToBlue.repeated(6), {{112, 0xfe00}}), {})->size(), QSize(24, 4));
    }

    // A random block of each mode, and four of its texels as Pillow 9 decodes them.
    void bc7AgreesWithAnotherDecoder()
    {
        const std::pair<const char *, const char *> blocks[] = {
            {"fb3feb3c9250b7974a9b528b69636321", "875a4cff c9b3caff 7badadff 7badadff"},
            {"9261b55ef55b7beafd809a9a9e925b79", "7ed2b0ff 54bdddff 759470ff 70cbbfff"},
            {"34342fa0fdb8b294d97fc6103d92089b", "e75affff 6b9442ff 0da763ff 1cbb63ff"},
            {"58fa5e039f52a8e8a95f64d6589c1f78", "7c7a58ff 7d95d5ff 7d95d5ff 7390aeff"},
            {"90066542ec38008d331dfd3b27241631", "4221b58e 33b6368e 38855f37 33b63637"},
            {"a094e2fe860397b774306378b5437d8a", "6ba9a69b 48e58bca 28a970f7 6b69a69b"},
            {"c05622d6d7a0b48cb048f279829caa65", "25d24942 30bd4558 30bd4558 3da04075"},
            {"80f899a3e1f16bdc45cc8e26863d5f3b", "18fb2841 588ba5b5 7a50c0d0 18fb2841"},
        };
        for (const auto &[block, texels] : blocks)
            QCOMPARE(texelsIn(ddsOf("98", block), {1, 6, 11, 15}), texels);
    }

    void aPsdGivesItsMergedPicture()
    {
        QCOMPARE(texelsIn(psdOf("0003", "0008 0003", "0000 0102 0304 0506"), {0, 1}), "010305ff 020406ff");
        QCOMPARE(texelsIn(psdOf("0004", "0008 0003", "0001 0002 0003 0002 0002 ff10 012021 ff30 ff40"), {0, 1}),
                 "10203040 10213040");
        QCOMPARE(texelsIn(psdOf("0001", "0010 0001", "0000 8080 ffff"), {0, 1}), "808080ff ffffffff");
        // With transparency, it has been laid over white.
        QCOMPARE(
            texelsIn(psdOf("0002", "0008 0001", "0000 cc00 33ff", "00000000 00000008 00000004 ffff0000"), {0}),
            "00000033");
    }

    void floatsAreColoursOrNumbers()
    {
        const QByteArray exr = exrOf({{"R", 0.214041F}, {"G", 7}, {"B", 0}});
        QCOMPARE(texelsIn(exr, {0}).replace("7f", "80"), "80ff00ff");
        QCOMPARE(texelsIn(exr, {0}, ImageUse::Numbers), "37ff00ff");
        QCOMPARE(texelsIn(exrOf({{"Z", 0.2F}}), {0}, ImageUse::Heights), "333333ff");
        QCOMPARE(texelsIn(exrOf({{"R", -0.6F}, {"G", 0.6F}, {"B", 1}}), {0}, ImageUse::Normals), "33ccffff");
        QCOMPARE(texelsIn(exrOf({{"R", 0.2F}, {"G", 0}, {"B", 0}, {"A", 0.2F}}), {0}, ImageUse::Numbers),
                 "ff000033");
        QCOMPARE(texelsIn(exrOf({{"X", -0.6F}, {"Y", 0.6F}, {"Z", 1}}), {0}, ImageUse::Normals), "33ccffff");
        QCOMPARE(texelsIn(exrOf({{"r", 1}, {"g", 0}, {"b", 0}}, 1), {0, 1}), "00000000 ff0000ff");
        QCOMPARE(texelsIn(exrOf({{"Y", -5}}, 1), {0, 1}, ImageUse::Normals), "d5d5d500 000000ff");
        VERIFY_PROBLEM(decodeImage(exrOf({{"U", 1}, {"V", 1}}), {}), "neither the channels");
    }

    void aClearTiffKeepsItsColour()
    {
        const QImage image =
            imageFrom(2, [](int x, int) { return QColor(200, 100, 50, 3 * x); }, QImage::Format_ARGB32);
        QCOMPARE(texelsIn(tiffOf(image), {0, 1}), "c8643200 c8643203");
        // One grey texel, whose second sample is of the kind that Photoshop writes.
        const QByteArray grey = QByteArray::fromHex(
            "49492a00 0a000000 c840 0900 0001 0300 01000000 01000000 0101 0300 01000000 01000000"
            "0201 0300 02000000 08000800 0301 0300 01000000 01000000 0601 0300 01000000 01000000"
            "1101 0400 01000000 08000000 1501 0300 01000000 02000000 1701 0400 01000000 02000000"
            "5201 0300 01000000 00000000 00000000");
        QCOMPARE(texelsIn(grey, {0}), "c8c8c840");
    }

    void normalsAndHeightsKeepSixteenBits()
    {
        const QByteArray png = pngBytes(
            imageFrom(1, [](int, int) { return QColor::fromRgba64(32800, 32700, 65535); }, QImage::Format_RGBA64));
        QCOMPARE(decodeImage(png, {}, ImageUse::Normals)->pixelColor(0, 0).rgba64().red(), 32800);
        QCOMPARE(decodeImage(png, {}, ImageUse::Heights)->depth(), 64);
        QCOMPARE(decodeImage(png, {}, ImageUse::Numbers)->depth(), 32);
        const QByteArray dds = ddsOf("56", QByteArray("2080").repeated(16));
        QCOMPARE(decodeImage(dds, {}, ImageUse::Heights)->pixelColor(3, 3).rgba64().red(), 32800);
    }

    void whatCannotBeReadIsNamed()
    {
        VERIFY_PROBLEM(decodeImage(ddsOf("95", {}), {}), "BC6H");
        VERIFY_PROBLEM(decodeImage(ddsOf("DXT5", "00"), {}), "cut short");
        VERIFY_PROBLEM(decodeImage(ddsOf("DXT1", {}, {{16, 1U << 31}}), {}), "limit");
        VERIFY_PROBLEM(decodeImage(psdOf("0004", "0008 0004", {}), {}), "Image > Mode");
        VERIFY_PROBLEM(
            decodeImage(
                psdOf("0003", "0008 0003", {}, "00000012 3842494d 0421 0000 00000005 0000000100 00 00000000"), {}),
            "Maximize Compatibility");
    }

    void normalMapsGetThreeChannels()
    {
        const auto converted = [](const QColor &color, NormalForm form) {
            return asNormalMap(imageFrom(2, [&](int, int) { return color; }), form, usualBumpDepth)
                .pixelColor(0, 0);
        };
        QCOMPARE(converted({128, 204, 0}, NormalForm::Automatic), QColor(128, 204, 229));
        QCOMPARE(converted({255, 128, 128, 204}, NormalForm::Automatic), QColor(204, 128, 229));
        QCOMPARE(converted({128, 204, 255}, NormalForm::Automatic), QColor(128, 204, 255));
        QCOMPARE(converted({128, 204, 255}, NormalForm::TwoChannel), QColor(128, 204, 229));
        // It rises by its whole depth over a quarter of its width, to the right and downwards.
        const QImage slope =
            imageFrom(20, [](int x, int y) { return QColor::fromHsv(0, 0, std::min(51 * (x + y), 255)); });
        QCOMPARE(asNormalMap(slope, NormalForm::Automatic, 0.25).pixelColor(1, 1), QColor(54, 201, 201));

        QCOMPARE(converted({128, 128, 128, 204}, NormalForm::Automatic), QColor(204, 128, 229));
        const QImage island =
            imageFrom(4, [](int x, int) { return x < 3 ? QColor(Qt::black) : QColor(128, 204, 0); });
        QCOMPARE(asNormalMap(island, NormalForm::Automatic, 1).pixelColor(3, 0), QColor(128, 204, 229));
        const QImage wood = imageFrom(20, [](int x, int) { return QColor(100 + 6 * x, 60 + 4 * x, 30 + 2 * x); });
        QCOMPARE(asNormalMap(wood, NormalForm::Automatic, 1), asNormalMap(wood, NormalForm::Heights, 1));
        const QImage onGrey =
            imageFrom(20, [](int x, int) { return x < 15 ? QColor(50, 50, 50) : QColor(128, 128, 255); });
        QCOMPARE(asNormalMap(onGrey, NormalForm::Automatic, 1), onGrey);
    }

    void theWayOfGreenShowsInTheBumps()
    {
        const QImage hills = imageFrom(64, [](int x, int y) {
            return QColor::fromHsv(0, 0,
                                   int(128 + 100 * std::sin(0.3 * x + std::cos(0.2 * y)) * std::sin(0.4 * y)));
        });
        const QImage up = asNormalMap(hills, NormalForm::Heights, 0.05);
        const QImage down = imageFrom(64, [&](int x, int y) { return QColor(up.pixel(x, y) ^ 0xff00); });
        QCOMPARE(hasGreenDown(up), false);
        QCOMPARE(hasGreenDown(down), true);
        QCOMPARE(hasGreenDown(imageFrom(64, [](int, int) { return QColor(128, 200, 230); })), std::nullopt);
    }

    void damagedFilesAreReadOrRefused()
    {
        const QByteArrayList files{
            ddsOf("98", QByteArray("5a").repeated(96), {{136, 4}}),
            ddsOf("", QByteArray("11").repeated(64), {{80, 0x41}, {88, 32}, {92, 0xff}}),
            psdOf("0004", "0008 0003", "0001 0002 0003 0002 0002 ff10 012021 ff30 ff40",
                  "00000000 00000008 00000004 ffff0000"),
            psdOf("0001", "0020 0001", "0000 3f800000 3f000000"),
            exrOf({{"R", 1}, {"G", 1}, {"B", 1}}),
            tiffOf(imageFrom(2, [](int, int) { return QColor(1, 2, 3, 4); }, QImage::Format_ARGB32))};
        QRandomGenerator random(19);
        int read = 0;
        for (int round = 0; round < 3000; ++round) {
            const Result<QImage> image =
                decodeImage(test::withDamagedBytes(files[round % files.size()], random), {});
            read += image ? 1 : 0;
            QVERIFY(image ? image->format() == QImage::Format_RGBA8888 : !image.error().cause.isEmpty());
        }
        QVERIFY(read > 500 && read < 2500);
    }
};

GLINT_TEST(GameImagesTest)
#include "game_images_test.moc"
