#include "ui/document/document.h"

#include "core/compare/exponent.h"
#include "core/documents/documents.h"
#include "core/editing/edits.h"
#include "core/editing/own_effects.h"
#include "core/editing/sky_edits.h"
#include "core/scene/node_changes.h"
#include "core/scene/shapes.h"
#include "core/scene/unity_link.h"
#include "core/unity/attributes.h"
#include "ui/document/gloss_word.h"
#include "ui/widgets/loading.h"

#include <QUndoStack>

namespace glint {

/// The one undo command: it swaps whole scenes, and merges with the rest of its gesture.
class Document::Step : public QUndoCommand
{
public:
    Step(Document &document, const QString &name, Scene after)
        : QUndoCommand(name), m_document(document), m_before(document.m_scene), m_after(std::move(after)),
          m_selectionBefore(document.m_selection), m_number(document.stepCount() + 1),
          m_gesture(document.m_gesture), m_movesCamera(m_before.camera != m_after.camera)
    {
    }

    int number() const { return m_number; }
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
    int m_number;
    int m_gesture;
    bool m_movesCamera;
};

namespace {

/// Reads what an edit brings in before anything is drawn with it. False if the user gave up.
bool readAssets(Scene edited, const Scene &before, Assets &assets)
{
    edited.nodes = nodesChangedSince(edited.nodes, before.nodes); // an edit's cost must not grow with the scene
    const bool showsUnread = edited.comparison != before.comparison && !areShownSnapshotsReady(edited, assets);
    const auto read = [&](Assets &fork) {
        assetProblems(edited, fork);
        if (showsUnread)
            readComparedFiles(edited, fork);
    };
    return (!showsUnread && areAssetsReady(edited, assets)) || loadWithProgress(assets, {}, read);
}

bool bringsModel(const Scene &edited, const Scene &before)
{
    const auto hasModel = [](const Node &node) { return !node.mesh.isEmpty() && !isBuiltinMesh(node.mesh); };
    return std::ranges::any_of(nodesChangedSince(edited.nodes, before.nodes), hasModel);
}

/// The Unity code whose keywords a setting governs, if any.
SharedUnityCode codeSwitchedBy(const Setting &setting, const Scene &scene)
{
    const Material *material = setting.group == Setting::Group::Unity ? scene.material(setting.owner) : nullptr;
    const UnityLink *link = material ? material->look.unity.get() : nullptr;
    const Property *property = link ? link->property(setting.name) : nullptr;
    const bool isSwitch = property && !unity::keywordsOf(*property, property->defaultValue).isEmpty();
    return isSwitch ? link->code : SharedUnityCode();
}

} // namespace

Document::Document(Assets &assets, QObject *parent)
    : QObject(parent), m_assets(assets), m_undoStack(new QUndoStack(this))
{
    m_undoStack->setUndoLimit(mostUndoSteps);
}

Document::~Document()
{
    m_undoStack->disconnect(); // it announces its own clearing, when nobody is left to listen
}

int Document::stepCount() const
{
    const auto *oldest = static_cast<const Step *>(m_undoStack->command(0));
    return (oldest ? oldest->number() - 1 : 0) + m_undoStack->index();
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

void Document::edit(const QString &name, const std::function<void(Scene &)> &change)
{
    Scene after = m_scene;
    change(after);
    if (after != m_scene && !take(name, std::move(after)))
        emit declined();
}

bool Document::take(const QString &name, Scene after)
{
    if (!readAssets(after, m_scene, m_assets))
        return false;
    const qsizetype materials = after.materials.size();
    // Taking a material off a model bares its own. One that cannot be read has been reported already.
    Problems warnings;
    if (bringsModel(after, m_scene))
        std::ignore = bindModelMaterials(after, m_assets, warnings);
    report(followSky(after, m_scene, m_assets));
    if (after == m_scene)
        return false;
    followGloss(after, m_scene, preferredGlossWord());
    shareEffectEdits(after, m_scene);
    keepOwnEffects(after, m_scene);
    if (after.materials.size()
        != m_scene.materials.size()) // a model's Unity materials may have been read long ago
        m_files.catchUp(after, m_assets);
    if (after.materials.size() != materials && !readAssets(after, m_scene, m_assets))
        return false;
    const Scene before = m_scene;
    m_undoStack->push(new Step(*this, name, std::move(after)));
    emit edited(before);
    return true;
}

bool Document::tryEdit(const QString &name, const std::function<Result<void>(Scene &)> &change)
{
    Scene after = m_scene;
    const Result<void> result = change(after);
    if (result) {
        edit(name, [&](Scene &scene) { scene = std::move(after); });
    } else {
        report(result.error());
        emit declined();
    }
    return result.has_value();
}

bool Document::set(const Setting &setting, const Value &value)
{
    const std::optional<Property> property = describe(m_scene, setting);
    if (const auto *chosen = std::get_if<QString>(&value))
        trust(*chosen);
    const QString name = tr("Change %1").arg(property ? property->label : setting.name);
    const auto change = [settings = withCounterparts(setting), value](Scene &scene) {
        return attempt([&] {
            for (const Setting &one : settings)
                require(glint::write(scene, one, value));
        });
    };
    // Code is checked once for each set of keywords, so a trial on another thread spares the edit that wait.
    if (const SharedUnityCode code = codeSwitchedBy(setting, m_scene)) {
        Scene trial = m_scene;
        if (!loadWithProgress(m_assets, code->file, [&](Assets &) { std::ignore = change(trial); })) {
            emit declined();
            return false;
        }
    }
    return tryEdit(name, change);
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
