#include "ui/document/document.h"

#include "core/compare/exponent.h"
#include "core/documents/documents.h"
#include "core/editing/edits.h"
#include "core/editing/own_effects.h"
#include "core/editing/sky_edits.h"
#include "core/materials/material_files.h"
#include "core/scene/node_changes.h"
#include "ui/document/gloss_word.h"
#include "ui/widgets/loading.h"

#include <QScopedValueRollback>
#include <QUndoStack>

namespace glint {

/// The one undo command: it swaps whole scenes, and merges with the rest of its gesture.
class Document::Step : public QUndoCommand
{
public:
    Step(Document &document, const QString &name, Scene after)
        : QUndoCommand(name), m_document(document), m_before(document.m_scene), m_after(std::move(after)),
          m_selectionBefore(document.m_selection), m_gesture(document.m_gesture),
          m_movesCamera(m_before.camera != m_after.camera)
    {
    }

    int id() const override { return m_gesture; }

    bool mergeWith(const QUndoCommand *other) override
    {
        const auto &next = static_cast<const Step &>(*other);
        m_after = next.m_after;
        m_movesCamera |= next.m_movesCamera;
        if (!m_movesCamera)
            m_before.camera = m_after.camera;
        setObsolete(m_before == m_after);
        return true;
    }

    void undo() override
    {
        m_selectionAfter = m_document.m_selection;
        m_document.restore(m_before, m_selectionBefore, m_movesCamera);
    }

