#include "ui/widgets/color_picker.h"

#include "ui/theme/flat_style.h"
#include "ui/theme/theme.h"
#include "ui/widgets/eyedropper.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/small_widgets.h"
#include "ui/widgets/swatches.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QRegularExpression>
#include <QToolButton>

namespace glint {

/// A gradient with a marker to drag: saturation against value, or the hues.
class ColorPad : public QWidget
{
public:
    enum class Kind { Shades, Hues };

    ColorPad(Kind kind, std::function<void(const glm::dvec3 &)> pick) : m_kind(kind), m_pick(std::move(pick))
    {
        setObjectName(kind == Kind::Shades ? "shades" : "hues");
        setAccessibleName(kind == Kind::Shades ? ColorPicker::tr("Saturation and value") : ColorPicker::tr("Hue"));
        setMinimumSize(227, kind == Kind::Shades ? 150 : 14);
        setCursor(Qt::CrossCursor);
    }

    void setHsv(const glm::dvec3 &hsv)
    {
        m_hsv = hsv;
        update();
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        QLinearGradient across(0, 0, width(), 0);
        QPointF marker(m_hsv.x * width(), height() / 2.0);
        if (m_kind == Kind::Hues) {
            for (int sixth = 0; sixth <= 6; ++sixth)
                across.setColorAt(sixth / 6.0, QColor::fromHsv(sixth % 6 * 60, 255, 255));
            paintBox(painter, rect(), across);
        } else {
            across.setStops({{0, Qt::white}, {1, QColor::fromHsvF(float(m_hsv.x), 1, 1)}});
            QLinearGradient down(0, 0, 0, height());
            down.setStops({{0, Qt::transparent}, {1, Qt::black}});
            paintBox(painter, rect(), across);
            paintBox(painter, rect(), down);
            marker = {m_hsv.y * width(), (1 - m_hsv.z) * height()};
        }
        painter.setRenderHint(QPainter::Antialiasing);
        for (const QPen &pen : {QPen(QColor(0, 0, 0, 160), 3.5), QPen(Qt::white, 1.5)}) {
            painter.setPen(pen);
            painter.drawEllipse(marker, 5, 5);
        }
    }

    void mousePressEvent(QMouseEvent *event) override { mouseMoveEvent(event); }

