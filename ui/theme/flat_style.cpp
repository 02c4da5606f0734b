#include "ui/theme/flat_style.h"

#include "ui/theme/theme.h"

#include <QPainter>
#include <QStyleOption>

namespace glint {
namespace {

bool isHovered(const QStyleOption &option)
{
    return option.state.testFlags(QStyle::State_MouseOver | QStyle::State_Enabled);
}

QColor focusOutline(const QStyleOption &option)
{
    const bool isByKeyboard = option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
    return isByKeyboard ? colors::accent : QColor(Qt::transparent);
}

QColor buttonFill(const QStyleOption &option)
{
    if (option.state & (QStyle::State_Sunken | QStyle::State_On))
        return colors::well;
    if (!option.state.testFlag(QStyle::State_Enabled))
        return colors::header;
    return isHovered(option) ? colors::control.lighter(120) : colors::control;
}

void paintGlyph(QPainter &painter, const QString &name, const QRect &around, int side, const QColor &color)
{
    icon(name, color).paint(&painter, QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {side, side}, around));
}

void paintCheckBox(QPainter &painter, const QStyleOption &option)
{
    const bool isOn = option.state.testFlag(QStyle::State_On);
    const QColor idle = isHovered(option) ? colors::dimText : colors::control.lighter(130);
    paintBox(painter, option.rect, colors::well, focusOutline(option).alpha() > 0 ? colors::accent : idle);
    if (isOn) {
        paintGlyph(painter, "check", option.rect, option.rect.height() - 2,
                   option.state.testFlag(QStyle::State_Enabled) ? colors::accent : colors::faintText);
    }
}

void paintTab(QPainter &painter, const QStyleOption &option)
{
    if (option.state.testFlag(QStyle::State_Selected)) {
        painter.fillRect(option.rect.adjusted(6, option.rect.height() - 2, -6, 0), colors::accent);
    } else if (isHovered(option)) {
        painter.fillRect(option.rect, colors::header);
    }
}

void paintDockTitle(QPainter &painter, const QStyleOptionDockWidget &option)
{
    painter.fillRect(option.rect, colors::header);
    painter.save();
    QFont font = painter.font();
    font.setBold(true);
    painter.setFont(font);
    painter.setPen(colors::text);
    painter.drawText(option.rect.adjusted(8, 0, 0, 0), Qt::AlignVCenter, option.title);
    painter.restore();
}

} // namespace

void paintBox(QPainter &painter, const QRectF &rect, const QBrush &fill, const QColor &outline)
{
    constexpr double radius = 3;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(fill);
    painter.drawRoundedRect(rect, radius, radius);
    painter.setPen(outline);
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), radius - 0.5, radius - 0.5);
    painter.restore();
}

QBrush checkerboard()
{
    constexpr int square = 5;
    QImage tile(2 * square, 2 * square, QImage::Format_RGB32);
    tile.fill(QColor(0x70, 0x70, 0x70));
    QPainter painter(&tile);
    for (const int at : {0, square})
        painter.fillRect(at, at, square, square, QColor(0xa8, 0xa8, 0xa8));
    painter.end();
    return tile;
}

int fieldHeight(const QFontMetrics &metrics)
{
    return std::max(22, metrics.height() + 6);
}

