#include "core/compare/snapshots.h"
#include "core/documents/documents.h"
#include "core/documents/json/inspection.h"
#include "core/editing/edits.h"
#include "core/editing/entities.h"
#include "core/scene/gradient.h"
#include "core/shading/effects.h"
#include "tests/support/sample.h"
#include "tests/support/saving.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace glint;
using namespace glint::test;

namespace {

/// All that decides the picture, without the names of the materials, which a model's may not keep.
QByteArray appearance(Scene scene, Assets &assets)
{
    Problems warnings;
    require(bindModelMaterials(scene, assets, warnings));
    for (Material &material : scene.materials) {
        const Scene alone{.materials = {{.look = material.look}}};
        material.name =
            QString::number(qHash(printJson(inspect(alone, assets)) + material.look.effect.text.toUtf8()), 16);
    }
    Json json = inspect(scene, assets);
    std::erase_if(json.items, [](const Json &member) { return member.key == "materials"; });
    return printJson(json);
}

QByteArray firstDifference(const QByteArray &a, const QByteArray &b)
{
    const qsizetype from = std::max<qsizetype>(std::ranges::mismatch(a, b).in1 - a.begin() - 400, 0);
    return a.mid(from, 500) + "\n--- against ---\n" + b.mid(from, 500);
}

/// Does to a scene what a user could, at random.
class Monkey
{
public:
    Monkey(Sample &sample, Scene &scene, quint32 seed) : m_sample(sample), m_scene(scene), m_random(seed) {}

    int below(qsizetype count) { return m_random.bounded(int(count)); }

    void edit()
    {
        QList<Id> nodes;
        forEachNode(m_scene.nodes, [&](const Node &node) { nodes.append(node.id); });
        if (nodes.isEmpty() || m_scene.materials.isEmpty()) {
            add();
            return;
        }
        const Id node = oneOf(nodes);
        const Id material = oneOf(m_scene.materials).id;
        const QList<std::function<void()>> edits{
            [&] { add(); },
            [&] { set(sceneSettings(m_scene)); },
            [&] { set(materialSettings(m_scene, material)); },
            [&] { set(materialSettings(m_scene, material)); },
            [&] { set(nodeSettings(m_scene, node)); },
            [&] { set(nodeSettings(m_scene, node) + lightSettings(m_scene, node)); },
            [&] { std::ignore = duplicateNode(m_scene, node); },
            [&] { renameNode(m_scene, node, name()); },
            [&] { removeNode(m_scene, node); },
            [&] { moveNode(m_scene, node, below(3) ? oneOf(nodes) : Id::None, below(4)); },
            [&] { require(replaceMesh(m_scene, node, mesh(), m_sample.assets, m_sample.warnings)); },
            [&] {
                if (const Material *original = m_scene.material(material))
                    m_scene.addMaterial({.name = original->name, .look = original->look});
            },
            [&] { renameMaterial(m_scene, material, name()); },
            [&] { pinSnapshot(m_scene, name()); },
            [&] { pinSnapshot(m_scene, name()); },
            [&] { removeMaterial(m_scene, material); },
            [&] { unlinkMaterial(m_scene, material); },
            [&] { assignMaterial(m_scene, node, material, materialsOf(*m_scene.node(node)).value(below(3))); },
            [&] { m_scene.editMaterial(material)->look.effect.text += "// " + name() + '\n'; },
            [&] { m_scene = require(carryOut(planMaterialSave(m_scene, material, newFile("gmaterial")))); },
            [&] { m_scene = require(carryOut(planEntitySave(m_scene, node, newFile("gentity")))); },
        };
        oneOf(edits)();
        require(bindModelMaterials(m_scene, m_sample.assets, m_sample.warnings));
    }

private:
    template<class Item>
    Item oneOf(const QList<Item> &items)
    {
        return items[below(items.size())];
    }

