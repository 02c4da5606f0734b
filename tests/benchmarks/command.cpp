#include "tests/benchmarks/command.h"

#include "core/base/problem.h"

#include <QCoreApplication>
#include <QDir>
#include <QElapsedTimer>
#include <QProcess>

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

double secondsOf(const Command &command, const std::function<void(QProcess &)> &watch)
{
    if (!command.emptied.isEmpty())
        QDir(command.emptied).removeRecursively();
    QProcess process;
    QElapsedTimer timer;
    timer.start();
    process.start(command.words.first(), command.words.sliced(1));
    watch(process);
    if (process.error() == QProcess::FailedToStart || process.exitStatus() != QProcess::NormalExit
        || process.exitCode() != 0)
        reject({.file = command.words.first()},
               "failed: " + QString::fromLocal8Bit(process.readAllStandardError()));
    return double(timer.nsecsElapsed()) / 1e9;
}

} // namespace

QString program()
{
    return QCoreApplication::applicationDirPath() + "/glint";
}

double Command::operator()() const
{
    return secondsOf(*this, [](QProcess &process) { process.waitForFinished(-1); });
}

double Command::peakMib() const
{
    double peak = 0;
    secondsOf(*this, [&](QProcess &process) {
        while (process.state() != QProcess::NotRunning && !process.waitForFinished(2))
            peak = std::max(peak, residentMib(QString::number(process.processId())));
    });
    return peak;
}

} // namespace glint::benchmark
