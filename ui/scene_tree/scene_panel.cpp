#include "ui/scene_tree/scene_panel.h"

#include "core/editing/edits.h"
#include "core/scene/shapes.h"
#include "ui/document/operations.h"
#include "ui/document/write_question.h"
#include "ui/inspector/row_editor.h"
#include "ui/scene_tree/model_menus.h"
#include "ui/scene_tree/scene_tree.h"
#include "ui/theme/theme.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/small_widgets.h"
#include "ui/workbench/workbench.h"

#include <QBoxLayout>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace glint {
namespace {

class ScenePanel : public QWidget
{
    Q_DECLARE_TR_FUNCTIONS(ScenePanel)

public:
    explicit ScenePanel(Workbench &workbench)
        : m_workbench(workbench), m_document(workbench.document()), m_tree(new SceneTree(m_document))
    {
        QMenu *addMenu = makeAddMenu();
        addNodeCommands();

        QToolButton *add = iconButton("plus", "addButton", tr("Add a mesh, a light or an entity"));
        add->setText(tr("Add"));
        add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        connect(add, &QToolButton::clicked, this,
                [=] { addMenu->popup(add->mapToGlobal(add->rect().bottomLeft())); });
        auto *buttons = new QHBoxLayout;
        buttons->setContentsMargins(4, 2, 4, 4);
        buttons->addWidget(add);
        buttons->addStretch();
        buttons->addWidget(iconButton(m_duplicate));
        buttons->addWidget(iconButton(m_delete));

        auto *layout = new QVBoxLayout(this);
        layout->setContentsMargins(0, 2, 0, 0);
        layout->setSpacing(0);
        layout->addWidget(m_tree);
        layout->addLayout(buttons);

        auto *contextMenu = new QMenu(this);
        contextMenu->addMenu(addMenu);
        contextMenu->addSeparator();
        contextMenu->addActions(m_needNode);
        QMenu *pieceMenu = makePieceMenu();
        connect(m_tree, &QWidget::customContextMenuRequested, this,
                [this, contextMenu, pieceMenu](const QPoint &point) {
                    (m_document.selection().piece.isEmpty() ? contextMenu : pieceMenu)
                        ->popup(m_tree->mapToGlobal(point));
                });
        connect(m_tree, &QTreeWidget::itemClicked, this, [this] {
            if (const Node *node = m_document.scene().node(m_document.selection().node); node && node->light)
                m_workbench.viewport().takeHold(node->id);
        });
        connect(m_tree, &SceneTree::framingAsked, &workbench, &Workbench::framingAsked);
        connect(m_tree, &SceneTree::cameraChosen, &workbench, &Workbench::cameraChosen);
        connect(&m_document, &Document::selectionChanged, this, &ScenePanel::refresh);
        refresh();
    }

private:
    Id selected() const { return m_document.selection().node; }

    void refresh()
    {
        const bool isPiece = !m_document.selection().piece.isEmpty();
        for (QAction *action : std::as_const(m_needNode))
            action->setEnabled(selected() != Id::None && (!isPiece || action == m_toggle));
        m_pieceMaterials->setEnabled(isPiece);
    }

    QMenu *makePieceMenu()
    {
        QMenu &scene = m_workbench.menu(Workbench::Menu::Scene);
        m_pieceMaterials = scene.addMenu(tr("Material of the Par&t"));
        m_pieceMaterials->setObjectName("partMaterials");
        connect(m_pieceMaterials, &QMenu::aboutToShow, this,
                [this] { fillPieceMaterialMenu(*m_pieceMaterials, m_document); });
        QMenu *fromFile = scene.addMenu(tr("&From the Model's File"));
        fromFile->setObjectName("fromModelFile");
        connect(fromFile, &QMenu::aboutToShow, this,
                [this, fromFile] { fillModelFileMenu(*fromFile, m_document); });

        auto *menu = new QMenu(this);
        menu->addAction(m_toggle);
        menu->addAction(icon("focus"), tr("&Frame"), &m_workbench, &Workbench::framingAsked);
        menu->addMenu(m_pieceMaterials);
        return menu;
    }

    QMenu *makeAddMenu()
    {
        QMenu *menu = m_workbench.menu(Workbench::Menu::Scene).addMenu(icon("plus"), tr("&Add"));
        const auto add = [&](const QString &name, const QString &iconName, const QString &text,
                             const std::function<void()> &run) {
            menu->addAction(icon(iconName), text, this, run)->setObjectName(name);
        };
        for (const Choice &shape : builtinShapes()) {
            add("add:" + shape.name, "box", shape.label,
                [this, shape] { addObject(m_document, shape.name, m_workbench.viewportAspect()); });
        }
        add("addModel", "folder-open", tr("Model…"), [this] { addFile(tr("Add Model"), FileKind::Model); });
        add("addEntity", "package", tr("Entity…"), [this] { addFile(tr("Add Entity"), FileKind::Entity); });
        menu->addSeparator();
        add("addPointLight", "lightbulb", tr("Point Light"), [this] { addLightOf(LightType::Point); });
        add("addSpotLight", "flashlight", tr("Spot Light"), [this] { addLightOf(LightType::Spot); });
        add("addDirectionalLight", "sun", tr("Directional Light"), [this] { addLightOf(LightType::Directional); });
        menu->addSeparator();
        add("addGroup", "folder", tr("Group"), [this] {
            addAndSelect(tr("Add Group"), [](Scene &scene) { return scene.addNode({.name = tr("Group")}); });
        });
        return menu;
    }

