#include "core/documents/documents.h"
#include "tests/app/program.h"
#include "tests/support/sample.h"
#include "tests/support/saving.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QRandomGenerator>
#include <QThread>

#ifdef Q_OS_LINUX
#include <csignal>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

using namespace glint;
using namespace glint::test;

namespace {

/// What `inspect` says, with each path cut to its file's name.
QString meaning(const Workplace &here, const QString &file)
{
    static const QRegularExpression folder(R"("[^"]*/([^"/]+\.\w+)\")");
    const Outcome outcome = here.run({"inspect", file});
    return outcome.errors + QString(outcome.output).replace(folder, "\\1");
}

} // namespace

class SafetyTest : public QObject
{
    Q_OBJECT

private slots:
    void savingElsewhereKeepsEveryLink()
    {
        const Workplace here;
        here.addSample("work");
        VERIFY_RUNS(here.runLine("save work/scene.glint -o far/away/copy.glint"));
        QCOMPARE(here.runLine("inspect far/away/copy.glint").output,
                 here.runLine("inspect work/scene.glint").output);
        QVERIFY(here.read("far/away/copy.glint").contains("\"../../work/brass.gmaterial\""));
        VERIFY_RUNS(here.runLine("save far/away/copy.glint -o work/back.glint"));
        QCOMPARE(here.read("work/back.glint"), here.read("work/scene.glint"));
    }

    void aCollectedSceneNeedsNothingElse()
    {
        const Workplace here;
        here.addSample("old/work");
        here.write("old/work/sign.mtl",
                   here.read("old/work/sign.mtl") + "newmtl Front\nmap_Kd ../art/paper.png\n");
        here.write("old/art/paper.png", here.read("old/work/checks.png"));
        const QString expected = meaning(here, "old/work/scene.glint");
        QVERIFY(expected.contains("paper.png"));
        const auto originals = here.contents("old");

        const Outcome outcome = here.runLine("collect old/work/scene.glint -o box");
        VERIFY_RUNS(outcome);
        QVERIFY(here.contents("old") == originals);
        QCOMPARE(here.contents("box").keys().join(' '),
                 "effects/bands.geffect entities/lamp.gentity materials/brass.gmaterial models/sign/art/paper.png "
                 "models/sign/sign.mtl models/sign/sign.obj scene.glint textures/checks.png");
        QVERIFY(QDir(here.path("old")).removeRecursively());
        QVERIFY(QDir(here.path()).rename("box", "posted"));
        const auto withoutWarnings = [](const QString &text) { return text.sliced(text.indexOf('{')); };
        QCOMPARE(withoutWarnings(meaning(here, "posted/scene.glint")), withoutWarnings(expected));
        QVERIFY(!here.runLine("inspect posted/scene.glint").errors.contains("no such file"));
    }

