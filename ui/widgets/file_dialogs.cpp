#include "ui/widgets/file_dialogs.h"

#include <QFileDialog>
#include <QMimeData>
#include <QSettings>
#include <QUrl>

namespace glint {
namespace {

struct FileFilter
{
    FileKind kind;
    QString label;
    QStringList endings = endingsOf(kind);
};

QList<FileFilter> filters()
{
    return {{FileKind::Scene, QObject::tr("Scenes")},       {FileKind::Model, QObject::tr("Models")},
            {FileKind::Material, QObject::tr("Materials")}, {FileKind::Effect, QObject::tr("Effects")},
            {FileKind::Entity, QObject::tr("Entities")},    {FileKind::Image, QObject::tr("Images")},
            {FileKind::Sky, QObject::tr("Skies")}};
}

QString filterText(const FileFilter &filter)
{
    return QString("%1 (*.%2)").arg(filter.label, filter.endings.join(" *."));
}

QStringList filtersToOpen(FileKind kind)
{
    QStringList texts;
    FileFilter all{kind, QObject::tr("All that Glint opens"), {}};
    for (const FileFilter &filter : filters()) {
        if (filter.kind == kind || (kind == FileKind::Unknown && filter.kind != FileKind::Image)) {
            texts.append(filterText(filter));
            all.endings += filter.endings;
        }
    }
    if (kind == FileKind::Image)
        texts = {filterText({kind, QObject::tr("Images"), all.endings << "exr"})};
    if (kind == FileKind::Sky)
        texts.append(filterText({FileKind::Image, QObject::tr("8-bit panoramas")}));
    else if (texts.size() > 1)
        texts.prepend(filterText(all));
    return texts << QObject::tr("All files (*)");
}

QString lastFolder(const QString &purpose)
{
    const QSettings settings;
    return settings.value("folders/" + purpose, settings.value("folders/files", QDir::homePath())).toString();
}

QString run(QFileDialog &dialog, const QString &purpose)
{
    dialog.setOption(QFileDialog::HideNameFilterDetails);
    if (dialog.exec() != QDialog::Accepted)
        return {};
    const QFileInfo answer(dialog.selectedFiles().value(0));
    QSettings().setValue("folders/" + purpose, answer.isDir() ? answer.absoluteFilePath() : answer.absolutePath());
    return answer.absoluteFilePath();
}

} // namespace

void startDialogsBeside(const QString &file)
{
    QSettings().setValue("folders/files", QFileInfo(file).absolutePath());
}

QStringList askFilesToOpen(QWidget *parent, const QString &title, FileKind kind)
{
    QFileDialog dialog(parent, title, lastFolder("files"));
    dialog.setFileMode(QFileDialog::ExistingFiles);
    dialog.setNameFilters(filtersToOpen(kind));
    return run(dialog, "files").isEmpty() ? QStringList() : dialog.selectedFiles();
}

QString askFileToOpen(QWidget *parent, const QString &title, FileKind kind)
{
    QFileDialog dialog(parent, title, lastFolder("files"));
    dialog.setFileMode(QFileDialog::ExistingFile);
    dialog.setNameFilters(filtersToOpen(kind));
    return run(dialog, "files");
}

QList<FileType> savedTypes(FileKind kind)
{
    if (kind == FileKind::Model)
        return {{QObject::tr("glTF binaries"), {"glb"}}};
    if (kind == FileKind::Material) {
        return {{QObject::tr("Glint material"), {"gmaterial"}},
                {QObject::tr("Unity material"), {"mat"}},
                {QObject::tr("Unity Properties block"), {"shader"}}};
    }
    const QList<FileFilter> known = filters();
    const FileFilter filter = *std::ranges::find(known, kind, &FileFilter::kind);
    return {{filter.label, filter.endings}};
}

QString askFileToSave(QWidget *parent, const QString &title, const QList<FileType> &types,
                      const QString &suggestion)
{
    QStringList texts;
    QStringList endings;
    for (const FileType &type : types) {
        texts.append(filterText(
            {FileKind::Unknown, QString("%1, .%2").arg(type.label, type.endings.first()), type.endings}));
        endings += type.endings;
    }
    const QFileInfo start(QDir(lastFolder("files")), suggestion + '.' + endings.first());

    QFileDialog dialog(parent, title, start.absolutePath());
    dialog.setNameFilters(texts);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(endings.first());
    dialog.selectFile(start.fileName());
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, [&](const QString &text) {
        // Qt's own dialog names the type without its pattern.
        for (qsizetype i = 0; i < types.size(); ++i) {
            if (texts[i].startsWith(text))
                dialog.setDefaultSuffix(types[i].endings.first());
        }
    });
    QString path = run(dialog, "files");
    if (path.isEmpty() || endings.contains(QFileInfo(path).suffix().toLower()))
        return path;
    // Qt takes "wall v1.2" to have an ending already, so nobody has been asked about replacing the real file.
    const QString whole = path + '.' + dialog.defaultSuffix();
    return QFileInfo::exists(whole) ? askFileToSave(parent, title, types, path) : whole;
}

QString askFileToSave(QWidget *parent, const QString &title, FileKind kind, const QString &suggestion)
{
    return askFileToSave(parent, title, savedTypes(kind), suggestion);
}

QString askAnyFileToSave(QWidget *parent, const QString &title, const QString &name)
{
    QFileDialog dialog(parent, title, lastFolder("output"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.selectFile(name);
    return run(dialog, "output");
}

QString askFolder(QWidget *parent, const QString &title)
{
    QFileDialog dialog(parent, title, lastFolder("output"));
    dialog.setFileMode(QFileDialog::Directory);
    dialog.setOption(QFileDialog::ShowDirsOnly);
    return run(dialog, "output");
}

QStringList draggedFiles(const QMimeData &data)
{
    QStringList files;
    for (const QUrl &url : data.urls()) {
        if (url.isLocalFile())
            files.append(QDir::cleanPath(url.toLocalFile()));
    }
    return files;
}

} // namespace glint
