#include "core/compare/cells.h"

#include "core/base/text.h"
#include "core/compare/values.h"
#include "core/editing/edits.h"
#include "core/editing/keys.h"
#include "core/editing/sky_edits.h"

#include <QSet>

#include <algorithm>

namespace glint {
namespace {

int cellCount(const QList<Sweep> &sweeps)
{
    qint64 count = 1;
    for (const Sweep &sweep : sweeps)
        count *= sweep.values.size();
    return int(std::min<qint64>(count, INT_MAX));
}

void checkSweeps(const QList<Sweep> &sweeps)
{
    if (sweeps.size() > 2)
        reject({}, QString("%1 sweeps are too many: one runs across and one down").arg(sweeps.size()));
    for (const Sweep &sweep : sweeps) {
        if (sweep.values.isEmpty())
            reject({.path = sweep.key}, "the sweep has no values");
    }
    if (sweeps.size() == 2 && sweeps[0].key == sweeps[1].key)
        reject({.path = sweeps[0].key}, "it is swept twice; the second sweep needs another key");
    if (const int count = cellCount(sweeps); count > maxCells)
        reject({}, QString("%1 cells are too many: a comparison has at most %2").arg(count).arg(maxCells));
}

/// Applies a cell's values, but for those whose key names nothing there: lambert has no exponent.
void applyCell(Scene &scene, const QList<Sweep> &sweeps, int cell, const ModelSource &modelOf)
{
    QList<Override> overrides;
    const QList<int> indices = valueIndices(sweeps, cell);
    for (qsizetype i = 0; i < sweeps.size(); ++i)
        overrides.append({sweeps[i].key, sweeps[i].values[indices[i]]});
    std::ranges::stable_sort(overrides, {}, [](const Override &one) { return rankOfKey(one.key); });
    for (const Override &one : std::as_const(overrides)) {
        if (!matchKey(scene, one.key).isEmpty())
            require(applyOverrides(scene, {one}, modelOf));
    }
}

std::optional<Axis::Present> presentOn(const Scene &scene, const Sweep &sweep)
{
    const QList<Setting> settings = matchKey(scene, sweep.key);
    const std::optional<Property> property = settings.isEmpty() ? std::nullopt : describe(scene, settings.first());
    if (!property || !property->isNumber() || property->has("Toggle") || property->has("Enum"))
        return std::nullopt;
    const double number = std::get<double>(read(scene, settings.first()));
    return placeAmong(sweep.values, number).transform([&](double place) {
        return Axis::Present{place, numberText(roundToDigits(number, 3))};
    });
}

Axis axisOf(const QList<Cell> &cells, const Sweep &sweep)
{
    const auto [scene, settings] = sweptSettings(cells, sweep.key);
    if (!scene)
        throw Rejection{findSettings(cells.first().scene, sweep.key).error()};
    Axis axis{.name = settingName(*scene, settings.first())};
    if (settings.size() > 1)
        axis.name.owner = settings.first().group == Setting::Group::Light ? "All lights" : "All materials";
    const Property property = *describe(*scene, settings.first());
    for (const QString &text : sweep.values) {
        const auto value = parseValue(property, text);
        axis.labels.append(value ? labelOf(property, *value) : Label{text});
    }
    return axis;
}

Cells sweepCells(const Scene &scene, const ModelSource &modelOf)
{
    const QList<Sweep> &sweeps = scene.comparison.sweeps;
    checkSweeps(sweeps);
    Cells cells;
    for (int cell = 0; cell < cellCount(sweeps); ++cell) {
        cells.list.append({scene});
        applyCell(cells.list.last().scene, sweeps, cell, modelOf);
    }
    cells.across = axisOf(cells.list, sweeps[0]);
    cells.across.present = presentOn(scene, sweeps[0]);
    if (sweeps.size() > 1)
        cells.down = axisOf(cells.list, sweeps[1]);
    return cells;
}

Cell snapshotCell(const Scene &scene, const QString &name)
{
    if (name.isEmpty())
        return {scene};
    const Snapshot *snapshot = scene.snapshot(name);
    if (!snapshot) {
        QStringList names;
        for (const Snapshot &other : scene.snapshots)
            names.append('"' + other.name + '"');
        reject({.path = "comparison.shown"},
               QString("there is no snapshot \"%1\"; %2")
                   .arg(name, names.isEmpty() ? "none has been pinned" : "expected " + alternatives(names)));
    }
    Cell cell{snapshot->scene ? *snapshot->scene : scene, snapshot->picture, false, snapshot->lineUp};
    cell.scene.camera = scene.camera;
    return cell;
}

Cells snapshotCells(const Scene &scene)
{
    if (scene.comparison.shown.size() > maxCells)
        reject({.path = "comparison.shown"}, QString("a comparison has at most %1 cells").arg(maxCells));
    Cells cells;
    for (const QString &name : scene.comparison.shown) {
        cells.list.append(snapshotCell(scene, name));
        cells.across.labels.append({snapshotLabel(name)});
    }
    return cells;
}

Result<Cells> cellsOf(const Scene &scene, const ModelSource &modelOf)
{
    return attempt([&] {
        const Comparison &comparison = scene.comparison;
        if (comparison.mode == CompareMode::Sweep && !comparison.sweeps.isEmpty())
            return sweepCells(scene, modelOf);
        if (comparison.mode == CompareMode::Snapshots && !comparison.shown.isEmpty())
            return snapshotCells(scene);
        return Cells{.list = {{scene}}};
    });
}

} // namespace

Result<Sweep> parseSweep(const QString &keyEqualsValues)
{
    const QString key = keyEqualsValues.section('=', 0, 0).trimmed();
    if (key.isEmpty() || !keyEqualsValues.contains('=')) {
        return failure({}, QString("expected a sweep as KEY=V1,V2,..., such as _SpecPower=1,10,100, not \"%1\"")
                               .arg(keyEqualsValues));
    }
    const auto values = parseValues(keyEqualsValues.section('=', 1));
    if (!values)
        return failure({.path = key}, values.error());
    return Sweep{key, *values};
}

bool sweepsEffect(const Sweep &sweep)
{
    return sweep.key.section('.', -1) == "effect";
}

QString Cells::caption(int cell) const
{
    const qsizetype columns = std::max<qsizetype>(across.labels.size(), 1);
    const QString text = across.labels.value(cell % columns).text;
    return isTable() ? text + ", " + down.labels.value(cell / columns).text : text;
}

QString Cells::title() const
{
    if (down.labels.isEmpty())
        return across.name.text();
    const QString second = down.name.owner == across.name.owner ? down.name.label : down.name.text();
    return isTable() ? QString("%1 across, %2 down").arg(across.name.text(), second)
                     : QString("%1, with %2 %3").arg(across.name.text(), second, down.labels.first().text);
}

Result<Cells> makeCells(const Scene &scene)
{
    return cellsOf(scene, {});
}

Result<Cells> makeCells(const Scene &scene, Assets &assets)
{
    return cellsOf(scene, assets.modelSource()).transform([&](Cells cells) {
        Problems warnings; // a model that cannot be read is among the cell's assetProblems()
        for (Cell &cell : cells.list) {
            if (cell.isLive && !cell.scene.nodes.isSharedWith(scene.nodes))
                std::ignore = bindModelMaterials(cell.scene, assets, warnings);
            if (cell.isLive)
                followSky(cell.scene, scene, assets);
        }
        return cells;
    });
}

Result<Cells> cellAlong(const Scene &scene, const Sweep &sweep, int frame, int frames, Assets &assets)
{
    return findSettings(scene, sweep.key).and_then([&](const QList<Setting> &settings) {
        const Property property = describe(scene, settings.first()).value();
        Scene alone = scene;
        setSweeps(alone.comparison, {{sweep.key, {valueAlong(property, sweep.values, frame, frames)}}});
        return makeCells(alone, assets);
    });
}

Result<void> adoptCell(Scene &scene, int cell, const ModelSource &modelOf)
{
    return attempt([&] {
        checkSweeps(scene.comparison.sweeps);
        Scene adopted = scene;
        applyCell(adopted, scene.comparison.sweeps, cell, modelOf);
        adopted.comparison = scene.comparison;
        adopted.comparison.chosen = cell;
        scene = std::move(adopted);
    });
}

QList<int> valueIndices(const QList<Sweep> &sweeps, int cell)
{
    QList<int> indices;
    for (const Sweep &sweep : sweeps) {
        const int count = std::max(int(sweep.values.size()), 1);
        indices.append(cell % count);
        cell /= count;
    }
    return indices;
}

void setSweeps(Comparison &comparison, const QList<Sweep> &sweeps)
{
    const auto valuesOf = [](const QList<Sweep> &all, int cell) {
        QSet<QString> values;
        const QList<int> indices = valueIndices(all, cell);
        for (qsizetype i = 0; i < all.size(); ++i)
            values.insert(all[i].key + '=' + all[i].values.value(indices[i]));
        return values;
    };
    const bool hadChoice = comparison.mode == CompareMode::Sweep && comparison.chosen >= 0;
    const QSet<QString> choice = hadChoice ? valuesOf(comparison.sweeps, comparison.chosen) : QSet<QString>();
    comparison.mode = CompareMode::Sweep;
    comparison.sweeps = sweeps;
    comparison.chosen = -1;
    for (int cell = 0; hadChoice && cell < std::min(cellCount(sweeps), maxCells); ++cell) {
        if (valuesOf(sweeps, cell) == choice)
            comparison.chosen = cell;
    }
}

SweptSettings sweptSettings(const QList<Cell> &cells, const QString &key)
{
    for (const Cell &cell : cells) {
        if (const QList<Setting> settings = matchKey(cell.scene, key); !settings.isEmpty())
            return {&cell.scene, settings};
    }
    return {};
}

} // namespace glint
