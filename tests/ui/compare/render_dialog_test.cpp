#include "render/sheet.h"
#include "tests/ui/compare/compare_fixture.h"

#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QFileDialog>
#include <QImageReader>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QSpinBox>

using namespace glint;
using namespace glint::test;

namespace {

class RenderFixture : public CompareFixture
{
public:
    void openDialog(QSize size = {100, 80}) const
    {
        action("render").trigger();
        find<QSpinBox>("renderHeight").setValue(size.height());
        find<QSpinBox>("renderWidth").setValue(size.width());
    }

    void saveAs(const QString &name)
    {
        answerFileDialog(folder().path(name));
        click(find("renderSave"));
    }

    void waitUntilClosed() const
    {
        QTRY_VERIFY_WITH_TIMEOUT(!window().findChild<QWidget *>("renderDialog"), 60'000);
    }
    QStringList files() const { return QDir(folder().path()).entryList({"out*"}, QDir::Files | QDir::Hidden); }
};

class RenderDialogTest : public QObject
{
    Q_OBJECT

private slots:
    void offersTheUsualSizes()
    {
        const RenderFixture editor;
        editor.openDialog();
        auto &sizes = editor.find<QComboBox>("renderSize");
        QCOMPARE(sizes.currentIndex(), -1);
        choose(sizes, "1920 × 1080");
        QCOMPARE(editor.find<QSpinBox>("renderWidth").value(), 1920);
        QCOMPARE(editor.find<QSpinBox>("renderHeight").value(), 1080);
        editor.find<QSpinBox>("renderWidth").setValue(1080);
        editor.find<QSpinBox>("renderHeight").setValue(1920);
        QCOMPARE(sizes.currentText(), "1080 × 1920");
    }

    void sharesTheViewAndTheSheet()
    {
        RenderFixture editor;
        editor.pressInViewport(Qt::CTRL | Qt::SHIFT | Qt::Key_C);
        editor.awaitDrawings();
        QCOMPARE(CompareFixture::largestDifference(QApplication::clipboard()->image(),
                                                   editor.render({}, editor.viewport().size())),
                 0);

        editor.clickTool("exponentLadder");
        editor.clickAt(editor.pane(2).rect.center());
        editor.openDialog({4000, 80});
        QVERIFY(!editor.find("renderSave").isEnabled()
                && editor.find<QLabel>("renderSummary").text().contains("16384"));
        editor.find<QSpinBox>("renderWidth").setValue(100);
        editor.saveAs("out.png");
        editor.waitUntilClosed();
        const QImage sheet = renderSheet(editor.offscreen(), editor.document().assets(), editor.scene(),
                                         {.cell = {.size = {100, 80}}})
                                 .value();
        QCOMPARE(CompareFixture::largestDifference(QImage(editor.folder().path("out.png")), sheet), 0);

        editor.pressInViewport(Qt::CTRL | Qt::SHIFT | Qt::Key_C);
        editor.awaitDrawings();
        const QImage view = QApplication::clipboard()->image();
        QApplication::clipboard()->clear();
        editor.openDialog();
        choose(editor.find("renderSubject"), "The view, as it is shown");
        click(editor.find("renderCopy"));
        editor.waitUntilClosed();
        QCOMPARE(CompareFixture::largestDifference(QApplication::clipboard()->image(), view), 0);
    }

    void savesATransparentPictureAtAQuality()
    {
        RenderFixture editor;
        const auto alphasAt = [&](const QString &quality) {
            editor.openDialog();
            choose(editor.find("renderQuality"), quality);
            if (quality == "Draft") // the next dialogs remember it
                click(editor.find("renderTransparent"));
            editor.saveAs("out " + quality);
            editor.waitUntilClosed();
            const QImage picture(editor.folder().path("out " + quality + ".png"));
            QSet<int> alphas;
            for (int at = 0; at < picture.width() * picture.height(); ++at)
                alphas.insert(qAlpha(picture.pixel(at % picture.width(), at / picture.width())));
            return alphas.size();
        };
        QCOMPARE(alphasAt("Draft"), 2);
        QCOMPARE(alphasAt("Standard"), 5);
        QCOMPARE_GT(alphasAt("Best"), 20);
    }

