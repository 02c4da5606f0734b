#include "core/documents/documents.h"
#include "core/writing/transaction.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor_fixture.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/number_field.h"

#include <QDir>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QUndoStack>

namespace glint::test {
namespace {

const QByteArray triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

QByteArray materialWithExponent(int exponent)
{
    return R"({"glint": 1, "properties": {"_SpecPower": )" + QByteArray::number(exponent) + "}}";
}

class FilesTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { m_editor = std::make_unique<EditorFixture>(); }
    void init() { m_editor->document().reset(starterScene(m_editor->document().assets())); }
    void cleanup() { QVERIFY(m_editor->areAllAnswered()); }
    void cleanupTestCase() { m_editor.reset(); }

    void aFailedOpenChangesNothing()
    {
        const Scene before = m_editor->scene();
        m_editor->answerFileDialog(folder().write("<b>broken.glint", "{\"glint\": 1,\n\"fog\": 3}"));
        m_editor->press(QKeySequence::Open);
        QVERIFY(m_editor->scene() == before);
        QVERIFY2(m_editor->bannerText().startsWith("<b>broken.glint"), qPrintable(m_editor->bannerText()));
        click(m_editor->find("bannerButton"));
        QVERIFY(problems().isVisible());
        QVERIFY(problems().item(0)->text().contains("fog"));

        const QString model = folder().write("mended.obj", "nothing of use");
        QVERIFY(!m_editor->window().openDocument(model));
        folder().write("mended.obj", triangle);
        QVERIFY(m_editor->window().openDocument(model));
    }

    void unsavedChangesAreAskedAbout()
    {
        setExponent("7");
        QVERIFY(m_editor->window().isWindowModified());
        m_editor->answerMessageBox(QMessageBox::Cancel);
        QVERIFY(!m_editor->window().close());
        m_editor->answerMessageBox(QMessageBox::Save);
        m_editor->answerFileDialog({});
        m_editor->action("new").trigger();
        QCOMPARE(m_editor->number("_SpecPower"), 7);

        m_editor->answerMessageBox(QMessageBox::Save);
        m_editor->answerFileDialog(folder().path("wall v1.2"));
        m_editor->action("new").trigger();
        QVERIFY(m_editor->number("_SpecPower") != 7);
        auto &recent = m_editor->find<QMenu>("recentMenu");
        emit recent.aboutToShow();
        recent.actions().first()->trigger();
        QCOMPARE(m_editor->number("_SpecPower"), 7);
        QVERIFY(m_editor->window().windowTitle().startsWith("wall v1.2.glint"));

        setExponent("8");
        m_editor->answerMessageBox(QMessageBox::Discard);
        m_editor->action("new").trigger();
        QVERIFY(m_editor->scene().file.isEmpty());
    }

    void aHalfTypedNumberIsSaved()
    {
        QVERIFY(m_editor->window().openDocument(sceneSharing("typed")));
        auto &field = m_editor->field<NumberField>("_SpecPower");
        m_editor->press(Qt::Key_Shift);
        click(field);
        QTest::keyClicks(field.findChild<QLineEdit *>(), "77");
        m_editor->press(QKeySequence::Save);
        QVERIFY(folder().read("typed.gmaterial").contains("77"));
    }

    void lookingAroundIsNoChangeAndOutlivesUndo()
    {
        setExponent("7");
        dragBy(m_editor->window().viewport(), 80);
        const Camera turned = m_editor->scene().camera;
        QVERIFY(turned != starterScene(m_editor->document().assets()).camera);
        m_editor->press(QKeySequence::Undo);
        QVERIFY(m_editor->scene().camera == turned);
        QVERIFY(!m_editor->window().isWindowModified());
    }

