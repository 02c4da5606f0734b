#pragma once

#include "core/base/problem.h"
#include "core/scene/scene.h"

namespace glint::authoring {

/// What a hint's button does.
struct Remedy
{
    struct NewText
    {
        QString text;
        bool operator==(const NewText &) const = default;
    };
    struct StartTime
    {
        bool operator==(const StartTime &) const = default;
    };

    QString label;
    std::variant<NewText, AlphaMode, StartTime> change;

    bool operator==(const Remedy &) const = default;
};

/// A place in an effect that compiles, but may not do what its author expects.
struct Hint
{
    Place place;
    QString text;
    QList<Remedy> remedies;
    /// The code does not run as it is written. Otherwise it does, and only waits for a setting.
    bool isWarning = true;

    bool operator==(const Hint &) const = default;
};

/// What a material is drawn in.
struct Circumstances
{
    int lightCount = 1;
    bool timeRuns = false;
};

/// In the order of the effect's text.
QList<Hint> hintsFor(const Look &look, const Circumstances &circumstances);

/// The warnings among the hints for all of a scene's materials, each once.
Problems effectWarnings(const Scene &scene);

} // namespace glint::authoring
