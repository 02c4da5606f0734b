#include "ui/widgets/swatches.h"

#include "ui/theme/flat_style.h"
#include "ui/theme/theme.h"
#include "ui/widgets/small_widgets.h"

#include <QAction>
#include <QGridLayout>
#include <QPainter>
#include <QSettings>
#include <QToolButton>

namespace glint {
namespace {

constexpr int swatchColumns = 10;
constexpr int mostSwatches = 3 * swatchColumns - 1;
constexpr QSize swatchSize(20, 20);
constexpr QLatin1StringView swatchesKey("colors/swatches");

/// As "#rrggbb". A newcomer has white, the grey that reflects 18 %, and black.
QStringList keptSwatches()
{
    QStringList names = QSettings().value(swatchesKey, "#ffffff #767676 #000000").toString().split(' ');
    names.removeIf([](const QString &name) { return !QColor::isValidColorName(name); });
    return names.mid(0, mostSwatches);
}

class SwatchButton : public QAbstractButton
{
public:
    explicit SwatchButton(const QString &name) : m_color(name)
    {
        setObjectName(name);
        setAccessibleName(Swatches::tr("Swatch %1").arg(name));
        setToolTip(Swatches::tr("%1. A right click or Delete removes it.").arg(name));
        setFixedSize(swatchSize);
        setAttribute(Qt::WA_Hover);
        setContextMenuPolicy(Qt::ActionsContextMenu);
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        paintBox(painter, rect(), m_color,
                 hasFocus() ? colors::accent : QColor(255, 255, 255, underMouse() ? 140 : 40));
    }

private:
    QColor m_color;
};

} // namespace

Swatches::Swatches()
    : m_grid(new QGridLayout(this)), m_keep(iconButton("plus", "keepSwatch", tr("Keep this colour as a swatch")))
{
    m_grid->setContentsMargins({});
    m_grid->setSpacing(3);
    m_grid->setColumnStretch(swatchColumns - 1, 1);
    m_keep->setFixedSize(swatchSize);
    m_grid->addWidget(m_keep, 0, 0);
    connect(m_keep, &QToolButton::clicked, this, &Swatches::keepCurrent);
    display();
}

void Swatches::addButton(const QString &name)
{
    auto *button = new SwatchButton(name);
    connect(button, &QAbstractButton::clicked, this, [this, name] { emit chosen(QColor(name)); });
    QAction *remove = button->addAction(tr("Remove Swatch"), QKeySequence::Delete, this, [this, name] {
        QStringList names = keptSwatches();
        names.removeAll(name);
        m_keep->setFocus();
        store(names);
    });
    remove->setShortcutContext(Qt::WidgetShortcut);
    m_buttons.append(button);
    const int place = int(m_buttons.size());
    m_grid->addWidget(button, place / swatchColumns, place % swatchColumns, Qt::AlignLeft);
}

/// The newest comes first, and the oldest makes room.
void Swatches::keepCurrent()
{
    QStringList names = keptSwatches();
    names.removeAll(m_current.name());
    store(QStringList{m_current.name()} + names.mid(0, mostSwatches - 1));
}

void Swatches::store(const QStringList &names)
{
    QSettings().setValue(swatchesKey, names.join(' '));
    display();
}

void Swatches::display()
{
    for (QWidget *button : std::exchange(m_buttons, {})) {
        button->hide();
        button->setObjectName({});
        button->deleteLater(); // its menu may be what removed it
    }
    for (const QString &name : keptSwatches())
        addButton(name);
}

} // namespace glint
