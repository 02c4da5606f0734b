#include "tests/support/suite.h"
#include "tests/ui/support/editor_fixture.h"
#include "ui/viewport/viewport.h"
#include "ui/window/lower_panels.h"

#include <QMenu>
#include <QScreen>
#include <QTabBar>

namespace glint::test {
namespace {

QStringList namesShownBy(const LowerPanels &tabs)
{
    QStringList names;
    for (int index = 0; index < tabs.count(); ++index) {
        if (tabs.isTabVisible(index))
            names.append(tabs.tabText(index));
    }
    return names;
}

class LowerPanelsTest : public QObject
{
    Q_OBJECT

private slots:
    void eachTabHasItsOwnHeight()
    {
        const EditorFixture editor;
        const auto &tabs = editor.find<LowerPanels>("tabs");
        const int low = tabs.height();
        editor.action("graphTab").trigger();
        QTRY_COMPARE_GT(tabs.height(), 2 * low);
        editor.action("presetsTab").trigger();
        QTRY_COMPARE(tabs.height(), low);
    }

    void aTuckedPanelGetsItsTabWhenItIsAskedFor()
    {
        const EditorFixture editor;
        const auto &tabs = editor.find<LowerPanels>("tabs");
        QCOMPARE(namesShownBy(tabs), QStringList({"Presets", "Shader", "Graph", "Export", "Problems"}));
        editor.action("plotsTab").trigger();
        QVERIFY(namesShownBy(tabs).contains("Plots") && editor.find("plots").isVisible());
    }

    void aClosedMenuLeavesNothingBehind()
    {
        const EditorFixture editor;
        MainWindow &window = editor.window();
        const auto onScreen = [&] {
            const QPoint corner = editor.find("scene").mapToGlobal(QPoint());
            return window.screen()->grabWindow(0, corner.x(), corner.y(), 150, 300).toImage();
        };
        QTest::qWait(500);
        const QImage before = onScreen();
        QMenu menu;
        for (const char *text : {"One", "Two", "Three"})
            menu.addAction(text);
        menu.popup(editor.find("scene").mapToGlobal(QPoint(20, 180)));
        QTRY_VERIFY(onScreen() != before);
        menu.close();
        QTRY_VERIFY(onScreen() == before);
    }

    void onASmallScreenTheViewportKeepsMostOfTheWindow()
    {
        const EditorFixture editor;
        MainWindow &window = editor.window();
        window.resize(1366, 740);
        QTRY_COMPARE(window.height(), 740);
        editor.action("resetLayout").trigger();
        QTRY_COMPARE_GT(2 * window.viewport().width() * window.viewport().height(), 1366 * 740);
        QVERIFY(!editor.find("presets").isVisible());

        QTabBar &names = *editor.find<LowerPanels>("tabs").tabBar();
        QTest::mouseClick(&names, Qt::LeftButton, {}, names.tabRect(0).center());
        QTRY_COMPARE_GT(editor.find("presets").visibleRegion().boundingRect().height(), 130);
    }
};

GLINT_TEST(LowerPanelsTest)

} // namespace
} // namespace glint::test

#include "lower_panels_test.moc"
