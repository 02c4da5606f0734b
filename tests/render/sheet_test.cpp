#include "core/assets/assets.h"
#include "core/compare/line_up.h"
#include "core/compare/picture_difference.h"
#include "core/compare/snapshots.h"
#include "core/shading/effects.h"
#include "render/sheet.h"
#include "tests/render/support/pictures.h"
#include "tests/support/folder.h"
#include "tests/support/suite.h"

using namespace glint;
using test::pixelsOf;

namespace {

constexpr QSize cellSize(90, 70);

Scene ball()
{
    Scene scene;
    const Id red = scene.addMaterial({.name = "Red", .look = defaultLook()});
    scene.addNode({.name = "Ball", .mesh = "builtin:sphere", .segments = 24, .material = red});
    scene.addNode({.name = "Key", .position = {2, 2, 3}, .light = Light()});
    return scene;
}

class SheetTest : public QObject
{
    Q_OBJECT

    Assets m_assets;
    std::unique_ptr<Offscreen> m_offscreen;

private slots:
    void initTestCase()
    {
        auto made = Offscreen::create(m_assets);
        VERIFY_OK(made);
        m_offscreen = std::move(*made);
    }

    void bareCellsAreSingleRenders()
    {
        const QList<Sweep> sweeps{{"_SpecPower", {"1", "10", "1000"}}, {"effect", {"phong", "unity-blinn"}}};
        Scene scene = ball();
        setSweeps(scene.comparison, sweeps);
        scene.comparison.chosen = 1;
        const QImage sheet =
            renderSheet(*m_offscreen, m_assets, scene, {.cell = {.size = cellSize}, .isBare = true}).value();
        QCOMPARE(sheet.size(), QSize(270, 140));
        QVERIFY(test::showsShading(sheet));
        for (int cell = 0; cell < 6; ++cell) {
            Scene single = ball();
            VERIFY_OK(applyOverrides(
                single, {{"_SpecPower", sweeps[0].values[cell % 3]}, {"effect", sweeps[1].values[cell / 3]}}));
            QCOMPARE(sheet.copy({QPoint(cell % 3 * 90, cell / 3 * 70), cellSize}),
                     m_offscreen->render(single, cellSize).value());
        }
    }

    void lettersAndMarksTheChoice()
    {
        Scene scene = ball();
        scene.nodes.clear();
        setSweeps(scene.comparison, {{"_SpecPower", {"1", "10", "1000"}}});
        const auto isInk = [](const QColor &color) { return color.blue() > 180; };
        const auto isAccent = [](const QColor &color) { return color.red() > color.blue() + 100; };
        const QImage plain = renderSheet(*m_offscreen, m_assets, scene, {.cell = {.size = cellSize}}).value();
        QCOMPARE(plain.size(), sheetSize(scene, {.cell = {.size = cellSize}}).value());
        QVERIFY(pixelsOf(plain.copy(0, plain.height() - 36, plain.width(), 36), isInk) > 20);
        QCOMPARE(pixelsOf(plain, isAccent), 0);

        scene.comparison.chosen = 2;
        const QImage marked = renderSheet(*m_offscreen, m_assets, scene, {.cell = {.size = cellSize}}).value();
        QVERIFY(pixelsOf(marked, isAccent) > 2 * (90 + 70));
        QCOMPARE(pixelsOf(marked.copy(0, 0, marked.width() * 6 / 10, marked.height()), isAccent), 0);
    }

    void wrapsAndRefusesWhatIsTooLarge()
    {
        Scene scene = ball();
        setSweeps(scene.comparison, {parseSweep("radius=1..9:16").value()});
        QCOMPARE(sheetSize(scene, {.cell = {.size = {1024, 8}}, .isBare = true}), QSize(16384, 8));
        VERIFY_PROBLEM(renderSheet(*m_offscreen, m_assets, scene, {.cell = {.size = {1025, 8}}, .isBare = true}),
                       "16400x8");
        QCOMPARE(sheetSize(scene, {.cell = {.size = {1025, 8}}, .isBare = true, .columns = 5}), QSize(5125, 32));
    }

    void aWiderPictureSpansTheHeight()
    {
        QImage wide(40, 10, QImage::Format_RGB32);
        wide.fill(Qt::white);
        QCOMPARE(
            pixelsOf(placedPicture(wide, {}, {20, 20}), [](const QColor &color) { return color == Qt::white; }),
            20 * 20);
    }

    void showsAPictureAndItsDifference()
    {
        const test::Folder folder;
        Scene scene = ball();
        QImage picture = m_offscreen->render(scene, cellSize).value();
        picture.setPixel(3, 4, qRgb(61, 51, 51)); // on a background of 51
        QVERIFY(picture.save(folder.path("game.png")));
        showSnapshots(scene.comparison, {{}, pinPicture(scene, folder.path("game.png"))});
        scene.comparison.layout = SnapshotLayout::Difference;
        const QImage sheet =
            renderSheet(*m_offscreen, m_assets, scene, {.cell = {.size = cellSize}, .isBare = true}).value();
        const QImage difference = sheet.copy({QPoint(180, 0), cellSize});
        QCOMPARE(difference.pixel(3, 4), qRgb(10 * defaultGain, 0, 0));
        QCOMPARE(pixelsOf(difference, [](const QColor &color) { return color != Qt::black; }), 1);
    }
};

} // namespace

GLINT_TEST(SheetTest)
#include "sheet_test.moc"
