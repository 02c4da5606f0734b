#include "ui/compare/studio/studio.h"

#include "core/compare/exponent.h"
#include "core/compare/restoring.h"
#include "core/compare/snapshots.h"
#include "core/compare/values.h"
#include "core/editing/keys.h"
#include "core/shading/effects.h"
#include "ui/compare/studio/offers.h"
#include "ui/document/document.h"
#include "ui/document/gloss_word.h"
#include "ui/document/write_question.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/loading.h"
#include "ui/workbench/workbench.h"

#include <QUndoStack>

#include <algorithm>

namespace glint {
namespace {

/// A rig is turned to suit the camera, so its cell must be made again to show what adopting it would give.
bool followsCamera(const Comparison &comparison)
{
    return comparison.mode == CompareMode::Sweep && std::ranges::any_of(comparison.sweeps, [](const Sweep &sweep) {
               return sweep.key.startsWith("camera.") || sweep.key == "rig";
           });
}

/// A built-in shape with no material draws the default look, which has no key until it is listed.
Id listDefaultMaterial(Scene &scene)
{
    const Id material = scene.addMaterial({.name = "Material", .look = defaultLook()});
    editEachNode(scene.nodes, [&](Node &node) {
        if (!node.mesh.isEmpty() && node.material == Id::None && node.partMaterials.isEmpty())
            node.material = material;
    });
    return material;
}

/// Reads the models and images that only the cells name, and fails at the first that is missing or broken.
Result<void> readFilesOf(const Cells &cells, const Scene &scene, Assets &assets)
{
    const auto isReady = [&](const Cell &cell) { return areAssetsReady(cell.scene, assets); };
    const auto readAll = [&](Assets &fork) {
        for (const Cell &cell : cells.list)
            assetProblems(cell.scene, fork);
    };
    if (!std::ranges::all_of(cells.list, isReady) && !loadWithProgress(assets, {}, readAll))
        return failure({}, Studio::tr("loading was cancelled"));
    const Problems known = assetProblems(scene, assets);
    for (const Cell &cell : cells.list) {
        for (const Problem &problem : assetProblems(cell.scene, assets)) {
            const bool isUnread = problem.severity == Severity::Error || !problem.place.path.isEmpty();
            if (isUnread && !known.contains(problem))
                return std::unexpected(problem);
        }
    }
    return {};
}

/// Gives the swept values to the materials that are edited together with the tuned one.
Result<void> shareAdopted(Scene &scene, const Document &document)
{
    return attempt([&] {
        for (const Sweep &sweep : QList(scene.comparison.sweeps)) {
            for (const Setting &setting : matchKey(scene, sweep.key)) {
                for (const Setting &other : document.withCounterparts(setting).mid(1)) {
                    if (describe(scene, other))
                        require(write(scene, other, read(scene, setting)));
                }
            }
        }
    });
}

QString nextSnapshotName(const Scene &scene)
{
    return Studio::tr("Snapshot %1").arg(scene.snapshots.size() + 1);
}

} // namespace

Studio::Studio(Workbench &workbench) : QObject(&workbench), m_workbench(workbench)
{
    connect(&document(), &Document::sceneChanged, this, &Studio::changed);
    connect(&document(), &Document::selectionChanged, this, &Studio::changed);
    connect(&document(), &Document::declined, this, &Studio::changed);
    // A file that is about to be read again may be one that only a sweep names.
    connect(&document(), &Document::withdrawn, this, [this] { m_source.reset(); });
}

Document &Studio::document() const
{
    return m_workbench.document();
}

Viewport &Studio::viewport() const
{
    return m_workbench.viewport();
}

const Scene &Studio::scene() const
{
    return document().scene();
}

void Studio::showTrial(std::optional<Scene> trial)
{
    m_trial = std::move(trial);
    viewport().refresh();
    emit changed();
}

void Studio::updateCells() const
{
    const Scene &shown = shownScene();
    if (m_source == shown)
        return;
    // Orbiting is the commonest change, and needs no sweep applied again.
    if (m_source && !followsCamera(comparison())) {
        m_source->camera = shown.camera;
        for (Cell &cell : m_cells.list)
            cell.scene.camera = shown.camera;
        if (m_source == shown)
            return;
    }
    m_source = shown;
    Result<Cells> made = makeCells(shown, document().assets());
    m_problem = made ? std::nullopt : std::optional(made.error());
    m_cells = std::move(made).value_or(Cells{.list = {{shown}}});
}

const Cells &Studio::cells() const
{
    updateCells();
    return m_cells;
}

const std::optional<Problem> &Studio::problem() const
{
    updateCells();
    return m_problem;
}

int Studio::chosen() const
{
    const bool isShown = !cells().isSingle() && comparison().chosen < cells().list.size();
    return isShown ? comparison().chosen : -1;
}

void Studio::view(const std::function<void(Viewing &)> &change)
{
    const Viewing before = m_viewing;
    change(m_viewing);
    if (m_viewing == before)
        return;
    viewport().refresh();
    emit changed();
}

void Studio::hover(int cell)
{
    if (std::exchange(m_hovered, cell) == cell)
        return;
    viewport().refreshOverlay();
    emit hoverChanged();
}

void Studio::setMode(CompareMode mode)
{
    if (mode == CompareMode::Sweep && comparison().sweeps.isEmpty()) {
        showLadder();
        return;
    }
    document().edit(tr("Change Comparison"), [&](Scene &scene) {
        Comparison &comparison = scene.comparison;
        if (std::exchange(comparison.mode, mode) != mode)
            comparison.chosen = -1;
        if (mode == CompareMode::Snapshots && comparison.shown.size() < 2) {
            if (scene.snapshots.isEmpty())
                pinSnapshot(scene, nextSnapshotName(scene));
            comparison.shown = {scene.snapshots.last().name, {}};
            comparison.layout = SnapshotLayout::Wipe;
        }
    });
}

void Studio::showLadder()
{
    Id material = document().selection().material;
    document().edit(tr("Show Ladder"), [&](Scene &scene) {
        if (!scene.material(material))
            material = listDefaultMaterial(scene);
        setSweeps(scene.comparison, ladderSweeps(scene, material, document().assets(), preferredGlossWord()));
    });
    offerToShowHighlight(*this, material);
}

void Studio::sweep(int axis, const Setting &setting, const QString &key)
{
    std::optional<Property> property = describe(scene(), setting);
    if (!property)
        return;
    // One angle of a rotation is an angle too.
    if (describe(scene(), {setting.group, setting.owner, setting.name})->has("Degrees"))
        property->attributes.append({"Degrees"});
    Sweep added{key.isEmpty() ? keyOf(scene(), setting) : key, suggestedValues(*property, read(scene(), setting))};
    QList<Sweep> sweeps =
        axis == 0 && comparison().mode != CompareMode::Sweep ? QList<Sweep>() : comparison().sweeps;
    if (axis < sweeps.size())
        sweeps.removeAt(axis);
    sweeps.removeIf([&](const Sweep &other) { return other.key == added.key; });
    if (!sweeps.isEmpty())
        added.values = added.values.mid(0, maxCells / std::max<qsizetype>(sweeps.first().values.size(), 1));
    sweeps.insert(std::min<qsizetype>(axis, sweeps.size()), added);
    // The other sweep may name something that is gone; then this one starts afresh.
    const Result<void> shown = trySweeps(sweeps).or_else(
        [&](const Problem &problem) { return axis == 0 ? trySweeps({added}) : std::unexpected(problem); });
    if (!shown)
        document().report(shown.error());
}

Result<void> Studio::trySweeps(const QList<Sweep> &sweeps)
{
    Scene tried = scene();
    setSweeps(tried.comparison, sweeps);
    const auto withFiles = [&](const Cells &cells) { return readFilesOf(cells, scene(), document().assets()); };
    return makeCells(tried).and_then(withFiles).transform(
        [&] { document().edit(tr("Change Sweep"), [&](Scene &scene) { scene.comparison = tried.comparison; }); });
}

void Studio::choose(int cell)
{
    if (m_trial || cells().isSingle() || cell < 0 || cell >= cells().list.size())
        return;
    if (comparison().mode == CompareMode::Sweep)
        document().tryEdit(tr("Adopt %1").arg(cells().caption(cell)), [&](Scene &scene) {
            return adoptCell(scene, cell, document().assets().modelSource()).and_then([&] {
                return shareAdopted(scene, document());
            });
        });
    else
        document().edit(tr("Choose %1").arg(cells().caption(cell)),
                        [&](Scene &scene) { scene.comparison.chosen = cell; });
}

void Studio::refineAround(int cell)
{
    QList<Sweep> sweeps = comparison().sweeps;
    const QList<int> indices = valueIndices(sweeps, cell);
    for (qsizetype i = 0; i < sweeps.size(); ++i) {
        const auto [holder, settings] = sweptSettings(cells().list, sweeps[i].key);
        if (!holder)
            return;
        const qsizetype others = sweeps.size() == 2 ? sweeps[1 - i].values.size() : 1;
        const QStringList refined =
            refinedValues(*describe(*holder, settings.first()), sweeps[i].values, indices[i]);
        if (refined.size() * others <= maxCells)
            sweeps[i].values = refined;
    }
    const Result<void> shown =
        sweeps == comparison().sweeps
            ? std::unexpected(warning({}, tr("Nothing lies between this cell and its neighbours.")))
            : trySweeps(sweeps);
    if (!shown)
        document().report(shown.error());
}

void Studio::pin()
{
    document().edit(tr("Pin Snapshot"), [](Scene &scene) {
        const QString name = pinSnapshot(scene, nextSnapshotName(scene));
        QStringList shown = scene.comparison.shown;
        if (scene.comparison.layout == SnapshotLayout::Row && shown.size() >= 2 && shown.size() < maxCells) {
            shown.insert(shown.contains(QString()) ? shown.indexOf(QString()) : shown.size(), name);
        } else {
            shown = {name, {}};
        }
        if (scene.comparison.mode == CompareMode::Snapshots)
            showSnapshots(scene.comparison, shown);
        else if (scene.snapshots.size() > 1)
            scene.comparison.shown = shown;
    });
}

void Studio::askForPicture()
{
    const QString file = askFileToOpen(&m_workbench, tr("Compare with a Picture"), FileKind::Image);
    if (!file.isEmpty())
        pinPictureFile(file);
}

void Studio::pinPictureFile(const QString &file)
{
    document().assets().forget(file); // a new screenshot often takes the last one's name
    if (!loadWithProgress(document().assets(), file, [&](Assets &fork) { std::ignore = fork.image({file}); }))
        return;
    document().tryEdit(tr("Compare with a Picture"), [&](Scene &scene) {
        return document().assets().image({file}).transform([&](const QImage &) {
            if (scene.comparison.mode != CompareMode::Snapshots || scene.comparison.shown.size() > 2)
                scene.comparison.layout = SnapshotLayout::Wipe;
            showSnapshots(scene.comparison, {{}, pinPicture(scene, file)});
        });
    });
}

void Studio::show(const QStringList &snapshots)
{
    document().edit(tr("Show Snapshots"), [&](Scene &scene) {
        showSnapshots(scene.comparison, snapshots);
        if (snapshots.size() > 2 && snapshots.size() != comparison().shown.size())
            scene.comparison.layout = SnapshotLayout::Row;
    });
}

void Studio::setLayout(SnapshotLayout layout)
{
    document().edit(tr("Change A/B Layout"), [&](Scene &scene) { scene.comparison.layout = layout; });
}

void Studio::restore(const QString &snapshot)
{
    const QString stepName = tr("Restore %1").arg(snapshot);
    QStringList leftAlone;
    document().edit(stepName, [&](Scene &scene) { leftAlone = restoreSnapshot(scene, snapshot); });
    if (leftAlone.isEmpty())
        return;
    workbench().offer(
        tr("Restored in this scene alone, which now has its own copy of %1.").arg(fileNames(leftAlone, 4)),
        tr("Restore There Too"), [&document = document(), snapshot, stepName] {
            document.undoStack().undo();
            document.edit(stepName, [&](Scene &scene) { restoreSnapshot(scene, snapshot, Reach::AllUsers); });
        });
    workbench().limitOffer([this, step = document().stepCount()] { return document().stepCount() == step; });
}

bool Studio::keep(const QString &note)
{
    return document().tryEdit(tr("Keep Decision"), [&](Scene &scene) { return keepDecision(scene, note); });
}

} // namespace glint
