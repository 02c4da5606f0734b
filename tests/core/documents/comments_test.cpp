#include "core/compare/restoring.h"
#include "core/compare/snapshots.h"
#include "core/documents/json/inspection.h"
#include "core/editing/edits.h"
#include "tests/support/sample.h"
#include "tests/support/saving.h"
#include "tests/support/suite.h"

#include <QJsonDocument>
#include <QJsonValue>
#include <QRandomGenerator>

using namespace glint;
using namespace glint::test;

namespace {

QByteArray commentedScene()
{
    return require(readText(sourcePath("tests/linked/commented.glint"))).remove('\r').toUtf8();
}

/// Every offset between two tokens.
QList<qsizetype> gapsOf(const QByteArray &json)
{
    static const QRegularExpression token("\"(\\\\.|[^\"\\\\])*\"|[-+.\\w]+|\\S"); // no raw string, for moc
    QList<qsizetype> gaps{0};
    for (const QRegularExpressionMatch &match : token.globalMatch(QString::fromLatin1(json)))
        gaps.append(match.capturedEnd());
    return gaps;
}

} // namespace

class CommentsTest : public QObject
{
    Q_OBJECT

private slots:
    void aChangeToOneValueChangesOneLine()
    {
        Sample sample;
        Scene scene = sample.open(sample.folder.write("a.glint", commentedScene()).section('/', -1));
        VERIFY_OK(applyOverrides(scene, {{"Red._SpecPower", "41"}}));
        VERIFY_OK(saveFile(scene, scene.file, SharedFiles::WriteBack));
        QCOMPARE(sample.folder.read("a.glint"), commentedScene().replace("40", "41"));
    }

    void theyFollowWhatTheyStoodBy()
    {
        Sample sample;
        sample.folder.write("a.glint", commentedScene());
        Scene scene = sample.open("a.glint");
        pinSnapshot(scene, "Before");
        restoreSnapshot(scene, "Before");
        renameMaterial(scene, scene.material("Red")->id, "Cherry");
        QVERIFY(moveNode(scene, nodeOf(scene, "Ball"), nodeOf(scene, "Key"), 0));
        scene.materials[0].look.values.clear();
        VERIFY_OK(saveFile(scene, sample.folder.path("b/b.glint"), SharedFiles::Inline));
        const QByteArray saved = sample.folder.read("b/b.glint").simplified();
        for (const char *part : {R"(// Approved. "Cherry": {)", R"("children": [ // The hero. { "name": "Ball")",
                                 R"("properties": { // not more // Add a map later. })", "// Reaches the door."})
            QVERIFY2(saved.count(part) == 1, part + ('\n' + saved));
    }

    void inspectPrintsNone()
    {
        Sample sample;
        sample.folder.write("a.glint", R"({"glint": 1, "comparison": {"mode": "sweep", // why
            "sweeps": [{"key": "fog.end", /* far */ "values": [1, 2]}]}})");
        const QByteArray printed = printJson(inspect(sample.open("a.glint"), sample.assets));
        QVERIFY(QJsonDocument::fromJson(printed)["comparison"].isObject());
    }

    /// Wherever they stand, each is saved once, the values stay, and a second save changes nothing.
    void anyCommentAnywhereSurvives()
    {
        for (quint32 seed = 1; seed <= 60; ++seed) {
            QRandomGenerator random(seed);
            Sample sample;
            const QString name = QStringList{"scene.glint", "brass.gmaterial", "lamp.gentity"}[seed % 3];
            const QByteArray plain = sample.folder.read(name).replace("\r\n", "\n");
            QByteArray text = plain;
            QByteArrayList marks;
            for (const qsizetype gap : gapsOf(plain) | std::views::reverse) {
                while (random.bounded(seed % 2 ? 3 : 12) == 0) {
                    const QByteArray mark = marks.emplace_back("<" + QByteArray::number(marks.size()) + " \"é\">");
                    const QByteArrayList forms{"/*" + mark + "*/", " // " + mark + " /*\r\n",
                                               "\n// " + mark + '\n', "\n/* // " + mark + "\n */ "};
                    text.insert(gap, forms[random.bounded(forms.size())]);
                }
            }
            const QString file = sample.folder.write(name, text);
            VERIFY_OK(saveFile(sample.open(name), file, SharedFiles::WriteBack));
            const QByteArray saved = sample.folder.read(name);
            for (const QByteArray &mark : std::as_const(marks))
                QVERIFY2(saved.count(mark) == 1, QByteArray::number(seed) + mark + '\n' + text + saved);
            QCOMPARE(printJson(require(parseJson(QString::fromUtf8(saved), file, sample.warnings))), plain);
            VERIFY_OK(saveFile(sample.open(name), file, SharedFiles::WriteBack));
            QCOMPARE(sample.folder.read(name), saved);
        }
    }

    void damagedTextIsRefusedOrKeepsItsMeaning()
    {
        QRandomGenerator random(3);
        const QByteArrayList pieces{"/",  "*",  "/*", "*/", "//", "\"", "\\",
                                    "\n", "\r", ",",  "}",  "1",  "",   QByteArray(1, '\0')};
        int parsed = 0;
        for (int trial = 0; trial < 3000; ++trial) {
            QByteArray text(commentedScene());
            for (int damage = random.bounded(3); damage >= 0; --damage)
                text.replace(random.bounded(text.size()), random.bounded(3),
                             pieces[random.bounded(pieces.size())]);
            Problems warnings;
            const Result<Json> json = parseJson(QString::fromUtf8(text), "a", warnings);
            if (!json)
                continue;
            ++parsed;
            const Result<Json> again = parseJson(QString::fromUtf8(printCommentedJson(*json)), "b", warnings);
            VERIFY_OK(again);
            QCOMPARE(printJson(*again), printJson(*json));
        }
        QVERIFY(parsed > 100 && parsed < 2900);
    }
};

GLINT_TEST(CommentsTest)
#include "comments_test.moc"
