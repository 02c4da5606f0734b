#include "core/models/gmesh.h"
#include "tests/core/models/model_fixture.h"

#include <QDir>

#include <cstring>
#include <thread>

using namespace glint;
using namespace glint::test;

namespace {

QByteArray gmeshOf(const Model &model, const QString &holder)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    return writeGmesh(buffer, model, holder) ? buffer.data() : QByteArray();
}

/// With all that the format can hold.
Model richModel(ModelFiles &files)
{
    files.write("old/maps/a.png", pngOf(Qt::red));
    files.write("old/a.mtl",
                "newmtl A\nNs 96.078431\nd 0.5\nmap_Kd -s 2 3 maps/a.png\nnewmtl B\nKd 0.1 0.2 0.3\n");
    Model model = files.load("old/a.obj", "mtllib a.mtl\nusemtl A\n" + squareObj + "usemtl B\nf 3 2 1\n").value();
    model.embeddedImages = {"first", pngOf(Qt::green)};
    model.materials[1].look.values["_SpecMap"] = Texture{{files.path("old/a.obj"), 1}};
    model.placements.append({1, glm::dmat4(glm::dmat3(0.1))});
    model.metresPerUnit = 0.0254;
    return model;
}

class GmeshTest : public QObject
{
    Q_OBJECT

private slots:
    void movesWithItsTextures()
    {
        ModelFiles files;
        Model source = richModel(files);
        const QByteArray bytes = gmeshOf(source, files.path("old/a.gmesh"));
        QVERIFY(QDir().rename(files.path("old"), files.path("new")));
        LOAD_MODEL(model, files.load("new/b.gmesh", bytes));

        QCOMPARE(
            bytes.sliced(64, qsizetype(source.vertices.size() * 64)),
            QByteArrayView(reinterpret_cast<const char *>(source.vertices.data()), source.vertices.size() * 64));
        QCOMPARE(gmeshOf(model, files.path("new/b.gmesh")), bytes);
        QCOMPARE(model.indices, source.indices);
        QCOMPARE(model.metresPerUnit, 0.0254);
        QCOMPARE(model.placements.last().modelFromPart, source.placements.last().modelFromPart);
        QCOMPARE(model.parts[1].bounds.max, source.parts[1].bounds.max);

        std::get<Texture>(source.materials[0].look.values["_MainTex"]).image.file = files.path("new/maps/a.png");
        QCOMPARE(model.materials[0].look, source.materials[0].look);
        QCOMPARE(files.assets.image(valueOf<Texture>(model, "_SpecMap", 1).image).value().pixelColor(0, 0),
                 QColor(Qt::green));
    }

    void refusesAnyDamage()
    {
        ModelFiles files;
        const QByteArray bytes = gmeshOf(richModel(files), files.path("a.gmesh"));
        for (qsizetype at = 0; at < bytes.size(); at += at < 64 ? 1 : 7) {
            QByteArray changed = bytes;
            changed[at] = char(changed[at] ^ (1 << (at % 8)));
            VERIFY_PROBLEM(files.load("a.gmesh", changed), "a.gmesh");
            VERIFY_PROBLEM(files.load("a.gmesh", bytes.first(at)), at < 8 ? "a.gmesh" : "cut short");
        }
        VERIFY_PROBLEM(files.load("a.gmesh", QByteArray(bytes).replace(8, 1, "\3")), "newer Glint");
        VERIFY_PROBLEM(files.load("a.gmesh", QByteArray(bytes).replace(16, 4, "\xff\xff\xff\xff")),
                       "beyond the limits");
        VERIFY_PROBLEM(files.load("a.gmesh", bytes + '\0'), "longer");
    }

    /// A right checksum is no reason to trust a file.
    void refusesWhatMakesNoSense()
    {
        ModelFiles files;
        const Model sound = richModel(files);
        const auto load = [&](const std::function<void(Model &)> &spoil) {
            Model model = sound;
            spoil(model);
            return files.load("a.gmesh", gmeshOf(model, files.path("a.gmesh")));
        };
        VERIFY_PROBLEM(load([](Model &m) { m.indices[4] = quint32(m.vertices.size()); }),
                       "an index is out of range");
        VERIFY_PROBLEM(load([](Model &m) { m.parts[1].indexCount = 0xffffffff; }), "whole triangles");
        VERIFY_PROBLEM(load([](Model &m) { m.parts.removeLast(); }), "no part");
        VERIFY_PROBLEM(load([](Model &m) { m.parts[0].material = 2; }), "no such material");
        VERIFY_PROBLEM(load([](Model &m) { m.placements[0].part = -1; }), "places a part");
        VERIFY_PROBLEM(load([](Model &m) { m.placements[0].modelFromPart[3].x = qInf(); }), "not finite");
        VERIFY_PROBLEM(load([](Model &m) { m.vertices[0].uv.x = float(qQNaN()); }), "not finite");
        VERIFY_PROBLEM(load([](Model &m) { m.metresPerUnit = 0; }), "header");
    }

    void aForkReadsWhileTheOriginalAnswers()
    {
        ModelFiles files;
        const QString file = files.write("a.obj", squareObj);
        const QString other = files.write("other.obj", squareObj);
        const auto triangles = [&](Assets &assets) { return assets.model(file).value()->triangleCount(); };
        const auto goOn = [](double) { return true; };
        const auto untouched = files.assets.model(other).value();
        QCOMPARE(triangles(files.assets), 2);
        const quint64 revision = files.assets.revision();

        files.write("a.obj", squareObj + "f 1 2 3\n");
        const auto cancelled = files.assets.fork([](double) { return false; });
        VERIFY_PROBLEM(cancelled->model(file), cancelledCause);
        QVERIFY(!cancelled->isReady(file));

        const auto fork = files.assets.fork(goOn);
        QCOMPARE(fork->model(other).value(), untouched);
        QCOMPARE(triangles(*fork), 3);
        QCOMPARE(triangles(files.assets), 2);
        files.assets.adopt(*fork);
        QCOMPARE(triangles(files.assets), 3);
        QVERIFY(files.assets.revision() > revision);

        files.write("a.obj", "v 0 0");
        const auto broken = files.assets.fork(goOn);
        VERIFY_PROBLEM(broken->model(file), "cut short");
        files.assets.adopt(*broken);
        QCOMPARE(triangles(files.assets), 3);
    }

    void threadsShareOneReading()
    {
        ModelFiles files;
        const QString file = files.write("a.obj", squareObj + QByteArray("f 1 2 3\n").repeated(5000));
        std::array<std::shared_ptr<const Model>, 4> models;
        {
            std::vector<std::jthread> threads;
            threads.reserve(models.size());
            for (auto &model : models)
                threads.emplace_back([&] { model = files.assets.model(file).value(); });
        }
        QCOMPARE(std::ranges::count(models, files.assets.model(file).value()), 4);
    }
};

} // namespace

GLINT_TEST(GmeshTest)
#include "gmesh_test.moc"
