#include "tests/core/unity/unity_fixture.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor_fixture.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/number_field.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QUndoStack>

using namespace glint;
using namespace glint::test;

namespace {

const QByteArray shader = shaderText(R"(
    [Header(Shine)] _Gloss ("Gloss", Range(8, 256)) = 20
    _Other ("Other", Float) = 0.5
    [ToggleOff] _Fancy ("Fancy", Float) = 0
    [KeywordEnum(None, Add)] _Kind ("Kind", Float) = 1
    [HideInInspector] _Hidden ("", Float) = 0)");

QByteArray material(const QByteArray &gloss, const QByteArray &other = "1")
{
    return materialText(shaderReference('1'), "    m_Floats:\n    - _Gloss: " + gloss
                                                  + "\n    - _Left: 1\n    - _Other: " + other + '\n');
}

class UnityPanelTest : public QObject
{
    Q_OBJECT

private slots:
    void tunesAShaderAndSavesItBack()
    {
        UnityProject project;
        EditorFixture editor;
        QVERIFY(editor.find("unityBar").isHidden());
        QVERIFY(editor.window().openDocument(project.add("a.shader", shader)));
        QVERIFY(editor.find<QLabel>("unityNote").text().contains("is a stand-in"));
        QVERIFY(!editor.hasRow("_Hidden") && !editor.hasRow("_SpecPower"));
        QCOMPARE(editor.field<QComboBox>("_Kind").currentText(), "Add");
        QVERIFY(editor.row("_Gloss").toolTip().contains("Exponent"));

        typeInto(editor.field<NumberField>("_Gloss"), "300");
        QVERIFY(editor.find<QLabel>("unityNote").text().endsWith("slider: Gloss."));
        typeInto(editor.field<NumberField>("_Gloss"), "100");
        QVERIFY(!editor.find<QLabel>("unityNote").text().contains("slider"));
        click(editor.field<QCheckBox>("_Fancy"));
        QCOMPARE(editor.number("_SpecPower"), 100);
        editor.action("save").trigger();
        QCOMPARE(
            project.bytesOf("a.shader"),
            QByteArray(shader).replace("= 20", "= 100").replace("Fancy\", Float) = 0", "Fancy\", Float) = 1"));
        editor.document().undoStack().setIndex(0);
        editor.action("save").trigger();
        QCOMPARE(project.bytesOf("a.shader"), shader);

        click(editor.find("unityDrives"));
        auto &dialog = editor.find<QDialog>("drivesDialog");
        choose(editor.find("_SpecPower", &dialog), "_Other  (Other)");
        choose(editor.find("_SpecPowerScale", &dialog), "Exponent / 128");
        dialog.close();
        QCOMPARE(editor.number("_SpecPower"), 64);
        QVERIFY(editor.find<QLabel>("unityNote").text().endsWith("no place for: What Drives What."));
    }

