#pragma once

#include "core/editing/settings.h"

#include <QMainWindow>

namespace glint {

class Document;
class DrawingQueue;
class Viewport;

/// How a tab under the viewport starts out.
struct PanelPlace
{
    double share = 0;      ///< Of the window's height, if it needs more than a low strip.
    bool isTucked = false; ///< It waits in the Analyse menu until it is first shown.
};

/// What the main window offers to the features that live in it. Each feature has one function that installs it.
class Workbench : public QMainWindow
{
    Q_OBJECT

public:
    using QMainWindow::QMainWindow;

    enum class Menu { File, Edit, Scene, View, Compare, Export, Help };

    virtual Document &document() = 0;
    virtual Viewport &viewport() = 0;
    /// For thumbnails and all other pictures but the viewport's.
    virtual DrawingQueue &drawings() = 0;
    virtual double viewportAspect() const = 0;

    /// Adds an action to a menu. Its shortcut works even while the menu bar is hidden. `name` is its object name.
    virtual QAction *addCommand(Menu menu, const QString &name, const QString &text, const QKeySequence &shortcut,
                                const std::function<void()> &run) = 0;
    virtual QMenu &menu(Menu menu) = 0;
    virtual QToolBar &toolBar() = 0;
    /// A strip above the viewport, which the feature shows and hides itself.
    virtual void addViewportBar(QWidget *bar) = 0;
    /// A panel beside the viewport, with an entry in the View menu.
    virtual void addDock(const QString &name, const QString &title, QWidget *panel, Qt::DockWidgetArea area) = 0;
    /// A tab under the viewport, with an entry in the View menu. The tab follows the panel's window title.
    virtual void addPanel(const QString &name, const QString &title, QWidget *panel,
                          const PanelPlace &place = {}) = 0;
    virtual void showPanel(QWidget *panel) = 0;
    /// Gives a tab a share of the window's height, or with 0 its usual one.
    virtual void resizePanel(QWidget *panel, double share) = 0;

    /// Opens anything that Glint reads, asking about unsaved changes first. A failure is reported, and changes
    /// nothing.
    virtual bool openDocument(const QString &file, const QList<Override> &overrides = {}) = 0;

    /// A remark in the banner, with a button that runs `accept` unless `button` is empty.
    virtual void offer(const QString &text, const QString &button, const std::function<void()> &accept) = 0;
    /// Gives the last offer a second button.
    virtual void extendOffer(const QString &button, const std::function<void()> &accept) = 0;
    /// Takes the last offer back as soon as `holds` is false after a change to the scene.
    virtual void limitOffer(const std::function<bool()> &holds) = 0;
    /// Full screen, with nothing but the viewport and its bars.
    virtual void setPresenting(bool isPresenting) = 0;

signals:
    /// A row of a panel was right-clicked: features may add to its menu.
    void rowMenuOpening(QMenu *menu, const glint::Setting &setting);
    /// A panel asks for a setting's values side by side.
    void sweepAsked(const glint::Setting &setting);
    /// The camera was picked in the scene tree. It is no node, so the selection cannot say so.
    void cameraChosen();
    /// A panel asks for the selection to be brought into view.
    void framingAsked();
    /// The scene was changed to what an export's target can draw.
    void previewedAsTarget(const glint::Scene &before);
    void layoutReset();
};

} // namespace glint
