#include "tests/support/suite.h"
#include "tests/ui/support/editor_fixture.h"
#include "ui/document/document.h"
#include "ui/viewport/viewport.h"

#include <QAction>
#include <QComboBox>

using namespace glint;

class ViewCommandsTest : public QObject
{
    Q_OBJECT

private slots:
    void keysMenusAndTheBoxAgree()
    {
        const test::EditorFixture editor;
        Viewport &viewport = editor.window().viewport();
        viewport.setFocus();
        for (const char *keys : {"R", "T", "Shift+T", "/", "H", "F3", "Alt+4"})
            editor.press(QKeySequence(keys));
        const ViewOptions expected{.mode = ViewMode::Normals,
                                   .pointer = PointerMode::Rotate,
                                   .solosLight = true,
                                   .spinsTurntable = true,
                                   .orbitsLights = true,
                                   .refines = false,
                                   .showsGizmos = false,
                                   .showsStatistics = true};
        QVERIFY(viewport.options() == expected);
        QCOMPARE(editor.find<QComboBox>("viewMode").currentText(), "Normals");

        viewport.setOptions({});
        QVERIFY(!editor.action("lightOrbit").isChecked() && editor.action("selectTool").isChecked());
        test::choose(editor.find("viewMode"), "Wireframe");
        QCOMPARE(viewport.options().mode, ViewMode::Wireframe);
        QVERIFY(editor.action("viewWireframe").isChecked());

        editor.document().navigate({.position = {50, 0, 4}, .target = {50, 0, 0}});
        editor.press(QKeySequence("Shift+F"));
        QVERIFY(editor.scene().camera.target == editor.document().placedMeshes().bounds.center());
        QVERIFY(!editor.document().isModified());
    }
};

GLINT_TEST(ViewCommandsTest)
#include "view_commands_test.moc"
