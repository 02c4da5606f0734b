#include "core/sky/convolution.h"
#include "core/sky/resampling.h"
#include "core/sky/sun.h"
#include "tests/support/panoramas.h"
#include "tests/support/suite.h"

#include <numbers>

namespace glint::test {
namespace {

class PrefilterTest : public QObject
{
    Q_OBJECT

    static Panorama withSun(int width)
    {
        Panorama image = paintPanorama(width, mottledSky);
        image.at(width * 5 / 7, width / 7) += glm::vec3(3, 2, 1) * float(1 / image.solidAngle(width / 7));
        return image;
    }

private slots:
    void convolutionIsTheSumOverEveryTexel_data()
    {
        QTest::addColumn<double>("alpha");
        for (const double alpha : {0.01, 0.08, 0.36, 1.0})
            QTest::addRow("alpha %g", alpha) << alpha;
    }
    void convolutionIsTheSumOverEveryTexel()
    {
        QFETCH(const double, alpha);
        const Panorama source = withSun(64);
        const Panorama result = convolvedWithGgx(source, alpha);
        for (int index = 0; index < 64 * 32; index += 13) {
            const glm::dvec3 normal = source.direction(index % 64, index / 64);
            glm::dvec4 sum(0);
            for (int other = 0; other < 64 * 32; ++other) {
                const glm::dvec3 light = source.direction(other % 64, other / 64);
                const double nh = glm::dot(normal, glm::normalize(normal + light + 1e-12));
                sum += glm::dvec4(source.texels[other], 1) * source.solidAngle(other / 64)
                       * std::max(glm::dot(normal, light), 0.0)
                       / std::pow((nh * nh * ((alpha * alpha) - 1)) + 1, 2);
            }
            const glm::dvec3 expected = glm::dvec3(sum) / sum.w;
            QCOMPARE_LT(glm::distance(glm::dvec3(result.texels[index]), expected), 0.005 * glm::length(expected));
        }
    }

    void resamplingKeepsTheLightAndItsPlace()
    {
        const auto moment = [](const Panorama &image) {
            glm::dvec3 sum(0);
            for (int y = 0; y < image.height; ++y) {
                for (int x = 0; x < image.width; ++x)
                    sum += image.direction(x, y) * (image.at(x, y).r * image.solidAngle(y));
            }
            return sum;
        };
        const Panorama source = withSun(300);
        for (const int width : {64, 128, 300, 512}) {
            const Panorama result = resampled(source, width, width / 2);
            QCOMPARE_LT(glm::distance(meanRadiance(result), meanRadiance(source)), 0.003);
            QCOMPARE_LT(glm::distance(moment(result), moment(source)), 0.005 * glm::length(moment(source)));
        }
    }

    void theSunTakesItsLightWithIt()
    {
        Panorama image = withSun(256);
        const glm::dvec3 before = meanRadiance(image);
        const Sun sun = takeOutSun(image).value();
        QCOMPARE_LT(glm::distance(sun.direction, image.direction(256 * 5 / 7, 256 / 7)), 1e-6);
        QCOMPARE_LT(glm::distance(sun.color, glm::dvec3(3, 2, 1) / std::numbers::pi), 0.005);
        QCOMPARE_LT(glm::distance(meanRadiance(image) + sun.color / 4.0, before), 1e-4);
        QVERIFY(!takeOutSun(image));
        Panorama black{4, 2};
        QVERIFY(!takeOutSun(black));
    }
};

} // namespace

GLINT_TEST(PrefilterTest)

} // namespace glint::test

#include "prefilter_test.moc"
