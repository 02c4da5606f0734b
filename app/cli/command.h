#pragma once

#include "core/base/problem.h"
#include "core/scene/comparison.h"

#include <QHash>

#include <functional>

namespace glint {

enum ExitStatus { Success = 0, BadInput = 1, WrongCall = 2 };

struct Option
{
    QString name;      ///< "--size", or "-o,--output".
    QString valueName; ///< "WxH"; empty for a flag.
    QString help;
    bool isRequired = false;
    bool isRepeatable = false;
    /// Gives what was expected, if the value is not that. It runs before Qt has started.
    std::function<QString(const QString &value)> check;
};

/// What the command line says.
struct Call
{
    QString file;
    QList<Override> overrides;
    QHash<QString, QStringList> options; ///< By their long names: "--output".

    bool has(const QString &option) const { return options.contains(option); }
    QString value(const QString &option) const { return options.value(option).value(0); }
};

/// Thrown by a command that finds the call itself at fault.
struct UsageError
{
    QString cause;
};

/// How much of Qt a command needs.
enum class Needs { Files, Gpu, Window };

/// Every command takes a FILE and `--set`.
struct Command
{
    QString name; ///< Empty for the editor.
    QString summary;
    QList<Option> options;
    Needs needs = Needs::Files;
    /// It throws a Rejection at bad input.
    std::function<int(const Call &)> run;
};

} // namespace glint
