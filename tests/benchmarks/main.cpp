#include "render/backend.h"
#include "tests/benchmarks/benchmarks.h"

#include <QApplication>
#include <QTemporaryDir>

#include <clocale>
#include <print>

namespace glint::benchmark {

void report(const QString &work, const QString &figures, double value, std::optional<double> limit)
{
    const QString verdict =
        limit ? QString("%1 (at most %2)").arg(value <= *limit ? "met" : "MISSED").arg(*limit) : QString();
    std::println("{:<48} {:>8.2f}  {:<22} {}", work.toStdString(), value, verdict.toStdString(),
                 figures.toStdString());
    std::fflush(stdout);
}

QList<double> medians(int rounds, const QList<std::function<double()>> &measurements)
{
    QList<QList<double>> all(measurements.size());
    for (int round = 0; round <= rounds; ++round) {
        for (qsizetype i = 0; i < measurements.size(); ++i)
            all[i].append(measurements[i]());
    }
    QList<double> middles;
    for (QList<double> &values : all) {
        values.removeFirst();
        std::ranges::sort(values);
        middles.append(values[values.size() / 2]);
    }
    return middles;
}

} // namespace glint::benchmark

int main(int argc, char **argv)
{
    using namespace glint;
    const QTemporaryDir folder;
    // Cold caches, and nothing left in the user's own folders.
    for (const char *name : {"XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"})
        qputenv(name, folder.filePath(name).toLocal8Bit());
    qunsetenv("GLINT_HOME");
    prepareGraphics();
    const QApplication application(argc, argv);
    std::setlocale(LC_NUMERIC, "C");

    const QMap<QString, void (*)(const QDir &)> groups{
        {"drag", benchmark::dragging},        {"editor", benchmark::editor}, {"frames", benchmark::frames},
        {"graph", benchmark::nodeGraph},      {"growth", benchmark::growth}, {"match", benchmark::matching},
        {"process", benchmark::wholeProcess}, {"skies", benchmark::skies},   {"textures", benchmark::textures},
        {"unity", benchmark::unityShaders}};
    const QStringList named = QApplication::arguments().sliced(1);
    for (const QString &name : named.isEmpty() ? groups.keys() : named) {
        const Result<void> ran = attempt([&] {
            if (!groups.contains(name))
                reject({.path = name}, "there is no such benchmark; there are " + groups.keys().join(", "));
            groups[name](QDir(folder.path()));
        });
        if (!ran) {
            std::println(stderr, "{}", ran.error().text().toStdString());
            return 1;
        }
    }
}