    void collectedNamesakesStayApart()
    {
        const Workplace here;
        here.addSample();
        const QByteArray image = here.read("checks.png");
        here.write("a/wall.png", image + "one");
        here.write("b/Wall.png", image + "two");
        here.write("s.glint", R"({"glint": 1, "materials": {"M": {"properties":
            {"_MainTex": "a/wall.png", "_SpecMap": "b/Wall.png", "_BumpMap": "gone.png"}}}})");
        VERIFY_FAILS(here.runLine("collect s.glint -o box"), 0, "not collected");
        QCOMPARE(here.read("box/textures/wall.png"), image + "one");
        QCOMPARE(here.read("box/textures/Wall 2.png"), image + "two");
    }

    void whatCannotBeWrittenChangesNothing_data()
    {
        QTest::addColumn<QString>("line");
        for (const char *line :
             {"save scene.glint -o out/a.glint", "save sign.obj -o out/a.gmesh", "collect scene.glint -o out/box"})
            QTest::newRow(line) << line;
    }

    void whatCannotBeWrittenChangesNothing()
    {
#ifdef Q_OS_LINUX
        QFETCH(QString, line);
        Workplace here;
        here.addSample();
        VERIFY_RUNS(here.runLine(line)); // fills the cache of models, too
        QDir(here.path("out/box")).removeRecursively();
        const auto before = here.contents();

        // As on a full disk, a write stops partway.
        here.beforeStart = [] {
            const rlimit bytes{200, 200};
            setrlimit(RLIMIT_FSIZE, &bytes);
        };
        VERIFY_FAILS(here.runLine(line + " --set _SpecPower=3"), 1, "cannot be written");
        QVERIFY(here.contents() == before);

        here.beforeStart = [] { prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE); }; // or root would write anyway
        QFile::setPermissions(here.path("out"), QFile::ReadOwner | QFile::ExeOwner);
        const Outcome refused = here.runLine(line + " --set _SpecPower=3");
        QFile::setPermissions(here.path("out"), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        VERIFY_FAILS(refused, 1, "cannot be");
        QVERIFY(here.contents() == before);
#else
        QSKIP("it limits a process as only Linux does");
#endif
    }

    void aKillLeavesTheOldFileOrTheNew()
    {
#ifdef Q_OS_LINUX
        // A long effect takes no time to put into words, so nearly every kill meets a write.
        const Folder folder;
        QList<Scene> versions(2);
        QByteArrayList texts;
        for (Scene &scene : versions) {
            texts.append(QByteArray(1 << 20, char('a' + texts.size())));
            scene.addMaterial({.look = {.effect = {.text = texts.last() } }});
        }
        const QString file = folder.write("long.geffect", texts[0]);
        QRandomGenerator random(1);
        QSet<qsizetype> seen;
        for (int kills = 0; kills < 60 || seen.size() < 2; ++kills) {
            QVERIFY2(kills < 1000, "no save ever finished");
            const pid_t saver = fork();
            if (saver == 0) {
                for (int turn = kills;; ++turn)
                    std::ignore = saveFile(versions[turn % 2], file, SharedFiles::WriteBack);
            }
            QVERIFY(saver > 0);
            QThread::usleep(random.bounded(30'000));
            kill(saver, SIGKILL);
            waitpid(saver, nullptr, 0);
            seen.insert(texts.indexOf(folder.read("long.geffect")));
            QVERIFY2(!seen.contains(-1), "the file is neither version");
        }
#else
        QSKIP("it forks");
#endif
    }

    void aKillLeavesASceneWithAllThatItLinksReadable()
    {
#ifdef Q_OS_LINUX
        Sample sample("tests/version2");
        const QString file = sample.folder.path("stage.glint");
        QRandomGenerator random(2);
        QSet<QString> seen;
        for (int kills = 0; kills < 40 || seen.size() < 3; ++kills) {
            QVERIFY2(kills < 1000, "no save ever finished");
            Scene scene = sample.open("stage.glint");
            QVERIFY2(sample.warnings.isEmpty(), qPrintable(sample.warnings.value(0).text()));
            QCOMPARE(scene.snapshot("Earlier")->scene->nodes.last().children.size(), 100);
            seen.insert(textOf(scene, "lacquer._Clearcoat"));
            const pid_t saver = fork();
            if (saver == 0) {
                for (;;) {
                    const QString value = QString::number(random.generateDouble());
                    std::ignore = applyOverrides(scene, {{"Cloth._Width", value}, { "Sun.intensity", value }});
                    std::ignore = write(scene, settingOf(scene, "lacquer._Clearcoat"), value.toDouble());
                    scene = saveFile(scene, file, SharedFiles::WriteBack).value_or(scene);
                }
            }
            QVERIFY(saver > 0);
            QThread::usleep(random.bounded(60'000));
            kill(saver, SIGKILL);
            waitpid(saver, nullptr, 0);
        }
#else
        QSKIP("it forks");
#endif
    }

    void savingFollowsALinkAndKeepsPermissions()
    {
#ifdef Q_OS_UNIX
        const Workplace here;
        const QString file = here.write("real.glint", R"({"glint": 1})");
        QFile::setPermissions(file, QFile::ReadOwner | QFile::WriteOwner | QFile::WriteGroup);
        const QFile::Permissions permissions = QFile::permissions(file);
        QVERIFY(QFile::link(file, here.path("link.glint")));
        VERIFY_RUNS(here.runLine("save link.glint -o link.glint --set fog.end=33"));
        QVERIFY(here.read("real.glint").contains("33"));
        QCOMPARE(QFile::permissions(file), permissions);
#else
        QSKIP("links and permissions are Unix's");
#endif
    }
};

GLINT_TEST(SafetyTest)
#include "safety_test.moc"
