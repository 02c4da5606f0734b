#include "ui/viewport/tools/camera_menu.h"

#include "core/base/text.h"
#include "core/editing/cameras.h"
#include "ui/document/document.h"
#include "ui/theme/theme.h"
#include "ui/viewport/viewport.h"
#include "ui/workbench/workbench.h"

#include <QInputDialog>
#include <QMenu>

namespace glint {
namespace {

void addSides(QMenu &menu, Viewport &viewport)
{
    const auto add = [&](const QString &name, const QString &text, Qt::Key key, const glm::dvec3 &direction) {
        QAction *action = menu.addAction(text, &viewport, [&document = viewport.document(), direction] {
            Camera camera = document.scene().camera;
            camera.lookAlong(direction);
            document.navigate(camera);
        });
        action->setObjectName(name);
        // Elsewhere a digit starts typing a number.
        action->setShortcut(key);
        action->setShortcutContext(Qt::WidgetShortcut);
        viewport.addAction(action);
    };
    add("viewFront", Viewport::tr("&Front"), Qt::Key_1, {0, 0, -1});
    add("viewBack", Viewport::tr("&Back"), Qt::Key_2, {0, 0, 1});
    add("viewRight", Viewport::tr("&Right Side"), Qt::Key_3, {-1, 0, 0});
    add("viewLeft", Viewport::tr("&Left Side"), Qt::Key_4, {1, 0, 0});
    add("viewTop", Viewport::tr("&Top"), Qt::Key_7, {0, -1, 0});
}

void askToSaveCamera(Workbench &workbench)
{
    Document &document = workbench.document();
    const QString free = uniqueName(Viewport::tr("Camera"), [&](const QString &other) {
        return savedCamera(document.scene(), other).has_value();
    });
    const QString name =
        QInputDialog::getText(&workbench, Viewport::tr("Save Camera"),
                              Viewport::tr("Name (one that is in use gets this view):"), QLineEdit::Normal, free)
            .trimmed();
    if (!name.isEmpty())
        document.edit(Viewport::tr("Save Camera"), [&](Scene &scene) { saveCamera(scene, name); });
}

/// Gives the entries that it added.
QList<QAction *> listCameras(QMenu &menu, QMenu &deleting, Document &document)
{
    QList<QAction *> entries;
    deleting.clear();
    for (const auto &[name, camera] : document.scene().savedCameras) {
        entries << menu.addAction(icon("video"), plainMenuText(name), &menu, [&document, name] {
            document.navigate(savedCamera(document.scene(), name).value_or(document.scene().camera));
        });
        entries.last()->setObjectName("camera:" + name);
        deleting.addAction(plainMenuText(name), &menu, [&document, name] {
            document.edit(Viewport::tr("Delete Camera"), [&](Scene &scene) {
                scene.savedCameras.removeIf([&](const SavedCamera &saved) { return saved.name == name; });
            });
        });
    }
    deleting.setEnabled(!entries.isEmpty());
    return entries;
}

} // namespace

void addCameraMenu(Workbench &workbench)
{
    QMenu *menu = workbench.menu(Workbench::Menu::View).addMenu(Viewport::tr("Ca&mera"));
    menu->setObjectName("cameraMenu");
    addSides(*menu, workbench.viewport());
    menu->addSeparator();
    menu->addAction(Viewport::tr("&Save This Camera…"), &workbench, [&workbench] { askToSaveCamera(workbench); })
        ->setObjectName("saveCamera");
    QMenu *deleting = menu->addMenu(Viewport::tr("&Delete Camera"));
    deleting->setObjectName("deleteCameraMenu");
    menu->addSeparator();
    QObject::connect(menu, &QMenu::aboutToShow, menu,
                     [menu, deleting, &document = workbench.document(), entries = QList<QAction *>()]() mutable {
                         qDeleteAll(entries);
                         entries = listCameras(*menu, *deleting, document);
                     });
}

} // namespace glint