    void addNodeCommands()
    {
        const auto add = [&](Workbench::Menu menu, const QString &name, const QString &text,
                             const QKeySequence &shortcut, const std::function<void()> &run) {
            return m_needNode.emplace_back(m_workbench.addCommand(menu, name, text, shortcut, run));
        };
        m_duplicate = add(Workbench::Menu::Edit, "duplicateNode", tr("&Duplicate"), Qt::CTRL | Qt::Key_D, [this] {
            addAndSelect(tr("Duplicate"), [this](Scene &scene) { return duplicateNode(scene, selected()); });
        });
        m_duplicate->setIcon(icon("copy"));
        add(Workbench::Menu::Edit, "renameNode", tr("Re&name"), Qt::Key_F2, [this] {
            parentWidget()->show();
            m_tree->startRename();
        })->setIcon(icon("pencil"));
        m_delete = add(Workbench::Menu::Edit, "deleteNode", tr("De&lete"), QKeySequence::Delete, [this] {
            m_document.edit(tr("Delete"), [this](Scene &scene) { removeNode(scene, selected()); });
        });
        m_delete->setIcon(icon("trash-2"));
        m_toggle = add(Workbench::Menu::Scene, "toggleNode", tr("Switch &On or Off"), Qt::CTRL | Qt::Key_Period,
                       [this] { m_tree->toggleSelected(); });
        m_toggle->setIcon(icon("eye"));
        add(Workbench::Menu::Scene, "saveEntity", tr("Save as &Entity…"), {}, [this] {
            saveEntity();
        })->setIcon(icon("package"));
    }

    void addAndSelect(const QString &stepName, const std::function<Result<Id>(Scene &)> &add)
    {
        Id id = Id::None;
        const auto change = [&](Scene &scene) { return add(scene).transform([&](Id added) { id = added; }); };
        if (m_document.tryEdit(stepName, change))
            m_document.select({id, m_document.selection().material});
    }

    void addLightOf(LightType type)
    {
        addAndSelect(tr("Add Light"),
                     [&](Scene &scene) { return addLight(scene, type, m_document.placedMeshes().bounds); });
    }

    void addFile(const QString &title, FileKind kind)
    {
        const QString file = askFileToOpen(window(), title, kind);
        if (!file.isEmpty())
            addObject(m_document, file, m_workbench.viewportAspect());
    }

    void saveEntity()
    {
        const QString name = safeFileName(m_document.scene().node(selected())->name);
        const QString file = askFileToSave(window(), tr("Save Entity"), FileKind::Entity, name);
        if (file.isEmpty())
            return;
        m_document.trust(file);
        const auto plan = [&, node = selected()](const Scene &scene) { return planEntitySave(scene, node, file); };
        m_document.savePart(tr("Share Entity"), plan, askInWindow(window()));
    }

    Workbench &m_workbench;
    Document &m_document;
    SceneTree *m_tree;
    QList<QAction *> m_needNode;
    QAction *m_duplicate = nullptr;
    QAction *m_delete = nullptr;
    QAction *m_toggle = nullptr;
    QMenu *m_pieceMaterials = nullptr;
};

void addPreviewMeshBox(Workbench &workbench)
{
    Document &document = workbench.document();
    const Property property{
        .label = ScenePanel::tr("Preview mesh"), .choices = builtinShapes(), .fileKind = FileKind::Model};
    const auto choose = [&workbench, &document](const QString &mesh) {
        if (const Id node = currentTarget(document).node; node != Id::None)
            swapMesh(document, node, mesh);
        else
            addObject(document, mesh, workbench.viewportAspect());
    };
    const RowEditor editor = makeChoiceEditor(property, choose);
    editor.widget->setObjectName("previewMesh");
    editor.widget->setAccessibleName(property.label);
    editor.widget->setToolTip(ScenePanel::tr("Preview mesh: the shape or model that shows the material"));
    editor.widget->setMaximumWidth(editor.widget->fontMetrics().horizontalAdvance('0') * 20);
    QSizePolicy policy = editor.widget->sizePolicy();
    policy.setHorizontalStretch(100); // it grows before the gap does, and shrinks before a button is hidden
    editor.widget->setSizePolicy(policy);
    workbench.toolBar().addWidget(editor.widget);
    workbench.toolBar().addSeparator();

    const auto refresh = [&document, editor] {
        const Node *node = document.scene().node(currentTarget(document).node);
        editor.display(node ? node->mesh : QString());
    };
    QObject::connect(&document, &Document::sceneChanged, editor.widget, refresh);
    QObject::connect(&document, &Document::selectionChanged, editor.widget, refresh);
    refresh();

    QMenu *menu = workbench.menu(Workbench::Menu::Scene).addMenu(ScenePanel::tr("&Preview Mesh"));
    for (const Choice &shape : builtinShapes())
        menu->addAction(shape.label, menu, [=] { choose(shape.name); })->setObjectName("preview:" + shape.name);
    menu->addSeparator();
    menu->addAction(ScenePanel::tr("From File…"), menu, [&workbench, choose, property] {
        const QString file = askFileToOpen(&workbench, property.label, FileKind::Model);
        if (!file.isEmpty())
            choose(file);
    });
}

} // namespace

void installScenePanel(Workbench &workbench)
{
    workbench.addDock("scene", ScenePanel::tr("Scene"), new ScenePanel(workbench), Qt::LeftDockWidgetArea);
    workbench.menu(Workbench::Menu::Scene).addSeparator();
    addPreviewMeshBox(workbench);
}

} // namespace glint