    QString name()
    {
        return oneOf<QString>({"A", "a.b", "Größe 木", "\"q\" \\", "Front", "fog", "brass.gmaterial"});
    }
    QString mesh() { return below(2) ? m_sample.folder.path("sign.obj") : "builtin:cube"; }
    QString newFile(const QString &ending)
    {
        return m_sample.folder.path(QString("new/%1.%2").arg(++m_files).arg(ending));
    }
    double number()
    {
        return below(2) ? below(9) + 1 : std::ldexp(m_random.generateDouble() - 0.3, below(20) - 10);
    }

    void add()
    {
        const int kind = below(3);
        if (kind == 0)
            require(addMesh(m_scene, mesh(), m_sample.assets, m_sample.warnings));
        else if (kind == 1)
            require(addEntity(m_scene, m_sample.folder.path("lamp.gentity"), m_sample.assets, m_sample.warnings));
        else
            require(addLight(m_scene, LightType(below(3)), {}));
    }

    Texture texture()
    {
        Texture made{{below(3) ? m_sample.folder.path("gone/x y.png") : QString()}, {1, below(2) + 1}};
        for (int stops = made.isSet() ? 0 : below(4); stops > 0; --stops) {
            const double grey = below(2) ? below(256) / 255.0 : m_random.generateDouble();
            insertStop(made.image.gradient, {below(5) / 4.0, {grey, grey, grey, below(2)}});
            made.image.gradient.blending = Gradient::Blending(below(2));
        }
        if (below(2)) {
            made.rotation = number();
            made.uvSet = UvSet(below(2));
            made.wrap = WrapPair{Wrap(below(3)), Wrap(below(3))};
        }
        if (below(2)) {
            made.filter = Filter(below(2));
            made.isSrgb = below(2) == 1;
        }
        return made;
    }

    Value valueFor(const Property &property)
    {
        switch (property.type) {
        case PropertyType::Choice:
            return oneOf(property.choices).name;
        case PropertyType::Switch:
            return below(2) == 1;
        case PropertyType::Vector3:
            return glm::dvec3{number(), number(), number()};
        case PropertyType::Color:
        case PropertyType::Vector:
            return glm::dvec4{number(), number(), number(), below(2) ? 1 : number()};
        case PropertyType::Texture:
            return texture();
        default:
            return number();
        }
    }

    void set(const QList<Setting> &settings)
    {
        const Setting setting = oneOf(settings);
        const Value value = valueFor(*describe(m_scene, setting));
        const Scene before = m_scene;
        const bool isWritten = write(m_scene, setting, value, Reach(below(2))).has_value();
        if (isWritten ? read(m_scene, setting) != value : m_scene != before)
            reject({.path = keyOf(m_scene, setting)}, "does not read back");
    }

