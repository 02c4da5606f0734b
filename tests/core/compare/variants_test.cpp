#include "core/compare/line_up.h"
#include "core/compare/restoring.h"
#include "core/compare/snapshots.h"
#include "core/compare/values.h"
#include "core/documents/collecting.h"
#include "core/documents/documents.h"
#include "core/editing/cameras.h"
#include "core/editing/edits.h"
#include "core/editing/own_effects.h"
#include "core/editing/variant_edits.h"
#include "core/scene/unity_link.h"
#include "core/shading/effects.h"
#include "tests/support/damage.h"
#include "tests/support/folder.h"
#include "tests/support/saving.h"
#include "tests/support/suite.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRandomGenerator>

using namespace glint;
using namespace glint::test;

namespace {

constexpr auto glowText = "Properties { _Glow (\"Glow\", Range(0, 1)) = 0.5 }\n"
                          "void surface(inout Surface s) { s.emission = _Glow; }\n";

class VariantsTest : public QObject
{
    Q_OBJECT

    Scene open(const QString &name)
    {
        Problems warnings;
        return require(openFile(m_folder->path(name), m_assets, warnings));
    }

    Scene reopened(const Scene &scene)
    {
        require(saveFile(scene, m_folder->path("again.glint"), SharedFiles::Inline));
        return open("again.glint");
    }

    static Id first(const Scene &scene) { return scene.materials.first().id; }
    static void set(Scene &scene, const QString &key, const QString &value)
    {
        require(applyOverrides(scene, {{key, value}}));
    }
    static Value valueIn(const Scene &scene, const QString &key)
    {
        return read(scene, require(findSettings(scene, key)).first());
    }

    /// "Original" is plain, "Variant 2" textured and blended, and "Variant 3" has an effect from a file.
    Scene threeVariants()
    {
        Scene scene = open("ball.glint");
        addVariant(scene, first(scene));
        set(scene, "_MainTex", m_folder->path("wall.png"));
        set(scene, "_MainTex.scale", "2,3");
        set(scene, "alphaMode", "blend");
        addVariant(scene, first(scene));
        set(scene, "effect", m_folder->path("glow.geffect"));
        set(scene, "_MainTex", "none");
        set(scene, "_Glow", "0.25");
        return scene;
    }

    std::unique_ptr<Folder> m_folder;
    Assets m_assets;

private slots:
    void init()
    {
        m_folder = std::make_unique<Folder>();
        m_folder->write("glow.geffect", glowText);
        QImage wall(2, 2, QImage::Format_RGB32);
        wall.fill(Qt::red);
        QVERIFY(wall.save(m_folder->path("wall.png")));
        m_folder->write("ball.glint", R"({"glint": 1, "materials": {"Red": {"properties": {"_SpecPower": 50}}},
            "nodes": [{"name": "Ball", "mesh": "builtin:sphere", "material": "Red", "scale": [10, 10, 10]},
                      {"name": "Key", "position": [2, 2, 3], "light": {}}]})");
    }

    void eachKeepsItsLookThroughASave()
    {
        Scene scene = threeVariants();
        set(scene, "variant", "Original");
        QVERIFY(scene.materials[0].look == open("ball.glint").materials[0].look);
        scene = reopened(scene);
        QCOMPARE(variantNames(scene, first(scene)), QStringList({"Original", "Variant 2", "Variant 3"}));
        set(scene, "Red.variant", "Variant 2");
        QCOMPARE(scene.materials[0].look.alphaMode, AlphaMode::Blend);
        QCOMPARE(scene.materials[0].look.texture("_MainTex").image.file, m_folder->path("wall.png"));
        QVERIFY(scene.materials[0].look.texture("_MainTex").scale == glm::dvec2(2, 3));
        // The variant is chosen first, whatever the order.
        VERIFY_OK(applyOverrides(scene, {{"_Color", "#00ff00"}, {"variant", "Variant 3"}}));
        QVERIFY(valueIn(scene, "_Glow") == Value(0.25) && valueIn(scene, "_Color") == Value(Color(0, 1, 0, 1)));
        VERIFY_PROBLEM(applyOverrides(scene, {{"variant", "Gone"}}), "Variant 2");
    }

