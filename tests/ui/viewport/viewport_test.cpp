#include "core/documents/documents.h"
#include "tests/support/folder.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor_fixture.h"
#include "ui/document/document.h"
#include "ui/viewport/animator.h"
#include "ui/viewport/tools/light_icons.h"
#include "ui/viewport/tools/radius_ring.h"
#include "ui/viewport/tools/standard_tools.h"
#include "ui/viewport/tools/transform_gizmo.h"
#include "ui/viewport/viewport.h"

#include <QSignalSpy>
#include <QUndoStack>
#include <QWindow>

using namespace glint;

namespace {

constexpr const char *sceneText = R"({"glint": 1, "background": [0, 0, 0], "ambient": [0, 0, 0],
  "camera": {"position": [0, 0, 6]},
  "materials": {"Black": {"properties": {"_Color": [0, 0, 0], "_SpecPower": 400}}, "Other": {}},
  "nodes": [
    {"name": "Ball", "mesh": "builtin:sphere", "segments": 48, "material": "Black"},
    {"name": "Cube", "mesh": "builtin:cube", "material": "Other", "position": [2, -1, 0], "scale": [0.3, 0.3, 0.3]},
    {"name": "Arm", "position": [0, 1, 0], "rotation": [0, 90, 0], "scale": [2, 2, 2], "children": [
      {"name": "Key", "position": [-0.5, 0, -0.75], "light": {"radius": 1, "intensity": 6}}]}]})";

double between(QPointF a, QPointF b)
{
    return QLineF(a, b).length();
}

} // namespace

/// Two panes side by side, as a comparison has.
class Halves : public ViewportTool
{
    void arrange(QList<Pane> &panes) override
    {
        panes.first().rect.setWidth(panes.first().rect.width() / 2);
        panes.append(panes.first());
        panes.last().rect.moveLeft(panes.first().rect.right());
    }
};

class ViewportTest : public QObject
{
    Q_OBJECT

    const Scene &scene() const { return m_document.scene(); }

    const Node &node(const QString &name) const
    {
        const Node *found = nullptr;
        forEachNode(scene().nodes, [&](const Node &each) { found = each.name == name ? &each : found; });
        return *found;
    }

    glm::dvec3 positionOf(const QString &name) const { return scene().worldFromNode(node(name).id)[3]; }
    QPoint pointOf(const glm::dvec3 &place) const
    {
        return m_viewport->projectionOf(m_viewport->panes().first()).toWidget(place)->toPoint();
    }
    QPoint iconPoint() const { return LightIcons::iconsIn(*m_viewport).first().center.toPoint(); }
    QWindow *window() const { return m_viewport->windowHandle(); }

    void click(QPoint point, Qt::KeyboardModifiers keys = {})
    {
        QTest::mouseClick(window(), Qt::LeftButton, keys, point);
    }

    void drag(QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton)
    {
        QTest::mousePress(window(), button, {}, from);
        QTest::mouseMove(window(), (from + to) / 2);
        QTest::mouseMove(window(), to);
        QTest::mouseRelease(window(), button, {}, to);
    }

    /// The middle of the brightest pixels in a part of the widget.
    QPointF highlightIn(const QRect &area)
    {
        const QImage picture = test::finishedPicture(*m_viewport);
        const double scale = m_viewport->devicePixelRatio();
        int brightest = 0;
        QList<QPointF> places;
        for (int y = int(area.top() * scale); y < area.bottom() * scale; ++y) {
            for (int x = int(area.left() * scale); x < area.right() * scale; ++x) {
                const int grey = qGray(picture.pixel(x, y));
                if (grey > brightest)
                    places.clear();
                brightest = std::max(brightest, grey);
                if (grey == brightest && grey > 30)
                    places.append(QPointF(x + 0.5, y + 0.5) / scale);
            }
        }
        return QPolygonF(places).boundingRect().center();
    }

    void changeScene(const std::function<void(Scene &)> &change)
    {
        Scene changed = scene();
        change(changed);
        m_document.reset(changed);
    }

