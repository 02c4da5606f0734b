#include "core/writing/transaction.h"
#include "core/writing/write_gate.h"
#include "tests/support/folder.h"
#include "tests/support/suite.h"

#include <QDir>

using namespace glint;
using namespace glint::test;

namespace {

QStringList entriesOf(const Folder &folder)
{
    return QDir(folder.path()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot | QDir::Hidden);
}

FileWrite editOf(const QString &file, const QByteArray &bytes)
{
    return {{file, bytes}, replaces::Version{{require(readVersion(file))}}};
}

} // namespace

class WriteGateTest : public QObject
{
    Q_OBJECT

private slots:
    void anEditReplacesOnlyItsOwnVersion()
    {
        const Folder folder;
        const QString file = folder.write("a.txt", "one\n");
        const QList<FileWrite> writes{editOf(file, "mine\n"), {{folder.path("new.txt"), "new"}}};
        folder.write("a.txt", "theirs\n");
        VERIFY_PROBLEM(WriteGate().writeOrRefuse(writes), "another program");
        QCOMPARE(entriesOf(folder), QStringList{"a.txt"});

        folder.write("a.txt", "one\r\n"); // as version control leaves it
        VERIFY_OK(WriteGate().writeOrRefuse(writes));
        QCOMPARE(entriesOf(folder), (QStringList{"a.txt", "new.txt"}));
        QCOMPARE(folder.read("a.txt"), "mine\n");
    }

    void aChangeDuringTheQuestionIsAskedAboutToo()
    {
        const Folder folder;
        const FileWrite write = editOf(folder.write("a.txt", "one"), "mine");
        folder.write("a.txt", "theirs");
        int questions = 0;
        const auto agrees = [&](const Concerns &) {
            if (++questions == 1)
                folder.write("a.txt", "theirs again");
            return true;
        };
        VERIFY_OK(WriteGate{.agrees = agrees}.write({write}));
        QCOMPARE(questions, 2);
        QCOMPARE(folder.read("a.txt"), "mine");
        QCOMPARE(folder.read("a.txt.bak"), "theirs again");
    }

    void anInputIsKnownByAnyOfItsNames()
    {
#ifdef Q_OS_UNIX
        const Folder folder;
        const QString input = folder.write("art/wall.png", "paint");
        QVERIFY(QFile::link(folder.path("art"), folder.path("link")));
        QVERIFY(QFile::link(input, folder.path("alias.png")));
        for (const char *name : {"art/wall.png", "link/wall.png", "alias.png"}) {
            const FileWrite write{{folder.path(name), "render"}, replaces::Anything()};
            VERIFY_PROBLEM(WriteGate{{ input }}.writeOrRefuse({write}), "inputs");
        }
        QCOMPARE(folder.read("art/wall.png"), "paint");
#else
        QSKIP("links are Unix's");
#endif
    }

    void aLinkDoesNotBringAPlaceIntoTheScenesFolder()
    {
#ifdef Q_OS_UNIX
        const Folder folder;
        folder.write("project/Brick.mat", "brick");
        const TrustedPlaces places(folder.write("mail/scene.glint", ""));
        QVERIFY(QFile::link(folder.path("project"), folder.path("mail/out")));
        QVERIFY(QFile::link(folder.path("project/New.cs"), folder.path("mail/dangling.cs")));
        QVERIFY(places.contains(folder.path("mail/deep/new.png")));
        for (const char *name : {"mail/out/Brick.mat", "mail/dangling.cs", "mail2/a", "mail/../a"})
            QVERIFY2(!places.contains(folder.path() + '/' + name), name);
#else
        QSKIP("links are Unix's");
#endif
    }

    /// On Windows, a file that another program holds open cannot be renamed over.
    void aRenameThatFailsTakesTheOthersBack()
    {
        const QStringList names{"a", "deep/er/b", "c", "d"};
        for (const QString &held : names) {
            const Folder folder;
            for (const char *name : {"a", "c", "d"})
                folder.write(name, name);
            QList<OutputFile> files;
            for (const QString &name : names)
                files.append({folder.path(name), "new"});
            const auto rename = [&](const QString &from, const QString &to) {
                return to == realPath(folder.path(held)) ? "it is in use" : renameOver(from, to);
            };
            VERIFY_PROBLEM(writeFiles(files, rename), held + ": cannot be written: it is in use");
            QCOMPARE(entriesOf(folder), (QStringList{"a", "c", "d"}));
            QCOMPARE(folder.read("a") + folder.read("c") + folder.read("d"), "acd");
        }
    }

    void whatWouldNotChangeIsNotTouched()
    {
        const Folder folder;
        const QList<FileWrite> writes{{{folder.write("same", "x"), "x"}}, {{folder.path("new"), "y"}}};
        QCOMPARE(require(WriteGate().writeOrRefuse(writes)).changed, QStringList{folder.path("new")});
    }
};

GLINT_TEST(WriteGateTest)
#include "write_gate_test.moc"