    void codeThatOnlyAVariantHasIsKept_data()
    {
        QTest::addColumn<bool>("isCarried");
        QTest::newRow("the scene's own") << true;
        QTest::newRow("a file's, edited") << false;
    }

    void codeThatOnlyAVariantHasIsKept()
    {
        QFETCH(bool, isCarried);
        Scene scene = threeVariants();
        Look &look = scene.editMaterial(first(scene))->look;
        const QString edited = QString(glowText) + "// edited\n";
        look.effect.text = edited;
        if (isCarried)
            look.takeEffectOf({.effect = parseEffect("Mine.geffect", edited).value(), .carriesEffect = true});
        set(scene, "variant", "Original");
        scene = reopened(scene);
        set(scene, "variant", "Variant 3");
        QCOMPARE(scene.materials[0].look.effect.text, edited);
    }

    void aUnityMaterialsOwnValuesAreAVariants()
    {
        Problems warnings;
        Scene scene = openFile(sourcePath("tests/unity_shaders/surface.shader"), m_assets, warnings).value();
        const Value own = valueIn(scene, "_Color");
        addVariant(scene, first(scene));
        set(scene, "_Color", "#123456");
        set(scene, "effect", "lambert");
        scene = reopened(scene);
        set(scene, "variant", "Original");
        QVERIFY(valueIn(scene, "_Color") == own && runsCode(scene.materials[0].look));
        set(scene, "variant", "Variant 2");
        QVERIFY(hexText(std::get<Color>(valueIn(scene, "_Color"))) == "#123456"
                && !runsCode(scene.materials[0].look));
    }

    void aPresetInOneVariantLeavesTheOthersTheirUnityShader()
    {
        Problems warnings;
        const QString shader = m_folder->path("surface.shader");
        QVERIFY(QFile::copy(sourcePath("tests/unity_shaders/surface.shader"), shader));
        Scene scene = openFile(shader, m_assets, warnings).value();
        set(scene, "_Color", "#123456");
        addVariant(scene, first(scene));
        set(scene, "preset", "gold");
        const Look gold = scene.materials[0].look;
        Scene back = scene;
        set(back, "variant", "Original");
        QCOMPARE(back.materials[0].file, shader);
        for (int round = 0; round < 2; ++round) {
            scene = reopened(scene);
            set(scene, "variant", "Original");
            QVERIFY(runsCode(scene.materials[0].look));
            QCOMPARE(hexText(std::get<Color>(valueIn(scene, "_Color"))), "#123456");
            set(scene, "variant", "Variant 2");
            QVERIFY(!scene.materials[0].look.unity && scene.materials[0].look.values == gold.values);
        }
        VERIFY_OK(collectFiles(scene, m_folder->path("out"), m_assets, warnings));
        QVERIFY(QFile::remove(shader));
        Scene copy = open("out/again.glint");
        set(copy, "variant", "Original");
        QVERIFY(runsCode(copy.materials[0].look));
    }

    void eachMaterialsVariantsKeepTheirOwnCode_data()
    {
        QTest::addColumn<QString>("otherName");
        QTest::addColumn<QString>("otherText");
        QTest::newRow("one text under two names") << "Theirs.geffect" << glowText;
        QTest::newRow("two texts under one name") << "Mine.geffect" << QString(glowText) + "// theirs\n";
    }

    void eachMaterialsVariantsKeepTheirOwnCode()
    {
        QFETCH(QString, otherName);
        QFETCH(QString, otherText);
        Scene scene;
        const QList<Look> looks{{.effect = parseEffect("Mine.geffect", glowText).value(), .carriesEffect = true},
                                {.effect = parseEffect(otherName, otherText).value(), .carriesEffect = true}};
        for (const Look &look : looks)
            addVariant(scene, scene.addMaterial(
                                  {.name = QString(QChar('A' + int(scene.materials.size()))), .look = look}));
        for (const int which : {1, 0}) {
            const QString name = scene.materials[which].name;
            set(scene, name + ".effect", "phong");
            for (const int other : {0, 1}) {
                Scene chosen = reopened(scene);
                set(chosen, chosen.materials[other].name + ".variant", "Original");
                QCOMPARE(chosen.materials[other].look.effect.text, looks[other].effect.text);
            }
        }
    }

