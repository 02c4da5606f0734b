#pragma once

#include <QStringList>

namespace glint::benchmark {

/// The path of the glint that was built beside the benchmarks.
QString program();

/// A command whose time is measured in some runs and whose memory in another, since watching it takes time.
struct Command
{
    QStringList words;
    QString emptied; ///< A folder to delete before each run.

    /// In seconds.
    double operator()() const;
    double peakMib() const;
};

} // namespace glint::benchmark
