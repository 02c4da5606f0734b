#include "tests/render/reference/rasteriser.h"
#include "tests/render/support/gpu_test_case.h"
#include "tests/render/support/pictures.h"

#include <rhi/qrhi.h>
#if QT_CONFIG(vulkan)
#include <QVulkanFunctions>
#endif

using namespace glint;

namespace {

constexpr QSize pictureSize(112, 96);

} // namespace

/// The renderer against the double-precision reference.
class MathsTest : public test::GpuTestCase
{
    Q_OBJECT

    /// Worked out once for all backends.
    const reference::Expectation &expected(const QString &name, const Scene &scene, QSize size = pictureSize)
    {
        if (!m_expected.contains(name))
            m_expected.emplace(name, reference::render(scene, studio().assets().modelSource(), size));
        return m_expected.at(name);
    }

    std::map<QString, reference::Expectation> m_expected;

private slots:
    void features_data()
    {
        QTest::addColumn<QString>("recipe");
        for (const QString &recipe : test::featureRecipes())
            QTest::newRow(qPrintable(recipe)) << recipe;
    }

    void features()
    {
        QFETCH(QString, recipe);
        const Scene scene = studio().open(recipe);
        VERIFY_PICTURE(draw(scene, pictureSize), expected(recipe, scene));
    }

