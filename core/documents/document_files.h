#pragma once

#include "core/documents/file_history.h"
#include "core/documents/saving.h"

namespace glint {

/// What the user says to the concerns about a write.
enum class Answer {
    Cancel,
    Write,
    KeepBoth, ///< Leave the linked files alone. Edited parts become the scene's own, and the others stay linked.
};

struct Question
{
    Concerns concerns;
    bool canKeepBoth = false;
    bool hasEdits = true; ///< Whether the user has edited any of those files.
};

using Ask = std::function<Answer(const Question &)>;
using Planner = std::function<Result<SavePlan>(const Scene &)>;

/// All that an open document knows of the disk: where it is saved, what its files have held, and where it may
/// write. None of that goes back with an undo.
class DocumentFiles
{
public:
    DocumentFiles() = default;
    explicit DocumentFiles(const Scene &opened);

    /// Notes a file or folder that this user has chosen, as in a file dialog. Writing there needs no question.
    void trust(const QString &place) { m_places.add(place); }

    /// Brings a scene from the undo history into the present.
    void catchUp(Scene &scene, Assets &assets) const;
    /// See FileHistory::reread().
    Result<void> reread(Scene &scene, const QString &file, Assets &assets, Problems &problems);

    struct Saved
    {
        Scene scene;
        Receipt receipt;
        Problems warnings;
    };

    /// Takes in what other programs have changed, which `scene` keeps whatever happens then, and writes what
    /// `plan` makes of it. Gives nothing if the user cancelled.
    Result<std::optional<Saved>> save(Scene &scene, Assets &assets, const Planner &plan, const Ask &ask);

    /// Writes files that are made from the scene, such as an export or a picture.
    Result<Receipt> write(const Scene &scene, Assets &assets, const QList<FileWrite> &writes, const Ask &ask);

private:
    /// Gives the cause for each file that cannot be read.
    QHash<QString, QString> rereadAll(Scene &scene, Assets &assets);
    void noteSave(const Scene &before, const SavePlan &plan);
    void rememberPlaces(const Scene &scene) const;

    QString m_file;
    FileLink m_link;
    FileHistory m_history;
    TrustedPlaces m_places;
};

} // namespace glint
