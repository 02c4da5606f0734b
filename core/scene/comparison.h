#pragma once

#include "core/scene/property.h"

#include <memory>

namespace glint {

struct Scene;

/// A key and a value as `--set` spells them.
struct Override
{
    QString key;
    QString value;

    bool operator==(const Override &) const = default;
};

struct Sweep
{
    QString key;
    QStringList values;
    Extras extras;

    bool operator==(const Sweep &) const = default;
};

/// One drag of the mask's brush. Lengths are in heights of the picture, and places count from its top left.
struct Stroke
{
    double radius = 0.05;
    bool erases = false;
    QList<glm::dvec2> points;

    bool operator==(const Stroke &) const = default;
};

/// Where a picture file lies in the camera's picture, and what of it counts in a match.
struct LineUp
{
    static constexpr Interval zooms{0.05, 20};

    double zoom = 1;      ///< At 1 it spans the height.
    glm::dvec2 offset{0}; ///< Of its middle, right and down, in heights of the camera's picture.
    /// Unless the first stroke erases, only what is painted counts. With none, all of the picture does.
    QList<Stroke> mask;

    bool operator==(const LineUp &) const = default;
};

/// A look pinned under a name: a scene of its own, or a picture file.
struct Snapshot
{
    QString name;
    std::shared_ptr<const Scene> scene;
    QString picture;
    LineUp lineUp; ///< Of the picture.
    Extras extras;

    bool operator==(const Snapshot &) const = default;
};

enum class CompareMode { Single, Sweep, Snapshots };
enum class SnapshotLayout { Row, Wipe, Flip, Difference, Overlay };

/// What the viewport shows side by side.
struct Comparison
{
    CompareMode mode = CompareMode::Single;
    QList<Sweep> sweeps; ///< The first runs across, the second down.
    QStringList shown;   ///< Names of snapshots; an empty name is the live scene. A and B come first.
    SnapshotLayout layout = SnapshotLayout::Row;
    int chosen = -1; ///< The cell that is marked as the choice.
    Extras extras;

    bool operator==(const Comparison &) const = default;
};

/// A choice that was made, with the candidates that it was made from.
struct Decision
{
    QString name;
    QString note;
    Comparison comparison;
    Extras extras;

    bool operator==(const Decision &) const = default;
};

} // namespace glint