    void aKeywordBringsItsRowsInOneStep()
    {
        UnityProject project;
        EditorFixture editor;
        QVERIFY(editor.window().openDocument(project.add("a.shader", R"(Shader "A" {
            Properties { [Toggle(GLOW)] _Glows ("Glows", Float) = 0 }
            SubShader { Pass {
                CGPROGRAM
                #pragma vertex vert
                #pragma fragment frag
                #pragma shader_feature GLOW
                float _FromScript;
                float4 vert(float4 p : POSITION) : SV_POSITION { return UnityObjectToClipPos(p); }
                float4 frag() : SV_Target {
                #ifdef GLOW
                    return _FromScript;
                #else
                    return 1;
                #endif
                }
                ENDCG
            } }
        })")));
        QVERIFY(!editor.hasRow("_FromScript"));
        click(editor.field<QCheckBox>("_Glows"));
        QTRY_VERIFY(editor.hasRow("_FromScript"));
        QCOMPARE(editor.document().undoStack().count(), 1);
        editor.document().undoStack().undo();
        QTRY_VERIFY(!editor.hasRow("_FromScript"));
        QVERIFY(!editor.field<QCheckBox>("_Glows").isChecked());
        // Resetting the effect must not switch the code off.
        const Setting effect{Setting::Group::Material, editor.document().selection().material, "effect"};
        QCOMPARE(describe(editor.scene(), effect).value().defaultValue, editor.value("a.effect"));
    }

    void followsUnityAndAsksWhenBothChanged()
    {
        UnityProject project;
        EditorFixture editor;
        project.add("a.shader", shader, '1');
        QVERIFY(editor.window().openDocument(project.add("a.mat", material("10"))));
        QVERIFY(!editor.hasRow("_Left"));
        project.add("a.mat", material("200"));
        QTRY_COMPARE(editor.number("_SpecPower"), 200);
        QVERIFY(!editor.document().isModified());

        typeInto(editor.field<NumberField>("_Gloss"), "30");
        project.add("a.mat", material("40", "2"));
        QTRY_COMPARE(editor.number("_Other"), 2);
        QCOMPARE(editor.number("_Gloss"), 30);
        QVERIFY(editor.bannerText().contains("(yours 30, theirs 40)"));
        editor.answerMessageBox(QMessageBox::Yes);
        editor.action("save").trigger();
        QCOMPARE(project.bytesOf("a.mat"), material("30", "2"));

        project.add("a.shader", QByteArray(shader).replace("[HideInInspector] _Hidden", "_Left"));
        QTRY_VERIFY(editor.hasRow("_Left"));
    }

    void redoingUpToASaveLeavesNothingEdited()
    {
        UnityProject project;
        EditorFixture editor;
        QVERIFY(editor.window().openDocument(project.add("a.shader", shader)));
        const auto isCalledEdited = [&] { return editor.find<QLabel>("materialNote").text().contains("edited"); };
        typeInto(editor.field<NumberField>("_Gloss"), "100");
        QVERIFY(isCalledEdited());
        editor.action("save").trigger();
        QVERIFY(!isCalledEdited());
        editor.document().undoStack().undo();
        QVERIFY(isCalledEdited());
        editor.document().undoStack().redo();
        QVERIFY(!isCalledEdited());
    }

    void aWarningOutlastsASave()
    {
        UnityProject project;
        EditorFixture editor;
        QVERIFY(
            editor.window().openDocument(project.add("a.shader", QByteArray(shader).replace("= 0.5", "= 0.5f"))));
        const auto &problems = editor.find<QListWidget>("problemList");
        QCOMPARE(problems.count(), 1);
        typeInto(editor.field<NumberField>("_Gloss"), "100");
        editor.action("save").trigger();
        QVERIFY(!editor.document().isModified());
        QCOMPARE(problems.count(), 1);
    }

    void savesADroppedMaterialBack()
    {
        UnityProject project;
        EditorFixture editor;
        project.add("a.shader", shader, '1');
        editor.drop({project.add("a.mat", material("10"))}, editor.window().viewport());
        QTRY_VERIFY(editor.hasRow("_Gloss"));
        QVERIFY(!editor.find("saveToUnity").isEnabled());
        typeInto(editor.field<NumberField>("_Gloss"), "30");
        editor.action("save").trigger();
        QCOMPARE(project.bytesOf("a.mat"), material("30"));
        QVERIFY(editor.document().isModified()); // the scene itself has no file yet
    }

    void whatAUnityFileCannotHoldIsNotCalledSaved()
    {
        UnityProject project;
        EditorFixture editor;
        QVERIFY(editor.window().openDocument(project.add("a.shader", shader)));
        choose(editor.field<QComboBox>("fog.mode"), "Linear");
        typeInto(editor.field<NumberField>("_Gloss"), "100");
        editor.action("save").trigger();
        QVERIFY(project.bytesOf("a.shader").contains("= 100"));
        QVERIFY(editor.document().isModified());
        editor.answerFileDialog(project.folder.path("a.glint"));
        editor.action("save").trigger();
        QVERIFY(!editor.document().isModified());
        QCOMPARE(project.open(project.folder.path("a.glint")).fog.mode, FogMode::Linear);
    }

    void anExponentThatTheShaderLacksIsNamed()
    {
        UnityProject project;
        EditorFixture editor;
        QVERIFY(
            editor.window().openDocument(project.add("a.shader", shaderText(R"(_Other ("Other", Float) = 1)"))));
        const auto &note = editor.find<QLabel>("unityNote");
        QVERIFY(!note.text().contains("no place"));
        editor.action("exponentLadder").trigger();
        editor.window().viewport().setFocus();
        editor.press(Qt::Key_BracketRight);
        QVERIFY2(note.text().endsWith("no place for: Effect, Exponent."), qPrintable(note.text()));
    }

    void copiesAndPastes()
    {
        EditorFixture editor;
        editor.action("copyProperties").trigger();
        QClipboard &clipboard = *QGuiApplication::clipboard();
        QVERIFY(clipboard.text().contains("_SpecPower (\"Exponent\", Range(1, 10000)) = "));
        const Scene before = Scene(editor.scene());
        clipboard.setText("_A (\"\", Flot) = 1");
        editor.action("pasteProperties").trigger();
        QVERIFY(editor.bannerText().contains(":1:9: expected a type"));
        QVERIFY(editor.scene() == before);
        clipboard.setText(shader);
        editor.action("pasteProperties").trigger();
        QVERIFY(editor.hasRow("_Gloss"));
        QCOMPARE(editor.number("_SpecPower"), 20);
    }
};

} // namespace

GLINT_TEST(UnityPanelTest)
#include "unity_panel_test.moc"
