#pragma once

#include "core/compare/labels.h"

namespace glint {

class Assets;

constexpr int maxCells = 100;

/// Reads "KEY=VALUES", with the values as parseValues() takes them.
Result<Sweep> parseSweep(const QString &keyEqualsValues);

/// Whether it changes an effect, and with that the properties that there are.
bool sweepsEffect(const Sweep &sweep);

/// One candidate of a comparison.
struct Cell
{
    Scene scene;
    QString picture;    ///< If set, this image file is shown in place of the scene.
    bool isLive = true; ///< It is made from the open scene, not from a snapshot.
    LineUp lineUp;      ///< Of the picture.
};

/// What changes from cell to cell in one direction.
struct Axis
{
    /// The scene's own value, among those of a sweep.
    struct Present
    {
        double place = 0; ///< See placeAmong().
        QString text;
    };

    SettingName name; ///< Empty for snapshots.
    QList<Label> labels;
    std::optional<Present> present;
};

/// A comparison's candidates, row by row.
struct Cells
{
    QList<Cell> list;
    Axis across;
    Axis down;

    /// Whether it is just the scene, with nothing to choose from.
    bool isSingle() const { return across.labels.isEmpty(); }
    /// Whether rows and columns both mean something. Otherwise the cells may wrap anywhere.
    bool isTable() const { return down.labels.size() > 1; }
    /// "100", or "100, Phong".
    QString caption(int cell) const;
    /// "Red: Exponent", or "Red: Exponent by Effect".
    QString title() const;
};

/// What the scene's comparison shows: in Single mode, the scene alone. Snapshots take the scene's camera.
/// A sweep's key need only match in one cell.
Result<Cells> makeCells(const Scene &scene);

/// The cells, ready to be drawn: a model that only a cell has brings its own materials.
Result<Cells> makeCells(const Scene &scene, Assets &assets);

/// The one cell that a frame of an animation shows, on its way through a sweep's values. Numbers, colours and
/// vectors glide from one to the next.
Result<Cells> cellAlong(const Scene &scene, const Sweep &sweep, int frame, int frames, Assets &assets);

/// Gives the scene the values of one cell of its sweeps, and marks that cell as the choice.
Result<void> adoptCell(Scene &scene, int cell, const ModelSource &modelOf = {});

/// Which of each sweep's values a cell has.
QList<int> valueIndices(const QList<Sweep> &sweeps, int cell);

/// Shows these sweeps. The mark of the choice stays with its values, if they are still there.
void setSweeps(Comparison &comparison, const QList<Sweep> &sweeps);

/// The settings that a sweep's key names in the first cell where it names any, with that cell's scene.
struct SweptSettings
{
    const Scene *scene = nullptr;
    QList<Setting> settings;
};
SweptSettings sweptSettings(const QList<Cell> &cells, const QString &key);

} // namespace glint