    void mouseMoveEvent(QMouseEvent *event) override
    {
        if (!(event->buttons() & Qt::LeftButton))
            return;
        const double x = std::clamp(event->position().x() / (width() - 1), 0.0, 1.0);
        const double y = std::clamp(event->position().y() / (height() - 1), 0.0, 1.0);
        m_pick(m_kind == Kind::Hues ? glm::dvec3(x, m_hsv.y, m_hsv.z) : glm::dvec3(m_hsv.x, x, 1 - y));
    }

private:
    Kind m_kind;
    std::function<void(const glm::dvec3 &)> m_pick;
    glm::dvec3 m_hsv{0};
};

namespace {

/// What the fields show for a whole hue, saturation and value.
constexpr glm::dvec3 hsvUnits(360, 100, 100);

} // namespace

ColorPicker::ColorPicker(const Color &color, const ColorFormat &format, QWidget *parent)
    : PopOver(parent), m_format(format), m_intensity(format.intensityOf(color)), m_hex(new QLineEdit),
      m_swatches(new Swatches)
{
    setObjectName("colorPicker");
    const auto pick = [this](const glm::dvec3 &hsv) { setHsv(hsv); };
    m_square = new ColorPad(ColorPad::Kind::Shades, pick);
    m_hues = new ColorPad(ColorPad::Kind::Hues, pick);

    auto *grid = new QGridLayout(this);
    grid->setSizeConstraint(QLayout::SetFixedSize); // it grows with its swatches
    grid->setContentsMargins(8, 8, 8, 8);
    grid->setSpacing(5);
    grid->addWidget(m_square, 0, 0, 1, 3);
    grid->addWidget(m_hues, 1, 0, 1, 3);
    addHsvFields(*grid);
    addChannelFields(*grid);
    if (format.isHdr)
        addIntensityField(*grid);
    addHexLine(*grid);
    grid->addWidget(m_swatches, grid->rowCount(), 0, 1, 3);
    connect(m_swatches, &Swatches::chosen, this, &ColorPicker::takeColor);
    setTint(format.tintOf(color));
    display();
}

void ColorPicker::addHsvFields(QGridLayout &grid)
{
    const QStringList names{"hue", "saturation", "value"};
    const QStringList captions{tr("H"), tr("S"), tr("V")};
    const QStringList meanings{tr("Hue, in degrees"), tr("Saturation, in per cent"), tr("Value, in per cent")};
    const int line = grid.rowCount();
    for (int part = 0; part < 3; ++part) {
        NumberField *field = m_hsvFields[part] = addNumber(names[part], captions[part], hsvUnits[part]);
        field->setAccessibleName(meanings[part]);
        field->setToolTip(meanings[part]);
        connect(field, &NumberField::edited, this, [this, part](double number) {
            glm::dvec3 hsv = m_hsv;
            hsv[part] = number / hsvUnits[part];
            setHsv(hsv);
        });
        grid.addWidget(field, line, part);
    }
}

void ColorPicker::addChannelFields(QGridLayout &grid)
{
    const QStringList names{"red", "green", "blue", "alpha"};
    const QStringList captions{tr("R"), tr("G"), tr("B"), tr("Alpha")};
    const int line = grid.rowCount();
    for (int channel = 0; channel < 4; ++channel) {
        const double max = channel < 3 ? 255 : 1;
        m_channels[channel] = addNumber(names[channel], captions[channel], max);
        connect(m_channels[channel], &NumberField::edited, this, [this, channel, max](double value) {
            Color tint = m_tint;
            tint[channel] = value / max;
            setTint(tint);
            publish();
        });
        grid.addWidget(m_channels[channel], line + channel / 3, channel % 3, 1, channel < 3 ? 1 : 3);
    }
    m_channels[3]->setVisible(m_format.hasAlpha);
}

void ColorPicker::addIntensityField(QGridLayout &grid)
{
    NumberField *intensity = addNumber("intensity", tr("Intensity"), 1);
    intensity->setScale({.span = {0, 20}, .power = 3, .limits = Interval{0, 1e6}});
    intensity->setValue(m_intensity);
    connect(intensity, &NumberField::edited, this, [this](double value) {
        m_intensity = value;
        publish();
    });
    grid.addWidget(intensity, grid.rowCount(), 0, 1, 3);
}

void ColorPicker::addHexLine(QGridLayout &grid)
{
    m_hex->setObjectName("hex");
    m_hex->setAccessibleName(tr("Hex colour"));
    m_hex->setToolTip(tr("As #rrggbb, the way paint programs show it"));
    connect(m_hex, &QLineEdit::textEdited, this, [this] { takeHex(false); });
    connect(m_hex, &QLineEdit::editingFinished, this, [this] { takeHex(true); });

    QToolButton *sample = iconButton("pipette", "sample", tr("Take a colour from the screen"));
    connect(sample, &QToolButton::clicked, this, [this] {
        auto *eyedropper = new Eyedropper(this);
        connect(eyedropper, &Eyedropper::picked, this, &ColorPicker::takeColor);
        eyedropper->show();
    });
    auto *line = new QHBoxLayout;
    grid.addLayout(line, grid.rowCount(), 0, 1, 3);
    line->addWidget(m_hex, 1);
    line->addWidget(sample);
}

void ColorPicker::showEvent(QShowEvent *)
{
    m_hex->setFocus();
    m_hex->selectAll();
}

void ColorPicker::keyPressEvent(QKeyEvent *event)
{
    const bool isEscape = event->key() == Qt::Key_Escape;
    if (isEscape || event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        m_isAccepted = !isEscape;
        close();
    }
}

void ColorPicker::hideEvent(QHideEvent *)
{
    if (QWidget *typing = focusWidget())
        typing->clearFocus(); // so that what is half typed lands within the gesture
    emit closed(m_isAccepted);
    disconnect(this, &ColorPicker::edited, nullptr, nullptr);
}

NumberField *ColorPicker::addNumber(const QString &name, const QString &caption, double max)
{
    auto *field = new NumberField({.span = {0, max}, .isWhole = max > 1, .limits = Interval{0, max}}, this);
    field->setObjectName(name);
    field->setAccessibleName(caption);
    field->setCaption(caption);
    return field;
}

void ColorPicker::takeColor(const QColor &color)
{
    setTint({glm::dvec3(color.red(), color.green(), color.blue()) / 255.0, m_tint.a});
    m_hex->setModified(false);
    publish();
}

void ColorPicker::setTint(const Color &tint)
{
    m_tint = tint;
    const QColor color = toQColor(tint);
    m_hsv.z = color.valueF();
    if (m_hsv.z > 0)
        m_hsv.y = color.hsvSaturationF();
    if (color.hsvHueF() >= 0)
        m_hsv.x = color.hsvHueF();
}

void ColorPicker::setHsv(const glm::dvec3 &hsv)
{
    m_hsv = hsv;
    const QColor color = QColor::fromHsvF(float(hsv.x), float(hsv.y), float(hsv.z));
    const glm::dvec3 rgb(color.redF(), color.greenF(), color.blueF());
    m_tint = {glm::round(rgb * 1000.0) / 1000.0, m_tint.a}; // finer than the eye, and tidy in a file
    m_hex->setModified(false);
    publish();
}

void ColorPicker::takeHex(bool isFinished)
{
    static const QRegularExpression spelling("^#?([0-9a-f]{6})([0-9a-f]{2})?$|^#?([0-9a-f]{3})$",
                                             QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = spelling.match(m_hex->text().trimmed());
    const bool isNew = m_hex->isModified() && (match.hasCaptured(1) || (isFinished && match.hasMatch()));
    if (isFinished)
        m_hex->setModified(false);
    if (!isNew) {
        display();
        return;
    }
    const QColor color('#' + match.captured(1) + match.captured(3));
    const bool hasAlpha = m_format.hasAlpha && match.hasCaptured(2);
    setTint({glm::dvec3(color.red(), color.green(), color.blue()) / 255.0,
             hasAlpha ? match.captured(2).toInt(nullptr, 16) / 255.0 : m_tint.a});
    publish();
}

void ColorPicker::display()
{
    m_square->setHsv(m_hsv);
    m_hues->setHsv(m_hsv);
    m_swatches->setCurrent(QColor(hexText(m_tint)));
    for (int part = 0; part < 3; ++part)
        m_hsvFields[part]->setValue(std::round(m_hsv[part] * hsvUnits[part]));
    for (int channel = 0; channel < 4; ++channel)
        m_channels[channel]->setValue(channel < 3 ? std::round(m_tint[channel] * 255) : m_tint.a);
    if (!m_hex->isModified())
        m_hex->setText(hexText(m_tint));
}

void ColorPicker::publish()
{
    display();
    emit edited(m_format.stored(m_tint, m_intensity));
}

} // namespace glint
