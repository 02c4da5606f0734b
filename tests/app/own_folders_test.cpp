#include "tests/app/program.h"
#include "tests/support/suite.h"

using namespace glint::test;

class OwnFoldersTest : public QObject
{
    Q_OBJECT

    const QString m_render = "render sign.obj -o out.png --size 16x16";

private slots:
    void cachesFollowGlintHome()
    {
        Workplace here;
        here.addSample();
        here.environment.insert("GLINT_HOME", "portable");
        VERIFY_RUNS(here.runLine(m_render));
        QVERIFY(!here.contents("portable/cache/shaders").isEmpty());
        QVERIFY(here.contents(".home/cache/Glint").isEmpty());
    }

    void withoutItTheyAreInTheSystemsPlace()
    {
#ifndef Q_OS_LINUX
        QSKIP("only on Linux can that place be moved");
#else
        Workplace here;
        here.addSample();
        here.environment.remove("GLINT_HOME");
        here.environment.insert("XDG_DATA_HOME", here.path(".home/data"));
        VERIFY_RUNS(here.runLine(m_render));
        QVERIFY(!here.contents(".home/cache/Glint/Glint/shaders").isEmpty());
#endif
    }
};

GLINT_TEST(OwnFoldersTest)
#include "own_folders_test.moc"
