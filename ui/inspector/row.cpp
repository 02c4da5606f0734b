#include "ui/inspector/row.h"

#include "ui/theme/flat_style.h"
#include "ui/theme/theme.h"
#include "ui/widgets/small_widgets.h"
#include "ui/workbench/workbench.h"

#include <QClipboard>
#include <QContextMenuEvent>
#include <QGuiApplication>
#include <QMenu>
#include <QPainter>
#include <QToolButton>

namespace glint {
namespace {

constexpr int resetWidth = 20;

bool isDefault(const Property &property, const Value &value)
{
    const auto *texture = std::get_if<Texture>(&value);
    if (!texture)
        return value == property.defaultValue;
    Texture bare = *texture;
    bare.extras = {};
    bare.lostGuid.clear();
    return Value(bare) == property.defaultValue;
}

} // namespace

// A row places its two children itself: a layout each would be most of the cost of a thousand rows.
Row::Row(Workbench &workbench, Setting setting, Property property, QWidget *parent)
    : QWidget(parent), m_workbench(workbench), m_setting(std::move(setting)), m_property(std::move(property)),
      m_editor(makeEditor(workbench.document(), m_setting, m_property))
{
    setObjectName(m_setting.name);
    setAccessibleName(m_property.label);
    setToolTip(QString("<b>%1</b><br>%2")
                   .arg(m_property.label.toHtmlEscaped(),
                        (m_property.tooltip.isEmpty() ? m_property.name : m_property.tooltip).toHtmlEscaped()));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    m_editor.widget->setParent(this);
}

void Row::refresh()
{
    const Value value = read(m_workbench.document().scene(), m_setting);
    m_editor.display(value);
    m_isDefault = isDefault(m_property, value);
    if (!m_isDefault && !m_reset) {
        m_reset = iconButton("rotate-ccw", "reset", tr("Reset to the default"));
        m_reset->setIcon(icon("rotate-ccw", colors::dimText));
        m_reset->setIconSize({11, 11});
        m_reset->setFocusPolicy(Qt::NoFocus); // the keyboard has the context menu
        m_reset->setParent(this);
        connect(m_reset, &QToolButton::clicked, this, &Row::reset);
        arrange();
    }
    if (m_reset)
        m_reset->setVisible(!m_isDefault);
}

QSize Row::sizeHint() const
{
    const int height = std::max(m_editor.widget->sizeHint().height(), fieldHeight(fontMetrics()));
    return {fontMetrics().horizontalAdvance('0') * 40, topInset() + height};
}

QSize Row::minimumSizeHint() const
{
    return {fontMetrics().horizontalAdvance('0') * 28, sizeHint().height()};
}

bool Row::event(QEvent *event)
{
    if (event->type() == QEvent::LayoutRequest)
        updateGeometry();
    if (event->type() == QEvent::Resize)
        arrange();
    return QWidget::event(event);
}

void Row::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    const int line = fieldHeight(fontMetrics());
    const QRect label(0, topInset(), labelWidth() - 4, line);
    painter.setPen(m_property.has("Idle") ? colors::dimText.darker(115) : colors::text.darker(112));
    painter.drawText(label, Qt::AlignVCenter | Qt::TextSingleLine,
                     fontMetrics().elidedText(m_property.label, Qt::ElideRight, label.width()));

    if (const Attribute *header = m_property.attribute("Header")) {
        QFont bold = font();
        bold.setBold(true);
        painter.setFont(bold);
        painter.setPen(colors::dimText);
        painter.drawText(QRect(0, topInset() - line, width(), line), Qt::AlignVCenter | Qt::TextSingleLine,
                         header->arguments.join(", "));
    }
}

void Row::contextMenuEvent(QContextMenuEvent *event)
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    QAction *resetAction = menu->addAction(icon("rotate-ccw"), tr("Reset to Default"), this, &Row::reset);
    resetAction->setObjectName("resetRow");
    resetAction->setEnabled(!m_isDefault);

    const QString key = keyOf(m_workbench.document().scene(), m_setting);
    QAction *copy = menu->addAction(icon("copy"), tr("Copy Key \"%1\"").arg(plainMenuText(key)), this,
                                    [key] { QGuiApplication::clipboard()->setText(key); });
    copy->setObjectName("copyKey");
    menu->addSeparator();
    emit m_workbench.rowMenuOpening(menu, m_setting);
    menu->popup(event->globalPos());
}

int Row::topInset() const
{
    return (m_property.has("Space") ? 8 : 0) + (m_property.has("Header") ? fieldHeight(fontMetrics()) : 0);
}

int Row::labelWidth() const
{
    return std::min(width() * 37 / 100, fontMetrics().horizontalAdvance('0') * 22);
}

void Row::arrange()
{
    const int top = topInset();
    m_editor.widget->setGeometry(labelWidth(), top, width() - labelWidth() - resetWidth, height() - top);
    if (m_reset)
        m_reset->setGeometry(width() - resetWidth + 1, top, resetWidth - 1, fieldHeight(fontMetrics()));
}

void Row::reset()
{
    commit(m_workbench.document(), m_setting, m_property.defaultValue);
}

} // namespace glint
