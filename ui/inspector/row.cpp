#include "ui/inspector/row.h"

#include "core/editing/keys.h"
#include "core/editing/own_maps.h"
#include "core/editing/shared_tiling.h"
#include "core/shading/effects.h"
#include "ui/inspector/effect_list.h"
#include "ui/inspector/texture_editor.h"
#include "ui/inspector/tiling_editor.h"
#include "ui/theme/flat_style.h"
#include "ui/theme/theme.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/small_widgets.h"
#include "ui/workbench/workbench.h"

#include <QClipboard>
#include <QContextMenuEvent>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMenu>
#include <QPainter>
#include <QToolButton>

namespace glint {
namespace {

constexpr int resetWidth = 20;
constexpr int foldWidth = 16;
constexpr int tickWidth = 20;

RowEditor editorOf(Workbench &workbench, const Setting &setting, const Property &property)
{
    if (setting.group == Setting::Group::Material && setting.name == effectProperty().name)
        return makeEffectList(workbench, setting);
    if (setting.group == Setting::Group::Material && setting.name == tilingSettings()[0].name)
        return makeTilingEditor(workbench, setting, property);
    return makeEditor(workbench.document(), setting, property);
}

/// A feature that is only a list of variants, which no other property needs, is a plain row.
bool headsGroup(const Scene &scene, const Setting &setting, const Property &property)
{
    if (setting.group != Setting::Group::Property || !property.isFeature())
        return false;
    const Effect &effect = scene.material(setting.owner)->look.effect;
    return property.has("Toggle") || std::ranges::contains(effect.properties, property.name, &Property::needs);
}

bool isDefault(const Document &document, const Setting &setting)
{
    const Value usual = resetValue(document.scene(), setting, document.assets());
    const Value value = read(document.scene(), setting);
    const auto *texture = std::get_if<Texture>(&value);
    if (!texture)
        return value == usual;
    Texture bare = *texture;
    bare.extras = {};
    bare.lostGuid.clear();
    return Value(bare) == usual;
}

/// A value travels as the text that `--set` takes, so it can come from anywhere.
void addClipboardEntries(QMenu &menu, Document &document, const Setting &setting)
{
    const Property property = describe(document.scene(), setting).value();
    const Value present = read(document.scene(), setting);
    menu.addAction(icon("copy"), Row::tr("Copy Value"), &menu,
                   [text = valueText(property, present)] { QGuiApplication::clipboard()->setText(text); })
        ->setObjectName("copyValue");

    const QString text = QGuiApplication::clipboard()->text().trimmed();
    std::expected<Value, QString> value = parseValue(property, text);
    if (const auto *named = value ? std::get_if<Texture>(&*value) : nullptr) {
        const bool isImage = !named->image.isFile() || QFileInfo(named->image.file).isFile();
        value = isImage ? std::expected<Value, QString>(withImageOf(std::get<Texture>(present), *named))
                        : std::unexpected(QString());
    }
    QAction *paste = menu.addAction(Row::tr("Paste Value"), &menu,
                                    [&document, setting, value] { commit(document, setting, value.value()); });
    paste->setObjectName("pasteValue");
    paste->setEnabled(value && !text.isEmpty());
}

} // namespace

// A row places its children itself: a layout each would be most of the cost of a thousand rows.
Row::Row(Workbench &workbench, PanelRow plan, Property property, QWidget *parent)
    : QWidget(parent), m_workbench(workbench), m_plan(std::move(plan)), m_property(std::move(property))
{
    const bool isTexturePart = !setting().part.isEmpty() && setting().part != roughnessPart;
    setObjectName(isTexturePart ? setting().part : setting().name);
    setAccessibleName(label());
    setToolTip(QString("<b>%1</b><br>%2")
                   .arg(m_property.label.toHtmlEscaped(),
                        (m_property.tooltip.isEmpty() ? m_property.name : m_property.tooltip).toHtmlEscaped()));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    makeEditors();
    if (headsGroup(workbench.document().scene(), setting(), m_property))
        addFoldButton();
}

void Row::makeEditors()
{
    const bool isTexture = m_property.type == PropertyType::Texture;
    if (!isTexture)
        m_editor = editorOf(m_workbench, setting(), m_property);
    if (auto *number = qobject_cast<NumberField *>(m_editor.widget))
        number->setCaption(m_plan.caption);
    if (m_plan.map)
        m_mapProperty = describe(m_workbench.document().scene(), *m_plan.map);
    if (isTexture || m_plan.map)
        m_map = new TextureEditor(m_workbench, m_plan.map.value_or(setting()), m_editor.widget);
    m_content = m_map ? m_map : m_editor.widget;
    m_content->setParent(this);
}

bool Row::suits(const PanelRow &plan, const Property &property) const
{
    return plan == m_plan && property == m_property
           && (!plan.map || describe(m_workbench.document().scene(), *plan.map) == m_mapProperty);
}

void Row::retire()
{
    for (QWidget *child : findChildren<QWidget *>()) {
        if (child->isWindow())
            child->close();
    }
    hide();
    setObjectName({});
    deleteLater();
}

bool Row::canShareLine() const
{
    return hasLeadingTick() && !m_fold->isEnabled() && !m_heading && topInset() == 0;
}

int Row::sharedWidth() const
{
    return tickWidth + fontMetrics().horizontalAdvance(label()) + 5;
}

void Row::setSharingLine(bool isSharing)
{
    if (std::exchange(m_isSharingLine, isSharing) == isSharing)
        return;
    setSizePolicy(isSharing ? QSizePolicy::Ignored : QSizePolicy::Preferred, QSizePolicy::Fixed);
    m_fold->setVisible(!isSharing);
    refreshReset();
    arrange();
    update();
}

void Row::addFoldButton()
{
    m_fold = iconButton("chevron-right", "fold", tr("Show or hide the settings of %1").arg(m_property.label));
    m_fold->setToolTip({});
    m_fold->setIconSize({12, 12});
    m_fold->setFocusPolicy(Qt::TabFocus);
    m_fold->setParent(this);
    m_fold->setEnabled(false);
    connect(m_fold, &QToolButton::clicked, this, [this] { setFolded(!m_isFolded); });
}

void Row::setFolded(bool isFolded)
{
    m_isFolded = isFolded;
    m_fold->setIcon(icon(m_fold->isEnabled() && !isFolded ? "chevron-down" : "chevron-right", colors::dimText));
    emit foldChanged();
}

void Row::refresh()
{
    const Value value = read(m_workbench.document().scene(), setting());
    if (m_editor.widget)
        m_editor.display(value);
    if (m_map)
        m_map->refresh();
    refreshReset();
    const Document &document = m_workbench.document();
    const bool isMixed =
        std::ranges::any_of(document.withCounterparts(setting()).mid(1),
                            [&](const Setting &other) { return read(document.scene(), other) != value; });
    if (std::exchange(m_isMixed, isMixed) != isMixed) {
        setAccessibleDescription(isMixed ? tr("The materials that are edited together differ in this.")
                                         : QString());
        update();
    }
    if (const bool isOn = value != Value(0.0); m_fold && m_fold->isEnabled() != isOn) {
        m_fold->setEnabled(isOn);
        setFolded(false);
        update();
    }
}

void Row::refreshReset()
{
    const bool isShown = !m_isSharingLine && !isDefault(m_workbench.document(), setting());
    if (isShown && !m_reset) {
        m_reset = iconButton("rotate-ccw", "reset", tr("Reset to the default, or to what the model's file has"));
        m_reset->setIcon(icon("rotate-ccw", colors::dimText));
        m_reset->setIconSize({11, 11});
        m_reset->setFocusPolicy(Qt::NoFocus); // the keyboard has the context menu
        m_reset->setParent(this);
        connect(m_reset, &QToolButton::clicked, this, [this] { reset(setting()); });
        arrange();
    }
    if (m_reset)
        m_reset->setVisible(isShown);
}

void Row::setHeading(Row *heading)
{
    if (std::exchange(m_heading, heading) != heading) {
        arrange();
        update();
    }
}

bool Row::isFoldedAway() const
{
    return m_heading && (m_heading->m_isFolded || m_heading->isFoldedAway());
}

void Row::unfold()
{
    for (Row *heading = m_heading; heading; heading = heading->m_heading) {
        if (heading->m_isFolded)
            heading->setFolded(false);
    }
}

QSize Row::sizeHint() const
{
    const int height = std::max(m_content->sizeHint().height(), fieldHeight(fontMetrics()));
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

/// A click on a feature's label folds its group, or switches the feature on if there is nothing to fold.
void Row::mousePressEvent(QMouseEvent *event)
{
    if (!m_fold || event->button() != Qt::LeftButton || !labelRect().contains(event->pos()))
        QWidget::mousePressEvent(event);
    else if (m_fold->isEnabled())
        setFolded(!m_isFolded);
    else if (hasLeadingTick())
        commit(m_workbench.document(), setting(), 1.0);
}

void Row::paintLabel(QPainter &painter) const
{
    const QRect place = labelRect();
    painter.setPen(m_property.has("Idle") ? colors::dimText.darker(115) : colors::text.darker(112));
    painter.drawText(
        place, Qt::AlignVCenter | Qt::TextSingleLine,
        fontMetrics().elidedText(m_isMixed ? "≠ " + label() : label(), Qt::ElideRight, place.width()));
}

void Row::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    const int line = fieldHeight(fontMetrics());
    if (m_fold && !m_isSharingLine)
        paintBox(painter, QRect(indent(), topInset(), width() - resetWidth - indent(), line), colors::header);
    paintLabel(painter);

    if (const Attribute *header = m_property.attribute("Header")) {
        QFont bold = font();
        bold.setBold(true);
        painter.setFont(bold);
        painter.setPen(colors::dimText);
        painter.drawText(QRect(indent(), topInset() - line, width() - indent(), line),
                         Qt::AlignVCenter | Qt::TextSingleLine, header->arguments.join(", "));
    }
}

/// A value and its map have a menu each. The label's is the value's.
void Row::contextMenuEvent(QContextMenuEvent *event)
{
    const QWidget *clicked = childAt(event->pos());
    const bool isOnMap =
        m_map && (!m_editor.widget || (m_map->isAncestorOf(clicked) && !m_editor.widget->isAncestorOf(clicked)));
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (isOnMap) {
        menu->addActions(m_map->actions());
        menu->addSeparator();
    }
    fillMenu(*menu, isOnMap ? m_map->setting() : setting());
    menu->popup(event->globalPos());
}

void Row::fillMenu(QMenu &menu, const Setting &setting)
{
    const Scene &scene = m_workbench.document().scene();
    QAction *resetAction =
        menu.addAction(icon("rotate-ccw"), tr("Reset to Default"), this, [this, setting] { reset(setting); });
    resetAction->setObjectName("resetRow");
    resetAction->setEnabled(!isDefault(m_workbench.document(), setting));

    addClipboardEntries(menu, m_workbench.document(), setting);
    const QString key = keyOf(scene, setting);
    QAction *copy = menu.addAction(tr("Copy Key \"%1\"").arg(plainMenuText(key)), this,
                                   [key] { QGuiApplication::clipboard()->setText(key); });
    copy->setObjectName("copyKey");
    menu.addSeparator();
    emit m_workbench.rowMenuOpening(&menu, setting);
}

QString Row::label() const
{
    return m_plan.label.isEmpty() ? m_property.label : m_plan.label;
}

int Row::lineHeight() const
{
    return m_map ? m_map->firstLineHeight() : fieldHeight(fontMetrics());
}

int Row::topInset() const
{
    return (m_property.has("Space") ? 8 : 0) + (m_property.has("Header") ? fieldHeight(fontMetrics()) : 0);
}

int Row::indent() const
{
    return m_heading ? m_heading->indent() + (foldWidth / 2) : 0;
}

bool Row::hasLeadingTick() const
{
    return m_fold && m_property.has("Toggle");
}

QRect Row::labelRect() const
{
    if (m_isSharingLine)
        return rect().adjusted(tickWidth, 0, 0, 0);
    const int left = indent() + (m_fold ? foldWidth : 0) + (hasLeadingTick() ? tickWidth : 0);
    const int right = (hasLeadingTick() ? width() - resetWidth : labelWidth()) - 4;
    return {left, topInset(), right - left, lineHeight()};
}

int Row::labelWidth() const
{
    return std::min(width() * 37 / 100, fontMetrics().horizontalAdvance('0') * 22);
}

void Row::arrange()
{
    const int top = topInset();
    if (hasLeadingTick())
        m_content->setGeometry(m_isSharingLine ? 0 : indent() + foldWidth, top, tickWidth, height() - top);
    else
        m_content->setGeometry(labelWidth(), top, width() - labelWidth() - resetWidth, height() - top);
    if (m_fold)
        m_fold->setGeometry(indent(), top, foldWidth, fieldHeight(fontMetrics()));
    if (m_reset)
        m_reset->setGeometry(width() - resetWidth + 1, top, resetWidth - 1, lineHeight());
}

void Row::reset(const Setting &setting)
{
    Document &document = m_workbench.document();
    if (describe(document.scene(), setting))
        commit(document, setting, resetValue(document.scene(), setting, document.assets()));
}

} // namespace glint
