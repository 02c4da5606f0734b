#include "core/documents/saving.h"
#include "tests/core/models/model_fixture.h"
#include "tests/ui/support/editor_fixture.h"

#include <QApplication>
#include <QCheckBox>
#include <QProgressBar>
#include <QProgressDialog>
#include <QPushButton>
#include <QSemaphore>
#include <QUndoStack>

using namespace glint;
using namespace glint::test;

namespace {

constexpr int patience = 60'000;
const QByteArray triangleStl = "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\n"
                               "vertex 0 1 0\nendloop\nendfacet\nendsolid a\n";
const QByteArray hangsHalfway = R"(echo '{"progress": 0.5}'; exec sleep 600)";

/// Has a shell script stand in for the mesh builder.
void setBuilder(const EditorFixture &editor, const QByteArray &script)
{
    const QString program = editor.folder().write("builder", "#!/bin/sh\n" + script + '\n');
    QFile::setPermissions(program, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    editor.document().assets().setBuilder(program);
}

qsizetype trianglesShown(const EditorFixture &editor)
{
    return editor.document().placedMeshes().instances.front().model->triangleCount();
}

class LoadingTest : public QObject
{
    Q_OBJECT

private slots:
    void followsAModelAndItsFiles()
    {
        const EditorFixture editor;
        const Folder &folder = editor.folder();
        const QByteArray obj = "mtllib a.mtl\nusemtl A\n" + squareObj;
        const ImageRef image{folder.write("a.png", pngOf(Qt::red))};
        folder.write("a.mtl", "newmtl A\nNs 7\nmap_Kd a.png\n");
        QVERIFY(editor.window().openDocument(folder.write("a.obj", obj)));
        Assets &assets = editor.document().assets();
        QVERIFY(assets.isReady(TextureImage{image}));

        folder.write("a.obj", obj + "f 1/1 2/2 3/3\n");
        QTRY_COMPARE_WITH_TIMEOUT(trianglesShown(editor), 3, patience);
        folder.write("a.mtl", "newmtl A\nNs 90\nmap_Kd a.png\n");
        QTRY_COMPARE_WITH_TIMEOUT(editor.number("_SpecPower"), 90.0, patience);
        folder.write("a.png", pngOf(Qt::blue));
        QTRY_COMPARE_WITH_TIMEOUT(assets.image(image)->pixelColor(0, 0), QColor(Qt::blue), patience);

        folder.write("a.obj", obj + "f 1 2 9\n");
        QTRY_VERIFY_WITH_TIMEOUT(editor.bannerText().contains("names vertex 9"), patience);
        QCOMPARE(trianglesShown(editor), 3);
        folder.write("a.obj", obj);
        QTRY_COMPARE_WITH_TIMEOUT(trianglesShown(editor), 2, patience);
        QVERIFY(!editor.document().isModified());
    }

    void theWindowLivesDuringASlowSave()
    {
        const EditorFixture editor;
        const QString file = editor.folder().path("a.glint");
        QSemaphore disk;
        bool staysOpen = false;
        QTimer user;
        user.callOnTimeout([&] {
            if (QWidget *dialog = QApplication::activeModalWidget()) {
                QTest::keyClick(dialog, Qt::Key_Escape);
                dialog->close();
                staysOpen = dialog->isVisible();
                user.stop();
                disk.release();
            }
        });
        user.start(10);
        editor.document().trust(file);
        const auto plan = [&](const Scene &scene) {
            std::ignore = disk.tryAcquire(1, patience);
            return planSave(scene, file, SharedFiles::Inline);
        };
        QVERIFY(editor.document().save(plan, [](const Question &) { return Answer::Cancel; }));
        QVERIFY(staysOpen);
        QVERIFY(!QApplication::activeModalWidget());
        QVERIFY(editor.window().openDocument(file));
    }

#ifdef Q_OS_UNIX
    void aCancelOrACrashChangesNothing()
    {
        const EditorFixture editor;
        const Scene before = Scene(editor.scene());
        const QString model = editor.folder().write("a.stl", triangleStl);

        setBuilder(editor, hangsHalfway);
        QTimer user;
        user.callOnTimeout([] {
            const auto *dialog = qobject_cast<QProgressDialog *>(QApplication::activeModalWidget());
            if (dialog && dialog->findChild<QProgressBar *>()->value() == 50)
                click(*dialog->findChild<QPushButton *>());
        });
        user.start(10);
        QVERIFY(!editor.window().openDocument(model));
        QCOMPARE(editor.bannerText(), "");

        setBuilder(editor, "kill -KILL $$");
        QVERIFY(!editor.window().openDocument(model));
        QVERIFY(editor.bannerText().contains("the importer crashed"));
        QVERIFY(editor.scene() == before);

        editor.document().assets().setBuilder({});
        QVERIFY(editor.window().openDocument(model));
    }

    void aRowShowsTheSceneAgainAfterACancelOrARefusal()
    {
        const EditorFixture editor;
        Document &document = editor.document();
        auto &box = editor.field<QCheckBox>("shadows");
        const bool casts = box.isChecked();
        const Setting mesh{Setting::Group::Node, document.placedMeshes().instances.first().node, "mesh"};

        box.setChecked(!casts); // as a click leaves it, before its edit
        QVERIFY(!document.tryEdit("Refused", [](Scene &) -> Result<void> { return failure({}, "no"); }));
        QCOMPARE(box.isChecked(), casts);

        setBuilder(editor, hangsHalfway);
        QTimer user;
        user.callOnTimeout([] {
            if (const QWidget *dialog = QApplication::activeModalWidget())
                click(*dialog->findChild<QPushButton *>());
        });
        user.start(10);
        box.setChecked(!casts);
        document.set(mesh, editor.folder().write("a.stl", triangleStl));
        QCOMPARE(document.undoStack().count(), 0);
        QCOMPARE(box.isChecked(), casts);
    }

    void workGoesOnDuringAReload()
    {
        const EditorFixture editor;
        QVERIFY(editor.window().openDocument(editor.folder().write("a.stl", triangleStl)));
        setBuilder(editor, hangsHalfway);
        editor.folder().write("a.stl", triangleStl + triangleStl);
        const QWidget &bar = editor.find("loadingBar");
        QTRY_VERIFY_WITH_TIMEOUT(bar.isVisible(), patience);
        QVERIFY(!QApplication::activeModalWidget());
        QCOMPARE(trianglesShown(editor), 1);

        click(editor.find("cancelLoading"));
        QVERIFY(!bar.isVisible());
        editor.document().assets().setBuilder({});
        editor.folder().write("a.stl", triangleStl.repeated(3));
        QTRY_COMPARE_WITH_TIMEOUT(trianglesShown(editor), 3, patience);
    }
#endif
};

} // namespace

GLINT_TEST(LoadingTest)
#include "loading_test.moc"
