#include "tests/support/suite.h"
#include "tests/ui/support/editor_fixture.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/number_field.h"

#include <QAccessible>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenuBar>
#include <QTabWidget>
#include <QTextBlock>
#include <QTextBrowser>
#include <QToolBar>
#include <QTreeWidget>

namespace glint::test {
namespace {

void collectActions(const QWidget &menu, QList<QAction *> &actions)
{
    for (QAction *action : menu.actions()) {
        actions.append(action);
        if (action->menu())
            collectActions(*action->menu(), actions);
    }
}

/// The visible controls that a screen reader could not name.
QStringList namelessIn(const QWidget &window)
{
    QStringList nameless;
    for (QWidget *widget : window.findChildren<QWidget *>()) {
        if (!widget->isVisible() || !(widget->focusPolicy() & Qt::TabFocus) || widget->focusProxy())
            continue;
        // On Linux, Qt gives a combo box's current entry as its name.
        const QString name = qobject_cast<QComboBox *>(widget)
                                 ? widget->accessibleName()
                                 : QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name);
        if (name.isEmpty()) {
            nameless.append(
                QString("%1 \"%2\" in \"%3\"")
                    .arg(widget->metaObject()->className(), widget->objectName(), widget->parent()->objectName()));
        }
    }
    return nameless;
}

class KeyboardTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { m_editor = std::make_unique<EditorFixture>(); }
    void cleanupTestCase() { m_editor.reset(); }

    void everyCommandIsInAMenuAndNoKeysClash()
    {
        QList<QAction *> inMenus;
        collectActions(*m_editor->window().menuBar(), inMenus);
        for (QAction *action : m_editor->window().actions())
            QVERIFY2(inMenus.contains(action), qPrintable(action->text()));

        QHash<QString, const QAction *> owners;
        for (const QAction *action : std::as_const(inMenus)) {
            for (const QKeySequence &keys : action->shortcuts()) {
                const QString text = keys.toString();
                QVERIFY2(owners.value(text, action) == action, qPrintable(text));
                QVERIFY2(text.size() > 1 || !QString("IJKLUOWASDQE").contains(text), qPrintable(text));
                owners.insert(text, action);
            }
        }
    }

    void f6GoesRoundThePanels()
    {
        m_editor->window().viewport().setFocus();
        for (const char *area : {"inspector", "tabs", "scene", "toolBar"}) {
            m_editor->press(Qt::Key_F6);
            QVERIFY2(m_editor->find(area).isAncestorOf(QApplication::focusWidget()), area);
        }
        m_editor->press(Qt::Key_F6);
        QVERIFY(m_editor->window().viewport().hasFocus());
    }

    void aCommandIsFoundAndRun()
    {
        m_editor->press(m_editor->action("findCommand").shortcut());
        QWidget *popup = QApplication::activePopupWidget();
        QVERIFY(popup);
        const auto &list = m_editor->find<QTreeWidget>({}, popup);
        QVERIFY(list.topLevelItemCount() > 60);
        QTest::keyClicks(popup->focusWidget(), "add SPOT");
        QCOMPARE(list.topLevelItem(0)->text(0), "Spot Light");
        const qsizetype nodes = m_editor->scene().nodes.size();
        QTest::keyClick(popup->focusWidget(), Qt::Key_Return);
        QTRY_COMPARE(m_editor->scene().nodes.size(), nodes + 1);
    }

    void aCommandIsFoundByOtherProgramsWords_data()
    {
        QTest::addColumn<QString>("wanted");
        QTest::newRow("render") << "Render";
        QTest::newRow("screenshot") << "Render";
        QTest::newRow("HDRI") << "Import Sky (HDRI)";
        QTest::newRow("roughness") << "Exponent";
        QTest::newRow("PBR") << "GGX (physical)";
        QTest::newRow("outline") << "Stylised";
        QTest::newRow("color") << "Colour";
        QTest::newRow("texture") << "Import Textures";
        QTest::newRow("fbx") << "Import Model";
        QTest::newRow("gold") << "Gold";
    }

