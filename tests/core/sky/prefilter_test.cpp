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
        const Panorama result = convolvedWithGgx(sampleGridOf(source, 64), alpha);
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
        const auto moment = [](const SampleGrid &grid) {
            glm::dvec3 sum(0);
            for (int y = 0; y < grid.radiance.height; ++y) {
                for (int x = 0; x < grid.radiance.width; ++x)
                    sum += grid.radiance.direction(x, y) * (grid.radiance.at(x, y).r * grid.solidAngles[y]);
            }
            return sum;
        };
        Panorama source = withSun(300);
        source.at(5, 0) += glm::vec3(float(2 / source.solidAngle(0))); // a second sun, at the zenith
        const glm::dvec3 exact = moment(sampleGridOf(source, 300));
        for (const int width : {64, 128, 512}) {
            QCOMPARE_LT(glm::distance(moment(sampleGridOf(source, width)), exact), 0.012 * glm::length(exact));
            QCOMPARE_LT(
                glm::distance(meanRadiance(resampled(source, 300 / (width / 32), 50)), meanRadiance(source)),
                1e-4);
        }
    }

    void aTinySkyIsLitAsItsTexelsCoverTheSphere()
    {
        const Panorama upperHalf =
            paintPanorama(4, [](const glm::dvec3 &direction) { return glm::dvec3(direction.y > 0); });
        const Panorama irradiance = convolvedWithGgx(sampleGridOf(upperHalf, 128), 1);
        for (int y = 0; y < irradiance.height; ++y)
            QCOMPARE_LT(std::abs(irradiance.at(9, y).r - ((1 + irradiance.direction(9, y).y) / 2)), 0.002);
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
