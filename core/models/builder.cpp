#include "core/models/builder.h"

#include "core/models/gmesh.h"
#include "core/models/models.h"

#include <QElapsedTimer>
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QScopeGuard>

#include <cstdio>

#ifdef Q_OS_WIN
#include <qt_windows.h>
#else
#include <sys/resource.h>
#endif

namespace glint {
namespace {

using namespace std::chrono_literals;

enum BuilderStatus { Built, BadModel, CannotWrite = 3 };

// Both limits grow with the input, so that a small damaged file is stopped early and a large sound one is not.
qint64 memoryLimit(qint64 sourceBytes)
{
    return std::min((qint64(2) << 30) + 100 * sourceBytes, qint64(32) << 30);
}

std::chrono::milliseconds extraTime(qint64 sourceBytes)
{
    return 2s * (sourceBytes >> 20);
}

void limitThisProcess([[maybe_unused]] qint64 sourceBytes)
{
#ifdef Q_OS_WIN
    static const HANDLE job = CreateJobObjectW(nullptr, nullptr);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_PROCESS_MEMORY | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    limits.ProcessMemoryLimit = SIZE_T(memoryLimit(sourceBytes));
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, GetCurrentProcess());
#elif !defined(__SANITIZE_ADDRESS__) // which reserves terabytes
    const auto limit = [](auto resource, qint64 most) {
        rlimit limits{};
        getrlimit(resource, &limits);
        limits.rlim_cur = std::min(rlim_t(most), limits.rlim_max);
        setrlimit(resource, &limits);
    };
    limit(RLIMIT_DATA, memoryLimit(sourceBytes));
    limit(RLIMIT_CORE, 0);
    // The parent keeps the time. This ends a builder that has outlived it.
    limit(RLIMIT_CPU, (60s + extraTime(sourceBytes)) / 1s);
#endif
}

QJsonObject toJson(const Problem &problem)
{
    return {{"file", problem.place.file},
            {"line", problem.place.line},
            {"column", problem.place.column},
            {"path", problem.place.path},
            {"cause", problem.cause}};
}

Place placeOf(const QJsonValue &problem)
{
    return {problem["file"].toString(), problem["line"].toInt(), problem["column"].toInt(),
            problem["path"].toString()};
}

QString recordOf(const Import &import)
{
    QJsonObject sources;
    for (const auto &[file, stamp] : import.sources.asKeyValueRange())
        sources[file] = stamp;
    QJsonArray warnings;
    for (const Problem &problem : import.warnings)
        warnings.append(toJson(problem));
    return QJsonDocument(QJsonObject{{"sources", sources}, {"warnings", warnings}}).toJson(QJsonDocument::Compact);
}

void report(const QJsonObject &message)
{
    std::printf("\n%s\n", QJsonDocument(message).toJson(QJsonDocument::Compact).constData());
    std::fflush(stdout);
}

} // namespace

void adoptRecord(Import &import, const QString &record)
{
    const QJsonDocument json = QJsonDocument::fromJson(record.toUtf8());
    const QJsonObject sources = json["sources"].toObject();
    for (auto source = sources.begin(); source != sources.end(); ++source)
        import.sources[source.key()] = source.value().toString();
    for (const QJsonArray warnings = json["warnings"].toArray(); const auto &entry : warnings)
        import.warn(entry.toObject().value("cause").toString(), placeOf(entry));
}

int builderMain(const QString &modelFile, const QString &output)
{
    Import import{modelFile};
    QElapsedTimer sinceReport;
    qsizetype sources = 0;
    import.progress = [&](double fraction) {
        if (std::exchange(sources, import.sources.size()) != import.sources.size() || sinceReport.hasExpired(20)) {
            limitThisProcess(import.sourceBytes());
            report({{"progress", fraction}, {"bytes", import.sourceBytes()}});
            sinceReport.start();
        }
        return true;
    };
    const Result<Model> model = readModel(import);
    if (!model) {
        report({{"error", toJson(model.error())}, {"record", recordOf(import)}});
        return BadModel;
    }
    QFile out(output);
    const bool isWritten =
        out.open(QIODevice::WriteOnly) && writeGmesh(out, *model, modelFile, recordOf(import)) && out.flush();
    return isWritten ? Built : CannotWrite;
}

bool runBuilder(const QString &program, Import &import, const QString &output, std::chrono::milliseconds patience)
{
    QProcess builder;
    builder.setStandardErrorFile(QProcess::nullDevice());
    builder.start(program, {builderOption, import.file, output});
    if (!builder.waitForStarted())
        return false;
    const auto stop = qScopeGuard([&] {
        builder.kill();
        builder.waitForFinished();
    });

    QElapsedTimer timer;
    timer.start();
    double fraction = 0;
    qint64 bytes = import.sourceBytes();
    while (builder.state() != QProcess::NotRunning) {
        import.advance(fraction);
        if (const auto limit = patience + extraTime(bytes); timer.durationElapsed() > limit)
            import.fail(QString("reading the model took longer than the limit of %1 s; it may be damaged")
                            .arg(limit / 1s));
        builder.waitForFinished(25);
        while (builder.canReadLine()) {
            const QJsonObject message = QJsonDocument::fromJson(builder.readLine()).object();
            fraction = std::max(fraction, message["progress"].toDouble());
            bytes = std::max(bytes, message["bytes"].toInteger());
            if (const QJsonValue error = message["error"]; error.isObject()) {
                adoptRecord(import, message["record"].toString());
                reject(placeOf(error), error["cause"].toString());
            }
        }
    }
    if (builder.exitStatus() == QProcess::CrashExit
        || (builder.exitCode() != Built && builder.exitCode() != CannotWrite))
        import.fail("the importer crashed on this model; it is probably damaged, or contains itself");
    return builder.exitCode() == Built;
}

} // namespace glint
