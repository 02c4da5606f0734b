#include "ui/unity/unity_files.h"

#include "core/unity/clipboard.h"
#include "core/unity/save_back.h"
#include "ui/document/operations.h"
#include "ui/document/write_question.h"
#include "ui/unity/drives_dialog.h"
#include "ui/workbench/workbench.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QUndoStack>

namespace glint {
namespace {

void paste(Document &document)
{
    const QString text = QGuiApplication::clipboard()->text();
    Problems warnings;
    editMaterialOf(document, currentTarget(document), QObject::tr("Paste Properties"), [&](Scene &scene, Id id) {
        return unity::pasteBlock(scene.editMaterial(id)->look, text, warnings);
    });
    document.report(warnings);
}

} // namespace

bool hasUnityEdits(const Scene &scene)
{
    return std::ranges::any_of(scene.materials, unity::needsSavingBack);
}

bool saveToUnity(Workbench &workbench)
{
    Document &document = workbench.document();
    const auto saved = document.save(planUnitySave, askInWindow(&workbench));
    if (!saved)
        return false;
    document.markMaterialsSaved(saved->scene);
    if (saved->receipt.changed.isEmpty())
        return true;
    const QString rest =
        document.isModified() ? QObject::tr(" Only a scene keeps your other changes.") : QString();
    workbench.offer(QObject::tr("Saved %1.").arg(fileNames(saved->receipt.changed, 8)) + rest, {}, {});
    return true;
}

void installUnityCommands(Workbench &workbench)
{
    Document &document = workbench.document();
    workbench.menu(Workbench::Menu::Edit).addSeparator();
    QAction *copy = workbench.addCommand(
        Workbench::Menu::Edit, "copyProperties", QObject::tr("Copy as Unity &Properties"), {}, [&document] {
            if (const Material *material = document.scene().material(document.selection().material))
                QGuiApplication::clipboard()->setText(unity::copiedBlock(material->look));
        });
    workbench.addCommand(Workbench::Menu::Edit, "pasteProperties", QObject::tr("Paste Unit&y Properties"), {},
                         [&document] { paste(document); });
    QAction *drives = workbench.addCommand(
        Workbench::Menu::Edit, "showDrives", QObject::tr("&What Drives What…"), {},
        [&workbench, &document] { showDrivesDialog(document, document.selection().material, &workbench); });
    drives->setStatusTip(QObject::tr("Choose which of a Unity material's properties the preview follows."));
    QAction *save = workbench.addCommand(Workbench::Menu::File, "saveUnityFiles", QObject::tr("Save to Unit&y"),
                                         {}, [&workbench] { saveToUnity(workbench); });
    const auto refresh = [&document, copy, drives, save] {
        const Material *material = document.scene().material(document.selection().material);
        copy->setEnabled(material != nullptr);
        drives->setEnabled(material && material->look.unity);
        save->setEnabled(hasUnityEdits(document.scene()));
    };
    // Not on sceneChanged(), which every move of the camera sends.
    QObject::connect(&document.undoStack(), &QUndoStack::indexChanged, copy, refresh);
    for (const auto signal : {&Document::saved, &Document::selectionChanged})
        QObject::connect(&document, signal, copy, refresh);
}

} // namespace glint
