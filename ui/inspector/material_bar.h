#pragma once

#include <QWidget>

class QComboBox;
class QLineEdit;
class QMenu;
class QToolButton;

namespace glint {

class Document;
class ElidedLabel;
class Workbench;

/// Chooses the material to tune, and adds the commands on materials to the Scene menu.
class MaterialBar : public QWidget
{
    Q_OBJECT

public:
    explicit MaterialBar(Workbench &workbench);

    void refresh();
    QMenu &menu() const { return *m_menu; }

signals:
    void renameStarted();

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    QMenu *addCommands(Workbench &workbench);
    void listTogether(QMenu &menu);
    void refreshChooser();
    void duplicate();
    void startRename();
    void finishRename();
    void assign();
    void saveAs();

    Document &m_document;
    QComboBox *m_chooser;
    QLineEdit *m_name;
    ElidedLabel *m_note;
    QMenu *m_menu = nullptr;
    QToolButton *m_alone = nullptr;
    QList<QAction *> m_needMaterial;
    QAction *m_new = nullptr;
    QAction *m_assign = nullptr;
    QAction *m_makeLocal = nullptr;
    QAction *m_dropOverrides = nullptr;
};

} // namespace glint