    void undoingPastASaveStillWritesSharedFiles()
    {
        QVERIFY(m_editor->window().openDocument(sceneSharing("undone")));
        setExponent("222");
        m_editor->answerFileDialog(folder().path("copy.glint"));
        m_editor->action("saveAs").trigger();
        QVERIFY(folder().read("undone.gmaterial").contains("222"));
        m_editor->action("undo").trigger();
        QCOMPARE(m_editor->scene().file, folder().path("copy.glint"));
        m_editor->action("save").trigger();
        QVERIFY(folder().read("undone.gmaterial").contains("111"));
    }

    void changedFilesAreReloaded()
    {
        QVERIFY(m_editor->window().openDocument(sceneSharing("watched")));
        const QString material = folder().path("watched.gmaterial");
        for (const int exponent : {5, 66}) { // each save replaces the file
            VERIFY_OK(writeFiles({{material, materialWithExponent(exponent)}}));
            QTRY_COMPARE(m_editor->number("_SpecPower"), exponent);
        }
        QVERIFY(!m_editor->document().isModified());

        folder().write("watched.gmaterial", "{ broken");
        QTRY_VERIFY(m_editor->bannerText().startsWith("watched.gmaterial"));
        QCOMPARE(m_editor->number("_SpecPower"), 66);
        folder().write("watched.gmaterial", materialWithExponent(777));
        QTRY_COMPARE(m_editor->number("_SpecPower"), 777);
        QCOMPARE(problems().count(), 0);

        folder().write("watched.glint", R"({"glint": 1})");
        QTRY_VERIFY(m_editor->bannerText().contains("another program"));
        click(m_editor->find("bannerButton"));
        QVERIFY(m_editor->scene().nodes.isEmpty());
    }

    void savingAMaterialLeavesTheRestUnsaved()
    {
        QVERIFY(m_editor->window().openDocument(folder().write("alone.gmaterial", materialWithExponent(111))));
        setExponent("222");
        m_editor->press(QKeySequence::Save);
        QVERIFY(!m_editor->document().isModified());

        setExponent("333");
        m_editor->action("pinSnapshot").trigger();
        m_editor->answerMessageBox(QMessageBox::Save);
        m_editor->answerFileDialog(folder().path("alone.glint"));
        m_editor->action("new").trigger();
        QVERIFY(folder().read("alone.gmaterial").contains("333"));
        QVERIFY(folder().read("alone.glint").contains("snapshots"));
    }

    void theOpenedEffectIsReloadedButNotWhenOnlyTouched()
    {
        const QByteArray text = presetText("effects/lambert.geffect").toUtf8();
        const QString file = folder().write("opened.geffect", text);
        const auto shown = [this] { return m_editor->scene().materials.first().look.effect.text; };
        QVERIFY(m_editor->window().openDocument(file));
        VERIFY_OK(writeFiles({{file, text + "// theirs"}}));
        QTRY_VERIFY(shown().endsWith("// theirs"));

        m_editor->document().edit("Type",
                                  [](Scene &scene) { scene.materials.first().look.effect.text += " and mine"; });
        VERIFY_OK(writeFiles({{file, text + "// theirs"}}));
        QTest::qWait(1000);
        QVERIFY(shown().endsWith("and mine"));
    }

