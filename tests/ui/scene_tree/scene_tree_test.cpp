#include "core/documents/documents.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor_fixture.h"
#include "ui/scene_tree/scene_tree.h"

#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QUndoStack>

namespace glint::test {
namespace {

/// "Ball(Key) Fill": the nodes in order, with their children in brackets.
QString outline(const NodeList &nodes)
{
    QStringList names;
    for (const Node &node : nodes)
        names.append(node.children.isEmpty() ? node.name : node.name + '(' + outline(node.children) + ')');
    return names.join(' ');
}

class SceneTreeTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { m_editor = std::make_unique<EditorFixture>(); }
    void cleanupTestCase() { m_editor.reset(); }

    void init()
    {
        const QString file = m_editor->folder().write("scene.glint", R"({"glint": 1,
            "materials": {"Red": {}, "Blue": {}},
            "nodes": [{"name": "Ball", "mesh": "builtin:sphere", "material": "Red", "position": [1, 0, 0]},
                      {"name": "Box", "mesh": "builtin:cube", "material": "Blue", "position": [-2, 0, 0]},
                      {"name": "Key", "position": [2, 2, 3], "light": {}}]})");
        m_editor->document().undoStack().setClean();
        QVERIFY(m_editor->window().openDocument(file));
    }

    void theSelectionIsSharedBothWays()
    {
        clickOn("Box");
        QCOMPARE(tunedName(), "Blue");
        QVERIFY(!m_editor->hasRow("radius"));
        clickOn("Key");
        QCOMPARE(tunedName(), "Blue");
        QVERIFY(m_editor->row("radius").isVisible());

        m_editor->document().select({m_editor->scene().nodes.first().id});
        QCOMPARE(tree().selectedItems().value(0), item("Ball"));
        QVERIFY(!m_editor->row("camera.fov").isVisible());
        clickOn("Camera");
        QVERIFY(m_editor->row("camera.fov").isVisible());
        QVERIFY(!m_editor->action("deleteNode").isEnabled());
    }

    void nodesAreAddedRenamedCopiedAndDeleted()
    {
        m_editor->action("addSpotLight").trigger();
        QVERIFY(m_editor->hasRow("outerAngle"));
        m_editor->press(Qt::Key_F2);
        auto *name = tree().findChild<QLineEdit *>();
        QVERIFY(name);
        QTest::keyClicks(name, "Torch");
        QTest::keyClick(name, Qt::Key_Return);
        QTRY_COMPARE(outline(m_editor->scene().nodes), "Ball Box Key Torch");
        m_editor->press(Qt::CTRL | Qt::Key_D);
        QCOMPARE(tree().currentItem()->text(0), "Torch 2");

        clickOn("Box");
        m_editor->press(Qt::Key_Delete);
        QCOMPARE(outline(m_editor->scene().nodes), "Ball Key Torch Torch 2");
        m_editor->press(QKeySequence::Undo);
        QCOMPARE(tree().selectedItems().value(0), item("Box"));
    }

    void aNewShapeIsNotHiddenInsideAnother()
    {
        const double right = m_editor->document().placedMeshes().bounds.max.x;
        m_editor->action("add:builtin:torus").trigger();
        QVERIFY(m_editor->document().placedMeshes().instances.last().bounds().min.x > right);
        QVERIFY(!m_editor->hasRow("_Color"));
    }

    void theEyeSwitchesANode()
    {
        const QPoint eye(tree().viewport()->width() - 12, tree().visualItemRect(item("Box")).center().y());
        QTest::mouseClick(tree().viewport(), Qt::LeftButton, {}, eye);
        QVERIFY(!m_editor->scene().nodes[1].enabled);
        QCOMPARE(tree().selectedItems().value(0), item("Key"));
    }

    void draggingParentsAndReorders()
    {
        const auto dragTo = [this](const QString &moved, const QString &target, int rise) {
            clickOn(moved);
            QMimeData data;
            data.setData("application/x-glint-node", {});
            const QRect row = tree().visualItemRect(item(target));
            m_editor->drop(data, *tree().viewport(), row.center() - QPoint(0, rise * (row.height() / 2 - 1)));
            return outline(m_editor->scene().nodes);
        };
        QCOMPARE(dragTo("Ball", "Key", 1), "Box Ball Key");
        QCOMPARE(dragTo("Key", "Box", 1), "Key Box Ball");
        QCOMPARE(dragTo("Key", "Ball", 0), "Box Ball(Key)");
        QCOMPARE(m_editor->number("Key.position.x"), 1);
        QCOMPARE(dragTo("Ball", "Key", 0), "Box Ball(Key)");
        QCOMPARE(m_editor->document().undoStack().count(), 3);
    }

    void anEntityIsSavedAndPlacedAgain()
    {
        clickOn("Box");
        QMenu &menu = contextMenuOf(*tree().viewport(), tree().visualItemRect(item("Box")).center());
        QVERIFY(menu.actions().contains(&m_editor->action("saveEntity")));
        menu.close();
        const QString file = m_editor->folder().path("box.gentity");
        m_editor->answerFileDialog(file);
        m_editor->action("saveEntity").trigger();
        m_editor->answerFileDialog(file);
        m_editor->action("addEntity").trigger();
        QCOMPARE(m_editor->scene().nodes.last().entity->file, file);
        QCOMPARE(m_editor->scene().nodes.last().mesh, "builtin:cube");
    }

    void thePreviewMeshKeepsItsPlaceAndMaterial()
    {
        m_editor->answerFileDialog(
            m_editor->folder().write("far.obj", "v 1000 0 0\nv 1400 0 0\nv 1000 400 0\nf 1 2 3\n"));
        choose(m_editor->find("previewMesh"), "From file…");
        const Instance shown = m_editor->document().placedMeshes().instances.first();
        QCOMPARE(shown.model->triangleCount(), 1);
        QCOMPARE(m_editor->scene().material(shown.material)->name, "Red");
        QVERIFY(glm::distance(shown.bounds().min, glm::dvec3(0, -1, 0)) < 1e-5);
        QVERIFY(glm::distance(shown.bounds().max, glm::dvec3(2, 1, 0)) < 1e-5);

        choose(m_editor->find("previewMesh"), "Cube");
        QVERIFY(m_editor->value("Ball.position") == Value(glm::dvec3(1, 0, 0)));
        QVERIFY(m_editor->value("Ball.scale") == Value(glm::dvec3(1)));
    }

private:
    SceneTree &tree() const { return m_editor->find<SceneTree>("sceneTree"); }
    QTreeWidgetItem *item(const QString &name) const
    {
        return tree().findItems(name, Qt::MatchRecursive).value(0);
    }
    QString tunedName() const
    {
        return m_editor->scene().material(m_editor->document().selection().material)->name;
    }

    void clickOn(const QString &name) const
    {
        QTest::mouseClick(tree().viewport(), Qt::LeftButton, {}, tree().visualItemRect(item(name)).center());
    }

    std::unique_ptr<EditorFixture> m_editor;
};

GLINT_TEST(SceneTreeTest)

} // namespace
} // namespace glint::test

#include "scene_tree_test.moc"
