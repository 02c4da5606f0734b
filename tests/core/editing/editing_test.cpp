#include "core/editing/edits.h"
#include "tests/support/sample.h"
#include "tests/support/suite.h"

using namespace glint;
using namespace glint::test;

class EditingTest : public QObject
{
    Q_OBJECT

private slots:
    void everyRowHasAKeyOfItsOwn()
    {
        Sample sample;
        Scene scene = sample.open();
        renameNode(scene, nodeOf(scene, "Key"), "sky");
        renameNode(scene, nodeOf(scene, "Moon"), "Moon.position v1.5");
        renameMaterial(scene, scene.material("Red")->id, "Ball");
        QList<Setting> all = sceneSettings(scene);
        for (const Material &material : std::as_const(scene.materials))
            all += materialSettings(scene, material.id);
        forEachNode(scene.nodes, [&](const Node &node) {
            all += nodeSettings(scene, node.id) + lightSettings(scene, node.id);
        });
        QVERIFY(all.size() > 130);
        for (const Setting &setting : std::as_const(all)) {
            const QString key = keyOf(scene, setting);
            QVERIFY2(findSettings(scene, key) == QList{setting}, qPrintable(key));
            Scene same = scene;
            VERIFY_OK(applyOverrides(same, {{key, textOf(scene, key)}}));
            QVERIFY2(read(same, setting) == read(scene, setting), qPrintable(key));
        }
    }

    void overridesChangeWhatTheyName()
    {
        Sample sample;
        Scene scene = sample.open();
        VERIFY_OK(applyOverrides(scene, {{"_SpecPower", "50000"},
                                         {"Banded.effect", "phong"},
                                         {"Red._Color", "#ff0000"},
                                         {"radius", "7"},
                                         {"Left lamp/Bulb.light.radius", "1"},
                                         {"Ball.position.y", "4"},
                                         {"Red._MainTex", "other.png"},
                                         {"Red._MainTex.offset", "0.25"},
                                         {"Moon.scale", "3"},
                                         {"Moon.material", "preset:materials/gold.gmaterial"}}));
        const QList<Override> expected{{"Banded._SpecPower", "50000"},    {"Brass._SpecPower", "50000"},
                                       {"Red._Color", "#ff0000"},         {"Key.radius", "7"},
                                       {"Right lamp/Bulb.radius", "7"},   {"Left lamp/Bulb.radius", "1"},
                                       {"Ball.position", "-2,4,0"},       {"Red._MainTex.scale.x", "2"},
                                       {"Red._MainTex.offset.y", "0.25"}, {"Moon.scale", "3,3,3"},
                                       {"Moon.material", "gold"}};
        for (const Override &one : expected)
            QCOMPARE(textOf(scene, one.key), one.value);
    }

    void badOverridesChangeNothing()
    {
        Sample sample;
        const Scene before = sample.open();
        const QList<std::pair<Override, QString>> cases{
            {{"_SpecPowr", "1"}, "did you mean \"_SpecPower\""},
            {{"Banded._SpecPower", "1"}, "of a material (Red, Brass, Banded, Front)"},
            {{"Ball.radius", "1"}, "matches nothing"},
            {{"Ball.position.w", "1"}, "matches nothing"},
            {{"Key.radius", "1,5"}, "scene.glint: Key.radius: expected a number"},
            {{"Key.radius", "nan"}, "expected a number"},
            {{"fog.mode", "thick"}, "off, linear, exp or exp2"},
            {{"effect", "none.geffect"}, "none.geffect: there is no such file"},
            {{"Ball.mesh", "none.obj"}, "none.obj: there is no such file"},
            {{"Ball.material", "Blue"}, "Red, Brass"},
        };
        for (const auto &[change, message] : cases) {
            Scene scene = before;
            VERIFY_PROBLEM(applyOverrides(scene, {{"ambient", "1,1,1"}, change}), message);
            QVERIFY(scene == before);
        }
    }

