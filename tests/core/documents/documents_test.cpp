#include "core/documents/documents.h"
#include "core/documents/file_history.h"
#include "core/editing/edits.h"
#include "core/scene/limits.h"
#include "tests/support/sample.h"
#include "tests/support/saving.h"
#include "tests/support/suite.h"

#include <QDirIterator>

using namespace glint;
using namespace glint::test;

class DocumentsTest : public QObject
{
    Q_OBJECT

private slots:
    void versionOneMeansWhatItMeant()
    {
        Sample sample;
        const Scene scene = sample.open();
        QVERIFY(sample.warnings.isEmpty());
        const QList<Override> expected{
            {"colorSpace", "gamma"},
            {"fog.end", "12"},
            {"camera.fov", "35"},
            {"Red.shading", "vertex"},
            {"Red._MainTex.scale.y", "3"},
            {"Red._MainTex", sample.folder.path("checks.png")},
            {"Brass._SpecPower", "48"},
            {"Banded._Bands", "5"},
            {"Front._SpecPower", "20"},
            {"Ball.rotation", "10,20,30"},
            {"Moon.material", "Banded"},
            {"Key.coefficients", "1,0,2"},
            {"Headlight.follow", "camera"},
            {"Left lamp.scale", "0.2,0.5,0.2"},
            {"Left lamp.material", "Brass"},
            {"Right lamp/Bulb.radius", "2"},
        };
        for (const Override &one : expected)
            QCOMPARE(textOf(scene, one.key), one.value);
        QCOMPARE(scene.materials.size(), 4);
        QCOMPARE(placeLights(scene).size(), 3);
        QCOMPARE(scene.comparison.sweeps[0].values, QStringList({"10", "100", "1000"}));
        QVERIFY(scene.snapshot("Empty")->scene->background == Color(1, 0, 0, 1));
        QVERIFY(scene.decisions[0].comparison.layout == SnapshotLayout::Wipe);
        QVERIFY(assetProblems(scene, sample.assets).isEmpty());
    }

    void versionTwoMeansWhatItMeant()
    {
        Sample sample("tests/version2");
        const Scene scene = sample.open();
        QVERIFY(sample.warnings.isEmpty());
        for (const Override &one : QList<Override>{
                 {"_SpecPower", "200"}, {"_Cutoff", "0.25"}, {"twoSided", "false"}, {"Key.shadows", "false"}})
            QCOMPARE(textOf(scene, one.key), one.value);
        QCOMPARE(scene.spareEffects.value(0).effect.name, "Flat.geffect");
        VERIFY_OK(saveFile(scene, sample.folder.path("copy.glint"), SharedFiles::WriteBack));
        QCOMPARE(sample.folder.read("copy.glint"), sample.folder.read("scene.glint").replace("\r\n", "\n"));
    }

    void eachKindOfVersionTwoMeansWhatItMeant()
    {
        Sample sample("tests/version2");
        const Scene scene = sample.open("stage.glint");
        QVERIFY(sample.warnings.isEmpty() && assetProblems(scene, sample.assets).isEmpty());
        const QList<Override> expected{{"sky.image", "builtin:studio"},
                                       {"sky.rotation", "90"},
                                       {"sky.sun", "false"},
                                       {"fog.background", "0.5"},
                                       {"shadows.contact", "0.5"},
                                       {"display.toneMap", "agx"},
                                       {"display.bloom", "0.25"},
                                       {"Cloth._Width", "0.05"},
                                       {"Cloth._UseInk", "1"},
                                       {"Flat.variant", "Plain"},
                                       {"lacquer._Clearcoat", "0.75"},
                                       {"lacquer._MainTex.rotation", "30"},
                                       {"lacquer._MainTex.filter", "nearest"},
                                       {"lacquer._BumpMap.normals", "heights"},
                                       {"Day._Clearcoat", "0.5"},
                                       {"Banner.variant", "Night"},
                                       {"Sun.follow", "sky"},
                                       {"Sun.shadows", "true"}};
        for (const Override &one : expected)
            QCOMPARE(textOf(scene, one.key), one.value);
        QCOMPARE(scene.material("Cloth")->look.texture("_Ramp").image.gradient.stops.size(), 2);
        QCOMPARE(scene.savedCameras.value(0).name, "Top");
        QCOMPARE(scene.snapshot("Reference")->lineUp.zoom, 2);
        QCOMPARE(scene.snapshot("Earlier")->scene->nodes.last().children.size(), 100);

        const QList<Instance> instances = placeMeshes(scene, sample.assets.modelSource()).instances;
        QStringList materials;
        for (const Instance &instance : instances)
            materials.append(scene.material(instance.material)->name);
        QCOMPARE(materials, QStringList({"Dark", "lacquer", "Cloth"}));
        QVERIFY(instances[0].model->secondUvs.at(1) == glm::vec2(0.5, 0.5));

        for (const QString name : {"stage.glint", "lacquer.gmaterial", "banner.gentity", "wave.geffect"}) {
            VERIFY_OK(saveFile(sample.open(name), sample.folder.path("copy-" + name), SharedFiles::WriteBack));
            QCOMPARE(sample.folder.read("copy-" + name), sample.folder.read(name));
        }
    }

