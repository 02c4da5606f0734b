#include "ui/inspector/gradient_editor.h"

#include "core/scene/gradient.h"
#include "core/scene/texture_settings.h"
#include "ui/theme/theme.h"
#include "ui/widgets/color_field.h"
#include "ui/widgets/gradient_bar.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/small_widgets.h"

#include <QGridLayout>
#include <QMenu>
#include <QPainter>
#include <QToolButton>

namespace glint {
namespace {

struct ReadyRamp
{
    const char *label;
    const char *text;
};

constexpr ReadyRamp readyRamps[] = {{"Black to White", "gradient(0 #000000, 1 #ffffff)"},
                                    {"Two Tones", "gradient(0 #595973, 0.5 #ffffff, steps)"},
                                    {"Three Tones", "gradient(0 #404059, 0.45 #a0a0b0, 0.7 #ffffff, steps)"},
                                    {"Soft Edge", "gradient(0.45 #595973, 0.55 #ffffff)"},
                                    {"Cool to Warm", "gradient(0 #2a3a78, 0.5 #b08898, 1 #fff0c8)"},
                                    {"Skin", "gradient(0.3 #583848, 0.5 #d87060, 0.62 #ffe4d4, 1 #ffffff)"},
                                    {"Fire", "gradient(0 #000000, 0.35 #b01800, 0.7 #ffa010, 1 #ffffd0)"},
                                    {"Sea", "gradient(0 #041838, 0.6 #1080a8, 0.9 #70d8d0, 1 #ffffff)"}};

QIcon rampIcon(const Gradient &gradient)
{
    QPixmap picture(64, 64);
    QPainter painter(&picture);
    paintGradient(painter, picture.rect(), gradient);
    painter.end();
    return picture;
}

} // namespace

GradientEditor::GradientEditor(Document &document, const QString &label)
    : m_bar(new GradientBar), m_color(new ColorField({.hasAlpha = true})),
      m_position(new NumberField({.span = {0, 1}, .limits = Interval{0, 1}})), m_blending(new ElidedComboBox)
{
    const auto name = [&](QWidget *widget, const char *objectName, const QString &description) {
        widget->setObjectName(objectName);
        widget->setAccessibleName(label + ": " + description);
    };
    name(m_bar, "stops", tr("stops"));
    name(m_color, "stopColor", tr("colour of the stop"));
    name(m_position, "stopPosition", tr("position of the stop"));
    name(m_blending, "blending", tr("blending"));
    m_position->setCaption(tr("At"));
    m_position->setToolTip(tr("The stop's position, from 0 at the left to 1 at the right."));
    m_blending->setToolTip(tr("Smooth blends from stop to stop. With Steps, a colour holds until the next stop."));
    for (const Choice &choice : choicesOf<Gradient::Blending>())
        m_blending->addItem(choice.label);
    connectFields(document);

    QToolButton *reverse = iconButton("arrow-left-right", "reverse", tr("Reverse the gradient"));
    connect(reverse, &QToolButton::clicked, this, [this] { emit edited(reversed(m_bar->gradient())); });
    QToolButton *more = iconButton("ellipsis", "ramps", tr("Ready-made gradients, or an image"));
    more->setMenu(makeMenu());
    more->setPopupMode(QToolButton::InstantPopup);

    auto *grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(2);
    grid->addWidget(m_bar, 0, 0, 1, 3);
    grid->addWidget(m_color, 1, 0);
    grid->addWidget(m_position, 1, 1, 1, 2);
    grid->addWidget(m_blending, 2, 0);
    grid->addWidget(reverse, 2, 1, Qt::AlignHCenter);
    grid->addWidget(more, 2, 2, Qt::AlignHCenter);
    for (int column = 0; column < 3; ++column)
        grid->setColumnStretch(column, column == 0 ? 2 : 1);
}

void GradientEditor::display(const Gradient &gradient)
{
    m_bar->setGradient(gradient);
    m_blending->setCurrentIndex(int(gradient.blending));
}

void GradientEditor::connectFields(Document &document)
{
    for (GestureField *field : std::initializer_list<GestureField *>{m_bar, m_color, m_position})
        field->joinGestures(document);
    connect(m_bar, &GradientBar::edited, this, &GradientEditor::edited);
    connect(m_bar, &GradientBar::colorWanted, m_color, &ColorField::openPicker);
    connect(m_bar, &GradientBar::currentChanged, this, [this] {
        m_color->setColor(m_bar->current().color);
        m_position->setValue(m_bar->current().position);
    });
    connect(m_color, &ColorField::edited, this,
            [this](const Color &color) { m_bar->changeCurrent({m_bar->current().position, color}); });
    connect(m_position, &NumberField::edited, this,
            [this](double position) { m_bar->changeCurrent({position, m_bar->current().color}); });
    connect(m_blending, &QComboBox::activated, this,
            [this](int index) { emit edited({m_bar->gradient().stops, Gradient::Blending(index)}); });
}

QMenu *GradientEditor::makeMenu()
{
    auto *menu = new QMenu(this);
    for (const ReadyRamp &ramp : readyRamps) {
        const Gradient gradient = parseGradient(ramp.text).value();
        menu->addAction(rampIcon(gradient), tr(ramp.label), this, [this, gradient] { emit edited(gradient); });
    }
    menu->addSeparator();
    menu->addAction(icon("image"), tr("Use an Image…"), this, &GradientEditor::imageWanted)
        ->setObjectName("useImage");
    return menu;
}

} // namespace glint
