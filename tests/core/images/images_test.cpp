#include "core/assets/assets.h"
#include "core/images/images.h"
#include "tests/support/folder.h"
#include "tests/support/suite.h"

#include <QBuffer>
#include <QRandomGenerator>

using namespace glint;

namespace {

/// Red, green / blue, white: no flip leaves it the same.
QImage quarters(int alpha = 255)
{
    QImage image(2, 2, QImage::Format_RGBA8888);
    image.setPixelColor(0, 0, {255, 0, 0, alpha});
    image.setPixelColor(1, 0, {0, 255, 0});
    image.setPixelColor(0, 1, {0, 0, 255});
    image.setPixelColor(1, 1, {255, 255, 255});
    return image;
}

QImage filled(const QColor &color)
{
    QImage image(2, 2, QImage::Format_RGBA8888);
    image.fill(color);
    return image;
}

QByteArray encoded(const QImage &image, const char *format)
{
    QByteArray bytes;
    QBuffer buffer(&bytes);
    image.save(&buffer, format, 100);
    return bytes;
}

/// Two by two, with no footer. `palette` is its five header bytes.
QByteArray tga(char type, char bits, char descriptor, const char *data, const char *palette = nullptr)
{
    return QByteArray::fromHex(palette ? "0001" : "0000") + type
           + QByteArray::fromHex(palette ? palette : "0000000000") + QByteArray::fromHex("00000000 0200 0200")
           + bits + descriptor + QByteArray::fromHex(data);
}

class ImagesTest : public QObject
{
    Q_OBJECT

private slots:
    void decodes_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("ending");
        QTest::addColumn<QImage>("expected");
        QTest::newRow("png") << encoded(quarters(3), "png") << "png" << quarters(3);
        QTest::newRow("png, clear but coloured") << encoded(quarters(0), "png") << "png" << quarters(0);
        QTest::newRow("png 16") << encoded(quarters(9).convertToFormat(QImage::Format_RGBA64), "png") << "png"
                                << quarters(9);
        QTest::newRow("png grey 16") << encoded(filled({77, 77, 77}).convertToFormat(QImage::Format_Grayscale16),
                                                "png")
                                     << "png" << filled({77, 77, 77});
        QTest::newRow("bmp") << encoded(quarters(), "bmp") << "bmp" << quarters();
        QTest::newRow("tiff") << encoded(quarters(128), "tiff") << "tif" << quarters(128);
        QTest::newRow("webp") << encoded(quarters(128), "webp") << "webp" << quarters(128);
        QTest::newRow("jpeg") << encoded(filled({77, 77, 77}), "jpg") << "jpg" << filled({77, 77, 77});

        const auto row = [](const char *name, const QByteArray &bytes, const QImage &expected) {
            QTest::newRow(name) << bytes << "tga" << expected;
        };
        row("tga from the bottom", tga(2, 24, 0, "ff0000 ffffff 0000ff 00ff00"), quarters());
        row("tga from the top", tga(2, 24, 0x20, "0000ff 00ff00 ff0000 ffffff"), quarters());
        row("tga from the right", tga(2, 24, 0x30, "00ff00 0000ff ffffff ff0000"), quarters());
        row("tga alpha", tga(2, 32, 0x28, "0000ff05 00ff00ff ff0000ff ffffffff"), quarters(5));
        row("tga undeclared alpha", tga(2, 32, 0x20, "0000ff05 00ff00ff ff0000ff ffffffff"), quarters(5));
        row("tga padding", tga(2, 32, 0x20, "0000ff00 00ff0000 ff000000 ffffff00"), quarters());
        row("tga 16", tga(2, 16, 0x20, "007c e003 1f00 ff7f"), quarters());
        row("tga 16 alpha", tga(2, 16, 0x21, "007c e083 1f80 ffff"), quarters(0));
        row("tga rle", tga(10, 24, 0x20, "80 0000ff 02 00ff00 ff0000 ffffff"), quarters());
        row("tga grey", tga(3, 8, 0, "4d4d4d4d"), filled({77, 77, 77}));
        row("tga grey rle across rows", tga(11, 16, 8, "83 4d10"), filled({77, 77, 77, 16}));
        row("tga palette", tga(1, 8, 0x20, "ffffff ff0000 00ff00 0000ff 08070605", "0500 0400 18"), quarters());
        row("tga palette rle", tga(9, 8, 0, "030201 8300", "0000 0100 18"), filled({1, 2, 3}));
    }

    /// Every file here has the wrong ending.
    void decodes()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, ending);
        const test::Folder folder;
        const ImageRef file{folder.write("стена 1.jpeg", bytes)};
        Assets assets;
        VERIFY_OK(assets.image(file));
        QTEST(*assets.image(file), "expected");
        QCOMPARE(assets.imageFile(TextureImage{file})->ending, ending);
        QCOMPARE(assets.imageFile(TextureImage{file})->bytes, bytes);
    }

    void refuses()
    {
        QImage noise(64, 64, QImage::Format_RGB32);
        QRandomGenerator(1).fillRange(reinterpret_cast<quint32 *>(noise.bits()), noise.sizeInBytes() / 4);
        for (const char *format : {"png", "jpg", "bmp", "tiff", "webp"}) {
            const QByteArray whole = encoded(noise, format);
            VERIFY_PROBLEM(decodeImage(whole.first(whole.size() / 2), {"a"}), "cut short");
        }
        VERIFY_PROBLEM(decodeImage(tga(10, 24, 0, "81 0000ff"), {"a"}), "a: the image is cut short");
        VERIFY_PROBLEM(decodeImage(tga(1, 8, 0, "030201 00000001", "0000 0100 18"), {}), "palette");
        VERIFY_PROBLEM(decodeImage(tga(2, 24, 0, "").replace(12, 4, "\xff\xff\xff\xff"), {}),
                       "the limit is 16384");
        VERIFY_PROBLEM(decodeImage(encoded(QImage(16385, 1, QImage::Format_Mono), "png"), {}), "16385 x 1 pixels");
        VERIFY_PROBLEM(decodeImage("\xabKTX 20", {}), "KTX");
        VERIFY_PROBLEM(decodeImage("<html>Not found</html>", {}), "this is not an image");
        VERIFY_PROBLEM(decodeImage({}, {}), "empty");
    }

    void readsEachOnceUntilForgotten()
    {
        const test::Folder folder;
        const ImageRef file{folder.path("a.png")};
        Assets assets;
        VERIFY_PROBLEM(assets.image(file), "a.png: there is no such file");
        folder.write("a.png", encoded(quarters(), "png"));
        QVERIFY(!assets.image(file));

        const quint64 revision = assets.revision();
        assets.forgetChanged();
        QVERIFY(assets.revision() > revision);
        QVERIFY(!assets.isReady(TextureImage{file}));
        const qint64 key = assets.image(file).value().cacheKey();
        assets.forgetChanged();
        assets.forgetAllBut({file.file});
        QVERIFY(assets.isReady(TextureImage{file}));
        QCOMPARE(assets.image(file)->cacheKey(), key);
        assets.forget(file.file);
        QVERIFY(assets.image(file)->cacheKey() != key);
        assets.forgetAllBut({});
        QVERIFY(!assets.isReady(TextureImage{file}));
    }
};

} // namespace

GLINT_TEST(ImagesTest)
#include "images_test.moc"
