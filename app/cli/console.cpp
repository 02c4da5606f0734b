#include "app/cli/console.h"

#include "core/base/problem_list.h"

#include <QStringList>

#include <cstdio>

namespace glint {
namespace {

void printError(const QString &text)
{
    const QByteArray line = "glint: " + text.toUtf8() + '\n';
    std::fwrite(line.constData(), 1, line.size(), stderr);
}

} // namespace

void printOutput(const QByteArray &bytes)
{
    if (std::fwrite(bytes.constData(), 1, bytes.size(), stdout) != size_t(bytes.size())
        || std::fflush(stdout) != 0)
        reject({}, "standard output cannot be written");
}

void printProblems(const Problems &problems)
{
    constexpr qsizetype most = 100;
    QStringList lines;
    for (const Problem &problem : problems) {
        for (Problem one : listOf(problem)) {
            one.place.column = problem.place.column == 0 ? 0 : one.place.column; // all in the form of the first
            lines.append((problem.severity == Severity::Warning ? "warning: " : "error: ") + one.text());
        }
    }
    lines.removeDuplicates();
    for (const QString &line : lines.mid(0, most))
        printError(line);
    if (lines.size() > most)
        printError(QString("%1 more warnings are not shown").arg(lines.size() - most));
}

void printUsageError(const QString &cause, const QString &command)
{
    const QString help = QString("glint %1 --help").arg(command).simplified();
    printError(QString("error: %1\nRun \"%2\" for the usage.").arg(cause, help));
}

} // namespace glint
