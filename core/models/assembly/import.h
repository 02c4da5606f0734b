#pragma once

#include "core/base/problem.h"

#include <QMap>

#include <functional>

namespace glint {

constexpr qint64 maxModelFileBytes = qint64(8) << 30;
constexpr size_t maxTriangles = 50'000'000;
constexpr size_t maxVertices = 3 * maxTriangles;
constexpr qsizetype maxPlacements = 500'000;
constexpr qsizetype maxModelMaterials = 10'000;
constexpr int maxModelNesting = 1000;

/// Told often how far a load has come, from 0 to 1. It returns false to cancel.
using Progress = std::function<bool(double fraction)>;

/// The cause of a load's failure when its Progress cancelled it.
constexpr QLatin1StringView cancelledCause("loading was cancelled");

constexpr QLatin1StringView
    animationWarning("the file's animation is not played; the model stands as it does at rest");

/// One reading of a model file, and what it comes across beside the model. Readers leave by a Rejection.
struct Import
{
    QString file;
    Progress progress;
    Problems warnings;
    QMap<QString, QString> sources; ///< The stamp of each file that was opened or looked for in vain.

    /// Call before reading, so that a change during the read shows afterwards.
    void dependOn(const QString &source);
    bool isOutdated() const;
    qint64 sourceBytes() const;

    void advance(double fraction) const;
    /// Keeps each only once. Past a few dozen, one last warning says that there are more.
    void warn(const QString &cause, const Place &place = {});
    [[noreturn]] void fail(const QString &cause) const;
    void checkLimit(size_t count, size_t limit, const char *things) const;
};

} // namespace glint
