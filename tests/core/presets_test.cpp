#include "core/documents/documents.h"
#include "core/editing/settings.h"
#include "tests/support/folder.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QFileInfo>
#include <QSet>

using namespace glint;

namespace {

QStringList presetsIn(const QString &folder)
{
    QStringList paths;
    for (const QString &name : QDir(":/presets/" + folder).entryList(QDir::Files))
        paths.append(folder + '/' + name);
    return paths;
}

} // namespace

class PresetsTest : public QObject
{
    Q_OBJECT

    Scene open(const QString &name)
    {
        Problems warnings;
        return require(openFile(":/presets/scenes/" + name + ".glint", m_assets, warnings));
    }

    Assets m_assets;

private slots:
    void thereAreEnough()
    {
        QCOMPARE_GE(presetsIn("materials").size(), 16);
        QCOMPARE_GE(presetsIn("rigs").size(), 5);
    }

    void opensWithNoWarning_data()
    {
        QTest::addColumn<QString>("path");
        for (const QString &preset : presetsIn("materials") + presetsIn("rigs") + presetsIn("scenes"))
            QTest::newRow(qPrintable(preset)) << ":/presets/" + preset;
        const QDir sources(test::sourcePath("presets"));
        for (const QString &preset : presetsIn("scenes"))
            QTest::newRow(qPrintable(preset + " from the sources")) << sources.absoluteFilePath(preset);
    }

    void opensWithNoWarning()
    {
        QFETCH(const QString, path);
        Problems warnings;
        const Result<Scene> scene = openFile(path, m_assets, warnings);
        VERIFY_OK(scene);
        warnings += assetProblems(*scene, m_assets);
        QVERIFY2(warnings.isEmpty(), qPrintable(warnings.value(0).text()));
        QVERIFY(!placeLights(*scene).isEmpty());
        for (const Material &material : scene->materials) {
            for (const QString &name : material.look.values.keys())
                QVERIFY2(material.look.effect.property(name), qPrintable(name));
        }
        for (const Sweep &sweep : scene->comparison.sweeps)
            VERIFY_OK(findSettings(*scene, sweep.key));
    }

    void theClassicScenesUseTheirTechniques()
    {
        const Scene xna = open("xna-point-light");
        QCOMPARE(xna.material("Wall")->look.effect.name, "xna-classic");
        QCOMPARE(placeLights(xna).first().light.falloff, Falloff::Exponential);
        QCOMPARE(xna.node(placeLights(xna).first().node)->follow, Follow::Camera);

        const Scene unity = open("unity-exponents");
        QCOMPARE(unity.comparison.mode, CompareMode::Sweep);
        QCOMPARE(unity.comparison.sweeps.first().values, QStringList({"1", "10", "100", "1000", "10000"}));

        const Scene box = open("data-driven-box");
        QVERIFY(box.nodes.first().entity);
        QVERIFY(box.material(box.nodes.first().material)->isInOwnFile());
        const PlacedMeshes meshes = placeMeshes(box, m_assets.modelSource());
        QVERIFY(meshes.instances.first().model->vertices.front().color != glm::vec4(1));

        const Scene fog = open("gamestudio-fog");
        QCOMPARE(placeLights(fog).size(), 7);
        for (const Material &material : fog.materials)
            QVERIFY(material.look.shading == ShadingRate::Vertex && material.look.clampLighting);
    }
};

GLINT_TEST(PresetsTest)
#include "presets_test.moc"
