#pragma once

#include "core/assets/assets.h"
#include "core/documents/document_files.h"
#include "core/editing/settings.h"
#include "ui/document/selection.h"

#include <QObject>

class QUndoStack;

namespace glint {

/// The open scene with its undo history and selection. Every change that can be undone goes through edit().
class Document : public QObject
{
    Q_OBJECT

public:
    using ProblemFilter = std::function<bool(const Problem &)>;

    static constexpr int mostUndoSteps = 1000;

    explicit Document(Assets &assets, QObject *parent = nullptr);
    ~Document() override;

    const Scene &scene() const { return m_scene; }
    Assets &assets() const { return m_assets; }
    QUndoStack &undoStack() const { return *m_undoStack; }
    /// How many steps lead to the scene as it is. Unlike the stack's index, it goes on rising at the limit.
    int stepCount() const;
    /// The scene's meshes in world space, worked out when first asked for after a change.
    const PlacedMeshes &placedMeshes() const;

    /// Starts over with another scene and no history.
    void reset(Scene scene);
    /// Takes the scene as save() gave it back.
    void markSaved(Scene scene);
    /// Takes the scene after only its linked materials were written. The document stays modified if anything else
    /// has changed.
    void markMaterialsSaved(Scene scene);
    /// No file holds the scene as it is, whatever is undone.
    void markUnsaved();
    bool isModified() const;

    /// One undo step, unless nothing changes.
    void edit(const QString &name, const std::function<void(Scene &)> &change);
    /// One undo step for a change that can fail. A failure changes nothing and is reported.
    bool tryEdit(const QString &name, const std::function<Result<void>(Scene &)> &change);
    /// Sets a value, also in the materials that are edited together with the setting's.
    bool set(const Setting &setting, const Value &value);
    /// An edit that follows a model or an image which changed on disk. It can be undone, but is no unsaved change.
    bool reload(const QString &name, const std::function<Result<void>(Scene &)> &change);

    /// Merges in a linked material, entity or effect that another program has changed. That is no undo step: the
    /// change stays, whatever is undone. A failure is reported.
    bool reread(const QString &file);

    /// Writes what `plan` makes of the scene, and reports what goes wrong. `plan` is called on another thread. The
    /// caller takes the scene that this gives.
    std::optional<DocumentFiles::Saved> save(const Planner &plan, const Ask &ask);
    /// Saves a part of the scene to a file of its own. Linking the scene to it is one undo step.
    bool savePart(const QString &stepName, const Planner &plan, const Ask &ask);
    /// Writes files that are made from the scene. False if the user declined, or after reporting a failure.
    bool write(const QList<FileWrite> &writes, const Ask &ask);
    /// Events are handled during a write, but must neither edit the scene nor read its files again.
    bool isWriting() const { return m_isWriting; }
    /// See DocumentFiles::trust().
    void trust(const QString &place) { m_files.trust(place); }

    /// All edits until endGesture() are one undo step: a drag, a held key, an open colour picker.
    void beginGesture();
    void endGesture();
    /// Ends the gesture and takes its edits back.
    void cancelGesture();

    /// Looking around is saved with the scene, but is no undo step and no unsaved change.
    void navigate(const Camera &camera);

    const Selection &selection() const { return m_selection; }
    void select(const Selection &selection);
    /// The other materials that get each value which is set on the tuned one. Tuning a material that is none of
    /// them ends that.
    QList<Id> editedTogether() const;
    void setEditedTogether(const QList<Id> &others);
    /// A setting, and then what means the same in those materials.
    QList<Setting> withCounterparts(const Setting &setting) const;

    /// Tells the user, in the banner and the Problems list.
    void report(const Problem &problem);
    void report(const Problems &problems);
    /// Takes back all that was reported about a file.
    void withdraw(const QString &file);
    /// For a file in which only values were replaced: what was doubtful in it still is.
    void withdrawErrors(const QString &file);

signals:
    void sceneChanged();
    void sceneReplaced(); ///< By reset(), before sceneChanged().
    /// After sceneChanged(), for a new edit: undoing and redoing bring a scene that was seen and wanted.
    void edited(const glint::Scene &before);
    /// An edit was refused or cancelled, so the control that asked for it shows a value that the scene lacks.
    void declined();
    void selectionChanged();
    void aboutToSave(); ///< The last moment for edits that are on their way.
    void saved();
    void reported(const glint::Problem &problem);
    void withdrawn(const glint::Document::ProblemFilter &isOver);

private:
    class Step;
    static constexpr int noGesture = -1; ///< As a command's id, it never merges.

    /// Makes an edit's result the next undo step. False if it was cancelled or came to nothing.
    bool take(const QString &name, Scene after);
    void show(Scene scene, const Selection &selection);
    void showCaughtUp();
    void restore(Scene scene, const Selection &selection, bool movesCamera);

    Assets &m_assets;
    Scene m_scene;
    Selection m_selection;
    QList<Id> m_together; ///< With the tuned material.
    QUndoStack *m_undoStack;
    DocumentFiles m_files;
    bool m_isWriting = false;
    std::optional<Scene> m_saved; ///< As it was opened or last saved.
    int m_gesture = noGesture;
    int m_gestureCount = 0;
    Scene m_gestureStart;
    mutable std::optional<PlacedMeshes> m_meshes;
    mutable quint64 m_meshesRevision = 0;
};

} // namespace glint
