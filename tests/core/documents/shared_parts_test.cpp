#include "core/base/files.h"
#include "core/compare/differences.h"
#include "core/compare/snapshots.h"
#include "core/editing/edits.h"
#include "core/json/writing.h"
#include "tests/support/sample.h"
#include "tests/support/saving.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace glint;
using namespace glint::test;

namespace {

/// A group of cubes and of models that have their own materials, as a file gives it.
Scene crowdedScene(Sample &sample, int count)
{
    QByteArrayList nodes;
    for (int i = 0; i < count; ++i) {
        nodes.append(QString(R"({"name": "N%1", "position": [%1, 0, 0], %2})")
                         .arg(i)
                         .arg(i % 2 ? R"("mesh": "sign.obj")" : R"("mesh": "builtin:cube", "material": "Red")")
                         .toUtf8());
    }
    sample.folder.write("crowd.glint", R"({"glint": 1, "materials": {"Red": {"properties": {"_SpecPower": 7}}},
        "nodes": [{"name": "Key", "light": {}}, {"name": "Crowd", "children": [)"
                                           + nodes.join(',') + "]}]}");
    return sample.open("crowd.glint");
}

QStringList differenceTexts(const Scene &first, const Scene &second)
{
    QStringList texts;
    for (const Difference &one : differencesBetween(first, second))
        texts.append(one.name.text() + ": " + one.sides[0].value.text + " | " + one.sides[1].value.text);
    return texts;
}

QByteArray savedBytes(Sample &sample, const Scene &scene)
{
    require(saveFile(scene, sample.folder.path("out.glint"), SharedFiles::Inline));
    return sample.folder.read("out.glint");
}

class SharedPartsTest : public QObject
{
    Q_OBJECT

private slots:
    void aSnapshotCostsWhatHasChanged()
    {
        Sample sample;
        Scene scene = crowdedScene(sample, 2000);
        const qsizetype bare = savedBytes(sample, scene).size();
        for (int i = 0; i < 20; ++i) {
            pinSnapshot(scene, "Step");
            scene.editNode(nodeOf(scene, QString("N%1").arg(50 * i)))->enabled = false;
        }
        const QByteArray bytes = savedBytes(sample, scene);
        QCOMPARE_LT(bytes.size(), bare + (qsizetype(20) * 2000));
        QVERIFY(bytes.contains(R"("glint": 2)"));

        const Scene reopened = sample.open("out.glint");
        QVERIFY(sample.warnings.isEmpty());
        for (int i = 0; i < 20; ++i) {
            QCOMPARE(differenceTexts(*reopened.snapshots[i].scene, *scene.snapshots[i].scene), QStringList());
            QCOMPARE(differencesBetween(*reopened.snapshots[i].scene, reopened).size(), 20 - i);
        }
        const auto lastOf = [](const Scene &one) { return &one.nodes.last().children.last(); };
        QCOMPARE(lastOf(*reopened.snapshots[0].scene), lastOf(reopened));
        QCOMPARE(savedBytes(sample, reopened), bytes);
    }

    void aSmallScenesSnapshotsStayWhole()
    {
        Sample sample;
        Scene scene = crowdedScene(sample, 20);
        pinSnapshot(scene, "Kept");
        QVERIFY(!savedBytes(sample, scene).contains("sharesWith"));
    }

    void aChangeByHandIsNoticed()
    {
        Sample sample;
        Scene scene = crowdedScene(sample, 200);
        pinSnapshot(scene, "Kept");
        const QByteArray bytes = savedBytes(sample, scene);

        sample.folder.write("out.glint", QByteArray(bytes).replace("[7, 0, 0]", "[7.0,0,0] /* the same */"));
        sample.open("out.glint");
        QVERIFY(sample.warnings.isEmpty());

        sample.folder.write("out.glint", QByteArray(bytes).replace("[7, 0, 0]", "[8, 0, 0]"));
        sample.open("out.glint");
        QVERIFY(sample.warnings.value(0).cause.contains("changed outside Glint"));

        const qsizetype end = bytes.indexOf("\"snapshots\"");
        sample.folder.write("out.glint", bytes.first(end).replace("\"Red\"", "\"Crimson\"") + bytes.sliced(end));
        QVERIFY(sample.open("out.glint").material("Crimson"));
        QVERIFY(sample.warnings.last().cause.contains("no longer has it"));
    }

    void damagedReferencesOpenOrAreExplained()
    {
        Sample sample;
        Scene scene = crowdedScene(sample, 200);
        for (const char *name : {"N3", "N100", "N4"}) {
            pinSnapshot(scene, "Kept");
            removeNode(scene, nodeOf(scene, name));
        }
        const QByteArray whole = savedBytes(sample, scene);
        const qsizetype first = whole.indexOf("\"snapshots\"");
        const QByteArrayList pieces{"null", "[]",  "[0]",  "[1, 5]", "[9, 9, 9]", "[-1]",
                                    "0.5",  "199", "1e30", "true",   "\"\"",      "\"Kept\""};
        QRandomGenerator random(3);
        int opened = 0;
        constexpr int trials = 200;
        for (int trial = 0; trial < trials; ++trial) {
            QByteArray text = whole;
            const QByteArray key = QByteArrayList{"same", "count", "sharesWith"}[random.bounded(3)];
            const qsizetype at =
                text.indexOf('"' + key + '"', random.bounded(first, text.lastIndexOf('"' + key + '"')));
            const qsizetype from = at + key.size() + 4;
            const qsizetype to =
                text[from] == '['
                    ? text.indexOf(']', from) + 1
                    : std::min(quint64(text.indexOf(',', from)),
                               std::min(quint64(text.indexOf('}', from)), quint64(text.indexOf('\n', from))));
            sample.folder.write("a.glint", text.replace(from, to - from, pieces[random.bounded(pieces.size())]));
            const Result<Scene> read = sample.tryOpen("a.glint");
            QVERIFY(read || read.error().place.line > 0);
            opened += int(read.has_value());
            if (read)
                VERIFY_OK(saveFile(*read, sample.folder.path("b.glint"), SharedFiles::Inline));
        }
        QVERIFY(opened > 10 && opened < trials - 10);
    }

    void aFileThatIsTooLargeNamesItsLargestPart()
    {
        Json file = Json::object();
        file.add("glint", Json::number(1));
        file.add("snapshots", Json::string(QString(maxTextFileBytes, 'a')));
        VERIFY_PROBLEM(attempt([&] { return fileBytes(file, "a.glint"); }), "its snapshots");
    }

    void nothingIsSharedThatLiesInAnEntitysFile()
    {
        Sample sample;
        Scene scene = crowdedScene(sample, 200);
        require(addEntity(scene, sample.folder.path("lamp.gentity"), sample.assets, sample.warnings));
        pinSnapshot(scene, "Kept");
        savedBytes(sample, scene);
        sample.folder.write("lamp.gentity", R"({"glint": 1, "children": [{"name": "Other"}]})");
        QCOMPARE(differenceTexts(*sample.open("out.glint").snapshots[0].scene, scene), QStringList());
    }

    void aShadowThatPassesToAnotherLightIsTwoDifferences()
    {
        const Scene first{.shadows = {.enabled = true},
                          .nodes = {{.id = Id(1), .name = "Key", .light = Light()},
                                    {.id = Id(2), .name = "Fill", .light = Light()}}};
        Scene second = first;
        second.nodes[1].light->shadows = true;
        QCOMPARE(differencesBetween(first, second).size(), 2);
    }

    void differencesAreFoundByNameAmongNamesakes()
    {
        Scene first{.nodes = {{.id = Id(1), .name = "A"}, {.id = Id(2), .name = "A"}, {.id = Id(3), .name = "B"}}};
        Scene second = first;
        second.nodes[1].enabled = false;
        second.nodes[2].name = "C";
        const QList<Difference> found = differencesBetween(first, second);
        QCOMPARE(found.size(), 3);
        QCOMPARE(found[1].name.label + found[2].name.label, "BC");
        VERIFY_OK(found[0].sides[1].restore(first));
        QVERIFY(first.nodes[0].enabled && !first.nodes[1].enabled);
    }
};

} // namespace

GLINT_TEST(SharedPartsTest)
#include "shared_parts_test.moc"
