#pragma once

#include "ui/document/document.h"
#include "ui/workbench/drawing_queue.h"
#include "ui/workbench/workbench.h"

class QBoxLayout;

namespace glint {

class Banner;
class FileCommands;
class LowerPanels;

/// The frame of the editor: menus, toolbar, docks and the viewport. All else is installed by installFeatures().
class MainWindow : public Workbench
{
    Q_OBJECT

public:
    /// It starts on the starter scene. The viewport uses the same backend as `device`, which need not outlive the
    /// call.
    MainWindow(Assets &assets, const Device &device);
    ~MainWindow() override;

    Document &document() override { return m_document; }
    Viewport &viewport() override { return *m_viewport; }
    DrawingQueue &drawings() override { return m_drawings; }
    double viewportAspect() const override;

    QAction *addCommand(Menu where, const QString &name, const QString &text, const QKeySequence &shortcut,
                        const std::function<void()> &run) override;
    QMenu &menu(Menu which) override { return *m_menus[int(which)]; }
    QToolBar &toolBar() override { return *m_toolBar; }
    void addViewportBar(QWidget *bar) override;
    void addDock(const QString &name, const QString &title, QWidget *panel, Qt::DockWidgetArea area) override;
    void addPanel(const QString &name, const QString &title, QWidget *panel,
                  const PanelPlace &place = {}) override;
    void showPanel(QWidget *panel) override;
    void resizePanel(QWidget *panel, double share) override;

    bool openDocument(const QString &file, const QList<Override> &overrides = {}) override;
    void offer(const QString &text, const QString &button, const std::function<void()> &accept) override;
    void extendOffer(const QString &button, const std::function<void()> &accept) override;
    void limitOffer(const std::function<bool()> &holds) override;
    void setPresenting(bool isPresenting) override;

protected:
    void closeEvent(QCloseEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    /// How the window was before it began to present.
    struct Arrangement
    {
        QByteArray docks;
        Qt::WindowStates state;
    };

    bool isNarrow() const;
    void fitCorner();
    void makeFrame();
    void addEditCommands();
    void addLayoutCommands();
    void followProblems();
    void resetLayout();
    void restoreLayout();

    DrawingQueue m_drawings;
    Document m_document;
    Viewport *m_viewport;
    Banner *m_banner;
    QBoxLayout *m_column = nullptr; ///< The viewport under its bars.
    QToolBar *m_toolBar = nullptr;
    LowerPanels *m_tabs = nullptr;
    QMenu *m_panelMenu;
    QList<QMenu *> m_menus;
    FileCommands *m_files = nullptr;
    QByteArray m_defaultDocks;
    std::optional<Arrangement> m_beforePresenting;
};

} // namespace glint
