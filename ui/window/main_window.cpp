#include "ui/window/main_window.h"

#include "core/documents/documents.h"
#include "ui/problems/banner.h"
#include "ui/theme/theme.h"
#include "ui/viewport/viewport.h"
#include "ui/window/features.h"
#include "ui/window/file_commands.h"
#include "ui/window/lower_panels.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QDockWidget>
#include <QLineEdit>
#include <QMenuBar>
#include <QPointer>
#include <QScreen>
#include <QSettings>
#include <QToolBar>
#include <QUndoStack>

namespace glint {
namespace {

/// So that a number which is half typed counts in what a command does.
void finishTyping()
{
    if (auto *typing = qobject_cast<QLineEdit *>(QApplication::focusWidget()))
        typing->clearFocus();
}

} // namespace

MainWindow::MainWindow(Assets &assets, const Device &device)
    : m_drawings(assets, device), m_document(assets), m_viewport(new Viewport(m_document, device.backend())),
      m_banner(new Banner(m_viewport)), m_panelMenu(new QMenu(tr("&Panels"), this))
{
    makeFrame();
    m_files = new FileCommands(*this);
    addEditCommands();
    installFeatures(*this);
    m_files->addQuitCommand();
    addLayoutCommands();
    followProblems();
    restoreLayout();
    m_document.reset(starterScene(assets));
    m_viewport->setFocus();
}

// Features refer to the document and the viewport, so they go first, the latest first.
MainWindow::~MainWindow()
{
    finishTyping();
    hide();
    m_document.blockSignals(true);
    for (int index = m_tabs->count() - 1; index >= 0; --index)
        delete m_tabs->widget(index);
    QWidget *center = centralWidget();
    const QList<QObject *> owned = children();
    const QList<QPointer<QObject>> parts(owned.rbegin(), owned.rend());
    for (const QPointer<QObject> &part : parts) {
        if (part != center && part != layout())
            delete part;
    }
    delete center;
}

double MainWindow::viewportAspect() const
{
    return double(m_viewport->width()) / std::max(1, m_viewport->height());
}

QAction *MainWindow::addCommand(Menu where, const QString &name, const QString &text, const QKeySequence &shortcut,
                                const std::function<void()> &run)
{
    auto *action = new QAction(text, this);
    action->setObjectName(name);
    action->setShortcut(shortcut);
    connect(action, &QAction::triggered, this, [run] {
        finishTyping();
        if (run)
            run();
    });
    menu(where).addAction(action);
    addAction(action);
    return action;
}

void MainWindow::addViewportBar(QWidget *bar)
{
    m_column->insertWidget(m_column->indexOf(m_viewport), bar);
}

void MainWindow::addDock(const QString &name, const QString &title, QWidget *panel, Qt::DockWidgetArea area)
{
    auto *dock = new QDockWidget(title);
    dock->setObjectName(name + "Dock");
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    dock->setWidget(panel);
    panel->setObjectName(name);
    addDockWidget(area, dock);
    dock->toggleViewAction()->setObjectName(name + "Toggle");
    m_panelMenu->addAction(dock->toggleViewAction());
}

void MainWindow::addPanel(const QString &name, const QString &title, QWidget *panel, const PanelPlace &place)
{
    panel->setObjectName(name);
    m_tabs->add(panel, title, place);
    m_panelMenu->addAction(title, this, [this, panel] { showPanel(panel); })->setObjectName(name + "Tab");
}

void MainWindow::showPanel(QWidget *panel)
{
    m_tabs->present(panel);
}

void MainWindow::resizePanel(QWidget *panel, double share)
{
    m_tabs->setShare(panel, share);
}

bool MainWindow::openDocument(const QString &file, const QList<Override> &overrides)
{
    return m_files->open(file, overrides);
}

void MainWindow::offer(const QString &text, const QString &button, const std::function<void()> &accept)
{
    m_banner->remark(text, button, accept);
}

void MainWindow::extendOffer(const QString &button, const std::function<void()> &accept)
{
    m_banner->addSecondButton(button, accept);
}

void MainWindow::limitOffer(const std::function<bool()> &holds)
{
    m_banner->showWhile(holds);
}

void MainWindow::setPresenting(bool isPresenting)
{
    if (isPresenting == m_beforePresenting.has_value())
        return;
    menuBar()->setVisible(!isPresenting);
    if (isPresenting) {
        m_beforePresenting = Arrangement{saveState(), windowState()};
        m_toolBar->hide();
        m_banner->hide();
        for (QDockWidget *dock : findChildren<QDockWidget *>())
            dock->hide();
        setWindowState(windowState() | Qt::WindowFullScreen);
        m_viewport->setFocus();
    } else {
        const Arrangement before = *std::exchange(m_beforePresenting, std::nullopt);
        setWindowState(before.state);
        restoreState(before.docks);
        fitCorner();
    }
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    finishTyping();
    if (!m_files->mayClose()) {
        event->ignore();
        return;
    }
    setPresenting(false);
    QSettings settings;
    settings.setValue("layout/geometry", saveGeometry());
    settings.setValue("layout/docks", saveState());
    m_tabs->save();
}

void MainWindow::resizeEvent(QResizeEvent *event)
{
    fitCorner();
    Workbench::resizeEvent(event);
}

bool MainWindow::isNarrow() const
{
    return width() < fontMetrics().horizontalAdvance('0') * 150;
}

// The inspector has the window's whole height, unless the tabs need its whole width.
void MainWindow::fitCorner()
{
    setCorner(Qt::BottomRightCorner, isNarrow() ? Qt::BottomDockWidgetArea : Qt::RightDockWidgetArea);
}

void MainWindow::makeFrame()
{
    auto *center = new QWidget;
    m_column = new QVBoxLayout(center);
    m_column->setContentsMargins({});
    m_column->setSpacing(0);
    m_column->addWidget(m_viewport, 1);
    center->setFocusProxy(m_viewport);
    setCentralWidget(center);

    for (const QString &title :
         {tr("&File"), tr("&Edit"), tr("&Scene"), tr("&View"), tr("&Compare"), tr("E&xport"), tr("&Help")})
        m_menus.append(menuBar()->addMenu(title));

    m_toolBar = addToolBar(tr("Tools"));
    m_toolBar->setObjectName("toolBar");
    m_toolBar->setMovable(false);
    m_toolBar->toggleViewAction()->setVisible(false);

    m_tabs = new LowerPanels(*this);
    addDock("tabs", tr("Lower Panels"), m_tabs, Qt::BottomDockWidgetArea);
    static_cast<QDockWidget *>(m_tabs->parentWidget())->setTitleBarWidget(new QWidget); // the tabs are its title
}

void MainWindow::addEditCommands()
{
    QUndoStack *history = &m_document.undoStack();
    QAction *undo = addCommand(Menu::Edit, "undo", {}, QKeySequence::Undo, [history] { history->undo(); });
    QAction *redo = addCommand(Menu::Edit, "redo", {}, {}, [history] { history->redo(); });
    undo->setIcon(icon("undo-2"));
    redo->setIcon(icon("redo-2"));
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    const auto refresh = [=] {
        undo->setText(tr("&Undo %1").arg(plainMenuText(history->undoText())).trimmed());
        redo->setText(tr("&Redo %1").arg(plainMenuText(history->redoText())).trimmed());
        undo->setEnabled(history->canUndo());
        redo->setEnabled(history->canRedo());
    };
    connect(history, &QUndoStack::indexChanged, undo, refresh);
    refresh();
    menu(Menu::Edit).addSeparator();
}

void MainWindow::addLayoutCommands()
{
    // The docks, which are switched on and off, come before the tabs.
    const QList<QAction *> entries = m_panelMenu->actions();
    m_panelMenu->addSeparator();
    for (QAction *entry : entries) {
        if (!entry->isCheckable())
            m_panelMenu->addAction(entry);
    }
    entries.first()->setStatusTip(tr("Show or hide the tabs under the viewport"));
    entries.first()->setShortcut(Qt::CTRL | Qt::Key_J);
    menu(Menu::View).addMenu(m_panelMenu);
    addCommand(Menu::View, "resetLayout", tr("Reset La&yout"), {}, [this] {
        setPresenting(false);
        restoreState(m_defaultDocks);
        resetLayout();
        emit layoutReset();
    });
}

void MainWindow::followProblems()
{
    connect(&m_document, &Document::sceneReplaced, m_banner, &QWidget::hide);
    for (const auto signal : {&Document::sceneChanged, &Document::saved})
        connect(&m_document, signal, m_banner, &Banner::hideIfOver, Qt::QueuedConnection);
    connect(&m_document, &Document::withdrawn, m_banner, &Banner::withdraw);
    connect(&m_document, &Document::reported, m_banner, [this](const Problem &problem) {
        m_banner->showProblem(problem, [this] { showPanel(m_tabs->findChild<QWidget *>("problems")); });
    });
}

void MainWindow::resetLayout()
{
    const int digit = fontMetrics().horizontalAdvance('0');
    const auto dock = [this](const QString &name) { return findChild<QDockWidget *>(name + "Dock"); };
    fitCorner();
    resizeDocks({dock("scene"), dock("inspector")},
                {digit * (isNarrow() ? 17 : 21), digit * (isNarrow() ? 38 : 45)}, Qt::Horizontal);
    m_tabs->reset();
}

void MainWindow::restoreLayout()
{
    const QSettings settings;
    if (!restoreGeometry(settings.value("layout/geometry").toByteArray())) {
        const QSize room = screen()->availableSize();
        resize(QSize(1560, 960).boundedTo(room));
        if (size() != QSize(1560, 960))
            setWindowState(Qt::WindowMaximized);
    }
    resetLayout();
    m_defaultDocks = saveState();
    restoreState(settings.value("layout/docks").toByteArray());
    m_tabs->restore();
}

} // namespace glint