    Assets m_assets;
    Document m_document{m_assets};
    Scene m_opened;
    Halves m_halves;
    std::unique_ptr<QWidget> m_host;
    std::unique_ptr<Viewport> m_viewport;
    Navigation *m_navigation = nullptr;

private slots:
    void initTestCase()
    {
        const test::Folder folder;
        Problems warnings;
        const Result<Scene> opened = openFile(folder.write("scene.glint", sceneText), m_assets, warnings);
        VERIFY_OK(opened);
        m_opened = *opened;
        m_viewport = std::make_unique<Viewport>(m_document, nativeBackends().first());
        m_navigation = &addStandardTools(*m_viewport);
        m_viewport->resize(480, 360);
        m_viewport->show();
        QVERIFY(QTest::qWaitForWindowExposed(m_viewport.get()));
    }

    void cleanupTestCase() { m_viewport.reset(); }

    void init()
    {
        m_viewport->removeTool(m_halves);
        m_viewport->setOptions({.refines = false});
        m_document.reset(m_opened);
    }

    void drawsOnlyWhenSomethingChanged()
    {
        QSignalSpy frames(m_viewport.get(), &Viewport::frameDrawn);
        QTRY_VERIFY(!frames.isEmpty());
        m_viewport->setOptions({.spinsTurntable = true, .orbitsLights = true, .showsStatistics = true});
        QTRY_VERIFY(frames.size() > 3 && m_viewport->animator().pose().turntable > 0);
        QVERIFY(m_viewport->viewOf(m_viewport->panes().first(), 1).scene != scene());
        QVERIFY(scene() == m_opened);

        frames.clear();
        m_viewport->setOptions({.refines = false, .showsStatistics = true});
        QTRY_VERIFY(!frames.isEmpty());
        QVERIFY(m_viewport->statistics().triangles > 0);
        QVERIFY(m_viewport->viewOf(m_viewport->panes().first(), 1).scene == scene());
        frames.clear();
        QTest::mouseMove(window(), iconPoint());
        click(iconPoint());
        QVERIFY(!frames.wait(200));
    }

    void navigatesWithoutAnUndoStep()
    {
        drag({100, 300}, {160, 330});
        QVERIFY(scene().camera.position.x < 0 && scene().camera.position.y > 0);
        QCOMPARE(scene().camera.distance(), 6.0);
        const QPoint before = pointOf({0, 0, 0});
        drag({100, 300}, {140, 280}, Qt::MiddleButton);
        QCOMPARE(pointOf({0, 0, 0}), before + QPoint(40, -20));
        QTest::wheelEvent(window(), {100, 100}, {0, 120});
        QTRY_VERIFY(scene().camera.distance() < 5.5);
        QCOMPARE(m_document.undoStack().count(), 0);
        QCOMPARE(m_document.selection().node, node("Key").id);
    }

    void picksAndFrames()
    {
        click(pointOf({2, -1, 0}));
        QVERIFY(m_document.selection() == Selection(node("Cube").id, scene().material("Other")->id));
        m_navigation->frameSelection();
        QVERIFY(glm::distance(scene().camera.target, {2, -1, 0}) < 1e-9);
        click({470, 350});
        QVERIFY(m_document.selection() == Selection(Id::None, scene().material("Other")->id));
        m_viewport->setOptions({.showsGizmos = false});
        click({240, 180});
        QCOMPARE(m_document.selection().node, Id::None);
    }

    void aNewModelIsWhollyVisible()
    {
        changeScene([](Scene &wide) {
            wide.file.clear();
            wide.nodes.first().scale = {9, 1, 1};
        });
        QTRY_VERIFY(m_viewport->rect().contains(pointOf({9, 0, 0})));
        QVERIFY(!m_document.isModified());
    }

