#include "tests/support/suite.h"
#include "ui/document/document.h"

#include <QUndoStack>

namespace glint::test {
namespace {

class HistoryTest : public QObject
{
    Q_OBJECT

private slots:
    void theOldestStepsGoAndTheCountGoesOn()
    {
        constexpr int edits = Document::mostUndoSteps + 5;
        Assets assets;
        Document document(assets);
        document.reset({});
        for (int edit = 1; edit <= edits; ++edit) {
            document.edit({}, [edit](Scene &scene) { scene.fog.end = 100 + edit; });
            QCOMPARE(document.stepCount(), edit);
        }
        document.undoStack().setIndex(0);
        QCOMPARE(document.stepCount(), 5);
        QCOMPARE(document.scene().fog.end, 105);
        QVERIFY(document.isModified());
    }
};

GLINT_TEST(HistoryTest)

} // namespace
} // namespace glint::test

#include "history_test.moc"