FlatStyle::FlatStyle() : QProxyStyle("Fusion") {}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption *option, QPainter *painter,
                              const QWidget *widget) const
{
    switch (element) {
    case PE_PanelButtonCommand:
        paintBox(*painter, option->rect, buttonFill(*option), focusOutline(*option));
        break;
    case PE_PanelButtonTool:
    case PE_IndicatorButtonDropDown:
        if (!option->state.testFlag(State_AutoRaise) || option->state & (State_On | State_Sunken)
            || isHovered(*option))
            paintBox(*painter, option->rect, buttonFill(*option));
        break;
    case PE_PanelLineEdit:
        if (const auto *frame = qstyleoption_cast<const QStyleOptionFrame *>(option);
            frame && frame->lineWidth > 0)
            paintBox(*painter, option->rect, option->palette.base(),
                     option->state.testFlag(State_HasFocus) ? colors::accent : QColor(Qt::transparent));
        else
            painter->fillRect(option->rect, option->palette.base());
        break;
    case PE_FrameFocusRect:
        if (widget && widget->inherits("QToolButton"))
            paintBox(*painter, widget->rect(), Qt::NoBrush, focusOutline(*option));
        break;
    case PE_IndicatorCheckBox:
    case PE_IndicatorItemViewItemCheck:
        paintCheckBox(*painter, *option);
        break;
    case PE_IndicatorBranch:
        if (option->state.testFlag(State_Children)) {
            paintGlyph(*painter, option->state.testFlag(State_Open) ? "chevron-down" : "chevron-right",
                       option->rect, 12, colors::dimText);
        }
        break;
    case PE_IndicatorDockWidgetResizeHandle:
        painter->fillRect(option->rect, isHovered(*option) ? colors::selection : colors::line);
        break;
    case PE_IndicatorToolBarSeparator:
        painter->fillRect(option->rect.center().x(), option->rect.top() + 4, 1, option->rect.height() - 8,
                          colors::control);
        break;
    case PE_PanelMenu:
        painter->fillRect(option->rect, colors::faintText);
        painter->fillRect(option->rect.adjusted(1, 1, -1, -1), option->palette.window());
        break;
    case PE_FrameMenu:
    case PE_FrameTabWidget:
    case PE_FrameTabBarBase:
        break;
    default:
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption *option, QPainter *painter,
                            const QWidget *widget) const
{
    const auto *dock = qstyleoption_cast<const QStyleOptionDockWidget *>(option);
    const auto *tab = qstyleoption_cast<const QStyleOptionTab *>(option);
    if (element == CE_TabBarTabShape) {
        paintTab(*painter, *option);
    } else if (element == CE_TabBarTabLabel && tab && !tab->state.testFlag(State_Selected)) {
        QStyleOptionTab dimmed = *tab;
        dimmed.palette.setColor(QPalette::WindowText, colors::dimText);
        QProxyStyle::drawControl(element, &dimmed, painter, widget);
    } else if (element == CE_DockWidgetTitle && dock) {
        paintDockTitle(*painter, *dock);
    } else if (element == CE_ToolBar) {
        painter->fillRect(option->rect, colors::panel);
        painter->fillRect(option->rect.adjusted(0, option->rect.height() - 1, 0, 0), colors::line);
    } else if (element == CE_Splitter) {
        painter->fillRect(option->rect, colors::line);
    } else {
        QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex *option, QPainter *painter,
                                   const QWidget *widget) const
{
    if (const auto *combo = qstyleoption_cast<const QStyleOptionComboBox *>(option)) {
        paintBox(*painter, option->rect, combo->editable ? colors::well : buttonFill(*option),
                 focusOutline(*option));
        paintGlyph(*painter, "chevron-down", subControlRect(control, option, SC_ComboBoxArrow, widget), 12,
                   colors::dimText);
    } else if (control == CC_ScrollBar) {
        painter->fillRect(option->rect, colors::panel);
        const bool isActive = isHovered(*option) || option->state.testFlag(State_Sunken);
        paintBox(*painter, subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(2, 2, -2, -2),
                 colors::control.lighter(isActive ? 190 : 140));
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex *option, SubControl part,
                                const QWidget *widget) const
{
    const auto *bar = qstyleoption_cast<const QStyleOptionSlider *>(option);
    if (control != CC_ScrollBar || !bar)
        return QProxyStyle::subControlRect(control, option, part, widget);
    if (part == SC_ScrollBarAddLine || part == SC_ScrollBarSubLine)
        return {};

    // A scroll bar with no arrows is one whose arrows lie just outside it.
    const int arrow = pixelMetric(PM_ScrollBarExtent, option, widget);
    const QPoint shift = bar->orientation == Qt::Horizontal ? QPoint(arrow, 0) : QPoint(0, arrow);
    QStyleOptionSlider longer = *bar;
    longer.rect.adjust(0, 0, 2 * shift.x(), 2 * shift.y());
    return QProxyStyle::subControlRect(control, &longer, part, widget).translated(-shift);
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption *option, const QSize &contents,
                                  const QWidget *widget) const
{
    const QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
    const int height = fieldHeight(option->fontMetrics);
    switch (type) {
    case CT_ComboBox:
    case CT_LineEdit:
    case CT_PushButton:
        return {size.width(), std::max(height, contents.height() + 2)};
    case CT_ItemViewItem:
    case CT_ToolButton:
        return size.expandedTo({height, height});
    case CT_TabBarTab:
        return {size.width(), height + 4};
    default:
        return size;
    }
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption *option, const QWidget *widget) const
{
    switch (metric) {
    case PM_ScrollBarExtent:
        return 10;
    case PM_DockWidgetSeparatorExtent:
    case PM_SplitterWidth:
        return 3;
    case PM_DockWidgetTitleMargin:
    case PM_ToolBarItemSpacing:
        return 4;
    case PM_ToolBarIconSize:
        return 16;
    case PM_MenuPanelWidth:
        return 1;
    case PM_MenuButtonIndicator:
        return 10;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                         QStyleHintReturn *returned) const
{
    switch (hint) {
    case SH_ComboBox_AllowWheelScrolling: // scrolling a panel must not change what passes under the pointer
    case SH_TabBar_AllowWheelScrolling:
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_EtchDisabledText:
    case SH_UnderlineShortcut:
    case SH_ItemView_ActivateItemOnSingleClick:
        return 0;
    default:
        return QProxyStyle::styleHint(hint, option, widget, returned);
    }
}

QIcon FlatStyle::standardIcon(StandardPixmap which, const QStyleOption *option, const QWidget *widget) const
{
    switch (which) {
    case SP_TitleBarCloseButton:
    case SP_DockWidgetCloseButton:
    case SP_LineEditClearButton:
        return icon("x", colors::dimText);
    case SP_ToolBarHorizontalExtensionButton:
        return icon("ellipsis");
    case SP_ArrowBack:
        return icon("undo-2");
    case SP_ArrowForward:
        return icon("redo-2");
    case SP_FileDialogToParent:
        return icon("arrow-up");
    default:
        return QProxyStyle::standardIcon(which, option, widget);
    }
}

} // namespace glint
