#include "core/base/problem.h"
#include "tests/benchmarks/benchmarks.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QProcess>
#include <QStandardPaths>

namespace glint::benchmark {
namespace {

QByteArray contentsOf(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// What a process and its children hold at this moment, from Linux's /proc.
double residentMib(const QString &process)
{
    const QDir folder("/proc/" + process);
    const QByteArray status = contentsOf(folder.filePath("status"));
    const qsizetype field = status.indexOf("VmRSS:");
    double sum = field < 0 ? 0 : status.sliced(field).simplified().split(' ').value(1).toDouble() / 1024;
    for (const QString &task : QDir(folder.filePath("task")).entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        for (const QString &child :
             QString(contentsOf(folder.filePath("task/" + task + "/children"))).split(' ', Qt::SkipEmptyParts))
            sum += residentMib(child);
    }
    return sum;
}

/// A command whose time is measured in some runs and whose memory in another, since watching it takes time.
struct Command
{
    QStringList words;
    QString emptied; ///< A folder to delete before each run.

    double run(const std::function<void(QProcess &)> &watch) const
    {
        if (!emptied.isEmpty())
            QDir(emptied).removeRecursively();
        QProcess process;
        QElapsedTimer timer;
        timer.start();
        process.start(words.first(), words.sliced(1));
        watch(process);
        if (process.error() == QProcess::FailedToStart || process.exitStatus() != QProcess::NormalExit
            || process.exitCode() != 0)
            reject({.file = words.first()}, "failed: " + QString::fromLocal8Bit(process.readAllStandardError()));
        return double(timer.nsecsElapsed()) / 1e9;
    }

    /// In seconds.
    double operator()() const
    {
        return run([](QProcess &process) { process.waitForFinished(-1); });
    }

    double peakMib() const
    {
        double peak = 0;
        run([&](QProcess &process) {
            while (process.state() != QProcess::NotRunning && !process.waitForFinished(2))
                peak = std::max(peak, residentMib(QString::number(process.processId())));
        });
        return peak;
    }
};

void reportRatio(const QString &work, double own, double other, const QString &unit, double limit)
{
    report(work, QString("%1 against %2 %3").arg(own, 0, 'g', 4).arg(other, 0, 'g', 4).arg(unit), own / other,
           limit);
}

} // namespace

void wholeProcess(const QDir &folder)
{
    const QString picture = folder.filePath("out.png");
    const QString program = QCoreApplication::applicationDirPath() + "/glint";
    const QString meshCache = qEnvironmentVariable("XDG_CACHE_HOME") + "/Glint/Glint/meshes";
    const auto again = [&](const QString &model) { return Command{{program, "render", model, "-o", picture}}; };
    const auto first = [&](const QString &model) { return Command{again(model).words, meshCache}; };
    const auto f3d = [&](const QString &model) {
        return Command{{"f3d", model, "--output", picture, "--resolution", "1280,720"}};
    };

    const QString light = writeTorus(folder, 4000);
    QList<double> times = medians(7, {first(light), f3d(light)});
    reportRatio("a small model, against f3d", times[0], times[1], "s", 0.8);

    const QString heavy = writeTorus(folder, 1'000'000);
    times = medians(
        5, {first(heavy), again(heavy), f3d(heavy), Command{again(heavy).words + QStringList{"--samples", "1"}}});
    if (QDir(meshCache).isEmpty())
        reject({.file = meshCache}, "is not where meshes are cached");
    const double memory = first(heavy).peakMib();
    reportRatio("1M triangles, first time, against f3d", times[0], times[2], "s", 0.9);
    reportRatio("1M triangles, memory, against f3d", memory, f3d(heavy).peakMib(), "MiB", 1);
    reportRatio("1M triangles, again, against f3d", times[1], times[2], "s", 0.3);
    reportRatio("the same with one sample, as f3d has", times[3], times[2], "s", 0.3);

    const Command heavier = first(writeTorus(folder, 10'000'000));
    reportRatio("10M against 1M triangles, time", heavier(), times[0], "s", 12);
    reportRatio("10M against 1M triangles, memory", heavier.peakMib(), memory, "MiB", 12);
}

void unityShaders(const QDir &folder)
{
    const QString program = QCoreApplication::applicationDirPath() + "/glint";
    for (const QFileInfo &shader : QDir(GLINT_SOURCE_DIR "/tests/unity_shaders").entryInfoList({"*.shader"})) {
        const Command cold{
            {program, "render", shader.filePath(), "-o", folder.filePath("out.png"), "--size", "800x600"},
            qEnvironmentVariable("XDG_CACHE_HOME")};
        const double time = medians(5, {cold}).first();
        report(shader.fileName() + ", from opening to its picture", QString("%1 s").arg(time, 0, 'f', 2), time, 1);
    }
}

} // namespace glint::benchmark
