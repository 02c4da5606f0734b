#include "core/compare/cells.h"
#include "tests/support/suite.h"
#include "tests/ui/compare/compare_fixture.h"
#include "ui/widgets/color_field.h"
#include "ui/widgets/image_view.h"
#include "ui/widgets/number_field.h"

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QScrollArea>
#include <QScrollBar>
#include <QUndoStack>
#include <QWheelEvent>

namespace glint::test {
namespace {

/// A material with the five maps of a glTF model. Its roughness is 0.4, and 0.6 at the top right.
class MapRowsTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_editor = std::make_unique<CompareFixture>();
        QImage packed(2, 2, QImage::Format_ARGB32);
        packed.fill(QColor(255, 102, 0));
        packed.setPixelColor(1, 0, QColor(250, 153, 20, 200));
        QVERIFY(packed.save(path("packed.png")));
        QImage flat(2, 2, QImage::Format_RGB32);
        flat.fill(QColor(128, 128, 255));
        QVERIFY(flat.save(path("flat.png")));
        m_editor->folder().write("mapped.glint", R"({"glint": 2, "sky": {"enabled": true},
            "materials": {"M": {"effect": "ggx", "properties": {
                "_MainTex": "flat.png", "_BumpMap": "flat.png", "_EmissionMap": "flat.png",
                "_Smoothness": 0, "_SmoothnessMap": "packed.png", "_SmoothnessChannel": 1, "_MapIsRoughness": 1,
                "_Metallic": 1, "_MetallicMap": "packed.png", "_MetallicChannel": 0,
                "_OcclusionMap": "packed.png", "_OcclusionChannel": 0}}},
            "nodes": [{"name": "Ball", "mesh": "builtin:sphere", "material": "M"},
                      {"name": "Key", "position": [2, 2, 3], "light": {}}]})");
        QVERIFY(m_editor->window().openDocument(path("mapped.glint")));
    }
    void init() { history().setIndex(0); }
    void cleanup()
    {
        while (QWidget *popup = QApplication::activePopupWidget())
            popup->close();
    }
    void cleanupTestCase() { m_editor.reset(); }

    void aValueAndItsMapShareARow()
    {
        QCOMPARE(&m_editor->row("_MainTex"), &m_editor->row("_Color"));
        QCOMPARE(&m_editor->row("_MetallicMap"), &m_editor->row("_Metallic"));
        QCOMPARE(m_editor->row("_OcclusionStrength").accessibleName(), "Occlusion map");
        QVERIFY(!m_editor->hasRow("_MetallicChannel"));
        QCOMPARE_LT(m_editor->find("materialSection").height(), 720);

        QWidget &details = m_editor->openDetails("_MetallicMap");
        choose(m_editor->field<QComboBox>("_MetallicChannel"), "Blue");
        QCOMPARE(m_editor->number("_MetallicChannel"), 2);
        QTest::keySequence(&details, QKeySequence::Undo);
        QCOMPARE(m_editor->field<QComboBox>("_MetallicChannel").currentText(), "Red");
    }

    void eachHasItsOwnMenu()
    {
        CompareFixture::pick(contextMenuOf(m_editor->field<NumberField>("_Metallic")), "Reset to Default");
        QCOMPARE(m_editor->number("_Metallic"), 0);
        QVERIFY(map("_MetallicMap").isSet());
        CompareFixture::pick(contextMenuOf(slot("_MetallicMap")), "Remove Image");
        QVERIFY(!map("_MetallicMap").isSet());
    }

    void theKeyboardStaysOnAMapThatLosesItsImage()
    {
        slot("_BumpMap").setFocus();
        m_editor->press(Qt::Key_Delete);
        QVERIFY(!map("_BumpMap").isSet() && !m_editor->hasRow("_BumpScale"));
        QCOMPARE(m_editor->scene().nodes.size(), 2);
        QVERIFY(slot("_BumpMap").hasFocus());
    }

    void mapsShareATilingUnlessTheyHaveTheirOwn()
    {
        m_editor->openDetails("_BumpMap");
        typeInto(m_editor->field<NumberField>("scale", "u"), "8");
        QCOMPARE(m_editor->find<QLabel>("summary").text(), "2 × 2, own tiling");
        cleanup();

        typeInto(m_editor->field<NumberField>("tiling", "u"), "3");
        QCOMPARE(history().index(), 2);
        QVERIFY(map("_MainTex").scale == glm::dvec2(3) && map("_OcclusionMap").scale == glm::dvec2(3));
        QVERIFY(map("_BumpMap").scale == glm::dvec2(8, 1));
        click(m_editor->field<QWidget>("tiling", "chain"));
        typeInto(m_editor->field<NumberField>("tiling", "v"), "5");
        click(m_editor->field<QWidget>("tiling", "chain"));
        click(m_editor->field<QWidget>("tiling", "more"));
        typeInto(m_editor->field<NumberField>("tilingRotation"), "30");
        cleanup();

        m_editor->drop({path("flat.png")}, slot("_SpecMap"));
        QVERIFY(map("_SpecMap") == (Texture{.image = {path("flat.png")}, .scale = {3, 5}, .rotation = 30}));
    }

    void aDragPassesAMapsOwnTiling()
    {
        m_editor->set("_BumpMap.scale", "1.2");
        auto &field = m_editor->field<NumberField>("tiling", "u");
        emit field.gestureBegan();
        for (const double step : {1.1, 1.2, 1.3})
            field.enter(step);
        emit field.gestureEnded();
        QVERIFY(map("_MainTex").scale.x == 1.3 && map("_BumpMap").scale.x == 1.2);
        QCOMPARE(history().index(), 2);
    }

    void theSharedTilingIsSwept()
    {
        CompareFixture::pick(contextMenuOf(m_editor->row("tiling")), "Sweep Across");
        const Look last = makeCells(m_editor->scene())->list.last().scene.materials[0].look;
        QVERIFY(last.texture("_MainTex").scale == glm::dvec2(4)
                && last.texture("_BumpMap").scale == glm::dvec2(4));
    }

    void aMappedSurfaceGoesBothWaysInEitherWord()
    {
        QCOMPARE(m_editor->row("_SmoothnessMap").accessibleName(), "Roughness");
        typeInto(m_editor->field<NumberField>("_SmoothnessMap"), "0.5");
        QCOMPARE(m_editor->number("_SmoothnessShift"), -0.5);
        m_editor->openDetails("_SmoothnessMap");
        typeInto(m_editor->field<NumberField>("_Smoothness"), "0.9");
        QVERIFY(m_editor->number("_Smoothness") == 0.1);
        cleanup();

        m_editor->action("showSmoothness").trigger();
        QCOMPARE(m_editor->row("_SmoothnessMap").accessibleName(), "Smoothness");
        QCOMPARE(m_editor->field<NumberField>("_SmoothnessMap").value(), -0.5);
        m_editor->action("showSmoothness").trigger();
    }

    void aMapThatIsDroppedOnItsRowShows()
    {
        m_editor->set("_SmoothnessMap", "none");
        m_editor->set("_MapIsRoughness", "0");
        m_editor->set("_Smoothness", "0.5");
        m_editor->drop({path("flat.png")}, m_editor->field<NumberField>("_Smoothness"));
        QCOMPARE(m_editor->number("_MapIsRoughness"), 1);
        QCOMPARE(m_editor->number("_Smoothness.roughness"), 1);

        m_editor->set("_EmissionMap", "none");
        m_editor->set("_EmissionColor", "2,0,0");
        m_editor->drop({path("flat.png")}, m_editor->field<ColorField>("_EmissionColor"));
        QVERIFY(map("_EmissionMap").isSet());
        QCOMPARE(m_editor->number("_EmissionColor.r"), 2);
    }

    void theLadderOfAMappedSurfaceHasFiveLooks()
    {
        m_editor->clickTool("exponentLadder");
        const Cells cells = makeCells(m_editor->scene()).value();
        QCOMPARE(cells.title(), "M: Roughness shift");
        QCOMPARE(cells.list.size(), 5);
        const auto picture = [&](int cell) {
            return m_editor->offscreen().render(cells.list[cell].scene, {256, 256}).value();
        };
        for (int cell = 1; cell < 5; ++cell)
            QCOMPARE_GT(CompareFixture::largestDifference(picture(cell - 1), picture(cell)), 30);

        const auto placeOfTheMap = [this](const QString &channel) {
            m_editor->set("_SmoothnessChannel", channel);
            m_editor->clickTool("exponentLadder");
            return m_editor->comparison().sweeps[0].values.indexOf("0");
        };
        QCOMPARE(placeOfTheMap("Red"), 0); // which is rough
        QCOMPARE(placeOfTheMap("Green"), 2);
        QCOMPARE(placeOfTheMap("Blue"), 3);
    }

    void sweepsFollowTheWordAndItIsRemembered()
    {
        m_editor->set("_SmoothnessMap", "none");
        m_editor->clickTool("exponentLadder");
        const auto &values = m_editor->find<QLineEdit>("acrossValues");
        QTRY_COMPARE(values.text(), "0.904, 0.64, 0.37, 0.21, 0.12");
        m_editor->set("effect", "phong");
        QTRY_COMPARE(values.text(), "1, 10, 100, 1000, 10000");
        m_editor->set("effect", "ggx");
        QCOMPARE(m_editor->comparison().sweeps[0].key, "M._Smoothness.roughness");

        CompareFixture::pick(contextMenuOf(m_editor->field<NumberField>("_Smoothness")),
                             "Smoothness Instead of Roughness");
        QTRY_COMPARE(values.text(), "0.096, 0.36, 0.63, 0.79, 0.88");
        history().setIndex(0);
        m_editor->restart();
        QVERIFY(m_editor->window().openDocument(path("mapped.glint")));
        QCOMPARE(m_editor->row("_SmoothnessMap").accessibleName(), "Smoothness");
        m_editor->action("showSmoothness").trigger();
    }

    void theViewerShowsChannelsAndTexels()
    {
        click(m_editor->find("preview", &m_editor->openDetails("_SmoothnessMap")));
        QWidget &viewer = m_editor->find("textureViewer");
        QVERIFY(QTest::qWaitForWindowExposed(&viewer));
        auto &view = dynamic_cast<ImageView &>(m_editor->find("image", &viewer));
        const QPoint topRight = view.rect().center() + QPoint(40, -40);
        const auto shown = [&] { return view.grab().toImage().pixelColor(topRight); };
        QCOMPARE(shown(), QColor(153, 153, 153)); // the channel that the material reads
        click(m_editor->find("A", &viewer));
        QCOMPARE(shown(), QColor(200, 200, 200));
        click(m_editor->find("RGB", &viewer));
        QCOMPARE(shown(), QColor(250, 153, 20));

        const double whole = view.zoom();
        QWheelEvent wheel(topRight, view.mapToGlobal(topRight), {}, {0, -240}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&view, &wheel);
        QCOMPARE(view.zoom(), whole / 2);
        QCOMPARE(m_editor->find<QLabel>("texel", &viewer).text(),
                 "1, 0    UV 0.750, 0.750    R 250  G 153  B 20  A 200");
        QVERIFY(m_editor->find<QLabel>("size", &viewer).text().startsWith("2 × 2"));
        viewer.close();
    }

    void aClickOnAMeshLeavesTheInspectorWhereItIs()
    {
        m_editor->row("sky.enabled");
        const QScrollBar &bar = *m_editor->find<QScrollArea>("inspector").verticalScrollBar();
        QCOMPARE_GT(bar.value(), 0);
        m_editor->document().select({m_editor->scene().nodes[0].id, m_editor->scene().materials[0].id});
        QTest::qWait(50);
        QCOMPARE_GT(bar.value(), 0);
        QVERIFY(m_editor->find("displaySection").isAncestorOf(&m_editor->row("display.exposure")));
    }

private:
    QString path(const QString &name) const { return m_editor->folder().path(name); }
    Texture map(const QString &name) const { return std::get<Texture>(m_editor->value(name)); }
    QWidget &slot(const QString &name) const { return m_editor->field<QWidget>(name, "slot"); }
    QUndoStack &history() const { return m_editor->document().undoStack(); }

    std::unique_ptr<CompareFixture> m_editor;
};

GLINT_TEST(MapRowsTest)

} // namespace
} // namespace glint::test

#include "map_rows_test.moc"
