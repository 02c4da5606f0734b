#include "core/compare/cells.h"
#include "core/documents/showcase.h"
#include "core/shading/effects.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor_fixture.h"
#include "ui/viewport/viewport.h"

#include <QAction>
#include <QUndoStack>

namespace glint::test {
namespace {

class AutoTimeTest : public QObject
{
    Q_OBJECT

private slots:
    void timeRunsWhileSomethingMovesUnlessStopped()
    {
        const EditorFixture editor;
        Document &document = editor.document();
        const auto runs = [&] { return editor.window().viewport().options().runsTime; };
        const Look moving{.effect = builtinEffect("dissolve")};
        document.edit("", [&](Scene &scene) { scene.addMaterial({.name = "On no mesh", .look = moving}); });
        QVERIFY(!runs());
        document.edit("", [&](Scene &scene) { scene.materials[0].look = moving; });
        QVERIFY(runs());
        document.undoStack().undo();
        QVERIFY(!runs());

        Scene opened;
        showMaterial(opened, {.name = "M", .look = moving});
        document.reset(opened);
        QVERIFY(runs());
        document.edit("", [](Scene &scene) { setSweeps(scene.comparison, {{"_Amount", {"0.2", "0.4"}}}); });
        QVERIFY(!runs());
        document.undoStack().undo();
        QVERIFY(runs());

        editor.action("runTime").trigger();
        document.reset(opened);
        QVERIFY(!runs());
    }
};

GLINT_TEST(AutoTimeTest)

} // namespace
} // namespace glint::test

#include "auto_time_test.moc"