    void aCommandIsFoundByOtherProgramsWords()
    {
        QFETCH(QString, wanted);
        m_editor->press(m_editor->action("findCommand").shortcut());
        QWidget *popup = QApplication::activePopupWidget();
        QTest::keyClicks(popup->focusWidget(), QTest::currentDataTag());
        const auto &list = m_editor->find<QTreeWidget>({}, popup);
        QStringList first;
        for (int row = 0; row < std::min(list.topLevelItemCount(), 5); ++row)
            first.append(list.topLevelItem(row)->text(0));
        popup->close();
        QVERIFY2(first.contains(wanted), qPrintable(first.join(", ")));
    }

    void aSettingIsFoundInAFoldedSection()
    {
        const QWidget &row = m_editor->find("camera.fov");
        QVERIFY(!row.isVisible());
        m_editor->press(m_editor->action("findCommand").shortcut());
        QWidget *search = QApplication::activePopupWidget()->focusWidget();
        QTest::keyClicks(search, "field of view");
        QTest::keyClick(search, Qt::Key_Return);
        QTRY_VERIFY(row.isAncestorOf(QApplication::focusWidget()));
        QCOMPARE(row.visibleRegion().boundingRect(), row.rect());
    }

    void everyControlHasAName()
    {
        auto &tabs = m_editor->find<QTabWidget>("tabs");
        QStringList nameless;
        for (int index = 0; index < tabs.count(); ++index) {
            tabs.setCurrentIndex(index);
            nameless += namelessIn(m_editor->window());
        }
        tabs.setCurrentIndex(0);
        for (const char *mode : {"compareSweep", "compareSnapshots", "compareSingle"}) {
            m_editor->action(mode).trigger();
            nameless += namelessIn(m_editor->window());
        }
        nameless.removeDuplicates();
        QCOMPARE(nameless.join('\n'), "");
    }

    void aScreenReaderReadsAndSetsANumber()
    {
        QAccessibleInterface *field =
            QAccessible::queryAccessibleInterface(&m_editor->field<NumberField>("_SpecPower"));
        field->valueInterface()->setCurrentValue(250);
        QCOMPARE(m_editor->number("_SpecPower"), 250);
        QCOMPARE(field->text(QAccessible::Value), "250");
    }

    void theManualHasEveryPageAndFollowsItsLinks()
    {
        m_editor->action("manual").trigger();
        const auto &pages = m_editor->find<QListWidget>("manualPages");
        auto &page = m_editor->find<QTextBrowser>("manualPage");
        QCOMPARE(pages.count(), QDir(":/manual/docs").entryList({"*.md"}).size() + 1); // and the changelog
        QVERIFY(page.toPlainText().startsWith("A ten-minute tour"));
        emit page.anchorClicked(QUrl("editor.md#dropping-files"));
        QCOMPARE(pages.currentItem()->text(), "The editor");
        QCOMPARE(page.cursorForPosition({40, 12}).block().text(), "Dropping files");
        auto &search = m_editor->find<QLineEdit>("manualSearch");
        search.setText("udim");
        QTest::keyClick(&search, Qt::Key_Return);
        QCOMPARE(page.textCursor().selectedText(), "UDIM");
        click(m_editor->find("manualBack"));
        QCOMPARE(pages.currentItem()->text(), "The editor");
        QCOMPARE(namelessIn(*page.window()).join('\n'), "");
        page.window()->close();
    }

    void aboutNamesTheGpuAndTheLog()
    {
        QCoreApplication::instance()->setProperty("logFile", m_editor->folder().path("glint.log"));
        m_editor->action("about").trigger();
        const auto &text = m_editor->find<QLabel>("aboutText");
        QVERIFY(text.text().contains(m_editor->offscreen().device().description()));
        QVERIFY(text.text().contains("glint.log"));
        QCOMPARE(namelessIn(*text.window()).join('\n'), "");
        text.window()->close();
    }

private:
    std::unique_ptr<EditorFixture> m_editor;
};

GLINT_TEST(KeyboardTest)

} // namespace
} // namespace glint::test

#include "keyboard_test.moc"