    void aSnapshotIsRestoredIntoItsOwnVariant()
    {
        Scene scene = threeVariants();
        pinSnapshot(scene, "Then");
        set(scene, "_Glow", "1");
        set(scene, "variant", "Original");
        scene = reopened(scene);
        restoreSnapshot(scene, "Then");
        QVERIFY(currentVariant(scene, first(scene)) == "Variant 3" && valueIn(scene, "_Glow") == Value(0.25));
        set(scene, "variant", "Original");
        QCOMPARE(scene.materials[0].look.effect.name, "blinn-phong");
    }

    void collectingTakesWhatOnlyAVariantNames()
    {
        Scene scene = threeVariants();
        set(scene, "variant", "Original");
        Problems warnings;
        VERIFY_OK(collectFiles(scene, m_folder->path("out"), m_assets, warnings));
        QVERIFY(QFile::remove(m_folder->path("wall.png")) && QFile::remove(m_folder->path("glow.geffect")));
        Scene copy = open("out/ball.glint");
        set(copy, "variant", "Variant 2");
        QVERIFY(QFile::exists(copy.materials[0].look.texture("_MainTex").image.file));
        set(copy, "variant", "Variant 3");
        QCOMPARE(copy.materials[0].look.effect.text, glowText);
    }

    void sweepsFollowNamesAndStayUnderTheScenesLights()
    {
        Scene scene = threeVariants();
        const Id id = first(scene);
        setSweeps(scene.comparison, {{"Red.variant", variantNames(scene, id)}});
        addVariant(scene, id);
        renameVariant(scene, id, "Variant 2", "Original");
        renameMaterial(scene, id, "Paint");
        VERIFY_OK(removeVariant(scene, id, "Variant 4"));
        QCOMPARE(scene.comparison.sweeps[0].key, "Paint.variant");
        QCOMPARE(scene.comparison.sweeps[0].values, QStringList({"Original", "Original 2", "Variant 3"}));

        pinSnapshot(scene, "Then");
        set(scene, "Key.intensity", "7");
        const Cells cells = makeCells(scene, m_assets).value();
        QCOMPARE(cells.list[1].scene.materials[0].look.alphaMode, AlphaMode::Blend);
        for (const Cell &cell : cells.list)
            QVERIFY(valueIn(cell.scene, "Key.intensity") == Value(7.0));
        restoreSnapshot(scene, "Then");
        QCOMPARE(variantNames(scene, first(scene)).size(), 3);

        VERIFY_OK(removeVariant(scene, first(scene), "Variant 3"));
        VERIFY_OK(removeVariant(scene, first(scene), "Original"));
        QVERIFY(scene.variants.isEmpty() && scene.comparison.mode == CompareMode::Single);
        QCOMPARE(scene.materials[0].look.alphaMode, AlphaMode::Blend);
    }

    void presetsAndRigsSuitTheMeshes()
    {
        Scene scene = open("ball.glint");
        setSweeps(scene.comparison, {{"Red.preset", {"current", "gold"}}, {"rig", {"current", "three-point"}}});
        const Cells cells = makeCells(scene, m_assets).value();
        QCOMPARE(cells.caption(3), "Gold, Three point");
        QVERIFY(cells.list[0].scene.materials == scene.materials && cells.list[0].scene.nodes == scene.nodes);
        QCOMPARE(cells.list[3].scene.materials[0].look.effect.name, "ggx");
        const QList<PlacedLight> lights = placeLights(cells.list[3].scene);
        QCOMPARE(lights.size(), 3);
        QCOMPARE_GT(glm::length(lights[0].position), 10);

        VERIFY_OK(adoptCell(scene, 3, m_assets.modelSource()));
        QVERIFY(scene.nodes == cells.list[3].scene.nodes && scene.materials == cells.list[3].scene.materials);
        QVERIFY(reopened(scene).comparison.sweeps.size() == 2
                && m_folder->read("again.glint").contains(R"("glint": 2)"));
        VERIFY_PROBLEM(applyOverrides(scene, {{"rig", "sunst"}}), "sunset");
    }