    void somebodysOwnKeyCalledEffectsIsKept()
    {
        Sample sample;
        const QString file = sample.folder.write("a.glint", R"({"glint": 1, "effects": {"bloom": true}})");
        VERIFY_OK(saveFile(sample.open("a.glint"), file, SharedFiles::WriteBack));
        QVERIFY(sample.folder.read("a.glint").contains("bloom"));
    }

    void eachKindIsSavedAsItWasRead()
    {
        Sample sample;
        for (const QString name : {"scene.glint", "brass.gmaterial", "lamp.gentity", "bands.geffect"}) {
            VERIFY_OK(saveFile(sample.open(name), sample.folder.path("copy-" + name), SharedFiles::Inline));
            QCOMPARE(sample.folder.read("copy-" + name), sample.folder.read(name).replace("\r\n", "\n"));
        }
    }

    void presetsOpenWithoutWarnings()
    {
        Assets assets;
        int count = 0;
        for (QDirIterator files(":/presets", {"*.glint", "*.gmaterial", "*.gentity", "*.geffect"}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext(); ++count) {
            Problems warnings;
            VERIFY_OK(openFile(files.next(), assets, warnings));
            QVERIFY2(warnings.isEmpty(), qPrintable(warnings.value(0).text()));
        }
        QVERIFY(count > 20);
    }

    void anEmptySceneStaysEmpty()
    {
        Sample sample;
        sample.folder.write("a.glint", "\xEF\xBB\xBF// note\r\n{ /* another */ \"glint\": 1 }\r\n");
        const Scene scene = sample.open("a.glint");
        QVERIFY(scene.nodes.isEmpty() && scene.materials.isEmpty());
        VERIFY_OK(saveFile(scene, sample.folder.path("a.glint"), SharedFiles::WriteBack));
        QCOMPARE(sample.folder.read("a.glint"), "// note\n{\n  /* another */\n  \"glint\": 1\n}\n");
    }

    void badInputNamesPlaceAndCause_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("message");
        const auto whole = [](const QByteArray &text, const QString &message) {
            QTest::newRow(qPrintable(message)) << text << message;
        };
        const auto row = [&](const QByteArray &keys, const QString &message) {
            whole("{\"glint\": 1,\n" + keys + "}", message);
        };
        whole("", "the file is empty");
        whole("[1]", "expected an object");
        whole("{}", "needs the key \"glint\"");
        whole(R"({"glint": 99, "nodes": 5})", "format version 99 is newer");
        whole(R"({"glint": "1"})", "glint: expected a number");
        whole(R"({"glint": 1)", "unexpected end of input");
        whole(QByteArray(100000, '['), "deeper than the limit of 512");
        row(R"("ambient": [1, 2 3])", "bad.glint:2:18: this is not valid JSON");
        row(R"("ambient": [1, 1, 1],)", "a comma follows the last item");
        row(R"("nodes": [{"mesh": "C:\models\a.obj"}])", "a lone backslash");
        row(R"("ambient": [1, 1])", "bad.glint:2: ambient: expected a colour of three or four numbers");
        row(R"("ambient": [1, "1", 1])", "ambient[1]: expected a number");
        row(R"("fog": {"end": 1e300})", "fog.end: the number is too large");
        row(R"("camera": {"fov": 0})", "camera.fov: expected a number from");
        row(R"("materials": {"A": {"effect": "blin-phong"}})", "did you mean \"blinn-phong\"");
        row(R"("materials": {"A": {"properties": {"_SpecPower": "9"}}})", "materials.A.properties._SpecPower");
        row(R"("materials": {"A": "none.gmaterial"})", "none.gmaterial: there is no such file");
        row(R"("materials": {"A": {"effect": "none.geffect"}})", "none.geffect: there is no such file");
        row(R"("nodes": [{}, {"material": "Red"}])", "nodes[1].material: the scene has no material \"Red\"");
        row(R"("nodes": [{"mesh": "builtin:spere"}])", "did you mean \"builtin:sphere\"");
        row(R"("nodes": [{"children": [{"light": {"type": 3}}]}])", "nodes[0].children[0].light.type");
        row(R"("nodes": [{"entity": "loop.gentity"}])", "loop.gentity > back.gentity > loop.gentity");
        row("\"nodes\": [" + QByteArray(R"({"light": {}},)").repeated(maxLights + 1) + "{}]", "the limit is 128");
        row("\"nodes\": [" + QByteArray(R"({"children": [)").repeated(201) + QByteArray("]}").repeated(201) + "]",
            "deeper than the limit of 200");
    }

