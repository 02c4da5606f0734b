#include "core/authoring/effect_edits.h"
#include "core/compare/differences.h"
#include "core/compare/restoring.h"
#include "core/compare/snapshots.h"
#include "core/documents/documents.h"
#include "core/documents/pending_edits.h"
#include "core/editing/edits.h"
#include "core/editing/own_effects.h"
#include "core/shading/effects.h"
#include "tests/support/sample.h"
#include "tests/support/saving.h"
#include "tests/support/suite.h"

using namespace glint;
using namespace glint::test;

namespace {

QStringList writtenBy(const Scene &scene)
{
    QStringList names;
    for (const FileWrite &write : require(planSave(scene, scene.file, SharedFiles::WriteBack)).writes)
        names.append(QFileInfo(write.file.path).fileName());
    return names;
}

} // namespace

class LinksTest : public QObject
{
    Q_OBJECT

private slots:
    void restoringChangesTheSceneAndNoOtherFile()
    {
        Sample sample("tests/linked");
        Scene scene = sample.open("a.glint");
        QCOMPARE(restoreSnapshot(scene, "Snapshot 1").size(), 2);
        QCOMPARE(writtenBy(scene), QStringList{"a.glint"});
        VERIFY_OK(saveFile(scene, scene.file, SharedFiles::WriteBack));

        const Scene again = sample.open("a.glint");
        QVERIFY(differencesBetween(again, *again.snapshots[0].scene).isEmpty());
        QCOMPARE(textOf(again, "Shared._SpecPower"), "60");
        QVERIFY(again.node(nodeOf(again, "box"))->entity);
    }

    void restoringKeepsTheLinksThatNeedNoChange()
    {
        Sample sample;
        Scene scene = sample.open();
        scene.snapshots.append({"Now", std::make_shared<const Scene>(scene)});
        VERIFY_OK(saveFile(scene, scene.file, SharedFiles::WriteBack));
        const QByteArray saved = sample.folder.read("scene.glint");

        scene = sample.open();
        VERIFY_OK(write(scene, settingOf(scene, "Brass._SpecPower"), 5.0));
        VERIFY_OK(write(scene, settingOf(scene, "Key.radius"), 5.5));
        QCOMPARE(restoreSnapshot(scene, "Now"), QStringList());
        QCOMPARE(writtenBy(scene), QStringList{"scene.glint"});
        VERIFY_OK(saveFile(scene, scene.file, SharedFiles::WriteBack));
        QCOMPARE(sample.folder.read("scene.glint"), saved);
    }

    void restoringKeepsTypedCodeAndFindsLostLinks()
    {
        Sample sample("tests/linked");
        Scene scene = sample.open("a.glint");
        pinSnapshot(scene, "Now");
        const QString typed = scene.material("Mine")->look.effect.text + "// Typed.";
        authoring::writeText(scene, scene.material("Mine")->id, typed, parseEffect("x", typed));
        restoreSnapshot(scene, "Now");
        QCOMPARE(scene.spareEffects.value(0).effect.text, typed);
        restoreSnapshot(scene, "Snapshot 1");
        restoreSnapshot(scene, "Now");
        QVERIFY(scene.material("Shared")->isInOwnFile() && scene.material("Mine")->look.linksEffect());
    }

    void restoringReachesSharedFilesOnRequest()
    {
        Sample sample("tests/linked");
        Scene scene = sample.open("a.glint");
        QCOMPARE(restoreSnapshot(scene, "Snapshot 1", Reach::AllUsers), QStringList());
        QCOMPARE(writtenBy(scene), (QStringList{"my.geffect", "shared.gmaterial", "a.glint"}));
    }

