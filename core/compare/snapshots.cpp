#include "core/compare/snapshots.h"

#include "core/base/text.h"

#include <QFileInfo>

#include <algorithm>

namespace glint {
namespace {

QString freeName(const Scene &scene, const QString &wanted)
{
    return uniqueName(wanted,
                      [&](const QString &name) { return scene.snapshot(name) || name == snapshotLabel({}); });
}

void replaceName(Comparison &comparison, const QString &name, const QString &replacement)
{
    std::ranges::replace(comparison.shown, name, replacement);
}

/// A comment stays where it was written, and is not copied into each snapshot.
void dropComments(Scene &scene)
{
    scene.extras.comments.clear();
    for (Material &material : scene.materials)
        material.look.extras.comments.clear();
    bool hasAny = false;
    forEachNode(scene.nodes, [&](const Node &node) { hasAny = hasAny || !node.extras.comments.isEmpty(); });
    if (hasAny) // looking is much quicker than editing
        editEachNode(scene.nodes, [](Node &node) { node.extras.comments.clear(); });
}

/// "Red: Exponent = 100", or a snapshot's name.
QString choiceName(const Cells &cells, int chosen)
{
    const QString subject = cells.across.name.text();
    return subject.isEmpty() ? cells.caption(chosen) : subject + " = " + cells.caption(chosen);
}

} // namespace

QString pinSnapshot(Scene &scene, const QString &name)
{
    return pinSnapshot(scene, name, scene);
}

QString pinSnapshot(Scene &scene, const QString &name, Scene look)
{
    look.comparison = {};
    look.snapshots.clear();
    look.decisions.clear();
    look.id.clear();
    look.spareEffects.clear();
    for (Variants &variants : look.variants) // it keeps only the name of the one that it shows
        variants = {{{variants.current}}, variants.current};
    look.savedCameras.clear();
    look.exportSettings = {};
    dropComments(look);

    scene.snapshots.append({freeName(scene, name), std::make_shared<const Scene>(std::move(look))});
    return scene.snapshots.last().name;
}

QString pinPicture(Scene &scene, const QString &file)
{
    scene.snapshots.append({.name = freeName(scene, QFileInfo(file).fileName()), .picture = file});
    return scene.snapshots.last().name;
}

void renameSnapshot(Scene &scene, const QString &name, const QString &wanted)
{
    const auto found = std::ranges::find(scene.snapshots, name, &Snapshot::name);
    if (found == scene.snapshots.end() || wanted.trimmed().isEmpty() || wanted.trimmed() == name)
        return;
    const QString renamed = freeName(scene, wanted.trimmed());
    replaceName(scene.comparison, name, renamed);
    for (Decision &decision : scene.decisions)
        replaceName(decision.comparison, name, renamed);
    found->name = renamed;
}

Result<void> removeSnapshot(Scene &scene, const QString &name)
{
    for (const Decision &decision : std::as_const(scene.decisions)) {
        if (decision.comparison.mode == CompareMode::Snapshots && decision.comparison.shown.contains(name)) {
            return failure({}, QString("\"%1\" is a candidate of the decision \"%2\": delete that decision first")
                                   .arg(name, decision.name));
        }
    }
    Comparison &comparison = scene.comparison;
    QStringList shown = comparison.shown;
    shown.removeAll(name);
    if (comparison.mode == CompareMode::Snapshots)
        showSnapshots(comparison, shown);
    comparison.shown = shown;
    scene.snapshots.removeIf([&](const Snapshot &snapshot) { return snapshot.name == name; });
    return {};
}

void showSnapshots(Comparison &comparison, const QStringList &names)
{
    const bool hadChoice = comparison.mode == CompareMode::Snapshots && comparison.chosen >= 0
                           && comparison.chosen < comparison.shown.size();
    comparison.chosen = hadChoice ? int(names.indexOf(comparison.shown.at(comparison.chosen))) : -1;
    comparison.mode = CompareMode::Snapshots;
    comparison.shown = names;
}

Result<void> keepDecision(Scene &scene, const QString &note)
{
    return attempt([&] {
        const int chosen = scene.comparison.chosen;
        const qsizetype count = require(makeCells(scene)).list.size();
        if (scene.comparison.mode == CompareMode::Single || chosen < 0 || chosen >= count)
            reject({}, "nothing has been chosen yet: click a cell of a sweep or of an A/B first");
        if (scene.comparison.mode == CompareMode::Snapshots && scene.comparison.shown.contains(QString()))
            replaceName(scene.comparison, {}, pinSnapshot(scene, "Candidate"));
        const QString name = choiceName(require(makeCells(scene)), chosen);
        scene.decisions.append({name, note.trimmed(), scene.comparison});
    });
}

Comparison reopened(const Decision &decision, Comparison comparison)
{
    const Comparison &kept = decision.comparison;
    comparison.mode = kept.mode;
    comparison.chosen = kept.chosen;
    if (kept.mode == CompareMode::Sweep) {
        comparison.sweeps = kept.sweeps;
    } else {
        comparison.shown = kept.shown;
        comparison.layout = kept.layout;
    }
    return comparison;
}

const Decision *shownDecision(const Scene &scene)
{
    const auto found = std::ranges::find_last_if(scene.decisions, [&](const Decision &decision) {
        return reopened(decision, scene.comparison) == scene.comparison;
    });
    return found.empty() ? nullptr : &found.front();
}

} // namespace glint
