#include "tests/render/support/gpu_test_case.h"
#include "tests/render/support/pictures.h"

#include <QRegularExpression>

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#endif

using namespace glint;

/// A renderer that lives on after a frame has found no memory, as the viewport's does.
class MemoryTest : public test::GpuTestCase
{
    Q_OBJECT

#ifdef Q_OS_LINUX
    Result<QImage> drawWithSpare(const Scene &scene, QSize size, rlim_t megabytes)
    {
        QFile status("/proc/self/status");
        if (!status.open(QIODevice::ReadOnly))
            return failure({}, "the memory in use is unknown");
        const rlim_t used =
            QRegularExpression(R"(VmData:\s*(\d+))").match(status.readAll()).captured(1).toULongLong();
        rlimit usual{};
        getrlimit(RLIMIT_DATA, &usual);
        const rlimit tight{(used << 10) + (megabytes << 20), usual.rlim_max};
        setrlimit(RLIMIT_DATA, &tight);
        Result<QImage> picture = offscreen().render(scene, size, 1);
        setrlimit(RLIMIT_DATA, &usual);
        return picture;
    }
#endif

private slots:
    void aTextureArrivesOrTheFrameFails()
    {
#if defined(Q_OS_LINUX) && !defined(__SANITIZE_ADDRESS__)
        constexpr QSize size(32, 32);
        const auto sceneWithMap = [&](int side) {
            QImage map(side, side, QImage::Format_RGB32);
            map.fill(QColor(40, 200, 120));
            const QString file = studio().folder().path(QString("flat-%1.bmp").arg(side));
            if (!QFile::exists(file))
                map.save(file);
            std::ignore = studio().assets().image({file});
            return studio().open("wall _MainTex=" + file);
        };
        const QImage expected = draw(sceneWithMap(1), size);
        QVERIFY(test::showsShading(expected));

        const Scene scene = sceneWithMap(4096);
        Result<QImage> picture = drawWithSpare(scene, size, 32);
        QVERIFY(!picture);
        for (rlim_t spare = 80; !picture && spare < 1000; spare += 48) {
            VERIFY_PROBLEM(picture, "memory");
            picture = drawWithSpare(scene, size, spare);
        }
        takeMessages(); // of the allocations that failed
        VERIFY_OK(picture);
        QCOMPARE_LE(differenceOf(*picture, expected, 1).largest, 1);
#else
        QSKIP("it limits a process as only Linux does, and without AddressSanitizer");
#endif
    }
};

GLINT_TEST(MemoryTest)
#include "memory_test.moc"