    void anEntitysOwnCopiesOfMaterialsOutliveAnotherScenesSave()
    {
        Sample sample;
        sample.folder.write("e.gentity", R"({"glint": 1, "mesh": "builtin:cube", "material": "Red", "light": {},
            "sceneMaterials": {"Red": {"properties": {"_SpecPower": 123}} /* theirs */}})");
        sample.folder.write("a.glint",
                            R"({"glint": 1, "materials": {"Red": {}}, "nodes": [{"entity": "e.gentity"}]})");
        Scene scene = sample.open("a.glint");
        VERIFY_OK(write(scene, settingOf(scene, "radius"), 9.0));
        VERIFY_OK(saveFile(scene, scene.file, SharedFiles::WriteBack));
        for (const char *part : {"\"radius\": 9", "123", "theirs"})
            QCOMPARE(sample.folder.read("e.gentity").count(part), 1);
    }

    void anOverrideStaysInTheSceneAndTheRestFollowsTheFile()
    {
        Sample sample("tests/linked");
        Scene scene = sample.open("a.glint");
        VERIFY_OK(applyOverrides(scene, {{"Shared._SpecPower", "5"}, {"Shared.effect", "phong"}}));
        VERIFY_OK(saveFile(scene, scene.file, SharedFiles::Inline));
        QVERIFY(sample.folder.read("a.glint").contains("\"glint\": 2"));

        sample.folder.write("shared.gmaterial",
                            R"({"glint": 1, "twoSided": true, "properties": {"_SpecPower": 8}})");
        scene = sample.open("a.glint");
        QCOMPARE(sample.warnings, Problems());
        QCOMPARE(textOf(scene, "Shared.twoSided"), "true");
        QCOMPARE(textOf(scene, "Shared.effect"), "phong");
        QCOMPARE(writtenBy(scene), QStringList{"a.glint"});

        VERIFY_OK(write(scene, settingOf(scene, "Shared._SpecPower"), 6.0));
        VERIFY_OK(write(scene, settingOf(scene, "Shared.twoSided"), false));
        VERIFY_OK(saveFile(scene, scene.file, SharedFiles::WriteBack));
        const Scene shared = sample.open("shared.gmaterial");
        QCOMPARE(textOf(shared, "_SpecPower") + textOf(shared, "effect") + textOf(shared, "twoSided"),
                 "8blinn-phongfalse");
        QCOMPARE(textOf(sample.open("a.glint"), "Shared._SpecPower"), "6");
    }

    void aSceneKeepsItsOwnEffectsForAllItsMaterials()
    {
        Sample sample;
        Scene scene = sample.open();
        const QString text = builtinEffect("toon").text + "// Mine.\n";
        VERIFY_OK(applyOverrides(scene, {{"Red.effect", "toon"}}));
        authoring::writeText(scene, scene.material("Red")->id, text, parseEffect("x", text));
        VERIFY_OK(saveFile(scene, scene.file, SharedFiles::WriteBack));
        scene = sample.open();
        VERIFY_OK(applyOverrides(scene, {{"Red.effect", "lambert"}}));
        VERIFY_OK(saveFile(scene, sample.folder.path("moved/a.glint"), SharedFiles::WriteBack));

        scene = sample.open("moved/a.glint");
        QCOMPARE(sample.warnings, Problems());
        QCOMPARE(describe(scene, settingOf(scene, "Banded.effect"))->choices.last().label, "Toon copy");
        VERIFY_OK(applyOverrides(scene, {{"Banded.effect", "Toon copy"}, {"Red.effect", "Toon copy.geffect"}}));
        QCOMPARE(scene.material("Banded")->look.effect.text, text);
        QCOMPARE(ownEffects(scene).size(), 1);

        VERIFY_OK(applyOverrides(scene, {{"effect", "lambert"}}));
        QCOMPARE(ownEffects(scene).size(), 1);
        removeSpareEffect(scene, "Toon copy.geffect");
        VERIFY_OK(saveFile(scene, scene.file, SharedFiles::Inline));
        QVERIFY(!sample.folder.read("moved/a.glint").contains("Mine."));
    }

    void aFileWinsOverTheScenesCopyOfIt()
    {
        Sample sample("tests/linked");
        Scene scene = sample.open("a.glint");
        restoreSnapshot(scene, "Snapshot 1");
        const QString copy = scene.material("Mine")->look.effect.text;
        VERIFY_OK(applyOverrides(
            scene, {{"Mine.effect", sample.folder.path("my.geffect")}, {"Shared.effect", "my copy"}}));
        QVERIFY(scene.material("Mine")->look.linksEffect() && scene.material("Mine")->look.effect.text != copy);
        QCOMPARE(scene.material("Shared")->look.effect.text, copy);
    }

    void overridesReachAnEntityAndNeverTheSharedFile()
    {
        Sample sample("tests/version2");
        Scene scene = sample.open();
        const Id brass = scene.material("Brass")->id;
        scene.addNode({.name = "Cube", .mesh = "builtin:cube", .material = brass});
        VERIFY_OK(applyOverrides(scene, {{"_Cutoff", "0.75"}}));
        VERIFY_OK(saveFile(scene, sample.folder.path("a.gentity"), SharedFiles::Inline));
        QCOMPARE(textOf(sample.open("a.gentity"), "_SpecPower"), "200");
        QCOMPARE(textOf(sample.open("a.gentity"), "_Cutoff"), "0.75");

        scene = require(carryOut(planMaterialSave(sample.open(), brass, sample.folder.path("a.mat"))));
        QCOMPARE(writtenBy(scene), QStringList{"scene.glint"});
    }

    void whatGoesWithOverridesIsKeptOrNamed()
    {
        Sample sample("tests/version2");
        Scene scene = sample.open();
        const Id brass = scene.material("Brass")->id;
        const Id cube = scene.addNode({.name = "Cube", .mesh = "builtin:cube", .material = brass});
        QCOMPARE(require(planEntitySave(scene, cube, sample.folder.path("a.gentity"))).warnings.size(), 1);

        VERIFY_OK(write(scene, settingOf(scene, "_Cutoff"), 0.75));
        PendingEdits recovered = pendingEditsOf(scene);
        QCOMPARE(resumeEdits(recovered.scene, recovered.links), QStringList());
        unlinkMaterial(scene, brass);
        for (const Scene &one : {scene, recovered.scene})
            QCOMPARE(require(planSave(one, one.file, SharedFiles::WriteBack))
                         .writes.last()
                         .file.bytes.count("the library's"),
                     1);
    }

    void anEntityThatRestoringUnlinksIsNamed()
    {
        Sample sample;
        Scene scene = sample.open();
        pinSnapshot(scene, "Old");
        VERIFY_OK(write(scene, settingOf(scene, "Brass._SpecPower"), 5.0));
        scene = require(saveFile(scene, scene.file, SharedFiles::WriteBack));
        QCOMPARE(restoreSnapshot(scene, "Old"),
                 (QStringList{sample.folder.path("brass.gmaterial"), sample.folder.path("lamp.gentity")}));
    }

    void aModelSavedAsAnEntityKeepsTheUsersLights()
    {
        Sample sample;
        Scene scene = sample.open("sign.obj");
        removeNode(scene, nodeOf(scene, "Key"));
        renameNode(scene, require(addLight(scene, LightType::Spot, {})), "Key");
        VERIFY_OK(saveFile(scene, sample.folder.path("sign.gentity"), SharedFiles::Inline));
        Scene other;
        VERIFY_OK(addEntity(other, sample.folder.path("sign.gentity"), sample.assets, sample.warnings));
        QCOMPARE(placeLights(other).size(), 1);
        QCOMPARE(textOf(other, "Key.type"), "spot");
    }
};

GLINT_TEST(LinksTest)
#include "links_test.moc"