    void redo() override
    {
        if (m_selectionAfter)
            m_document.restore(m_after, *m_selectionAfter, m_movesCamera);
        else
            m_document.show(m_after, m_document.m_selection);
    }

private:
    Document &m_document;
    Scene m_before;
    Scene m_after;
    Selection m_selectionBefore;
    std::optional<Selection> m_selectionAfter; ///< Known once it has been undone.
    int m_gesture;
    bool m_movesCamera;
};

namespace {

/// The selection without what the scene lacks, and with a material to tune wherever there is one.
Selection repaired(const Scene &scene, Selection selection)
{
    const Node *node = scene.node(selection.node);
    if (!node)
        selection.node = Id::None;
    if (!node || node->mesh.isEmpty())
        selection.piece.clear();
    if (scene.material(selection.material))
        return selection;
    if (node && !node->mesh.isEmpty())
        selection.material = materialsOf(*node).value(0, Id::None);
    else
        selection.material = scene.materials.isEmpty() ? Id::None : scene.materials.first().id;
    return selection;
}

/// What an edit makes of the selection: a piece goes with its mesh, and a variant's materials take over.
Selection followed(Selection selection, const Scene &before, const Scene &after, Assets &assets)
{
    const Node *old = before.node(selection.node);
    const Node *node = after.node(selection.node);
    if (!old || !node)
        return selection;
    if (old->mesh != node->mesh) {
        selection.piece.clear();
    } else if (old->variant != node->variant) {
        const auto instancesOf = [&](const Node &one) {
            return placeMeshes({.nodes = {one}}, assets.modelSource()).instances;
        };
        const QList<Instance> shown = instancesOf(*old);
        const QList<Instance> toShow = instancesOf(*node);
        for (const auto &[was, now] : std::views::zip(shown, toShow)) {
            if (was.material == selection.material && now.material != was.material)
                return {selection.node, now.material, selection.piece};
        }
    }
    return selection;
}

/// Reads what an edit brings in before anything is drawn with it. False if the user gave up.
bool readAssets(Scene edited, bool hasNewMeshes, Assets &assets)
{
    // A slider's cost must not grow with the scene.
    if (!hasNewMeshes)
        edited.nodes.clear();
    return areAssetsReady(edited, assets)
           || loadWithProgress(assets, {}, [&](Assets &fork) { assetProblems(edited, fork); });
}

/// Whether all that has changed since `saved` is in the files of linked materials or in the open effect's, or is
/// only a way of looking.
bool differsOnlyInFiles(Scene scene, const Scene &saved)
{
    for (Material &material : scene.materials) {
        const Material *before = saved.material(material.id);
        if (before && isHeldByItsFiles(material)) {
            material.look = before->look;
            material.original = before->original;
        } else if (before && material.look.effect.name == scene.file) {
            material.look.takeEffectOf(before->look);
        }
    }
    scene.camera = saved.camera;
    if (kindOfFile(scene.file) != FileKind::Scene)
        scene.comparison = saved.comparison;
    return scene == saved;
}

/// What there is to tune: the first light, and a material whose effect was left unfinished, or the first mesh's.
Selection firstSelection(const Scene &scene)
{
    Selection selection;
    const auto unfinished = std::ranges::find_if(
        scene.materials, [](const Material &one) { return one.look.effectDraft.has_value(); });
    if (unfinished != scene.materials.end())
        selection.material = unfinished->id;
    forEachNode(scene.nodes, [&](const Node &node) {
        if (selection.node == Id::None && node.light)
            selection.node = node.id;
        if (selection.material == Id::None)
            selection.material = materialsOf(node).value(0, Id::None);
    });
    return selection;
}

} // namespace

Document::Document(Assets &assets, QObject *parent)
    : QObject(parent), m_assets(assets), m_undoStack(new QUndoStack(this))
{
}

Document::~Document()
{
    m_undoStack->disconnect(); // it announces its own clearing, when nobody is left to listen
}

const PlacedMeshes &Document::placedMeshes() const
{
    if (!m_meshes || m_meshesRevision != m_assets.revision()) {
        m_meshes = placeMeshes(m_scene, m_assets.modelSource());
        m_meshesRevision = m_assets.revision();
    }
    return *m_meshes;
}

void Document::reset(Scene scene)
{
    endGesture();
    m_scene = std::move(scene);
    m_saved = m_scene;
    m_meshes.reset();
    m_together.clear();
    m_selection = repaired(m_scene, firstSelection(m_scene));
    m_files = DocumentFiles(m_scene);
    m_undoStack->clear();
    emit sceneReplaced();
    emit sceneChanged();
    emit selectionChanged();
}

void Document::markSaved(Scene scene)
{
    m_saved = scene;
    show(std::move(scene), m_selection);
    m_undoStack->setClean();
    emit saved();
}

void Document::markMaterialsSaved(Scene scene)
{
    if (m_saved && differsOnlyInFiles(scene, *m_saved)) {
        markSaved(std::move(scene));
        return;
    }
    show(std::move(scene), m_selection);
    m_undoStack->resetClean();
    emit saved();
}

void Document::markUnsaved()
{
    m_saved.reset();
    m_undoStack->resetClean();
}

bool Document::isModified() const
{
    return !m_undoStack->isClean();
}

void Document::edit(const QString &name, const std::function<void(Scene &)> &change)
{
    Scene after = m_scene;
    change(after);
    const bool hasNewMeshes = !placeSameMeshes(after.nodes, m_scene.nodes);
    if (after == m_scene || !readAssets(after, hasNewMeshes, m_assets))
        return;
    const qsizetype materials = after.materials.size();
    // Taking a material off a model bares its own. One that cannot be read has been reported already.
    Problems warnings;
    if (hasNewMeshes)
        std::ignore = bindModelMaterials(after, m_assets, warnings);
    report(followSky(after, m_scene, m_assets));
    if (after == m_scene) {
        emit sceneChanged(); // the row that asked must show the old value again
        return;
    }
    followGloss(after, m_scene, preferredGlossWord());
    shareEffectEdits(after, m_scene);
    keepOwnEffects(after, m_scene);
    if (after.materials.size()
        != m_scene.materials.size()) // a model's Unity materials may have been read long ago
        m_files.catchUp(after, m_assets);
    if (after.materials.size() != materials && !readAssets(after, hasNewMeshes, m_assets))
        return;
    const Scene before = m_scene;
    m_undoStack->push(new Step(*this, name, std::move(after)));
    emit edited(before);
}

bool Document::tryEdit(const QString &name, const std::function<Result<void>(Scene &)> &change)
{
    Scene after = m_scene;
    const Result<void> result = change(after);
    if (result)
        edit(name, [&](Scene &scene) { scene = std::move(after); });
    else
        report(result.error());
    return result.has_value();
}

bool Document::set(const Setting &setting, const Value &value)
{
    const std::optional<Property> property = describe(m_scene, setting);
    if (const auto *chosen = std::get_if<QString>(&value))
        trust(*chosen);
    return tryEdit(tr("Change %1").arg(property ? property->label : setting.name), [&](Scene &scene) {
        return attempt([&] {
            for (const Setting &one : withCounterparts(setting))
                require(glint::write(scene, one, value));
        });
    });
}

bool Document::reload(const QString &name, const std::function<Result<void>(Scene &)> &change)
{
    const bool wasModified = isModified();
    const bool isDone = tryEdit(name, change);
    if (!wasModified)
        m_undoStack->setClean();
    emit sceneChanged(); // an image or a model changes the picture without changing the scene
    return isDone;
}

bool Document::reread(const QString &file)
{
    // Finding a Unity material's shader and images can take seconds.
    Scene scene = m_scene;
    DocumentFiles files = m_files;
    Problems problems;
    Result<void> read;
    const auto work = [&](Assets &assets) { read = files.reread(scene, file, assets, problems); };
    if (!formatOf(file).has(FileCapability::InUnityProject))
        work(m_assets);
    else if (!loadWithProgress(m_assets, file, work))
        return false;
    withdraw(file);
    if (read) {
        m_files = std::move(files);
        showCaughtUp();
    }
    report(read ? problems : Problems{read.error()});
    return read.has_value();
}

std::optional<DocumentFiles::Saved> Document::save(const Planner &plan, const Ask &ask)
{
    const QScopedValueRollback writing(m_isWriting, true);
    Scene scene = m_scene;
    const Result<std::optional<DocumentFiles::Saved>> saved = m_files.save(scene, m_assets, plan, ask);
    showCaughtUp();
    if (!saved)
        report(saved.error());
    if (!saved || !*saved)
        return std::nullopt;
    for (const QString &file : (*saved)->receipt.changed)
        withdrawErrors(file);
    report((*saved)->warnings);
    return *saved;
}

bool Document::savePart(const QString &stepName, const Planner &plan, const Ask &ask)
{
    const std::optional<DocumentFiles::Saved> saved = save(plan, ask);
    if (saved)
        edit(stepName, [&](Scene &scene) { scene = saved->scene; });
    return saved.has_value();
}

bool Document::write(const QList<FileWrite> &writes, const Ask &ask)
{
    const QScopedValueRollback writing(m_isWriting, true);
    const Result<Receipt> receipt = m_files.write(Scene(m_scene), m_assets, writes, ask);
    if (!receipt)
        report(receipt.error());
    return receipt && receipt->declined.isEmpty();
}

void Document::beginGesture()
{
    if (m_gesture != noGesture)
        return;
    m_gesture = ++m_gestureCount;
    m_gestureStart = m_scene;
}

void Document::endGesture()
{
    m_gesture = noGesture;
    m_gestureStart = {};
}

void Document::cancelGesture()
{
    if (m_gesture == noGesture)
        return;
    m_files.catchUp(m_gestureStart, m_assets);
    edit(tr("Cancel"), [&](Scene &scene) { scene = m_gestureStart; });
    endGesture();
}

void Document::navigate(const Camera &camera)
{
    if (camera == m_scene.camera)
        return;
    m_gestureStart.camera = camera;
    m_scene.camera = camera;
    if (m_meshes && m_meshes->isFollowing)
        m_meshes.reset();
    emit sceneChanged();
}

void Document::select(const Selection &selection)
{
    const Selection wanted = repaired(m_scene, selection);
    if (!m_together.contains(wanted.material))
        m_together.clear();
    if (std::exchange(m_selection, wanted) != wanted)
        emit selectionChanged();
}

void Document::report(const Problem &problem)
{
    emit reported(problem);
}

void Document::report(const Problems &problems)
{
    for (const Problem &problem : problems)
        report(problem);
}

void Document::withdraw(const QString &file)
{
    emit withdrawn([file](const Problem &problem) { return problem.place.file == file; });
}

void Document::withdrawErrors(const QString &file)
{
    emit withdrawn([file](const Problem &problem) {
        return problem.place.file == file && problem.severity == Severity::Error;
    });
}

void Document::show(Scene scene, const Selection &selection)
{
    if (m_meshes && (m_meshes->isFollowing || !placeSameMeshes(scene.nodes, m_scene.nodes)))
        m_meshes.reset();
    const Selection wanted =
        repaired(scene, selection == m_selection ? followed(selection, m_scene, scene, m_assets) : selection);
    m_scene = std::move(scene);
    const bool isSelectionNew = std::exchange(m_selection, wanted) != wanted;
    emit sceneChanged();
    if (isSelectionNew)
        emit selectionChanged();
}

void Document::showCaughtUp()
{
    Scene scene = m_scene;
    m_files.catchUp(scene, m_assets);
    if (m_saved)
        m_files.catchUp(*m_saved, m_assets);
    show(std::move(scene), m_selection);
}

void Document::restore(Scene scene, const Selection &selection, bool movesCamera)
{
    if (!movesCamera)
        scene.camera = m_scene.camera;
    m_files.catchUp(scene, m_assets);
    if (m_gesture != noGesture) {
        m_gesture = ++m_gestureCount;
        m_gestureStart = scene;
    }
    show(std::move(scene), selection);
}

} // namespace glint
