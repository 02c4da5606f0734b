#include "core/compare/cells.h"
#include "core/documents/collecting.h"
#include "core/documents/documents.h"
#include "core/documents/saving.h"
#include "core/editing/edits.h"
#include "core/editing/settings.h"
#include "core/editing/sky_edits.h"
#include "core/export/export.h"
#include "core/scene/shadow_caster.h"
#include "core/sky/prefiltered_sky.h"
#include "core/sky/resampling.h"
#include "tests/support/folder.h"
#include "tests/support/panoramas.h"
#include "tests/support/suite.h"

#include <QFileInfo>

namespace glint::test {
namespace {

/// The sky and the display in files, edits and exports.
class SkySettingsTest : public QObject
{
    Q_OBJECT

    Scene opened(const QByteArray &members)
    {
        Problems warnings;
        return require(openFile(
            m_folder.write("a.glint", R"({"glint": 1, "materials": {"M": {"effect": "ggx"}}, )" + members + '}'),
            m_assets, warnings));
    }

    Problems set(Scene &scene, const QString &key, const QString &value)
    {
        const Scene before = scene;
        require(applyOverrides(scene, {{key, value}}));
        return followSky(scene, before, m_assets);
    }

    QByteArray savedText(const Scene &scene, const QString &name) const
    {
        return require(planSave(scene, m_folder.path(name), SharedFiles::Inline)).writes.first().file.bytes;
    }

    Folder m_folder;
    Assets m_assets;

private slots:
    void initTestCase() { m_folder.write("skies/mine.hdr", radianceFileOf(paintPanorama(32, mottledSky))); }

    void theImageIsSavedRelativeAndCollected()
    {
        const Scene scene = opened(R"("sky": {"enabled": true, "image": "skies\\mine.hdr"})");
        QCOMPARE(scene.sky.image, m_folder.path("skies/mine.hdr"));
        QCOMPARE(filesUsedBy(scene, m_assets), QStringList{scene.sky.image});
        QVERIFY(savedText(scene, "below/b.glint").contains("\"../skies/mine.hdr\""));
        Problems warnings;
        const QString copy = require(collectFiles(scene, m_folder.path("out"), m_assets, warnings));
        QCOMPARE(require(openFile(copy, m_assets, warnings)).sky.image, m_folder.path("out/skies/mine.hdr"));
        QCOMPARE(m_folder.read("out/skies/mine.hdr"), m_folder.read("skies/mine.hdr"));
        QVERIFY(warnings.isEmpty());
    }

    void onlyNewKeysRaiseTheVersion()
    {
        const Scene plain = opened(R"("sky": {"enabled": true}, "nodes": [{"name": "N"}])");
        QVERIFY(savedText(plain, "b.glint").contains("\"glint\": 1"));
        for (const QString change :
             {"sky.image=builtin:city", "sky.visible=true", "display.exposure=1", "display.toneMap=agx",
              "fog.background=1", "shadows.contact=1", "N.follow=sky"}) {
            Scene scene = plain;
            set(scene, change.section('=', 0, 0), change.section('=', 1));
            QVERIFY2(savedText(scene, "b.glint").contains("\"glint\": 2"), qPrintable(change));
        }
    }

    void aMissingImageIsNamed()
    {
        Scene scene = opened(R"("sky": {"enabled": true, "image": "gone.exr"})");
        const Problems problems = assetProblems(scene, m_assets);
        QCOMPARE(problems.size(), 1);
        QCOMPARE(problems[0].place, (Place{.file = m_folder.path("gone.exr"), .path = "sky.image"}));
        VERIFY_PROBLEM(applyOverrides(scene, {{"sky.image", m_folder.path("other.hdr")}}), "no such file");
        VERIFY_PROBLEM(applyOverrides(scene, {{"sky.image", "studio"}}), "builtin:studio");
    }

    void theSunsLightFollowsTheSky()
    {
        Scene scene = opened(R"("sky": {"enabled": true, "image": "builtin:sunrise", "intensity": 1})");
        QVERIFY(set(scene, "sky.sun", "false").isEmpty());
        const PlacedLight sun = placeLights(scene).value(0);
        QVERIFY(scene.shadows.enabled && sun.light.shadows == true && sun.direction.y < 0);

        set(scene, "sky.rotation", "90");
        QCOMPARE_LT(glm::distance(placeLights(scene)[0].direction,
                                  glm::dvec3(sun.direction.z, sun.direction.y, -sun.direction.x)),
                    1e-9);
        set(scene, "sky.intensity", "2");
        QCOMPARE(placeLights(scene)[0].light.intensity, 2 * sun.light.intensity);

        scene.comparison = {.mode = CompareMode::Sweep,
                            .sweeps = {{"sky.image", {"builtin:sunrise", "builtin:city"}}}};
        const Cells cells = require(makeCells(scene, m_assets));
        QCOMPARE(placeLights(cells.list[1].scene).size(), 1);
        QVERIFY(placeLights(cells.list[1].scene)[0].direction != placeLights(cells.list[0].scene)[0].direction);

        Scene deleted = scene;
        removeNode(deleted, sun.node);
        followSky(deleted, scene, m_assets);
        QVERIFY(deleted.sky.hasSun);
        Scene restored = scene;
        set(restored, "sky.sun", "true");
        QVERIFY(placeLights(restored).isEmpty());
        QVERIFY(set(scene, "sky.image", m_folder.path("skies/mine.hdr")).value(0).cause.contains("no sun"));
        QVERIFY(placeLights(scene).isEmpty());
    }

