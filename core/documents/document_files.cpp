#include "core/documents/document_files.h"

#include "core/documents/documents.h"
#include "core/editing/links.h"

#include <QFileInfo>

namespace glint {
namespace {

/// A save's writes end with the file that the user named, unless they are all Unity's.
bool savesScene(const SavePlan &plan)
{
    return !plan.writes.isEmpty() && kindOfFile(plan.writes.last().file.path) == FileKind::Scene;
}

bool canKeepBoth(const SavePlan &plan, const Concerns &concerns)
{
    return savesScene(plan) && !std::ranges::contains(concerns, plan.scene.file, &Concern::file);
}

QStringList placesNamedBy(const Scene &scene)
{
    QStringList places = linksOf(scene).uniqueKeys() << scene.exportSettings.folder;
    for (const ExportSettings &other : scene.exportSettings.others)
        places.append(other.folder);
    return places;
}

} // namespace

DocumentFiles::DocumentFiles(const Scene &opened) : m_file(opened.file), m_link(opened.link), m_places(opened.file)
{
    // A model can lead to a Unity project's materials, but cannot bring values to write there.
    if (kindOfFile(opened.file) == FileKind::Model) {
        for (const QString &place : placesNamedBy(opened))
            trust(place);
    }
}

void DocumentFiles::catchUp(Scene &scene, Assets &assets) const
{
    scene.file = m_file;
    scene.link = m_link;
    m_history.catchUp(scene, assets);
}

Result<void> DocumentFiles::reread(Scene &scene, const QString &file, Assets &assets, Problems &problems)
{
    return m_history.reread(scene, file, assets, problems);
}

Result<std::optional<DocumentFiles::Saved>> DocumentFiles::save(Scene &scene, Assets &assets, const Planner &plan,
                                                                const Ask &ask)
{
    const QHash<QString, QString> unreadable = rereadAll(scene, assets);
    return attempt([&]() -> std::optional<Saved> {
        for (Scene saved = scene;;) {
            const SavePlan made = require(plan(saved));
            const QStringList edited = editedFilesOf(saved);
            const auto isUnedited = [&](const Concern &concern) {
                return unreadable.contains(concern.file) && !edited.contains(concern.file)
                       && !linkTo(saved, concern.file).value_or(FileLink()).isLeftAlone;
            };
            Answer answer = Answer::Cancel;
            const Receipt receipt = require(write(saved, assets, made.writes, [&](Question question) {
                for (Concern &concern : question.concerns) {
                    if (concern.kind == Concern::Kind::ChangedOnDisk)
                        concern.cause = unreadable.value(concern.file, concern.cause);
                }
                question.canKeepBoth = canKeepBoth(made, question.concerns);
                question.hasEdits = !std::ranges::all_of(question.concerns, isUnedited);
                return answer = ask(question);
            }));
            if (receipt.declined.isEmpty()) {
                noteSave(saved, made);
                return Saved{made.scene, receipt, made.warnings};
            }
            if (answer != Answer::KeepBoth || !canKeepBoth(made, receipt.declined))
                return std::nullopt;
            Concerns others = receipt.declined;
            others.removeIf(isUnedited);
            for (const Concern &concern : receipt.declined)
                (others.contains(concern) ? detachFile : leaveFileAlone)(saved, concern.file);
        }
    });
}

QHash<QString, QString> DocumentFiles::rereadAll(Scene &scene, Assets &assets)
{
    QHash<QString, QString> unreadable;
    for (const auto links = linksOf(scene); const auto &[file, link] : links.asKeyValueRange()) {
        if (holdsVersion(file, link.version) || !FileHistory::isBehind(scene, file) || !QFileInfo::exists(file))
            continue;
        Problems ignored;
        if (const Result<void> read = reread(scene, file, assets, ignored); !read)
            unreadable.insert(file, "another program has left this file unreadable: " + read.error().cause);
    }
    return unreadable;
}

void DocumentFiles::noteSave(const Scene &before, const SavePlan &plan)
{
    QStringList files;
    for (const FileWrite &write : plan.writes)
        files.append(write.file.path);
    m_history.noteSave(before, plan.scene, files);
    m_file = plan.scene.file;
    m_link = plan.scene.link;
    if (isUserFile(m_file))
        trust(QFileInfo(realPath(m_file)).path());
    rememberPlaces(plan.scene);
}

Result<Receipt> DocumentFiles::write(const Scene &scene, Assets &assets, const QList<FileWrite> &writes,
                                     const Ask &ask)
{
    QStringList agreed;
    const auto agrees = [&](const Concerns &concerns) {
        for (const Concern &concern : concerns) {
            if (concern.kind == Concern::Kind::ForeignPlace)
                agreed.append(concern.file);
        }
        return ask({concerns}) == Answer::Write;
    };
    const Result<Receipt> receipt = WriteGate{inputsOf(scene, assets), &m_places, agrees}.write(writes);
    if (!receipt || !receipt->declined.isEmpty() || agreed.isEmpty())
        return receipt;
    // The user has agreed to a linked file, or else to an export's folder.
    const auto links = linksOf(scene);
    for (const QString &file : std::as_const(agreed))
        trust(links.contains(file) ? file : QFileInfo(file).path());
    rememberPlaces(scene);
    return receipt;
}

void DocumentFiles::rememberPlaces(const Scene &scene) const
{
    m_places.remember(scene.file, placesNamedBy(scene));
}

} // namespace glint
