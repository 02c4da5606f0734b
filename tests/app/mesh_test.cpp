#include "core/models/builder.h"
#include "core/models/mesh_cache.h"
#include "tests/core/models/model_fixture.h"

#include <QDir>
#include <QProcess>

using namespace glint;
using namespace glint::test;

namespace {

QString program()
{
    return QCoreApplication::applicationDirPath() + "/glint";
}

struct MeshRun
{
    int status;
    QString errors;
};

MeshRun run(const Folder &folder, const QStringList &arguments)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("GLINT_HOME", folder.path());
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(folder.path());
    process.start(program(), arguments);
    process.waitForFinished(120'000);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            process.readAllStandardError()};
}

QByteArray stlOf(char width)
{
    return QByteArray("solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex ") + width
           + " 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid a\n";
}

/// A cache whose builder is a shell script, by default one that counts its runs and hands over to the real one.
struct Workshop : Folder
{
    MeshCache cache{path("builder"), path("cache")};

    explicit Workshop(const QString &script = "echo >> \"$0.runs\"; exec '" + program() + "' \"$@\"")
    {
        QFile::setPermissions(write("builder", "#!/bin/sh\n" + script.toUtf8() + '\n'),
                              QFile::ReadOwner | QFile::ExeOwner);
    }

    Result<Model> load(const QString &name, Progress progress = {}) const
    {
        Import import{path(name), std::move(progress)};
        return cache.load(import);
    }

    qsizetype builds() const { return read("builder.runs").size(); }
    QStringList entries() const { return QDir(cache.folder).entryList(QDir::AllEntries | QDir::NoDotAndDotDot); }
};

class MeshTest : public QObject
{
    Q_OBJECT

private slots:
    void buildsAMesh()
    {
        ModelFiles files;
        files.write("maps/стена.png", pngOf(Qt::red));
        files.write("a.mtl", "newmtl Wall\nNs 7\nmap_Kd maps\\стена.png\nmap_Ks gone.png\n");
        files.write("дом 1.obj", "mtllib a.mtl\nusemtl Wall\n" + squareObj);
        const MeshRun outcome = run(files, {"mesh", "дом 1.obj", "-o", "out/a.gmesh", "--set", "_SpecPower=100"});
        QVERIFY2(outcome.status == 0 && outcome.errors.contains("gone.png"), qPrintable(outcome.errors));
        QVERIFY(!files.read("out/a.gmesh").contains(files.path().toUtf8()));
        LOAD_MODEL(model, files.load("out/a.gmesh", files.read("out/a.gmesh")));
        QCOMPARE(model.triangleCount(), 2);
        QCOMPARE(valueOf<double>(model, "_SpecPower"), 100.0);
        QCOMPARE(valueOf<Texture>(model, "_MainTex").image.file, files.path("maps/стена.png"));

        QCOMPARE(run(files, {"save", "out/a.gmesh", "-o", "out/b.gmesh"}).status, 0);
        QCOMPARE(files.read("out/b.gmesh"), files.read("out/a.gmesh"));
        QCOMPARE(run(files, {"mesh", "дом 1.obj", "-o", "дом 1.obj"}).status, 2);
    }