    void aSweepKnowsWhereThePresentValueLies()
    {
        const QStringList ladder{"1", "10", "100", "1000", "10000"};
        QCOMPARE(placeAmong(ladder, std::sqrt(1000.0)).value(), 1.5);
        QCOMPARE(placeAmong(ladder, 0), -0.49);
        QCOMPARE(placeAmong({"1", "0.5", "0"}, 0.125), 1.75);
        QVERIFY(!placeAmong({"1", "3", "2"}, 2) && !placeAmong({"a", "b"}, 2) && !placeAmong({"1"}, 1));
    }

    void anAnimationGlidesOrSteps()
    {
        const Scene scene = open("ball.glint");
        const auto along = [&](const QString &key, const QStringList &values, int frames) {
            const Property property = describe(scene, findSettings(scene, key).value().first()).value();
            QStringList shown;
            for (int frame = 0; frame < frames; ++frame)
                shown.append(valueAlong(property, values, frame, frames));
            return shown.join(' ');
        };
        QCOMPARE(along("_SpecPower", {"1", "10000"}, 5), "1 10 100 1000 10000");
        QCOMPARE(along("fog.start", {"0", "1", "4"}, 5), "0 0.5 1 2.5 4");
        QCOMPARE(along("_Color", {"#000000", "#2040fe"}, 3), "#000000 #10207f #2040fe");
        QCOMPARE(along("effect", {"phong", "ggx"}, 4), "phong phong ggx ggx");
    }

    void zoomingKeepsWhatIsUnderThePointer()
    {
        Camera camera{.position = {1, 2, 5}, .target = {0, 0.5, 0}};
        const glm::dvec2 pointer(0.6, -0.3);
        const Ray ray = camera.rayThrough(pointer, 1.5);
        const glm::dvec3 point =
            ray.origin + ray.direction * (camera.distance() / glm::dot(ray.direction, camera.forward()));
        camera.dollyTowards(0.4, pointer, 1.5);
        QCOMPARE_LT(glm::distance(camera.project(point, 1.5).value(), pointer), 1e-9);

        LineUp lineUp{.zoom = 1.2, .offset = {0.1, -0.2}};
        const auto under = [&] {
            const QRectF place = placeOf({400, 100}, lineUp, 2);
            return QPointF((0.8 - place.x()) / place.width(), (0.3 - place.y()) / place.height());
        };
        const QPointF before = under();
        zoomAround(lineUp, 1.7, {0.8, 0.3}, 2);
        QCOMPARE(under(), before);
    }

    void theNewKeysSurviveAndDamageIsExplained()
    {
        Scene scene = threeVariants();
        saveCamera(scene, "Front");
        pinPicture(scene, m_folder->path("wall.png"));
        scene.snapshots[0].lineUp = {2, {0.25, -0.5}, {{0.1, true, {{0, 0}, {1, 0.5}}}, {0.2, false, {{1, 1}}}}};
        const Scene again = reopened(scene);
        QVERIFY(again.snapshots[0].lineUp == scene.snapshots[0].lineUp);
        QVERIFY(savedCamera(again, "Front").value().position == scene.camera.position);
        VERIFY_PROBLEM(savedCamera(again, "Back"), "\"Front\"");

        const QJsonObject whole = QJsonDocument::fromJson(m_folder->read("again.glint")).object();
        QRandomGenerator random(3);
        int opened = 0;
        for (int trial = 0; trial < 300; ++trial) {
            QJsonObject damaged = whole;
            const QString key = QStringList{"materialVariants", "savedCameras", "snapshots"}[trial % 3];
            damaged[key] = spoilt(whole[key], random);
            Problems warnings;
            Result<Scene> read =
                openFile(m_folder->write("bad.glint", QJsonDocument(damaged).toJson()), m_assets, warnings);
            QVERIFY(read || read.error().place.line > 0);
            opened += read.has_value();
            for (const QString &name : read ? variantNames(*read, first(*read)) : QStringList())
                std::ignore = chooseVariant(*read, first(*read), name);
            if (read)
                VERIFY_OK(planSave(*read, m_folder->path("out.glint"), SharedFiles::Inline));
        }
        QVERIFY(opened > 20 && opened < 280);
    }
};

} // namespace

GLINT_TEST(VariantsTest)
#include "variants_test.moc"
