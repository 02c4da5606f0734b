#include "tests/app/program.h"
#include "tests/support/suite.h"

using namespace glint::test;

/// A light's `shadows` in files and on the command line. tests/render checks where the shadows fall.
class ShadowsTest : public QObject
{
    Q_OBJECT

    Workplace m_here;

    /// What `inspect` says of the lights Dark, Key and Sun.
    QByteArray shadowsIn(const QString &arguments) const
    {
        const Outcome outcome = m_here.runLine("inspect " + arguments);
        QByteArrayList values;
        for (const QString light : {"Dark", "Key", "Sun"})
            values.append(outcome.at("nodes/" + light + "/light/shadows"));
        return values.join(' ');
    }

private slots:
    void initTestCase()
    {
        QVERIFY(QFile::copy(sourcePath("tests/render/scenes/shadows.glint"), m_here.path("a.glint")));
    }

    void inspectSaysWhichLightCasts()
    {
        QCOMPARE(shadowsIn("a.glint"), "false true false");
        QCOMPARE(shadowsIn("a.glint --set Dark.intensity=1"), "true false false");
        QCOMPARE(shadowsIn("a.glint --set Sun.shadows=true"), "false false true");
        QCOMPARE(shadowsIn("a.glint --set Sun.shadows=false"), "false true false");
        QCOMPARE(shadowsIn("a.glint --set Key.shadows=false"), "false false false");
        VERIFY_FAILS(m_here.runLine("inspect a.glint --set Key.shadows=maybe"), 1, "Key.shadows");
    }

    void onlyWhatIsStatedIsSaved()
    {
        VERIFY_RUNS(m_here.runLine("save a.glint -o plain.glint"));
        QCOMPARE(m_here.read("plain.glint").count("\"shadows\""), 1); // the scene's own
        VERIFY_RUNS(m_here.runLine("save a.glint -o off.glint --set Key.shadows=false"));
        QCOMPARE(m_here.read("off.glint").count("\"shadows\""), 2);
        QCOMPARE(shadowsIn("off.glint"), "false false false");
        QCOMPARE(m_here.runLine("inspect off.glint").errors, "");
    }

    void aLightThatAsksInVainIsNamed()
    {
        QCOMPARE(m_here.runLine("inspect a.glint --set shadows=true").errors, "");
        QByteArrayList lights;
        for (int i = 1; i <= 9; ++i)
            lights.append(R"({"name": "L)" + QByteArray::number(i) + R"(", "light": {"shadows": true}})");
        m_here.write("nine.glint",
                     R"({"glint": 2, "shadows": {"enabled": true}, "nodes": [)" + lights.join(',') + "]}");
        const Outcome outcome = m_here.runLine("inspect nine.glint");
        VERIFY_FAILS(outcome, 0, "L9.shadows: this light casts no shadows: at most 8 lights can");
        QCOMPARE(outcome.errors.count('\n'), 1);
        QCOMPARE(m_here.runLine("inspect nine.glint --set shadows.enabled=false").errors, "");
    }

    void aSweepMovesTheShadows()
    {
        VERIFY_RUNS(
            m_here.runLine("compare a.glint -o sheet.png --size 32x32 --bare --sweep Sun.shadows=false,true"));
        VERIFY_RUNS(m_here.runLine("render a.glint -o plain.png --size 32x32"));
        const QImage sheet = m_here.picture("sheet.png");
        QCOMPARE(sheet.copy(0, 0, 32, 32), m_here.picture("plain.png"));
        QVERIFY(sheet.copy(32, 0, 32, 32) != m_here.picture("plain.png"));
    }
};

GLINT_TEST(ShadowsTest)
#include "shadows_test.moc"
