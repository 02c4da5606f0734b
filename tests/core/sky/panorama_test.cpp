#include "core/base/files.h"
#include "core/images/panorama.h"
#include "core/images/png.h"
#include "core/images/radiance.h"
#include "core/scene/skies.h"
#include "tests/support/folder.h"
#include "tests/support/panoramas.h"
#include "tests/support/suite.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfOutputFile.h>
#include <ImfStandardAttributes.h>
#include <QRandomGenerator>

namespace glint::test {
namespace {

using namespace Qt::StringLiterals;

/// Reading Radiance, OpenEXR and 8-bit panoramas.
class PanoramaTest : public QObject
{
    Q_OBJECT

    Result<Panorama> decoded(const QByteArray &bytes)
    {
        m_warnings.clear();
        return decodePanorama(bytes, {"sky"}, m_warnings);
    }

    /// With a data window that does not start at the origin.
    QByteArray exrOf(Panorama image, const QStringList &channels = {"R", "G", "B"},
                     const std::function<void(Imf::Header &)> &change = {}) const
    {
        const Imath::Box2i window({3, -2}, {image.width + 2, image.height - 3});
        Imf::Header header(window, window);
        if (change)
            change(header);
        Imf::FrameBuffer buffer;
        for (int i = 0; i < channels.size(); ++i) {
            header.channels().insert(channels[i].toStdString(), Imf::Channel(Imf::FLOAT));
            buffer.insert(channels[i].toStdString(),
                          Imf::Slice::Make(Imf::FLOAT, &image.texels[0][i], window, sizeof(glm::vec3)));
        }
        {
            Imf::OutputFile file(m_folder.path("made.exr").toUtf8().constData(), header);
            file.setFrameBuffer(buffer);
            file.writePixels(image.height);
        }
        return m_folder.read("made.exr");
    }

    Folder m_folder;
    Problems m_warnings;

private slots:
    void radianceHoldsWhatWasRoundedForIt()
    {
        QRandomGenerator random(1);
        Panorama image = paintPanorama(300, [&](const glm::dvec3 &direction) {
            const glm::dvec3 noise(random.generateDouble(), random.generateDouble(), random.generateDouble());
            return direction.x > 0 ? noise * std::exp2(random.bounded(-30, 30)) : glm::dvec3(0.999, 0, 2);
        });
        const Panorama read = require(decoded(radianceFileOf(image)));
        QCOMPARE(read.texels.size(), image.texels.size());
        for (size_t i = 0; i < image.texels.size(); ++i) {
            const glm::vec3 &texel = image.texels[i];
            QCOMPARE(read.texels[i], roundedToRadiance(texel));
            QCOMPARE(roundedToRadiance(read.texels[i]), read.texels[i]);
            QCOMPARE_LE(glm::distance(read.texels[i], texel), 0.007F * glm::length(texel));
        }
    }

    void radianceAsProgramsWriteIt_data()
    {
        QTest::addColumn<QByteArray>("file");
        const QByteArray red = "\x80\0\0\x81"_ba;
        const QByteArray blue = "\0\0\xc0\x83"_ba;
        const QByteArray top = red + red + red + blue;
        const QByteArray bottom = blue + blue + blue + blue;
        QTest::newRow("flat") << "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n" + top + bottom;
        QTest::newRow("comments") << "#?RGBE\n# made by hand\nGAMMA=1\nEXPOSURE=2\n\n-Y 2 +X 4\n" + top + bottom
                                         + "\n";
        QTest::newRow("Windows") << "#?RADIANCE\r\nFORMAT=32-bit_rle_rgbe\r\n\r\n-Y 2 +X 4\r\n" + top + bottom;
        QTest::newRow("bottom first") << "#?RADIANCE\n\n+Y 2 +X 4\n" + bottom + top;
        QTest::newRow("right first") << "#?RADIANCE\n\n-Y 2 -X 4\n" + blue + red + red + red + bottom;
        QTest::newRow("old runs") << "#?RADIANCE\n\n-Y 2 +X 4\n" + red + "\1\1\1\2" + blue + blue + "\1\1\1\3";
    }
    void radianceAsProgramsWriteIt()
    {
        QFETCH(const QByteArray, file);
        const glm::vec3 red(1, 0, 0);
        const glm::vec3 blue(0, 0, 6);
        QCOMPARE(require(decoded(file)).texels, (std::vector{red, red, red, blue, blue, blue, blue, blue}));
        QVERIFY(m_warnings.isEmpty());
    }

    void exrKeepsFloats()
    {
        const Panorama image =
            paintPanorama(640, [](const glm::dvec3 &direction) { return 1e6 * mottledSky(direction); });
        QVERIFY(require(decoded(exrOf(image))).texels == image.texels);
        QVERIFY(require(decoded(exrOf(image, {"View.Combined.R", "View.Combined.G", "View.Combined.B"}))).texels
                == image.texels);
        QVERIFY(m_warnings.isEmpty());
        QCOMPARE(require(decoded(exrOf({1, 1, {{2.5, 0, 0}}}, {"Y"}))).at(0, 0), glm::vec3(2.5));
        VERIFY_PROBLEM(decoded(exrOf(image, {"Z"})), "no channels R, G and B");
        VERIFY_PROBLEM(decoded(exrOf(image, {"R", "G", "B"},
                                     [](Imf::Header &header) { Imf::addEnvmap(header, Imf::ENVMAP_CUBE); })),
                       "cube map");
    }