    /// Assimp follows a node that holds itself until its stack overflows.
    void outlivesTheImporter()
    {
        const Folder folder;
        folder.write("a.gmesh", "as it was");
        folder.write("loop.dae", R"(<?xml version='1.0'?><COLLADA version='1.4.1'><library_nodes>
            <node id='n'><instance_node url='#n'/></node></library_nodes><library_visual_scenes><visual_scene id='s'>
            <node><instance_node url='#n'/></node></visual_scene></library_visual_scenes>
            <scene><instance_visual_scene url='#s'/></scene></COLLADA>)");
        const MeshRun outcome = run(folder, {"mesh", "loop.dae", "-o", "a.gmesh"});
        QVERIFY2(outcome.status == 1 && outcome.errors.contains("loop.dae: "), qPrintable(outcome.errors));
        QCOMPARE(folder.read("a.gmesh"), "as it was");
    }

#ifdef Q_OS_UNIX
    void rebuildsOnlyWhatChanged()
    {
        const Workshop shop;
        const auto exponent = [&] { return valueOf<double>(shop.load("a.obj").value(), "_SpecPower"); };
        shop.write("a.obj", "mtllib a.mtl\nusemtl A\n" + squareObj + QByteArray(1 << 20, '#') + '\n');
        for (int time = 0; time < 2; ++time) {
            Import import{shop.path("a.obj")};
            VERIFY_OK(shop.cache.load(import));
            QCOMPARE(import.warnings.value(0).place, (Place{shop.path("a.obj"), 1}));
            QVERIFY(import.sources.contains(shop.path("a.mtl")));
        }
        QCOMPARE(shop.builds(), 1);

        shop.write("a.mtl", "newmtl A\nNs 7\n");
        QCOMPARE(exponent(), 7.0);
        shop.write("a.mtl", "newmtl A\nNs 8\n");
        QCOMPARE(exponent(), 8.0);
        QCOMPARE(exponent(), 8.0);
        QCOMPARE(shop.builds(), 3);
        QCOMPARE(shop.entries().size(), 1);

        const QString entry = "cache/" + shop.entries().first();
        shop.write(entry, shop.read(entry).replace(64, 4, "AAAA"));
        QCOMPARE(shop.load("a.obj").value().bounds().max, glm::dvec3(1, 1, 0));
        QCOMPARE(shop.builds(), 4);

        shop.write("a.obj", shop.read("a.obj").replace("f 1/1", "f 9/1"));
        VERIFY_PROBLEM(shop.load("a.obj"), "a.obj:11: the face names vertex 9");
    }

    void staysWithinItsSize()
    {
        Workshop shop;
        for (const char *name : {"a.stl", "b.stl", "c.stl"})
            shop.write(name, stlOf('1'));
        VERIFY_OK(shop.load("a.stl"));
        shop.cache.maxBytes = shop.read("cache/" + shop.entries().first()).size() * 5 / 2;
        for (const char *name : {"b.stl", "a.stl", "c.stl", "a.stl", "c.stl"})
            VERIFY_OK(shop.load(name));
        QCOMPARE(shop.entries().size(), 2);
        QCOMPARE(shop.builds(), 3);
    }

    void worksWithoutItsFolder()
    {
        Workshop shop;
        shop.write("cache", "a file, where the folder should be");
        shop.write("a.stl", stlOf('3'));
        QCOMPARE(shop.load("a.stl").value().bounds().max.x, 3.0);
        QCOMPARE(shop.builds(), 1);
        shop.cache.builder = shop.path("gone");
        QCOMPARE(shop.load("a.stl").value().bounds().max.x, 3.0);
    }

    void reportsACrash()
    {
        const Workshop shop("kill -KILL $$");
        shop.write("a.stl", stlOf('1'));
        VERIFY_PROBLEM(shop.load("a.stl"), "a.stl: the importer crashed");
        QCOMPARE(shop.entries(), QStringList());
    }

    void stopsABuilderThatHangs()
    {
        const Workshop shop(R"(echo '{"progress": 0.5}'; exec sleep 600)");
        Import import{shop.write("a.stl", stlOf('1'))};
        VERIFY_PROBLEM(shop.load("a.stl", [](double fraction) { return fraction != 0.5; }), cancelledCause);
        const auto overrun = [&] {
            return runBuilder(shop.cache.builder, import, shop.path("out"), std::chrono::milliseconds(50));
        };
        VERIFY_PROBLEM(attempt(overrun), "longer than the limit");
    }
#endif

#ifdef Q_OS_LINUX
    void limitsTheBuildersMemory()
    {
#ifdef __SANITIZE_ADDRESS__
        QSKIP("AddressSanitizer reserves terabytes, so the builder sets no limit under it");
#endif
        const Workshop shop;
        shop.write("a.off", "OFF\n250000000 1 0\n0 0 0\n");
        VERIFY_PROBLEM(shop.load("a.off"), "more memory");
    }
#endif
};

} // namespace

GLINT_TEST(MeshTest)
#include "mesh_test.moc"
