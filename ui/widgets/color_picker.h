#pragma once

#include "ui/widgets/color_format.h"
#include "ui/widgets/pop_over.h"

#include <array>

class QGridLayout;
class QLineEdit;

namespace glint {

class ColorPad;
class NumberField;
class Swatches;

/// A small pop-up that edits a colour live. A click elsewhere or Enter keeps the colour.
class ColorPicker : public PopOver
{
    Q_OBJECT

public:
    ColorPicker(const Color &color, const ColorFormat &format, QWidget *parent);

signals:
    void edited(const glint::Color &color);
    void closed(bool isAccepted);

protected:
    void keyPressEvent(QKeyEvent *event) override;
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    NumberField *addNumber(const QString &name, const QString &caption, double max);
    void addHsvFields(QGridLayout &grid);
    void addChannelFields(QGridLayout &grid);
    void addHexLine(QGridLayout &grid);
    void addIntensityField(QGridLayout &grid);
    /// Keeps the alpha.
    void takeColor(const QColor &color);
    void setTint(const Color &tint);
    void setHsv(const glm::dvec3 &hsv);
    void takeHex(bool isFinished);
    void display();
    void publish();

    ColorFormat m_format;
    Color m_tint{1};
    glm::dvec3 m_hsv{0}; ///< Kept apart, so that passing through grey or black loses neither hue nor saturation.
    double m_intensity;
    bool m_isAccepted = true;

    ColorPad *m_square;
    ColorPad *m_hues;
    QLineEdit *m_hex;
    Swatches *m_swatches;
    std::array<NumberField *, 3> m_hsvFields{};
    std::array<NumberField *, 4> m_channels{};
};

} // namespace glint