    void instancesShareAllButPlaceAndOverrides()
    {
        Sample sample;
        sample.folder.write("pair.gentity",
                            R"({"glint": 1, "children": [{"name": "Inner", "entity": "lamp.gentity"}]})");
        sample.folder.write("a.glint", R"({"glint": 1, "nodes": [{"name": "A", "entity": "lamp.gentity"},
            {"name": "B", "entity": "lamp.gentity", "mesh": "builtin:cylinder"},
            {"name": "P", "entity": "pair.gentity"}, {"name": "Q", "entity": "pair.gentity"}]})");
        Scene scene = sample.open("a.glint");
        const Id bulb = nodeOf(scene, "Q/Inner/Bulb");
        VERIFY_OK(write(scene, settingOf(scene, "A.mesh"), QString("builtin:torus")));
        VERIFY_OK(write(scene, settingOf(scene, "A.position.x"), 5.0));
        VERIFY_OK(write(scene, settingOf(scene, "P/Inner.position.y"), 6.0));
        VERIFY_OK(write(scene, settingOf(scene, "P/Inner/Bulb.radius"), 7.0));
        QCOMPARE(textOf(scene, "Q/Inner.mesh"), "builtin:torus");
        QCOMPARE(textOf(scene, "B.mesh"), "builtin:cylinder");
        QCOMPARE(textOf(scene, "B.position"), "0,0,0");
        QCOMPARE(textOf(scene, "Q/Inner.position"), "0,6,0");
        QCOMPARE(textOf(scene, "B/Bulb.radius"), "7");
        QCOMPARE(scene.node(bulb)->light->radius, 7);
        removeNode(scene, bulb);
        QVERIFY(placeLights(scene).isEmpty());
    }

    void sweepsFollowRenamesAndRemovals()
    {
        Sample sample;
        Scene scene = sample.open();
        scene.decisions[0].comparison.sweeps = {{"Moon.material", {"Red", "Brass"}}};
        renameMaterial(scene, scene.material("Red")->id, "Brass");
        renameNode(scene, nodeOf(scene, "Key"), "Sun");
        renameNode(scene, nodeOf(scene, "Moon"), "Box");
        QCOMPARE(scene.comparison.sweeps[0].key, "Brass 2._SpecPower");
        QCOMPARE(scene.comparison.sweeps[1].key, "Sun.falloff");
        QVERIFY(scene.decisions[0].comparison.sweeps[0] == Sweep("Box.material", {"Brass 2", "Brass"}));
        removeNode(scene, nodeOf(scene, "Sun"));
        removeMaterial(scene, scene.material("Brass 2")->id);
        QVERIFY(scene.comparison.sweeps.isEmpty() && scene.comparison.mode == CompareMode::Single);
    }

    void aMovedNodeStaysWhereItIs()
    {
        Sample sample;
        Scene scene = sample.open();
        const Id key = nodeOf(scene, "Key");
        QVERIFY(!moveNode(scene, nodeOf(scene, "Ball"), nodeOf(scene, "Moon"), 0));
        QVERIFY(moveNode(scene, key, nodeOf(scene, "Ball"), 0));
        QVERIFY(scene.nodes[0].children[0].id == key);
        QVERIFY(glm::distance(glm::dvec3(scene.worldFromNode(key)[3]), {2, 2, 3}) < 1e-6);
    }

    void aModelsMaterialsComeAndGoWithIt()
    {
        Sample sample;
        Scene scene;
        const Id first = addMesh(scene, sample.folder.path("sign.obj"), sample.assets, sample.warnings).value();
        const Id second = addMesh(scene, sample.folder.path("sign.obj"), sample.assets, sample.warnings).value();
        QCOMPARE(scene.node(second)->name, "sign 2");
        QCOMPARE(scene.materials.size(), 2);
        VERIFY_OK(write(scene, settingOf(scene, "Front._SpecPower"), 3.0));
        removeNode(scene, first);
        QCOMPARE(scene.materials.size(), 2);
        removeNode(scene, second);
        QCOMPARE(scene.materials.size(), 1);
        QCOMPARE(textOf(scene, "Front._SpecPower"), "3");
    }

    void lightsStopAtTheLimit()
    {
        Scene scene;
        for (int i = 0; i < maxLights; ++i)
            VERIFY_OK(addLight(scene, LightType::Point, {}));
        VERIFY_PROBLEM(addLight(scene, LightType::Spot, {}), "128");
        VERIFY_PROBLEM(duplicateNode(scene, scene.nodes[0].id), "128");
        VERIFY_OK(applyOverrides(scene, {{"Point light.enabled", "off"}}));
        VERIFY_OK(addLight(scene, LightType::Spot, {}));
        VERIFY_PROBLEM(applyOverrides(scene, {{"Point light.enabled", "on"}}), "128");
    }

    void aRigIsFittedToTheSubjectAndTheCamera()
    {
        Scene rig;
        rig.addNode({.name = "Lamp", .position = {1, 2, 3}, .light = Light{.falloff = Falloff::Urp}});
        rig.addNode({.name = "Sun", .light = Light{.type = LightType::Directional}});
        Sample sample;
        Scene scene = sample.open();
        scene.camera = {.position = {200, 0, 0}, .target = {100, 0, 0}};
        applyLightRig(scene, rig, {{90, -10, -10}, {110, 10, 10}});
        QCOMPARE(placeLights(scene).size(), 2);
        QCOMPARE(textOf(scene, "Lamp.position"), "130,20,-10");
        QCOMPARE(textOf(scene, "Lamp.radius"), "50");
        QCOMPARE(textOf(scene, "Lamp.intensity"), "100");
        QCOMPARE(textOf(scene, "Sun.direction"), "-1,0,0");
    }
};

GLINT_TEST(EditingTest)
#include "editing_test.moc"
