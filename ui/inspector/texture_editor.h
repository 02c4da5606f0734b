#pragma once

#include "ui/inspector/row_editor.h"
#include "ui/widgets/image_view.h"

#include <QWidget>

class QGridLayout;
class QPushButton;

namespace glint {

class GradientEditor;
class ThumbnailButton;
class Workbench;

/// A texture slot: a thumbnail to drop on, whose click asks for an image or, once there is one, opens its
/// pop-over. Its actions view, replace and remove the image.
class TextureEditor : public QWidget
{
    Q_OBJECT

public:
    /// `beside` is the editor of the value that shares the row, or null.
    TextureEditor(Workbench &workbench, Setting setting, QWidget *beside);

    const Setting &setting() const { return m_setting; }
    void refresh();
    void focusSlot();
    /// The height of the thumbnail and the value. A gradient or a missing file adds lines below.
    int firstLineHeight() const;

signals:
    void refreshed();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dragLeaveEvent(QDragLeaveEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void addImageActions();
    void readImage();
    void displaySlot();
    void displayGradient();
    void displayRelink();
    QString title() const;
    QString summary() const;
    Channels channels() const;
    QWidget *makeHeader();
    void open();
    void closePopOver();
    void browse();
    void relink();
    void takeFile(const QString &file);
    void takeGradient(const Gradient &gradient);

    Workbench &m_workbench;
    Document &m_document;
    Setting m_setting;
    Property m_property;
    Texture m_texture;
    Result<QImage> m_image;
    QGridLayout *m_grid;
    ThumbnailButton *m_slot;
    QWidget *m_beside;
    QAction *m_view = nullptr;
    QAction *m_clear = nullptr;
    // The rest is made when first needed: most slots stay empty.
    GradientEditor *m_gradient = nullptr;
    QPushButton *m_relink = nullptr;
};

} // namespace glint
