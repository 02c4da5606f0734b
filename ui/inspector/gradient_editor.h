#pragma once

#include "ui/document/document.h"

#include <QWidget>

class QComboBox;
class QMenu;

namespace glint {

class ColorField;
class GradientBar;
class NumberField;

/// A gradient's bar, the colour and position of its current stop, and what changes the whole of it.
class GradientEditor : public QWidget
{
    Q_OBJECT

public:
    /// `label` is that of the property, for screen readers.
    GradientEditor(Document &document, const QString &label);

    void display(const Gradient &gradient);

signals:
    void edited(const glint::Gradient &gradient);
    /// The user wants an image file in the gradient's place.
    void imageWanted();

private:
    void connectFields(Document &document);
    QMenu *makeMenu();

    GradientBar *m_bar;
    ColorField *m_color;
    NumberField *m_position;
    QComboBox *m_blending;
};

} // namespace glint