    Sample &m_sample;
    Scene &m_scene;
    QRandomGenerator m_random;
    int m_files = 0;
};

void checkIds(const Scene &scene)
{
    QSet<Id> ids;
    forEachNode(scene.nodes, [&](const Node &node) {
        if (node.id == Id::None || ids.contains(node.id))
            reject({.path = node.name}, "has no id of its own");
        ids.insert(node.id);
    });
    forEachNodeAndPrototype(scene.nodes, [&](const Node &node) {
        for (const Id material : node.partMaterials.values() + materialsOf(node)) {
            if (!scene.material(material))
                reject({.path = node.name}, "has a material that is gone");
        }
    });
}

/// Enough nodes for snapshots to share them in the file, in a few groups.
void addCrowd(Scene &scene, Sample &sample)
{
    for (int group = 0; group < 3; ++group) {
        const Id parent = scene.addNode({.name = "Crowd"});
        for (int i = 0; i < 50; ++i) {
            scene.addNode({.name = "Extra",
                           .mesh = i % 2 ? "builtin:cube" : sample.folder.path("sign.obj"),
                           .material = i % 3 ? Id::None : scene.materials[group].id},
                          parent);
        }
    }
    require(bindModelMaterials(scene, sample.assets, sample.warnings));
}

/// The scene's, and then its snapshots'.
QByteArray appearances(const Scene &scene, Assets &assets)
{
    QByteArray all = appearance(scene, assets);
    for (const Snapshot &snapshot : scene.snapshots)
        all += snapshot.scene ? appearance(*snapshot.scene, assets) : QByteArray();
    return all;
}

void editSaveAndReopen(quint32 seed)
{
    Sample sample;
    Scene scene = sample.open();
    if (seed % 4 == 0)
        addCrowd(scene, sample);
    Monkey monkey(sample, scene, seed);
    for (int round = 0; round < 3; ++round) {
        QList<Scene> history;
        for (int step = 0; step < 10; ++step) {
            history.append(scene);
            monkey.edit();
            checkIds(scene);
        }
        if (monkey.below(3) == 0)
            scene = history[monkey.below(history.size())];

        const QString name = QString("round %1/scene.glint").arg(round);
        const Scene saved = require(saveFile(scene, sample.folder.path(name), SharedFiles(monkey.below(2))));
        const QByteArray bytes = sample.folder.read(name);
        const Scene reopened = require(sample.tryOpen(name));
        const QByteArray expected = appearances(scene, sample.assets);
        for (const Scene &again : {saved, reopened}) {
            if (const QByteArray found = appearances(again, sample.assets); found != expected)
                reject({name}, "looks different:\n" + firstDifference(expected, found));
            require(saveFile(again, sample.folder.path(name), SharedFiles::WriteBack));
            if (sample.folder.read(name) != bytes)
                reject({name}, "changed in a second save:\n" + firstDifference(bytes, sample.folder.read(name)));
        }
        scene = monkey.below(2) ? saved : reopened;
    }
}

} // namespace

class RoundTripTest : public QObject
{
    Q_OBJECT

private slots:
    void randomEditsSurviveSaving_data()
    {
        QTest::addColumn<int>("seed");
        const int count = std::max(qEnvironmentVariableIntValue("GLINT_SEEDS"), 40);
        for (int seed = 1; seed <= count; ++seed)
            QTest::addRow("%d", seed) << seed;
        // A snapshot's material is written like the scene's; two bases are nearly as good; a nested entity has a
        // copy of a deleted material.
        for (const int seed : {56, 176, 205}) {
            if (seed > count)
                QTest::addRow("%d", seed) << seed;
        }
    }

    void randomEditsSurviveSaving()
    {
        QFETCH(int, seed);
        const Result<void> done = attempt([&] { editSaveAndReopen(seed); });
        VERIFY_OK(done);
    }

    void aDamagedFileOpensOrIsExplained()
    {
        Sample sample;
        const QByteArray whole = sample.folder.read("scene.glint");
        const QByteArrayList pieces{"null", "[]", "{}", "\"\"", "-1e30", "true", "[[1]]", "0", "\"x\""};
        QRandomGenerator random(7);
        int opened = 0;
        for (int trial = 0; trial < 300; ++trial) {
            const qsizetype from = whole.indexOf(": ", random.bounded(whole.lastIndexOf(": "))) + 2;
            const qsizetype to = whole.indexOf('\n', from);
            const QByteArray piece = pieces[random.bounded(pieces.size())] + (whole[to - 1] == ',' ? "," : "");
            sample.folder.write("a.glint", whole.first(from) + piece + whole.sliced(to));
            const Result<Scene> scene = sample.tryOpen("a.glint");
            QVERIFY(scene || (scene.error().place.file.endsWith("a.glint") && scene.error().place.line > 0));
            if (!scene)
                continue;
            ++opened;
            VERIFY_OK(saveFile(*scene, sample.folder.path("b.glint"), SharedFiles::Inline));
            QCOMPARE(appearance(sample.open("b.glint"), sample.assets), appearance(*scene, sample.assets));
        }
        QVERIFY(opened > 10 && opened < 200);
    }
};

GLINT_TEST(RoundTripTest)
#include "round_trip_test.moc"