    void savesAnimations()
    {
        RenderFixture editor;
        editor.openDialog();
        choose(editor.find("renderMotion"), "Light orbit");
        editor.find<QSpinBox>("renderFrames").setValue(4);
        QVERIFY(!editor.find("renderCopy").isEnabled());
        editor.saveAs("out");
        editor.waitUntilClosed();
        QImageReader reader(editor.folder().path("out.webp"));
        QCOMPARE(reader.imageCount(), 4);
        reader.read();
        QCOMPARE_LE(CompareFixture::largestDifference(reader.read(),
                                                      editor.render({{"Key.position", "3,2,-2"}}, {100, 80})),
                    1);

        editor.clickTool("exponentLadder");
        for (const bool isAgain : {false, true}) {
            editor.action("render").trigger();
            choose(editor.find("renderSubject"), "The scene");
            editor.find<QSpinBox>("renderWidth").setValue(100);
            editor.find<QSpinBox>("renderHeight").setValue(80);
            choose(editor.find("renderMotion"), "Sweep of Exponent");
            choose(editor.find("renderFormat"), "Numbered PNGs");
            if (!isAgain)
                click(editor.find("renderLabels"));
            editor.find<QSpinBox>("renderFrames").setValue(3);
            editor.saveAs("out");
            if (isAgain)
                editor.answerMessageBox(QMessageBox::Yes);
            editor.waitUntilClosed();
        }
        QVERIFY(editor.areAllAnswered());
        QCOMPARE(editor.files(), QStringList({"out-0001.png", "out-0002.png", "out-0003.png", "out.webp"}));
        QCOMPARE(CompareFixture::largestDifference(QImage(editor.folder().path("out-0002.png")),
                                                   editor.render({{"_SpecPower", "100"}}, {100, 80})),
                 0);
    }

    void aCancelledRenderLeavesNoFile()
    {
        RenderFixture editor;
        editor.openDialog({400, 300});
        choose(editor.find("renderMotion"), "Turntable");
        choose(editor.find("renderFormat"), "Numbered PNGs");
        editor.find<QSpinBox>("renderFrames").setValue(9999);
        editor.saveAs("out");
        QTRY_VERIFY_WITH_TIMEOUT(editor.find<QProgressBar>("renderProgress").value() > 2, 60'000);
        click(editor.find("renderCancel"));
        QVERIFY(editor.find<QLabel>("renderSummary").text().contains("Nothing was written"));
        click(editor.find("renderCancel"));
        editor.waitUntilClosed();
        QCOMPARE(editor.files(), QStringList());
    }

    void savesForUnityFromTheMenuAndTheDialog()
    {
        RenderFixture editor;
        editor.set("_SpecPower", "64");
        const Scene before = editor.scene();
        editor.answerFileDialog(editor.folder().path("out"));
        editor.action("saveUnity:mat").trigger();
        QVERIFY(editor.folder().read("out.mat").contains("_Shininess: 0.5"));

        editor.answerDialog([&](QDialog &dialog) {
            choose(*dialog.findChild<QComboBox *>("fileTypeCombo"), "Unity Properties block, .shader");
            auto *name = dialog.findChild<QLineEdit *>("fileNameEdit");
            name->setText(editor.folder().path("out"));
            QTest::keyClick(name, Qt::Key_Return);
        });
        editor.action("saveAs").trigger();
        QCOMPARE(editor.files(), QStringList({"out.mat", "out.shader"}));
        QVERIFY(editor.folder().read("out.shader").contains("Range(1, 10000)) = 64"));
        QVERIFY(editor.scene() == before && editor.document().isModified());
    }
};

} // namespace

GLINT_TEST(RenderDialogTest)
#include "render_dialog_test.moc"