    void randomScenes_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= qEnvironmentVariableIntegerValue("GLINT_RANDOM_SCENES").value_or(8); ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }

    void randomScenes()
    {
        QFETCH(int, seed);
        const Scene scene = studio().randomScene(seed);
        VERIFY_PICTURE(draw(scene, pictureSize), expected(QTest::currentDataTag(), scene));
    }

    void manyLights()
    {
        constexpr QSize size(40, 40);
        for (const int count : {16, maxLights}) {
            const Scene scene = studio().manyLights(count);
            VERIFY_PICTURE(draw(scene, size), expected(QString::number(count), scene, size));
        }
    }

    void anySizeAndPlace_data()
    {
        QTest::addColumn<double>("scale");
        QTest::addColumn<double>("away");
        QTest::newRow("tiny") << 0.002 << 0.0;
        QTest::newRow("huge") << 1e4 << 0.0;
        QTest::newRow("far from the origin") << 1.0 << 300.0;
    }

    void anySizeAndPlace()
    {
        QFETCH(double, scale);
        QFETCH(double, away);
        Scene scene = studio().open("effects");
        for (qsizetype row = 0; row < scene.nodes.size(); ++row) {
            Node &node = scene.nodes[row];
            node.position = node.position * scale + away;
            node.scale *= scale;
            if (node.light)
                node.light->radius *= scale;
        }
        scene.camera.position = scene.camera.position * scale + away;
        scene.camera.target = glm::dvec3(away);
        VERIFY_PICTURE(draw(scene, pictureSize), expected(QTest::currentDataTag(), scene));
    }

    void extremesGiveNoNan_data()
    {
        QTest::addColumn<QString>("values");
        for (const char *values :
             {"_SpecPower=-5", "_SpecPower=-300 _SpecColor=#000000", "_SpecPower=1e30", "intensity=1e30",
              "_Smoothness=1", "_Smoothness=3", "radius=1e-30", "radius=1e30", "Key.position=1e25,0,0",
              "camera.position=0,5,0", "camera.target=0,0,4"})
            QTest::newRow(values) << values;
    }

    /// Light only adds, so all that glows white stays white unless a NaN gets into the sum.
    void extremesGiveNoNan()
    {
        QFETCH(QString, values);
        const auto whitePixelsOn = [&](const QString &background) {
            const QString recipe =
                QString("effects background=%1 _EmissionColor=1,1,1 %2").arg(background, values);
            const QImage picture = draw(studio().open(recipe), pictureSize);
            return test::pixelsOf(picture, [](const QColor &color) { return color == Qt::white; });
        };
        QCOMPARE(whitePixelsOn("#ffffff"), pictureSize.width() * pictureSize.height());
        QCOMPARE_GT(whitePixelsOn("#000000"), 500); // the balls are there
    }

    void aWrongValueIsCaught_data()
    {
        QTest::addColumn<QString>("recipe");
        QTest::addColumn<QString>("mistake");
        const auto rows = [](const char *recipe, const QStringList &mistakes) {
            for (const QString &mistake : mistakes)
                QTest::newRow(qPrintable(mistake)) << recipe << mistake;
        };
        rows("effects", {"phong._SpecPower=22", "blinn-phong.effect=unity-blinn", "phong-untinted.effect=phong",
                         "unity-blinn.effect=blinn-tutorial", "xna-classic._SpecPower=2.3", "_Smoothness=0.52",
                         "_Metallic=0.45", "ambient=0.23,0.2,0.25", "camera.fov=40.2"});
        rows("falloffs", {"Soft.radius=0.66", "Exponential.radius=0.55", "Linear.radius=0.63",
                          "DirectX.radius=0.41", "Tuned.coefficients.y=2.3", "Unity.radius=0.63",
                          "Urp.radius=0.66", "None.falloff=soft", "Spot.innerAngle=21"});
        rows("fog", {"fog.end=9.3"});
        rows("maps", {"Tiled._BumpScale=0.9", "Tiled._SpecMap.offset=0.1,0.4", "Tiled._EmissionMap.offset=0.7,0.7",
                      "Flipped._BumpMap.flipGreen=false", "Mirrored.scale.x=0.3", "Metal._OcclusionStrength=0.5"});
        rows("sides", {"CutMirrored._Cutoff=0.32"});
        rows("blending", {"Near._Color.a=0.53"});
        rows("moved", {"Swollen._Swell=0.55", "Swollen._Slide=0.25", "Leaning._Lean=0.45",
                       "Leaning._ShellWidth=0.15", "Swollen._Heights.wrap=repeat"});
        rows("blends", {"Added._Color.a=0.7", "Multiplied._Color.a=0.75", "Premultiplied._Color.a=0.45"});
        rows("samplers",
             {"Clamped._MainTex.wrap=mirror", "Mirrored._MainTex.wrap=mirror", "Nearest._MainTex.filter=linear",
              "Nearest._MainTex.srgb=true", "Turned._MainTex.rotation=38"});
        rows("effects sky.enabled=true", {"sky.intensity=0.54", "sky.zenith=0.6,0.66,0.82",
                                          "sky.horizon=0.85,0.93,0.9", "sky.ground=0.3,0.22,0.2"});
        rows("sky", {"sky.rotation=6", "sky.intensity=1.06", "Metal._Smoothness=0.4", "Lamp.intensity=0.25",
                     "sky.visible=true"});
        rows("effects display.toneMap=aces display.exposure=1.5",
             {"display.exposure=1.6", "display.toneMap=agx", "display.toneMap=neutral"});
        rows("shadows", {"shadows.enabled=false", "Sun.shadows=true", "shadows.softness=0.6"});
    }

    void aWrongValueIsCaught()
    {
        QFETCH(QString, recipe);
        QFETCH(QString, mistake);
        const QImage picture = draw(studio().open(recipe + ' ' + mistake), pictureSize);
        QCOMPARE_GT(expected(recipe, studio().open(recipe)).wrongPixels(picture), 3);
    }

    void aMisuseOfVulkanIsReported()
    {
#if QT_CONFIG(vulkan)
        if (backend() != Backend::Vulkan)
            return;
        const auto *vulkan =
            static_cast<const QRhiVulkanNativeHandles *>(offscreen().device().rhi().nativeHandles());
        QVulkanDeviceFunctions *functions = vulkan->inst->deviceFunctions(vulkan->dev);
        const VkBufferCreateInfo withoutUsage{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = 16};
        VkBuffer buffer = VK_NULL_HANDLE;
        functions->vkCreateBuffer(vulkan->dev, &withoutUsage, nullptr, &buffer);
        functions->vkDestroyBuffer(vulkan->dev, buffer, nullptr);
        QVERIFY2(takeMessages().join(' ').contains("vkCreateBuffer"), "the validation layer is not running");
#endif
    }
};

GLINT_TEST(MathsTest)
#include "maths_test.moc"
