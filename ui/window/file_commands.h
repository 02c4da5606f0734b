#pragma once

#include "core/scene/scene.h"

#include <QObject>

class QMenu;

namespace glint {

class Document;
class Recovery;
class Workbench;

/// The File menu and the window's title.
class FileCommands : public QObject
{
    Q_OBJECT

public:
    explicit FileCommands(Workbench &workbench);

    /// Last, when the features have added their own commands.
    void addQuitCommand();
    /// An empty path is the starter scene.
    bool open(const QString &file, const QList<Override> &overrides = {});
    /// Asks what to do about unsaved changes, if there are any. False if the document is to stay.
    bool mayClose();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void openAfterDialogs(const QString &file);
    bool mayDiscard();
    bool save();
    bool saveAs();
    bool saveTo(const QString &file);
    void saveGlb();
    void collect();
    void importModel();
    void listRecent(QMenu &menu);
    void refreshTitle();
    QString documentName() const;

    Workbench &m_workbench;
    Document &m_document;
    Recovery *m_recovery;
};

} // namespace glint