    void aRepaintedTextureShows()
    {
        const QString image = writeImage("paint.png", Qt::red);
        m_editor->drop({image}, m_editor->window().viewport());
        m_editor->document().set({Setting::Group::Property, m_editor->document().selection().material, "_Color"},
                                 Color(1));
        const auto isGreen = [this] {
            const QImage picture = finishedPicture(m_editor->window().viewport());
            const QColor middle = picture.pixelColor(picture.rect().center());
            return middle.green() > middle.red();
        };
        QVERIFY(!isGreen());
        writeImage("paint.png", Qt::green);
        QTRY_VERIFY_WITH_TIMEOUT(isGreen(), 60'000);
    }

    void missingTexturesAreRelinkedTogether()
    {
        const QString found = writeImage("moved/a.png", Qt::red);
        const QString other = writeImage("moved/b.png", Qt::red);
        QVERIFY(m_editor->window().openDocument(folder().write(
            "lost.gmaterial",
            R"({"glint": 1, "properties": {"_MainTex": {"file": "a.png"}, "_SpecMap": {"file": "b.png"}}})")));
        QCOMPARE(problems().count(), 2);
        auto &relink = m_editor->field<QWidget>("_MainTex", "relink");
        QVERIFY(relink.isVisible());
        m_editor->answerFileDialog(found);
        click(relink);
        QCOMPARE(textureFile("_MainTex"), found);
        QCOMPARE(textureFile("_SpecMap"), other);
        QVERIFY(!relink.isVisible());
        QTRY_COMPARE(problems().count(), 0);
        QCOMPARE(m_editor->bannerText(), "");
    }

    void dropsGoWhereTheyBelong()
    {
        QWidget &viewport = m_editor->window().viewport();
        const QString model = folder().write("first.obj", triangle);
        m_editor->drop({folder().write("first.mtl", ""), model}, viewport);
        QTRY_COMPARE(m_editor->scene().file, model);

        const QStringList maps{writeImage("rough_wall_Albedo.png", Qt::red),
                               writeImage("wall_normal_2k.png", Qt::blue)};
        m_editor->drop(maps, m_editor->find("sceneTree"));
        QTRY_COMPARE(textureFile("_MainTex"), maps[0]);
        QCOMPARE(textureFile("_BumpMap"), maps[1]);
        QCOMPARE(m_editor->document().undoStack().count(), 1);

        m_editor->drop({folder().write("second.obj", triangle)}, viewport);
        QTRY_COMPARE(m_editor->document().placedMeshes().instances.size(), 2);
        m_editor->drop({folder().write("notes.txt", "")}, viewport);
        QTRY_VERIFY(m_editor->bannerText().startsWith("notes.txt"));

        m_editor->answerMessageBox(QMessageBox::Discard);
        m_editor->drop({folder().write("pair.glint", R"({"glint": 1, "materials": {"Red": {}}, "nodes": [
            {"name": "Left", "mesh": "builtin:sphere", "material": "Red", "position": [-3, 0, 0]},
            {"name": "Middle", "mesh": "builtin:sphere", "material": "Red"}]})")},
                       viewport);
        QTRY_COMPARE(m_editor->scene().nodes.size(), 2);
        m_editor->drop({folder().write("brass.gmaterial", materialWithExponent(9))}, viewport);
        QTRY_COMPARE(std::get<QString>(m_editor->value("Middle.material")), "brass");
        QCOMPARE(std::get<QString>(m_editor->value("Left.material")), "Red");

        const QString effect = folder().write("mine.geffect", presetText("effects/lambert.geffect").toUtf8());
        m_editor->drop({effect}, viewport);
        QTRY_COMPARE(std::get<QString>(m_editor->value("brass.effect")), effect);
    }

private:
    const Folder &folder() const { return m_editor->folder(); }
    QListWidget &problems() const { return m_editor->find<QListWidget>("problemList"); }
    void setExponent(const QString &text) const { typeInto(m_editor->field<NumberField>("_SpecPower"), text); }
    QString textureFile(const QString &key) const { return std::get<Texture>(m_editor->value(key)).image.file; }

    QString sceneSharing(const QString &name) const
    {
        folder().write(name + ".gmaterial", materialWithExponent(111));
        return folder().write(name + ".glint",
                              R"({"glint": 1, "materials": {"M": ")" + name.toUtf8()
                                  + R"(.gmaterial"}, "nodes": [{"mesh": "builtin:cube", "material": "M"}]})");
    }

    QString writeImage(const QString &name, const QColor &color) const
    {
        QImage image(4, 4, QImage::Format_RGB32);
        image.fill(color);
        QDir().mkpath(QFileInfo(folder().path(name)).path());
        image.save(folder().path(name));
        return folder().path(name);
    }

    std::unique_ptr<EditorFixture> m_editor;
};

GLINT_TEST(FilesTest)

} // namespace
} // namespace glint::test

#include "files_test.moc"
