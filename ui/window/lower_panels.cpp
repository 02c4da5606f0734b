#include "ui/window/lower_panels.h"

#include "ui/theme/theme.h"
#include "ui/widgets/small_widgets.h"

#include <QBoxLayout>
#include <QDockWidget>
#include <QGuiApplication>
#include <QMenu>
#include <QResizeEvent>
#include <QSettings>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

namespace glint {
namespace {

QString shareKeyOf(const QWidget &panel)
{
    return "layout/shares/" + panel.objectName();
}

} // namespace

LowerPanels::LowerPanels(QMainWindow &window)
    : m_window(window), m_tucked(iconButton("chart-no-axes-column-increasing", "analysePanels",
                                            tr("Panels that measure and compare"))),
      m_fold(iconButton("arrow-down", "foldPanels", tr("Fold these panels away, or bring them back")))
{
    m_tucked->setText(tr("Analyse"));
    m_tucked->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_tucked->setPopupMode(QToolButton::InstantPopup);
    m_tucked->setMenu(new QMenu(m_tucked));
    auto *corner = new QWidget;
    auto *buttons = new QHBoxLayout(corner);
    buttons->setContentsMargins(0, 0, 4, 0);
    buttons->setSpacing(2);
    buttons->addWidget(m_tucked);
    buttons->addWidget(m_fold);
    setCornerWidget(corner);

    connect(m_fold, &QToolButton::clicked, this, [this] { setFolded(!m_isFolded); });
    connect(this, &QTabWidget::tabBarClicked, this, [this](int index) {
        if (index >= 0)
            present(widget(index));
    });
    connect(this, &QTabWidget::currentChanged, this, &LowerPanels::fitHeight);
    window.installEventFilter(this);
}

void LowerPanels::add(QWidget *panel, const QString &title, const PanelPlace &place)
{
    m_places.insert(panel, place);
    // The tucked ones come last, so that the others stay where they are when one appears.
    const auto others = std::ranges::count(m_places, false, &PanelPlace::isTucked) - 1;
    setTabVisible(insertTab(place.isTucked ? count() : int(others), panel, title), !place.isTucked);
    connect(panel, &QWidget::windowTitleChanged, this,
            [this, panel](const QString &text) { setTabText(indexOf(panel), text); });
    if (place.isTucked)
        m_tucked->menu()->addAction(title, this, [this, panel] { present(panel); });
}

void LowerPanels::present(QWidget *panel)
{
    parentWidget()->show();
    setTabVisible(indexOf(panel), true);
    setCurrentWidget(panel);
    setFolded(false);
}

void LowerPanels::setShare(QWidget *panel, double share)
{
    m_shares.insert(panel, share);
    fitHeight();
}

void LowerPanels::setFolded(bool isFolded)
{
    if (std::exchange(m_isFolded, isFolded) == isFolded)
        return;
    m_fold->setIcon(icon(isFolded ? "arrow-up" : "arrow-down"));
    findChild<QStackedWidget *>(Qt::FindDirectChildrenOnly)->setVisible(!isFolded);
    setMaximumHeight(isFolded ? tabBar()->sizeHint().height() + 2 : QWIDGETSIZE_MAX);
    fitHeight();
}

void LowerPanels::reset()
{
    m_shares.clear();
    setCurrentIndex(0);
    for (int index = 0; index < count(); ++index)
        setTabVisible(index, !m_places.value(widget(index)).isTucked);
    // On a small screen even the low strip would leave the viewport less than half of the window.
    setFolded(m_window.height() < 820);
    fitHeight();
}

void LowerPanels::save() const
{
    QSettings settings;
    settings.setValue("layout/tab", currentWidget()->objectName());
    settings.setValue("layout/folded", m_isFolded);
    settings.remove("layout/shares");
    for (const auto &[panel, share] : m_shares.asKeyValueRange())
        settings.setValue(shareKeyOf(*panel), share);
}

void LowerPanels::restore()
{
    const QSettings settings;
    for (int index = 0; index < count(); ++index) {
        const QWidget *panel = widget(index);
        if (const QVariant share = settings.value(shareKeyOf(*panel)); share.isValid())
            m_shares.insert(panel, share.toDouble());
        if (panel->objectName() == settings.value("layout/tab").toString()) {
            setTabVisible(index, true);
            setCurrentIndex(index);
        }
    }
    setFolded(settings.value("layout/folded", m_isFolded).toBool());
    fitHeight();
}

bool LowerPanels::eventFilter(QObject * /*watched*/, QEvent *event)
{
    if (event->type() == QEvent::Resize)
        QMetaObject::invokeMethod(this, &LowerPanels::fitHeight, Qt::QueuedConnection);
    return false;
}

void LowerPanels::resizeEvent(QResizeEvent *event)
{
    // The window shows this cursor while the user drags the line above the tabs.
    const bool isDragged = QGuiApplication::mouseButtons() == Qt::LeftButton
                           && m_window.cursor().shape() == Qt::SplitVCursor && m_window.height() == m_fittedFor;
    if (isDragged && !m_isFolded)
        m_shares.insert(currentWidget(), double(height()) / m_window.height());
    QTabWidget::resizeEvent(event);
}

void LowerPanels::fitHeight()
{
    auto *dock = qobject_cast<QDockWidget *>(parentWidget());
    if (!dock || !currentWidget())
        return;
    m_fittedFor = m_window.height();
    const double share = m_shares.value(currentWidget(), 0);
    const int lowStrip = (fontMetrics().height() * 5) + 118;
    const int usual = std::max(lowStrip, int(m_places.value(currentWidget()).share * m_fittedFor));
    m_window.resizeDocks({dock}, {std::min(share > 0 ? int(share * m_fittedFor) : usual, maximumHeight())},
                         Qt::Vertical);
}

} // namespace glint
