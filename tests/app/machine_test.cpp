#include "tests/app/program.h"
#include "tests/support/suite.h"

#include <QDir>

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#endif

using namespace glint::test;

/// The program on a Linux machine that is short of memory or disk, or whose drivers have something to say.
class MachineTest : public QObject
{
    Q_OBJECT

    const QString m_render = "render scene.glint -o out.png --size 16x16";
    const QRgb m_paint = qRgb(200, 100, 50);

    /// A ball that shows the colour of its map.
    void writeScene(const Workplace &here, int mapSide) const
    {
        QImage map(mapSide, mapSide, QImage::Format_RGB32);
        map.fill(m_paint);
        map.save(here.path("map.png"));
        here.write("scene.glint", R"({"glint": 1, "colorSpace": "gamma", "ambient": [1, 1, 1],
            "materials": {"M": {"effect": "lambert", "properties": {"_MainTex": "map.png"}}},
            "nodes": [{"mesh": "builtin:sphere", "material": "M"}]})");
    }

    static void limitMemory([[maybe_unused]] Workplace &here, [[maybe_unused]] quint64 megabytes)
    {
#ifdef Q_OS_LINUX
        here.beforeStart = [megabytes] {
            const rlimit bytes{megabytes << 20, megabytes << 20};
            setrlimit(RLIMIT_DATA, &bytes);
        };
#endif
    }

    /// Runs a shell script with the program as $0, in namespaces where any user may mount a small disk.
    static Outcome runWithOwnMounts(const Workplace &here, const QString &script)
    {
        QProcess process;
        process.setProcessEnvironment(here.environment);
        process.setWorkingDirectory(here.path());
        process.start("unshare", {"--map-root-user", "--mount", "sh", "-ec", script, program()});
        const bool hasEnded = process.waitForFinished(300'000) && process.exitStatus() == QProcess::NormalExit;
        return {hasEnded ? process.exitCode() : -1, process.readAllStandardOutput(),
                process.readAllStandardError()};
    }

private slots:
    void initTestCase()
    {
#ifndef Q_OS_LINUX
        QSKIP("it limits a process as only Linux does");
#endif
    }

    void anImageWithoutMemoryIsNotCalledDamaged()
    {
#ifdef __SANITIZE_ADDRESS__
        QSKIP("AddressSanitizer cannot run under a memory limit");
#endif
        Workplace here;
        writeScene(here, 4096);
        limitMemory(here, 64); // what the decoded map alone takes
        VERIFY_FAILS(here.runLine("inspect scene.glint"), 1, "map.png: M._MainTex: there is not enough memory");
    }

    void aRefusedThreadEndsTheCommand()
    {
#ifdef __SANITIZE_ADDRESS__
        QSKIP("AddressSanitizer cannot run under a memory limit");
#endif
        Workplace here;
        writeScene(here, 1);
#ifdef Q_OS_LINUX
        here.beforeStart = [] {
            const rlimit data{512 << 20, 512 << 20};
            const rlimit stack{1024 << 20, 1024 << 20}; // what each new thread asks for
            setrlimit(RLIMIT_DATA, &data);
            setrlimit(RLIMIT_STACK, &stack);
        };
#endif
        VERIFY_FAILS(here.runLine("inspect scene.glint"), 1, "scene.glint: a thread cannot be started");
    }

    void tooLittleMemoryNeverGivesAWrongPicture()
    {
#ifdef __SANITIZE_ADDRESS__
        QSKIP("AddressSanitizer cannot run under a memory limit");
#endif
        Workplace here;
        writeScene(here, 4096);
        // What the driver needs depends on the machine, so the least memory that gives status 0 is searched for.
        quint64 tooLittle = 64;
        quint64 enough = 64 + 2048;
        while (enough - tooLittle > 32) {
            const quint64 megabytes = (tooLittle + enough) / 2;
            limitMemory(here, megabytes);
            const Outcome outcome = here.runLine(m_render);
            (outcome.status == 0 ? enough : tooLittle) = megabytes;
            if (outcome.status == 0)
                QCOMPARE(here.picture("out.png").pixel(8, 8), m_paint);
        }
        QVERIFY(QFile::exists(here.path("out.png")));
        // Just below that, it may be the software driver's compiler that runs out, and it aborts the process.
        limitMemory(here, enough - 96); // less the map with its mipmaps
        VERIFY_FAILS(here.runLine(m_render), 1, "memory");
    }

    void aCacheOnAFullDiskIsDoneWithout_data()
    {
        QTest::addColumn<QString>("before");
        QTest::newRow("a new cache") << "";
        QTest::newRow("an index without blocks")
            << "mkdir .home/cache/mesa_shader_cache; truncate -s 1310728 .home/cache/mesa_shader_cache/index;";
    }

    void aCacheOnAFullDiskIsDoneWithout()
    {
        QFETCH(const QString, before);
        const Workplace here;
        writeScene(here, 1);
        const QString mount = "mkdir -p .home/cache; mount -t tmpfs -o size=64k none .home/cache;";
        if (runWithOwnMounts(here, mount).status != 0)
            QSKIP("this system does not let a user mount a disk in a namespace of their own");
        const QString fill = "head -c 65536 /dev/zero >.home/cache/filler;";
        const Outcome outcome = runWithOwnMounts(here, mount + before + fill + "\"$0\" " + m_render);
        VERIFY_RUNS(outcome);
        QCOMPARE(outcome.errors, "");
        QCOMPARE(here.picture("out.png").pixel(8, 8), m_paint);
    }

    void mesaKeepsItsCacheWhereThereIsRoom()
    {
        Workplace here;
        writeScene(here, 1);
        here.environment.insert("VK_LOADER_DRIVERS_SELECT", "lvp_icd*");
        for (const char *name : {"MESA_SHADER_CACHE_DISABLE", "MESA_GLSL_CACHE_DISABLE", "MESA_SHADER_CACHE_DIR"})
            here.environment.remove(name);
        VERIFY_RUNS(here.runLine(m_render));
        QVERIFY(!QDir(here.path(".home/cache")).entryList({"mesa_shader_cache*"}).isEmpty());
    }

    void vulkanSpeaksOnlyToThoseWhoAsk()
    {
        Workplace here;
        writeScene(here, 1);
        here.environment.remove("VK_INSTANCE_LAYERS");
        here.environment.insert("VK_LOADER_LAYERS_ENABLE", "*validation");
        here.environment.insert("VK_KHRONOS_VALIDATION_VALIDATE_BEST_PRACTICES", "true");
        const Outcome validated = here.runLine(m_render);
        QVERIFY2(validated.errors.contains("error: vkDebug: vk"), qPrintable(validated.errors));

        here.environment.remove("VK_LOADER_LAYERS_ENABLE");
        const Outcome plain = here.runLine(m_render);
        VERIFY_RUNS(plain);
        QCOMPARE(plain.errors, "");
    }
};

GLINT_TEST(MachineTest)
#include "machine_test.moc"
