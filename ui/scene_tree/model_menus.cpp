#include "ui/scene_tree/model_menus.h"

#include "core/editing/edits.h"
#include "core/editing/model_rig.h"
#include "core/shading/effects.h"
#include "ui/document/operations.h"
#include "ui/theme/theme.h"

#include <QMenu>

namespace glint {

void fillPieceMaterialMenu(QMenu &menu, Document &document)
{
    menu.clear();
    const Selection selection = document.selection();
    const Node *node = document.scene().node(selection.node);
    if (!node || selection.piece.isEmpty())
        return;
    const Id given = node->pieces.value(selection.piece).material;
    const auto addChoice = [&](const QString &text, Id material) {
        QAction *action = menu.addAction(plainMenuText(text), &menu, [&document, selection, material] {
            document.edit(QObject::tr("Assign Material"), [&](Scene &scene) {
                assignPieceMaterial(scene, selection.node, selection.piece, material);
            });
            selectPiece(document, selection.node, selection.piece);
        });
        action->setCheckable(true);
        action->setChecked(material == given);
    };
    menu.addAction(icon("copy"), QObject::tr("A &Copy for This Part Alone"), &menu,
                   [&document, selection] {
                       const Material *now = document.scene().material(selection.material);
                       addMaterialTo(document, {selection.node, selection.material, selection.piece},
                                     QObject::tr("Assign Material"),
                                     {.name = selection.piece, .look = now ? now->look : defaultLook()});
                   })
        ->setObjectName("copyPartMaterial");
    menu.addSeparator();
    addChoice(QObject::tr("As in the Model"), Id::None);
    for (const Material &material : document.scene().materials)
        addChoice(material.name, material.id);
}

void fillModelFileMenu(QMenu &menu, Document &document)
{
    constexpr qsizetype mostListed = 40;
    menu.clear();
    forEachNode(document.scene().nodes, [&](const Node &node) {
        const auto model = node.mesh.isEmpty() || menu.actions().size() > mostListed
                               ? nullptr
                               : document.assets().modelSource()(node);
        if (model && hasUnusedLights(node, *model)) {
            menu.addAction(icon("lightbulb"), plainMenuText(QObject::tr("Use the Lights of %1").arg(node.name)),
                           &menu,
                           [&document, id = node.id] {
                               document.tryEdit(QObject::tr("Use the Model's Lights"), [&](Scene &scene) {
                                   return useModelLights(scene, id, document.assets());
                               });
                           })
                ->setObjectName("useModelLights");
        }
        for (const ModelCamera &own : model ? model->cameras.mid(0, mostListed) : QList<ModelCamera>()) {
            menu.addAction(icon("video"), plainMenuText(QObject::tr("Look Through %1").arg(own.name)), &menu,
                           [&document, own, id = node.id] {
                               document.navigate(cameraOfModel(document.scene(), id, own));
                           })
                ->setObjectName("useModelCamera");
        }
    });
    if (menu.isEmpty())
        menu.addAction(QObject::tr("No Lights or Cameras"))->setEnabled(false);
}

} // namespace glint