    void aTunedSunOutlastsOtherSkies()
    {
        Scene scene = opened(R"("sky": {"enabled": true, "image": "builtin:sunrise"})");
        set(scene, "sky.sun", "false");
        set(scene, "Sun.intensity", "7");
        set(scene, "Sun.shadows", "false");
        const PlacedLight tuned = placeLights(scene).value(0);
        for (const char *image : {"builtin:city", "gradient", "builtin:softbox", "builtin:sunrise"})
            set(scene, "sky.image", image);
        const PlacedLight sun = placeLights(scene).value(0);
        QVERIFY(sun.node == tuned.node && sun.direction == tuned.direction && sun.light.shadows == false);
        QCOMPARE_LT(std::abs(sun.light.intensity - 7), 0.02);
    }

    void onlyTheSunsOwnLightIsTouched()
    {
        Scene scene = opened(
            R"("sky": {"enabled": true, "image": "builtin:sunrise"}, "shadows": {"enabled": true}, "nodes": [{"name": "Key", "light": {}}])");
        VERIFY_OK(applyOverridesWithSky(scene, {{"Sun.color", "#ff0000"}, {"sky.sun", "false"}}, m_assets));
        QCOMPARE(sunOf(scene)->light->color, Color(1, 0, 0, 1));
        QCOMPARE(shadowCasters(placeLights(scene)).size(), 2);
        const Id mine =
            scene.addNode({.name = "Rim", .follow = Follow::Sky, .light = Light{.type = LightType::Directional}});
        QVERIFY(moveNode(scene, sunOf(scene)->id, scene.addNode({.name = "Group"}), 0));
        set(scene, "sky.enabled", "false");
        QCOMPARE(placeLights(scene).size(), 2);
        set(scene, "sky.sun", "true");
        QVERIFY(scene.node(mine) && scene.nodes.last().children.isEmpty());
    }

    void anImageCountsAsItIsUnlessTheFileSaysOtherwise()
    {
        Scene scene = opened(R"("sky": {"image": "builtin:city"})");
        QCOMPARE(scene.sky.intensity, 1);
        scene.sky.intensity = Sky().intensity;
        Problems warnings;
        QCOMPARE(require(openFile(m_folder.write("b.glint", savedText(scene, "b.glint")), m_assets, warnings))
                     .sky.intensity,
                 Sky().intensity);
    }

    void eachExportSaysWhatToSetOrWhatIsLost_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QString>("file");
        QTest::addColumn<QStringList>("words");
        QTest::newRow("glsl") << "glsl" << "city.atlas.hdr" << QStringList{"bloom is not exported"};
        QTest::newRow("urp") << "unity-urp" << "city.sky.exr"
                             << QStringList{"Rotation 210 and Exposure 1.37", "ACES and Post Exposure to 1.74"};
        QTest::newRow("godot") << "godot" << "city.sky.exr" << QStringList{"by 120 degrees", "Exposure to 1.85"};
        QTest::newRow("three") << "threejs" << "city.sky.exr"
                               << QStringList{"environmentRotation.y 0.524",
                                              "ACESFilmicToneMapping and toneMappingExposure to 2"};
        QTest::newRow("monogame") << "monogame" << "M.fx"
                                  << QStringList{"gradient in place of its image",
                                                 "no exposure, tone mapping or bloom"};
    }
    void eachExportSaysWhatToSetOrWhatIsLost()
    {
        QFETCH(const QString, target);
        QFETCH(const QString, file);
        QFETCH(const QStringList, words);
        const Scene scene =
            opened(R"("sky": {"enabled": true, "image": "builtin:city", "intensity": 2, "rotation": 30},
                                      "display": {"exposure": 1, "toneMap": "aces", "bloom": 0.2})");
        const Export made = require(makeExport(scene, {target}, m_assets));
        QVERIFY(std::ranges::contains(made.files, file, &OutputFile::path));
        QString said;
        for (const Problem &problem : made.warnings)
            said += problem.cause + '\n';
        for (const QString &word : words)
            QVERIFY2(said.contains(word), qPrintable(said));
    }

    void anEnginesSkyAndTheSunAddUpToTheImage()
    {
        Scene scene = opened(R"("sky": {"enabled": true, "image": "builtin:sunrise"})");
        const auto meanOf = [&](const QString &image) {
            const SkyAtlas &atlas = require(m_assets.sky(image, SunIs::InImage))->lighting;
            const QImage texels = atlas.image.copy(atlas.levels[0]).convertToFormat(QImage::Format_RGBX32FPx4);
            Panorama panorama{texels.width(), texels.height()};
            std::copy_n(reinterpret_cast<const glm::vec4 *>(texels.constBits()), panorama.texels.size(),
                        panorama.texels.begin());
            return meanRadiance(panorama) * atlas.scale;
        };
        set(scene, "sky.sun", "false");
        const Export made = require(makeExport(scene, {"threejs"}, m_assets));
        const auto file = std::ranges::find(made.files, "sunrise.sunless.sky.hdr", &OutputFile::path);
        QVERIFY(file != made.files.end());
        // A light of colour C has the irradiance pi C, which is a mean of C / 4 over the sphere.
        const glm::dvec3 parts =
            meanOf(m_folder.write(file->path, file->bytes)) + m_assets.lightOf(scene.sky)->sun.value().color / 4.0;
        const glm::dvec3 whole = meanOf("builtin:sunrise");
        QCOMPARE_LT(glm::distance(parts, whole), 0.01 * glm::length(whole));
    }
};

} // namespace

GLINT_TEST(SkySettingsTest)

} // namespace glint::test

#include "sky_settings_test.moc"
