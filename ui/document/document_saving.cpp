#include "core/materials/material_files.h"
#include "ui/document/document.h"
#include "ui/widgets/loading.h"
#include "ui/widgets/saving.h"

#include <QScopedValueRollback>
#include <QUndoStack>

// The members of Document that deal with files.

namespace glint {
namespace {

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

/// Runs `work` on another thread, with a copy of `files` and with its questions put on this one.
template<class Work>
auto inBackground(DocumentFiles &files, const Ask &ask, const Work &work)
{
    DocumentFiles copy = files;
    std::invoke_result_t<Work, DocumentFiles &, const Ask &> result;
    saveWithProgress([&](const InWindow &inWindow) {
        const Ask askFromHere = [&](const Question &question) {
            Answer answer = Answer::Cancel;
            inWindow([&] { answer = ask(question); });
            return answer;
        };
        try {
            result = work(copy, askFromHere);
        } catch (const std::bad_alloc &) {
            result = failure({}, "there is not enough memory to write the files");
        }
    });
    files = std::move(copy);
    return result;
}

} // namespace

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
    Scene scene = m_scene;
    DocumentFiles files = m_files;
    Problems problems;
    Result<void> read;
    const auto work = [&](Assets &assets) { read = files.reread(scene, file, assets, problems); };
    if (!loadWithProgress(m_assets, file, work))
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
    emit aboutToSave();
    const QScopedValueRollback writing(m_isWriting, true);
    Scene scene = m_scene;
    const auto saved = inBackground(m_files, ask, [&](DocumentFiles &files, const Ask &askFromThere) {
        return files.save(scene, m_assets, plan, askFromThere);
    });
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
    const Scene scene = m_scene;
    const auto receipt = inBackground(m_files, ask, [&](DocumentFiles &files, const Ask &askFromThere) {
        return files.write(scene, m_assets, writes, askFromThere);
    });
    if (!receipt)
        report(receipt.error());
    return receipt && receipt->declined.isEmpty();
}

void Document::showCaughtUp()
{
    Scene scene = m_scene;
    m_files.catchUp(scene, m_assets);
    if (m_saved)
        m_files.catchUp(*m_saved, m_assets);
    show(std::move(scene), m_selection);
}

} // namespace glint
