#include "core/scene/node_changes.h"
#include "core/scene/scene.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace glint;

namespace {

Node numbered(int number)
{
    return {.id = Id(number), .name = QString::number(number)};
}

NodeList numberedUpTo(int count)
{
    NodeList nodes;
    for (int number = 1; number <= count; ++number)
        nodes.append(numbered(number));
    return nodes;
}

QList<Node> plain(const NodeList &nodes)
{
    return {nodes.begin(), nodes.end()};
}

/// How many of a list's nodes lie in memory that the other list does not hold.
qsizetype unsharedCount(const NodeList &nodes, const NodeList &other)
{
    QSet<const Node *> held;
    for (const Node &node : other)
        held.insert(&node);
    return std::ranges::count_if(nodes, [&](const Node &node) { return !held.contains(&node); });
}

/// Makes one edit to a NodeList, and the same to a QList.
void editBoth(NodeList &nodes, QList<Node> &expected, QRandomGenerator &random, int &lastId)
{
    const qsizetype row = random.bounded(expected.size());
    const auto isRare = [divisor = random.bounded(40, 200)](const Node &node) {
        return std::to_underlying(node.id) % divisor == 0;
    };
    switch (random.bounded(6)) {
    case 0:
        nodes[row].position.x = expected[row].position.x += 1;
        break;
    case 1:
        for (int count = random.bounded(80); count > 0; --count)
            nodes.insert(row, *expected.insert(row, numbered(++lastId)));
        break;
    case 2: {
        const qsizetype to = random.bounded(expected.size());
        nodes.insert(to, nodes.takeAt(row));
        expected.move(row, to);
        break;
    }
    case 3:
        nodes.removeIf(isRare);
        expected.removeIf(isRare);
        break;
    case 4:
        nodes.editEach([&](Node &node) { node.enabled ^= isRare(node); });
        for (Node &node : expected)
            node.enabled ^= isRare(node);
        break;
    default: {
        NodeList turned = nodes.mid(row, nodes.size());
        turned.append(nodes.mid(0, row));
        nodes = turned;
        std::ranges::rotate(expected, expected.begin() + row);
    }
    }
}

class NodeListTest : public QObject
{
    Q_OBJECT

private slots:
    void itActsAsAPlainListAndTellsItsChanges()
    {
        for (quint32 seed = 0; seed < 30; ++seed) {
            QRandomGenerator random(seed);
            int lastId = 300;
            NodeList nodes = numberedUpTo(lastId);
            QList<Node> expected = plain(nodes);
            for (int round = 0; round < 12; ++round) {
                const NodeList before = nodes;
                QList<Node> replayed = expected;
                for (int edits = random.bounded(4); edits > 0; --edits)
                    editBoth(nodes, expected, random, lastId);
                QVERIFY(plain(nodes) == expected && nodes.size() == expected.size());
                QVERIFY(plain(before) == replayed);
                QCOMPARE(nodes == before, expected == replayed);

                for (const auto &[row, was, now] : nodes.changesSince(before)) {
                    QVERIFY(!was || replayed.takeAt(row) == *was);
                    if (now)
                        replayed.insert(row, *now);
                }
                QVERIFY(replayed == expected);

                const Scene scene{.nodes = nodes};
                QVERIFY(std::ranges::all_of(scene.nodes,
                                            [&](const Node &node) { return scene.node(node.id) == &node; }));
                QVERIFY(!scene.node(Id(lastId + 1)));
            }
        }
    }

    void anEditCopiesLittleOfALongList()
    {
        Scene scene{.nodes = {{.id = Id(20'000), .children = numberedUpTo(10'000)}}};
        const Scene before = scene;
        scene.editNode(Id(5000))->enabled = false;
        editEachNode(scene.nodes, [](Node &node) { node.scale *= node.name == "7" ? 2 : 1; });
        QCOMPARE_LE(unsharedCount(std::as_const(scene).nodes.first().children, before.nodes.first().children),
                    128);

        QStringList changed;
        for (const Node &node : nodesChangedSince(scene.nodes, before.nodes))
            changed.append(node.name);
        QCOMPARE(changed, QStringList({"", "7", "5000"}));
    }
};

} // namespace

GLINT_TEST(NodeListTest)
#include "node_list_test.moc"