    void dragsALightAndItsRadius()
    {
        QVERIFY(!RadiusRing::ringIn(*m_viewport)); // the first picture is clean
        const QPoint to = iconPoint() + QPoint(60, 40);
        drag(iconPoint(), to);
        QVERIFY(between(pointOf(positionOf("Key")), to) <= 1);
        QCOMPARE(m_document.undoStack().count(), 1);

        const RadiusRing::Ring ring = *RadiusRing::ringIn(*m_viewport);
        drag(ring.handle.toPoint(), (2 * ring.handle - ring.center).toPoint());
        QVERIFY(std::abs(node("Key").light->radius - 2) < 0.03);
        QCOMPARE(m_document.undoStack().count(), 2);
    }

    void reachesWhatIsOutsideThePicture()
    {
        changeScene([&](Scene &far) { far.editNode(node("Key").id)->light->radius = 100; });
        click(iconPoint());
        QVERIFY(m_viewport->rect().contains(RadiusRing::ringIn(*m_viewport)->handle.toPoint()));

        changeScene([&](Scene &behind) { behind.editNode(node("Arm").id)->position = {9, 0, 20}; });
        QVERIFY(LightIcons::iconsIn(*m_viewport).first().isAtEdge);
        drag(iconPoint(), {300, 100});
        QVERIFY(between(pointOf(positionOf("Key")), {300, 100}) <= 1);
    }

    void escapeTakesADragBack()
    {
        QTest::mousePress(window(), Qt::LeftButton, {}, iconPoint());
        QTest::mouseMove(window(), {300, 200});
        QVERIFY(scene() != m_opened);
        QTest::keyClick(m_viewport.get(), Qt::Key_Escape);
        QTest::mouseMove(window(), {310, 200});
        QTest::mouseRelease(window(), Qt::LeftButton, {}, {310, 200});
        QVERIFY(scene() == m_opened);
        QCOMPARE(m_document.undoStack().count(), 0);
    }

    void movesAndRotatesAMesh()
    {
        click({240, 180});
        QVERIFY(!TransformGizmo::gizmoIn(*m_viewport));
        m_viewport->setOptions({.pointer = PointerMode::Rotate});
        const int radius = pointOf({TransformGizmo::gizmoIn(*m_viewport)->size, 0, 0}).x() - 240;
        const int diagonal = qRound(radius * std::sqrt(0.5));
        drag({240 + diagonal, 180 - diagonal}, {140, 80});
        QVERIFY(glm::distance(node("Ball").rotation, {0, 0, 90}) < 1e-6);

        m_viewport->setOptions({.pointer = PointerMode::Move});
        drag(pointOf({0.5, 0, 0}), pointOf({1.5, 0, 0}));
        QVERIFY(glm::distance(node("Ball").position, {1, 0, 0}) < 0.02);
        QCOMPARE(m_document.undoStack().count(), 2);
    }

    void placesTheHighlight_data()
    {
        QTest::addColumn<LightType>("type");
        QTest::addColumn<Follow>("follow");
        QTest::addColumn<QString>("setting");
        QTest::newRow("point") << LightType::Point << Follow::Parent << "";
        QTest::newRow("spot") << LightType::Spot << Follow::Parent << "";
        QTest::newRow("sun") << LightType::Directional << Follow::Parent << "";
        QTest::newRow("headlight") << LightType::Spot << Follow::Camera << "";
        QTest::newRow("in a comparison") << LightType::Point << Follow::Parent << "halves";
        QTest::newRow("while all turns") << LightType::Spot << Follow::Parent << "posed";
    }