    void exrPrimariesBecomeRec709()
    {
        const Imf::Chromaticities rec2020({0.708F, 0.292F}, {0.170F, 0.797F}, {0.131F, 0.046F},
                                          {0.3127F, 0.3290F});
        const Panorama read =
            require(decoded(exrOf({2, 1, {{0.6274, 0.0691, 0.0164}, {3, 3, 3}}}, {"R", "G", "B"},
                                  [&](Imf::Header &header) { Imf::addChromaticities(header, rec2020); })));
        QCOMPARE_LT(glm::distance(read.at(0, 0), glm::vec3(1, 0, 0)), 1e-3);
        QCOMPARE_LT(glm::distance(read.at(1, 0), glm::vec3(3)), 1e-3);
    }

    void eightBitsAreDecodedFromSrgb()
    {
        QImage image(2, 1, QImage::Format_RGB32);
        image.fill(qRgb(255, 188, 0));
        QCOMPARE_LT(glm::distance(require(decoded(pngBytes(image))).at(1, 0), glm::vec3(1, 0.5029, 0)), 1e-3);
    }

    void unusableValuesAreMadeSafeAndNamed()
    {
        const Panorama read = require(decoded(exrOf({2, 1, {{INFINITY, NAN, -5}, {7, -0.001, -INFINITY}}})));
        QCOMPARE(read.texels, (std::vector<glm::vec3>{{7, 0, 0}, {7, 0, 0}}));
        QCOMPARE(m_warnings.size(), 3);
        QCOMPARE(m_warnings[2].text(), "sky: 2 of the image's values are negative, and taken as 0");
    }

    void aLargeImageIsShrunkWithItsLight()
    {
        Panorama image{9000, 3};
        image.at(8999, 1) = glm::vec3(30);
        const Panorama read = require(decoded(exrOf(image)));
        QCOMPARE(QSize(read.width, read.height), QSize(3000, 3));
        QCOMPARE(read.at(2999, 1), glm::vec3(10));
    }

    void refusalsNameTheCause()
    {
        const QByteArray whole = radianceFileOf(paintPanorama(16, mottledSky));
        VERIFY_PROBLEM(decoded(whole.chopped(3)), "sky: the image is cut short in row 8");
        VERIFY_PROBLEM(decoded("#?RADIANCE\n\n-Y 1 +X 8\n\2\2\0\x08\x89\1"_ba), "damaged in row 1");
        VERIFY_PROBLEM(decoded("#?RADIANCE\n\n-Y 100000 +X 200000\n"), "16384x8192");
        VERIFY_PROBLEM(decoded("#?RADIANCE\n\n+X 4 -Y 2\n"), "-Y 512 +X 1024");
        VERIFY_PROBLEM(decoded("#?RADIANCE\nFORMAT=other\n\n-Y 2 +X 4\n"), "FORMAT");
        VERIFY_PROBLEM(decoded(exrOf(paintPanorama(64, mottledSky)).chopped(200)), "damaged or cut short");
        VERIFY_PROBLEM(decoded("hello"), "not a Radiance");
        VERIFY_PROBLEM(decoded({}), "empty");
    }

    void everyBuiltInSkyReadsWithoutARemark()
    {
        QCOMPARE(builtinSkies().size(), 8);
        for (const Choice &sky : builtinSkies()) {
            QCOMPARE(require(decoded(require(readBytes(skyFile(sky.name), maxTextFileBytes)))).width, 1024);
            QVERIFY2(m_warnings.isEmpty(), qPrintable(sky.name));
        }
    }

    void damagedFilesAreRefusedOrSafe()
    {
        QRandomGenerator random(7);
        const Panorama image =
            paintPanorama(16, [](const glm::dvec3 &direction) { return glm::round(mottledSky(direction)); });
        int refused = 0;
        for (const QByteArray &whole : {radianceFileOf(image), exrOf(image)}) {
            for (int round = 0; round < 600; ++round) {
                QByteArray bytes = round % 4 == 0 ? whole.first(1 + random.bounded(whole.size())) : whole;
                for (int change = 0; change <= round % 3; ++change)
                    bytes[random.bounded(bytes.size())] = char(random.bounded(256));
                const Result<Panorama> read = decoded(bytes);
                refused += read ? 0 : 1;
                QVERIFY(!read || std::ranges::all_of(read->texels, [](const glm::vec3 &texel) {
                    return std::isfinite(texel.r + texel.g + texel.b) && texel == glm::abs(texel);
                }));
            }
        }
        QVERIFY(refused > 200 && refused < 1150);
    }
};

} // namespace

GLINT_TEST(PanoramaTest)

} // namespace glint::test

#include "panorama_test.moc"
