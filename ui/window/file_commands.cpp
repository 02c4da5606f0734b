#include "ui/window/file_commands.h"

#include "core/base/text.h"
#include "core/documents/collecting.h"
#include "core/glb/glb.h"
#include "core/unity/reading.h"
#include "ui/code/effect_commands.h"
#include "ui/document/operations.h"
#include "ui/document/write_question.h"
#include "ui/export/material_copy.h"
#include "ui/presets/preset_library.h"
#include "ui/recovery/recovery.h"
#include "ui/theme/theme.h"
#include "ui/unity/unity_files.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/loading.h"
#include "ui/window/save_notice.h"
#include "ui/workbench/workbench.h"

#include <QApplication>
#include <QDir>
#include <QFileOpenEvent>
#include <QMenu>
#include <QMessageBox>
#include <QOperatingSystemVersion>
#include <QSettings>
#include <QTimer>
#include <QUndoStack>

namespace glint {
namespace {

constexpr QLatin1StringView recentKey("recentFiles");

void remember(const QString &file)
{
    constexpr qsizetype mostRecent = 10;
    if (!isUserFile(file))
        return;
    startDialogsBeside(file);
    QStringList files = QSettings().value(recentKey).toStringList();
    files.removeAll(file);
    files.prepend(file);
    QSettings().setValue(recentKey, files.mid(0, mostRecent));
}

Result<Scene> load(const QString &file, Assets &assets, Problems &warnings)
{
    Result<Scene> scene = file.isEmpty() ? starterScene(assets) : openFile(file, assets, warnings);
    if (!scene)
        return scene;
    // This reads the images too, which the first frame would otherwise wait for.
    for (const Problem &problem : assetProblems(*scene, assets)) {
        if (!warnings.contains(problem))
            warnings.append(problem);
    }
    return scene;
}

bool isEdited(const Material &material)
{
    return material.isEdited() || material.look.differsFromEffectFile() || !QFileInfo::exists(material.file);
}

} // namespace

FileCommands::FileCommands(Workbench &workbench)
    : QObject(&workbench), m_workbench(workbench), m_document(workbench.document()),
      m_recovery(new Recovery(workbench, [this] { return mayDiscard(); }))
{
    QMenu &menu = workbench.menu(Workbench::Menu::File);
    const auto add = [&](const QString &name, const QString &text, const QKeySequence &shortcut,
                         const std::function<void()> &run) {
        return workbench.addCommand(Workbench::Menu::File, name, text, shortcut, run);
    };
    add("new", tr("&New"), QKeySequence::New, [this] { open({}); })->setIcon(icon("file-plus"));
    add("open", tr("&Open…"), QKeySequence::Open, [this] {
        const QString file = askFileToOpen(&m_workbench, tr("Open"), FileKind::Unknown);
        if (!file.isEmpty())
            open(file);
    })->setIcon(icon("folder-open"));

    QMenu *recent = menu.addMenu(tr("Open &Recent"));
    recent->setObjectName("recentMenu");
    recent->setToolTipsVisible(true);
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { listRecent(*recent); });
    QMenu *examples = menu.addMenu(tr("Open &Example"));
    for (const Preset &preset : listPresets(PresetKind::Scene)) {
        examples->addAction(plainMenuText(preset.name), this, [this, preset] { open(preset.file); })
            ->setObjectName("example:" + QFileInfo(preset.file).completeBaseName());
    }
    add("recover", tr("Recover &Unsaved Work…"), {}, [this] {
        if (!m_recovery->offer())
            m_workbench.offer(tr("There is no unsaved work to recover."), {}, {});
    });
    add("importModel", tr("&Import Model…"), Qt::CTRL | Qt::Key_I, [this] { importModel(); });
    menu.addSeparator();
    QAction *saveAction = add("save", tr("&Save"), QKeySequence::Save, [this] { save(); });
    saveAction->setIcon(icon("save"));
    showWhatSaveChanges(workbench, *saveAction);
    add("saveAs", tr("Save &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, [this] { saveAs(); });
    add("saveGlb", tr("Save the Model as &GLB…"), {}, [this] { saveGlb(); });
    add("collectFiles", tr("&Collect Files…"), {}, [this] { collect(); });
    menu.addSeparator();

    connect(&m_document, &Document::sceneReplaced, this, &FileCommands::refreshTitle);
    connect(&m_document, &Document::saved, this, &FileCommands::refreshTitle);
    connect(&m_document.undoStack(), &QUndoStack::cleanChanged, this, &FileCommands::refreshTitle);
    if (QOperatingSystemVersion::currentType() == QOperatingSystemVersion::MacOS)
        QCoreApplication::instance()->installEventFilter(this);
}

// The Finder hands files over as events, not as arguments.
bool FileCommands::eventFilter(QObject *, QEvent *event)
{
    if (event->type() != QEvent::FileOpen)
        return false;
    openAfterDialogs(static_cast<QFileOpenEvent *>(event)->file());
    return true;
}

// No dialog holds such an event back, and the one that is open may be saving this document.
void FileCommands::openAfterDialogs(const QString &file)
{
    if (QApplication::activeModalWidget())
        QTimer::singleShot(std::chrono::milliseconds(100), this, [this, file] { openAfterDialogs(file); });
    else
        open(file);
}

void FileCommands::addQuitCommand()
{
    m_workbench.menu(Workbench::Menu::File).addSeparator();
    m_workbench
        .addCommand(Workbench::Menu::File, "quit", tr("&Quit"), Qt::CTRL | Qt::Key_Q,
                    [this] { m_workbench.close(); })
        ->setMenuRole(QAction::QuitRole);
}

bool FileCommands::open(const QString &file, const QList<Override> &overrides)
{
    const bool willBeRefused =
        !file.isEmpty() && QList{FileKind::Unknown, FileKind::Image}.contains(kindOfFile(file));
    if (!willBeRefused && !mayDiscard())
        return false;
    const QString path = file.startsWith("preset:") ? resolvePath(file, {})
                         : file.isEmpty()           ? file
                                                    : QFileInfo(file).absoluteFilePath();
    Assets &assets = m_document.assets();
    Problems warnings;
    Result<Scene> scene;
    const auto read = [&](Assets &fork) {
        scene = load(path, fork, warnings);
        if (scene)
            readComparedFiles(*scene, fork);
    };
    if (!loadWithProgress(assets, path, read))
        return false;
    if (!scene) {
        m_document.report(scene.error());
        return false;
    }
    assets.forgetAllBut(filesUsedBy(*scene, assets));
    m_document.reset(std::move(*scene));
    m_document.report(warnings);
    remember(path);
    if (!overrides.isEmpty())
        m_document.tryEdit(tr("Set Values"),
                           [&](Scene &edited) { return applyOverrides(edited, overrides, assets.modelSource()); });
    return true;
}

bool FileCommands::mayClose()
{
    if (!mayDiscard())
        return false;
    m_recovery->discard();
    return true;
}

bool FileCommands::mayDiscard()
{
    if (!m_document.isModified())
        return true;
    QMessageBox box(&m_workbench);
    box.setWindowTitle(tr("Unsaved Changes"));
    box.setTextFormat(Qt::PlainText);
    box.setText(tr("Save the changes to %1?").arg(documentName()));
    if (const Scene &scene = m_document.scene(); unity::isUnityFile(scene.file) && !hasUnityEdits(scene))
        box.setText(tr("%1 has no place for your other changes. Save them as a scene?").arg(documentName()));
    else if (kindOfFile(scene.file) == FileKind::Model)
        box.setText(tr("Save your work on %1 as a scene? The model stays as it is.").arg(documentName()));
    if (const QStringList others = otherFilesOfSave(m_document.scene()); !others.isEmpty())
        box.setInformativeText(tr("Saving also changes %1.").arg(fileNames(others, 8)));
    box.setStandardButtons(QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    // Saving a material alone may leave the rest unsaved.
    return answer == QMessageBox::Discard
           || (answer == QMessageBox::Save && save() && (!m_document.isModified() || saveAs()));
}

bool FileCommands::save()
{
    const Scene &scene = m_document.scene();
    const QString file = scene.file;
    if (isUserFile(file) && kindOfFile(file) == FileKind::Scene)
        return saveTo(file);
    if (isUserFile(file) && scene.materials.size() == 1 && scene.materials.first().look.effect.name == file)
        return saveEffect(m_workbench, scene.materials.first().id, file);
    if (hasUnityEdits(scene))
        return saveToUnity(m_workbench);
    const bool showsMaterialFile = isUserFile(file) && scene.materials.size() == 1
                                   && scene.materials.first().isInOwnFile()
                                   && scene.materials.first().file == file;
    if (showsMaterialFile && !m_document.isModified())
        return true;
    if (!showsMaterialFile || unity::isUnityFile(file) || !isEdited(scene.materials.first()))
        return saveAs();
    if (!saveTo(file))
        return false;
    if (m_document.isModified()) {
        m_workbench.offer(tr("Saved the material. Only a scene keeps your other changes."), tr("Save as Scene…"),
                          [this] { saveAs(); });
    }
    return true;
}

bool FileCommands::saveAs()
{
    const QFileInfo old(m_document.scene().file);
    QString suggestion = old.filePath().isEmpty() ? documentName() : old.completeBaseName();
    if (isUserFile(old.filePath()))
        suggestion = old.dir().filePath(suggestion);
    const QString file = askFileToSave(&m_workbench, tr("Save As"),
                                       savedTypes(FileKind::Scene) + savedTypes(FileKind::Material), suggestion);
    if (kindOfFile(file) == FileKind::Material)
        saveMaterialCopy(m_workbench, file);
    return kindOfFile(file) == FileKind::Scene && saveTo(file);
}

bool FileCommands::saveTo(const QString &file)
{
    m_document.trust(file);
    const auto saved =
        m_document.save([&](const Scene &scene) { return planSave(scene, file, SharedFiles::WriteBack); },
                        askInWindow(&m_workbench));
    if (!saved)
        return false;
    m_document.withdraw(file);
    if (const QStringList &changed = saved->receipt.changed; changed.size() > changed.count(saved->scene.file))
        m_workbench.offer(tr("Saved %1.").arg(fileNames(changed, 8)), {}, {});
    if (kindOfFile(file) == FileKind::Scene)
        m_document.markSaved(saved->scene);
    else
        m_document.markMaterialsSaved(saved->scene);
    remember(file);
    return true;
}

void FileCommands::saveGlb()
{
    const Scene scene = m_document.scene();
    const QFileInfo opened(scene.file);
    const QString folder = opened.isNativePath() && opened.isFile() ? opened.path() + '/' : QString();
    const QString name = folder + QFileInfo(documentName()).completeBaseName();
    const QString path =
        askFileToSave(&m_workbench, tr("Save the Model as GLB"), FileKind::Model,
                      !folder.isEmpty() && QFileInfo::exists(name + ".glb") ? name + "-tuned" : name);
    Problems warnings;
    Result<OutputFile> file;
    if (path.isEmpty() || !loadWithProgress(m_document.assets(), path, [&](Assets &fork) {
            file = glbFile(scene, path, fork, warnings);
        }))
        return;
    if (!file) {
        m_document.report(file.error());
        return;
    }
    m_document.trust(path);
    if (!m_document.write({{*file, replaces::Anything()}}, askInWindow(&m_workbench)))
        return;
    m_document.report(warnings);
    const QString notes = warnings.isEmpty() ? QString() : tr(" Problems lists what was changed or left out.");
    m_workbench.offer(tr("Saved %1.").arg(QFileInfo(path).fileName()) + notes, {}, {});
}

void FileCommands::collect()
{
    const QString parent = askFolder(&m_workbench, tr("Collect Files into a New Folder in"));
    if (parent.isEmpty())
        return;
    const QString name = uniqueName(QFileInfo(documentName()).completeBaseName(),
                                    [&](const QString &other) { return QDir(parent).exists(other); });
    const QString folder = QDir(parent).filePath(name);
    const Scene scene = m_document.scene();
    Problems warnings;
    Result<QString> file;
    loadWithProgress(m_document.assets(), folder,
                     [&](Assets &fork) { file = collectFiles(scene, folder, fork, warnings); });
    if (!file) {
        m_document.report(file.error());
        return;
    }
    m_document.report(warnings);
    const QString notes =
        warnings.isEmpty() ? QString() : tr(" Read the notes under Problems before you pass it on.");
    m_workbench.offer(tr("Collected the scene and its files in %1.").arg(QDir::toNativeSeparators(folder)) + notes,
                      tr("Open the Copy"), [this, file] { open(*file); });
}

void FileCommands::importModel()
{
    const QString file = askFileToOpen(&m_workbench, tr("Import Model"), FileKind::Model);
    if (!file.isEmpty())
        addObject(m_document, file, m_workbench.viewportAspect());
}

void FileCommands::listRecent(QMenu &menu)
{
    menu.clear();
    const QStringList files = QSettings().value(recentKey).toStringList();
    for (const QString &file : files) {
        const QFileInfo info(file);
        const QString text = QString("%1  (%2)").arg(info.fileName(), info.dir().dirName());
        menu.addAction(plainMenuText(text), this, [this, file] { open(file); })
            ->setToolTip(plainToolTip(QDir::toNativeSeparators(file)));
    }
    menu.addSeparator();
    menu.addAction(tr("&Clear the List"), this, [] { QSettings().remove(recentKey); })
        ->setEnabled(!files.isEmpty());
}

void FileCommands::refreshTitle()
{
    m_workbench.setWindowTitle(documentName().replace("[*]", "[*][*]") + "[*] – Glint");
    m_workbench.setWindowModified(m_document.isModified());
}

QString FileCommands::documentName() const
{
    const QString &file = m_document.scene().file;
    return file.isEmpty() ? tr("Untitled") : QFileInfo(file).fileName();
}

} // namespace glint