    void placesTheHighlight()
    {
        QFETCH(const LightType, type);
        QFETCH(const Follow, follow);
        QFETCH(const QString, setting);
        changeScene([&](Scene &changed) {
            changed.editNode(node("Key").id)->light->type = type;
            changed.editNode(node("Key").id)->follow = follow;
            changed.editNode(node("Cube").id)->enabled = false;
        });
        QPoint point(265, 160);
        if (setting == "halves") {
            m_viewport->addTool(m_halves);
            point.rx() += 120;
            QVERIFY(LightIcons::iconsIn(*m_viewport).isEmpty());
        } else if (setting == "posed") {
            m_viewport->setOptions({.spinsTurntable = true, .orbitsLights = true});
            QTRY_VERIFY(m_viewport->animator().pose().lightOrbit > 10);
        }
        QTest::mousePress(window(), Qt::LeftButton, Qt::ControlModifier, point + QPoint(-50, 30));
        QTest::mouseMove(window(), point);
        const QPointF found = highlightIn({point.x() - 90, 90, 170, 180});
        QTest::mouseRelease(window(), Qt::LeftButton, Qt::ControlModifier, point);
        QCOMPARE_LE(between(found, point), 1.5);
        QCOMPARE(m_document.undoStack().count(), 1);
    }

    void keysFlyTheLightTheObjectAndTheCamera()
    {
        const glm::dvec3 start = positionOf("Key");
        QTest::keyPress(m_viewport.get(), Qt::Key_L);
        QTest::keyPress(m_viewport.get(), Qt::Key_I);
        QTRY_VERIFY(positionOf("Key").y > start.y + 0.3);
        QTest::keyRelease(m_viewport.get(), Qt::Key_L);
        QTest::keyRelease(m_viewport.get(), Qt::Key_I);
        QVERIFY(positionOf("Key").x > start.x + 0.3);
        QVERIFY(std::abs(positionOf("Key").z - start.z) < 1e-6);
        QCOMPARE(m_document.undoStack().count(), 1);

        QTest::keyClick(m_viewport.get(), Qt::Key_W);
        QVERIFY(node("Ball").position.z < 0);
        QTest::keyClick(m_viewport.get(), Qt::Key_Left);
        QVERIFY(scene().camera.position.x < 0);
        QTest::keyClick(m_viewport.get(), Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(m_document.undoStack().count(), 2);
    }

    void soloFollowsTheSelectedLight()
    {
        changeScene([](Scene &two) { two.addNode({.name = "Fill", .light = Light()}); });
        m_viewport->setOptions({.mode = ViewMode::Specular, .solosLight = true});
        const auto view = [&] { return m_viewport->viewOf(m_viewport->panes().first(), 1); };
        QCOMPARE(view().mode, ViewMode::Specular);
        QCOMPARE(view().solo, node("Key").id);
        m_document.select({node("Fill").id});
        m_document.select({node("Ball").id});
        QCOMPARE(view().solo, node("Fill").id);
        m_document.reset(m_opened);
        QCOMPARE(view().solo, Id::None);
    }

    void panesTouchAtAFractionalScale()
    {
        const View left = m_viewport->viewOf({.rect = {0, 0, 101, 33}}, 1.25);
        const View right = m_viewport->viewOf({.rect = {101, 0, 101, 33}}, 1.25);
        QCOMPARE(left.rect, QRect(0, 0, 126, 41));
        QCOMPARE(right.rect, QRect(126, 0, 127, 41));
    }

    void reportsAFailureOnce()
    {
        const QSignalSpy reports(&m_document, &Document::reported);
        Viewport failing(m_document, nativeBackends().first());
        emit failing.renderFailed();
        emit failing.renderFailed();
        QTRY_COMPARE(reports.size(), 1);
        QVERIFY(failing.trouble()->text().contains(backendName(nativeBackends().first())));
    }

    void survivesAnotherDevice()
    {
        const QImage before = test::finishedPicture(*m_viewport);
        // Each top-level window has a QRhi of its own. QRhiWidget's destructor uses the last one that it drew
        // with.
        m_host = std::make_unique<QWidget>();
        QWidget &host = *m_host;
        host.resize(500, 400);
        m_viewport->setParent(&host);
        host.show();
        m_viewport->show();
        const bool isExposed = QTest::qWaitForWindowExposed(&host);
        const QImage after = test::finishedPicture(*m_viewport);
        m_viewport->setParent(nullptr);
        QVERIFY(isExposed);
        QCOMPARE(after, before);
    }
};

GLINT_TEST(ViewportTest)
#include "viewport_test.moc"
