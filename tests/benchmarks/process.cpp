#include "core/base/problem.h"
#include "tests/benchmarks/benchmarks.h"
#include "tests/benchmarks/command.h"

#include <QElapsedTimer>
#include <QProcess>
#include <QThread>

namespace glint::benchmark {
namespace {

void reportRatio(const QString &work, double own, double other, const QString &unit, double limit)
{
    report(work, QString("%1 against %2 %3").arg(own, 0, 'g', 4).arg(other, 0, 'g', 4).arg(unit), own / other,
           limit);
}

QString meshCache()
{
    return qEnvironmentVariable("XDG_CACHE_HOME") + "/Glint/Glint/meshes";
}

QString pictureOf(const QString &model)
{
    return model + ".png";
}

Command again(const QString &model)
{
    return {{program(), "render", model, "-o", pictureOf(model)}};
}

Command first(const QString &model)
{
    return {again(model).words, meshCache()};
}

Command f3d(const QString &model)
{
    return {{"f3d", model, "--output", pictureOf(model), "--resolution", "1280,720"}};
}

/// In seconds, until the editor logs its first picture.
double editorStart()
{
    QProcess process;
    process.setReadChannel(QProcess::StandardError);
    QElapsedTimer timer;
    timer.start();
    process.start(program(), {"--verbose"});
    for (QByteArray log; !log.contains("the first picture is shown"); log += process.readAll()) {
        if (!process.waitForReadyRead())
            reject({.file = program()}, "showed no picture: " + QString::fromLocal8Bit(log));
    }
    const double time = double(timer.nsecsElapsed()) / 1e9;
    QThread::sleep(std::chrono::seconds(2)); // so that its caches are warm for the next start
    process.kill();
    process.waitForFinished();
    return time;
}

} // namespace

void wholeProcess(const QDir &folder)
{
    const QString light = writeTorus(folder, 4000);
    QList<double> times = medians(7, {first(light), f3d(light), editorStart});
    reportRatio("a small model, against f3d", times[0], times[1], "s", 0.6);
    reportRatio("the editor's first picture, against the same", times[2], times[1], "s", 2);

    const QString heavy = writeTorus(folder, 1'000'000);
    times = medians(
        5, {first(heavy), again(heavy), f3d(heavy), Command{again(heavy).words + QStringList{"--samples", "1"}}});
    if (QDir(meshCache()).isEmpty())
        reject({.file = meshCache()}, "is not where meshes are cached");
    const double memory = first(heavy).peakMib();
    reportRatio("1M triangles, first time, against f3d", times[0], times[2], "s", 0.6);
    reportRatio("1M triangles, memory, against f3d", memory, f3d(heavy).peakMib(), "MiB", 1);
    reportRatio("1M triangles, again, against f3d", times[1], times[2], "s", 0.25);
    reportRatio("the same with one sample, as f3d has", times[3], times[2], "s", 0.25);

    const Command heavier = first(writeTorus(folder, 10'000'000));
    reportRatio("10M against 1M triangles, time", heavier(), times[0], "s", 12);
    reportRatio("10M against 1M triangles, memory", heavier.peakMib(), memory, "MiB", 12);
}

void textures(const QDir &folder)
{
    const QString model = writeTexturedModel(folder, 2048, 5);
    const QList<double> times = medians(5, {first(model), f3d(model)});
    reportRatio("a glTF with five 2K maps, against f3d", times[0], times[1], "s", 0.8);
    reportRatio("its memory, against f3d", first(model).peakMib(), f3d(model).peakMib(), "MiB", 1);

    const double bare = first(writeTexturedModel(folder, 16, 5)).peakMib();
    for (const auto &[side, maps] : {std::pair(4096, 4), std::pair(8192, 1)}) {
        const Command command = first(writeTexturedModel(folder, side, maps));
        const double peak = command.peakMib();
        report(QString("%1 maps of %2, copies of them at the peak").arg(maps).arg(side),
               QString("%1 MiB, %2 s").arg(peak, 0, 'f', 0).arg(command(), 0, 'f', 1),
               (peak - bare) / (4.0 * maps * side * side / (1 << 20)), 2.5);
    }
}

void unityShaders(const QDir &folder)
{
    const auto opening = [&](int materials) {
        return Command{{program(), "inspect", writeUnityProject(folder, 20'000, materials)}};
    };
    const QList<double> times = medians(3, {opening(1), opening(50), opening(500)});
    reportRatio("50 materials among 20,000 assets, against one", times[1], times[0], "s", 3);
    reportRatio("500 against 50", times[2], times[1], "s", 10);

    for (const QFileInfo &shader : QDir(GLINT_SOURCE_DIR "/tests/unity_shaders").entryInfoList({"*.shader"})) {
        const Command cold{
            {program(), "render", shader.filePath(), "-o", folder.filePath("out.png"), "--size", "800x600"},
            qEnvironmentVariable("XDG_CACHE_HOME")};
        const double time = medians(5, {cold}).first();
        report(shader.fileName() + ", from opening to its picture", QString("%1 s").arg(time, 0, 'f', 2), time, 1);
    }
}

} // namespace glint::benchmark
