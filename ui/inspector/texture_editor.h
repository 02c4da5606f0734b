#pragma once

#include "ui/inspector/row_editor.h"

#include <QWidget>

#include <array>

class QCheckBox;
class QGridLayout;
class QPushButton;
class QToolButton;

namespace glint {

class GradientEditor;
class NumberField;

/// A texture slot: a thumbnail to click or drop on, or a gradient's editor. Once it has an image it shows its
/// tiling, and can unfold to its other settings.
class TextureEditor : public QWidget
{
    Q_OBJECT

public:
    TextureEditor(Document &document, Setting setting, Property property);

    void display(const Texture &texture);

protected:
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dragLeaveEvent(QDragLeaveEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    class Slot;

    void displayFile();
    void displayGradient(const Gradient &gradient);
    void displayDetails();
    void displaySampling();
    void addDetails();
    void orderTabs();
    void clearImage();
    void browse();
    void setImage(const ImageRef &image);
    void change(const std::function<void(Texture &)> &edit);

    Document &m_document;
    Setting m_setting;
    Property m_property;
    Texture m_texture;
    QGridLayout *m_grid;
    Slot *m_slot;
    QToolButton *m_clear;
    // The rest is made when first needed: most slots stay empty.
    GradientEditor *m_gradient = nullptr;
    QToolButton *m_unfold = nullptr;
    RowEditor m_sampling;
    QWidget *m_details = nullptr;
    QPushButton *m_relink = nullptr;
    QCheckBox *m_flipGreen = nullptr;
    std::array<NumberField *, 4> m_tiling{};
};

} // namespace glint
