#include "core/documents/documents.h"
#include "core/images/cube_faces.h"
#include "core/images/png.h"
#include "core/shading/effects.h"
#include "tests/support/folder.h"
#include "tests/support/suite.h"

#include <QPainter>

#include <numbers>

using namespace glint;
using namespace glint::test;

namespace {

/// A panorama in which each direction has the colour direction / 2 + 1/2.
QImage directionPanorama()
{
    QImage image(256, 128, QImage::Format_RGBA8888);
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const double around = ((x + 0.5) / image.width() - 0.5) * 2 * std::numbers::pi;
            const double down = (y + 0.5) / image.height() * std::numbers::pi;
            const glm::dvec3 direction(std::cos(around) * std::sin(down), std::cos(down),
                                       std::sin(around) * std::sin(down));
            const glm::ivec3 color(direction * 127.5 + 128.0);
            image.setPixel(x, y, qRgb(color.r, color.g, color.b));
        }
    }
    return image;
}

/// The nearest texel, by the OpenGL specification's table of major axes.
glm::dvec3 lookUpCube(const std::array<QImage, 6> &faces, const glm::dvec3 &r)
{
    const glm::dvec3 size = glm::abs(r);
    const int axis = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
    const int face = 2 * axis + (r[axis] < 0);
    const glm::dvec2 table[] = {{-r.z, -r.y}, {r.z, -r.y}, {r.x, r.z}, {r.x, -r.z}, {r.x, -r.y}, {-r.x, -r.y}};
    const glm::ivec2 texel((table[face] / size[axis] + 1.0) / 2.0 * double(faces[face].width()));
    const QColor color = faces[face].pixelColor(texel.x, texel.y);
    return glm::dvec3(color.redF(), color.greenF(), color.blueF()) * 2.0 - 1.0;
}

class CubeFacesTest : public QObject
{
    Q_OBJECT

private slots:
    void aPanoramaIsSeenInEveryDirection()
    {
        const auto faces = cubeFaces(directionPanorama(), {});
        VERIFY_OK(faces);
        for (int step = 0; step < 200; ++step) {
            const glm::dvec3 direction = glm::normalize(glm::sin(glm::dvec3(1.1, 2.3, 3.7) * (step + 1.0)));
            QCOMPARE_LT(glm::distance(lookUpCube(*faces, direction), direction),
                        0.035); // half a texel, and rounding
        }
    }

    void crossesAndStripsAreCutApart_data()
    {
        // A face's number in each square. "u" is the last face, upside down.
        QTest::addColumn<QStringList>("rows");
        QTest::newRow("horizontal cross") << QStringList{".2..", "1405", ".3.."};
        QTest::newRow("vertical cross") << QStringList{".2.", "140", ".3.", ".u."};
        QTest::newRow("row") << QStringList{"012345"};
        QTest::newRow("column") << QStringList{"0", "1", "2", "3", "4", "5"};
    }

    void crossesAndStripsAreCutApart()
    {
        QFETCH(const QStringList, rows);
        const std::array<QImage, 6> faces = *cubeFaces(directionPanorama(), {});
        const int side = faces[0].width();
        QImage sheet(QSize(int(rows[0].size()), int(rows.size())) * side, QImage::Format_RGBA8888);
        sheet.fill(Qt::black);
        QPainter painter(&sheet);
        for (int y = 0; y < rows.size(); ++y) {
            for (int x = 0; x < rows[y].size(); ++x) {
                if (const QChar mark = rows[y][x]; mark != '.')
                    painter.drawImage(x * side, y * side,
                                      mark == 'u' ? faces[5].transformed(QTransform().rotate(180))
                                                  : faces[mark.digitValue()]);
            }
        }
        painter.end();
        QVERIFY(cubeFaces(sheet, {}) == faces);
    }

    void anotherShapeIsAProblemOfTheScene()
    {
        const QImage square(8, 8, QImage::Format_RGB32);
        VERIFY_PROBLEM(cubeFaces(square, {"sky.png"}), "sky.png: an image of 8 x 8 is no cube map");
        const Folder folder;
        Look look = defaultLook();
        look.effect.properties.append({.name = "_Sky",
                                       .type = PropertyType::Texture,
                                       .defaultValue = Texture(),
                                       .textureKind = TextureKind::Cube});
        look.values["_Sky"] = Texture{{folder.write("sky.png", pngBytes(directionPanorama().copy(0, 0, 8, 8)))}};
        Assets assets;
        QVERIFY(assetProblems({.materials = {{.name = "M", .look = look}}}, assets)
                    .at(0)
                    .text()
                    .contains("no cube map"));
    }
};

} // namespace

GLINT_TEST(CubeFacesTest)
#include "cube_faces_test.moc"