    void badInputNamesPlaceAndCause()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, message);
        Sample sample;
        sample.folder.write("loop.gentity", R"({"glint": 1, "children": [{"entity": "back.gentity"}]})");
        sample.folder.write("back.gentity", R"({"glint": 1, "entity": "loop.gentity"})");
        sample.folder.write("bad.glint", text);
        VERIFY_PROBLEM(sample.tryOpen("bad.glint"), message);
    }

    void entitiesThatMultiplyAreRefused()
    {
        Sample sample;
        sample.folder.write("0.gentity", R"({"glint": 1})");
        for (int level = 1; level <= 30; ++level) {
            const QString text =
                R"({"glint": 1, "children": [{"entity": "%1.gentity"}, {"entity": "%1.gentity"}]})";
            sample.folder.write(QString("%1.gentity").arg(level), text.arg(level - 1).toUtf8());
        }
        VERIFY_PROBLEM(sample.tryOpen("30.gentity"), QString("limit of %1").arg(maxNodes));
    }

    void whatIsNotUnderstoodIsReportedAndKept()
    {
        Sample sample;
        const char *const escapes = "\"\\u0001é\\\"\\\\\""; // no raw string: moc would misread it
        sample.folder.write("a.glint", QByteArray(R"({"later": {"n": 12345678901234567890, "s": )") + escapes
                                           + R"(}, "glint": 1,
            "export": {"x": 1}, "ambient": [0, 0, 0],
            "ambient": [1, 1, 1],
            "materials": {"A": {"effect": "lambert", "properties": {"_SpecPower": 7, "_Tint": [1, 0, 0],
                                                                    "_Note": "hello", "_Colour": 2}}},
            "nodes": [{"light": {"radus": 2}}]})");
        Scene scene = sample.open("a.glint");
        QString warnings;
        for (const Problem &problem : std::as_const(sample.warnings))
            warnings += problem.text() + '\n';
        QVERIFY2(sample.warnings.size() == 7, qPrintable(warnings));
        for (const char *part :
             {"a.glint:3: ambient: duplicate key; the one on line 2", "did you mean \"_Color\"",
              "a.glint:6: nodes[0].light.radus", "did you mean \"radius\"", "later: unknown key"})
            QVERIFY2(warnings.contains(part), part);

        VERIFY_OK(saveFile(scene, sample.folder.path("b/b.glint"), SharedFiles::Inline));
        const QByteArray saved = sample.folder.read("b/b.glint");
        QVERIFY(saved.startsWith("{\n  \"later\""));
        for (const char *part : {"12345678901234567890", escapes, "\"export\"", "\"_Tint\": [1, 0, 0]",
                                 "\"_Note\": \"hello\"", "\"radus\": 2"})
            QVERIFY2(saved.contains(part), part);
        scene = sample.open("b/b.glint");
        VERIFY_OK(applyOverrides(scene, {{"effect", "phong"}}));
        QCOMPARE(textOf(scene, "_SpecPower"), "7");
    }

    void sharedFilesAreWrittenBackOrInlined()
    {
        for (const SharedFiles shared : {SharedFiles::Inline, SharedFiles::WriteBack}) {
            Sample sample;
            Scene scene = sample.open();
            VERIFY_OK(write(scene, settingOf(scene, "Brass._SpecPower"), 5.0));
            VERIFY_OK(write(scene, settingOf(scene, "Left lamp/Bulb.radius"), 9.0));
            VERIFY_OK(write(scene, settingOf(scene, "Front._SpecPower"), 11.0));
            scene.editMaterial(scene.material("Banded")->id)->look.effect.text += "// edited\n";
            VERIFY_OK(saveFile(scene, sample.folder.path("other/a.glint"), shared));

            const Scene again = sample.open("other/a.glint");
            QCOMPARE(textOf(again, "Brass._SpecPower"), "5");
            QCOMPARE(textOf(again, "Right lamp/Bulb.radius"), "9");
            QCOMPARE(textOf(again, "Front._SpecPower"), "11");
            QCOMPARE(textOf(again, "Red._MainTex"), sample.folder.path("checks.png"));
            QVERIFY(again.material("Banded")->look.effect.text.endsWith("// edited\n"));
            const bool isWrittenBack = shared == SharedFiles::WriteBack;
            QCOMPARE(sample.folder.read("brass.gmaterial").contains("\"_SpecPower\": 5"), isWrittenBack);
            QCOMPARE(sample.folder.read("lamp.gentity").contains("\"radius\": 9"), isWrittenBack);
            QCOMPARE(sample.folder.read("bands.geffect").contains("edited"), isWrittenBack);
            QVERIFY(sample.folder.read("other/a.glint").contains("../brass.gmaterial"));
            QCOMPARE(sample.folder.read("other/a.glint").contains("../lamp.gentity"), isWrittenBack);
        }
    }

    void anEditedPresetGoesIntoTheScene()
    {
        Sample sample;
        sample.folder.write("a.glint", R"({"glint": 1, "materials": {"A": "preset:materials/gold.gmaterial"}})");
        Scene scene = sample.open("a.glint");
        scene = require(saveFile(scene, scene.file, SharedFiles::WriteBack));
        QVERIFY(sample.folder.read("a.glint").contains("preset:materials/gold.gmaterial"));
        VERIFY_OK(write(scene, settingOf(scene, "twoSided"), true));
        VERIFY_OK(saveFile(scene, scene.file, SharedFiles::WriteBack));
        QVERIFY(sample.open("a.glint").materials[0].look.twoSided);
    }

    void aSnapshotOutlivesEditsToSharedFiles()
    {
        Sample sample;
        Scene scene = sample.open();
        scene.snapshots.append({"Before", std::make_shared<const Scene>(scene)});
        VERIFY_OK(write(scene, settingOf(scene, "Brass._SpecPower"), 5.0));
        VERIFY_OK(write(scene, settingOf(scene, "Left lamp/Bulb.radius"), 9.0));
        VERIFY_OK(saveFile(scene, scene.file, SharedFiles::WriteBack));
        const Scene pinned = *sample.open().snapshot("Before")->scene;
        QCOMPARE(textOf(pinned, "Brass._SpecPower"), "48");
        QCOMPARE(textOf(pinned, "Left lamp/Bulb.radius"), "2");
    }

    void aFailedSaveChangesNoFile()
    {
        Sample sample;
        Scene scene = sample.open();
        VERIFY_OK(write(scene, settingOf(scene, "Brass._SpecPower"), 5.0));
        const QByteArray brass = sample.folder.read("brass.gmaterial");
        VERIFY_PROBLEM(saveFile(scene, sample.folder.path("sign.obj/a.glint"), SharedFiles::WriteBack), "folder");
        VERIFY_PROBLEM(saveFile(scene, sample.folder.path("brass.gmaterial"), SharedFiles::WriteBack), "has 4");
        VERIFY_PROBLEM(saveFile(scene, sample.folder.path("lamp.gentity"), SharedFiles::WriteBack), "itself");
        QCOMPARE(sample.folder.read("brass.gmaterial"), brass);
    }

    void aSavedEntityStandsAlone()
    {
        Sample sample;
        Scene scene = sample.open();
        scene = require(
            carryOut(planEntitySave(scene, nodeOf(scene, "Ball"), sample.folder.path("parts/ball.gentity"))));
        Scene other;
        VERIFY_OK(addEntity(other, sample.folder.path("parts/ball.gentity"), sample.assets, sample.warnings));
        QCOMPARE(textOf(other, "Banded._Bands"), "5");
        QCOMPARE(textOf(other, "Ball.position"), "0,0,0");
        QCOMPARE(textOf(scene, "Ball.position"), "-2,0,0");
    }

    void changedFilesAreBroughtInAgain()
    {
        Sample sample;
        Scene scene = sample.open();
        const Id bulb = nodeOf(scene, "Left lamp/Bulb");
        FileHistory history;
        const auto reload = [&](const QString &path) {
            return FileHistory::isBehind(scene, path) ? history.reread(scene, path, sample.assets, sample.warnings)
                                                      : reloadAsset(scene, path, sample.assets, sample.warnings);
        };
        const auto change = [&](const QString &name, const QByteArray &from, const QByteArray &to) {
            const QString path = sample.folder.write(name, sample.folder.read(name).replace(from, to));
            const bool isListed = filesUsedBy(scene, sample.assets).contains(path);
            sample.assets.forget(path);
            return isListed ? reload(path) : failure({path}, "is not listed");
        };
        const Scene before = scene;
        for (const QString &file : filesUsedBy(scene, sample.assets))
            VERIFY_OK(reload(file));
        QVERIFY(scene == before);

        VERIFY_OK(change("brass.gmaterial", "48", "49"));
        VERIFY_OK(change("lamp.gentity", "\"radius\": 2", "\"radius\": 3"));
        VERIFY_OK(change("sign.mtl", "Ns 20", "Ns 21"));
        VERIFY_OK(change("bands.geffect", "\"Bands\"", "\"Steps\""));
        VERIFY_PROBLEM(change("brass.gmaterial", "49", "oops"), "brass.gmaterial:7");
        QCOMPARE(textOf(scene, "Brass._SpecPower"), "49");
        QCOMPARE(scene.node(bulb)->light->radius, 3);
        QCOMPARE(textOf(scene, "Left lamp.position"), "-3,0,2");
        QCOMPARE(textOf(scene, "Front._SpecPower"), "21");
        QCOMPARE(describe(scene, settingOf(scene, "_Bands"))->label, "Steps");
    }

    void aModelOfAnySizeIsFramedAndLit()
    {
        for (const auto &[size, at] : {std::pair(1.0, 0.0), {10000, 0}, {0.001, 0}, {1, 50000}}) {
            Sample sample;
            const QString text = "v %1 %1 %1\nv %2 %1 %1\nv %1 %2 %2\nf 1 2 3\n";
            sample.folder.write("a.obj", text.arg(at, 0, 'f', 4).arg(at + size, 0, 'f', 4).toUtf8());
            const Scene scene = sample.open("a.obj");
            const Box bounds = placeMeshes(scene, sample.assets.modelSource()).bounds;
            double reach = 0;
            for (const glm::dvec3 &corner : bounds.corners()) {
                const glm::dvec2 seen = glm::abs(scene.camera.project(corner, 1).value());
                reach = std::max({reach, seen.x, seen.y});
            }
            QVERIFY(reach > 0.8 && reach < 1);
            QCOMPARE(placeLights(scene).size(), 3);
            for (const PlacedLight &placed : placeLights(scene)) {
                const double distance = glm::distance(placed.position, bounds.center());
                QVERIFY(distance > bounds.radius() && distance < placed.light.radius);
                QVERIFY(placed.light.radius < 10 * size);
            }
            QCOMPARE(scene.materials.size(), 1);
        }
    }
};

GLINT_TEST(DocumentsTest)
#include "documents_test.moc"
