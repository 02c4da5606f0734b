#include "ui/inspector/material_bar.h"

#include "core/editing/edits.h"
#include "core/materials/material_files.h"
#include "core/shading/effects.h"
#include "ui/document/operations.h"
#include "ui/document/write_question.h"
#include "ui/theme/theme.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/small_widgets.h"
#include "ui/workbench/workbench.h"

#include <QDir>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

namespace glint {
namespace {

const Material *tuned(const Document &document)
{
    return document.scene().material(document.selection().material);
}

bool isInUse(const Scene &scene, Id material)
{
    bool isUsed = false;
    forEachNode(scene.nodes, [&](const Node &node) { isUsed = isUsed || materialsOf(node).contains(material); });
    return isUsed;
}

QString noteOn(const Scene &scene, const Material *material)
{
    if (!material)
        return MaterialBar::tr("No material: add one with +");
    if (!isInUse(scene, material->id))
        return MaterialBar::tr("Not on any mesh");
    if (!material->isInOwnFile())
        return {};
    const QString name = QFileInfo(material->file).fileName();
    if (isPresetPath(material->file))
        return MaterialBar::tr("From the preset %1").arg(name);
    const bool isEdited = differsFromItsFile(*material);
    if (!material->overrides.parts.isEmpty() && !isEdited)
        return MaterialBar::tr("Shared, with overrides: %1").arg(name);
    return (isEdited ? MaterialBar::tr("Shared, edited: %1") : MaterialBar::tr("Shared: %1")).arg(name);
}

} // namespace

MaterialBar::MaterialBar(Workbench &workbench)
    : m_document(workbench.document()), m_chooser(new ElidedComboBox), m_name(new QLineEdit),
      m_note(new ElidedLabel)
{
    m_chooser->setObjectName("materialChooser");
    m_chooser->setAccessibleName(tr("Material"));
    m_chooser->setToolTip(tr("The material to tune. A click on a mesh chooses its material too."));
    m_chooser->setPlaceholderText(tr("None"));
    m_chooser->setMaxVisibleItems(24);
    connect(m_chooser, &QComboBox::activated, this, [this](int index) {
        m_document.select({m_document.selection().node, m_document.scene().materials[index].id});
    });
    m_name->setObjectName("materialName");
    m_name->setAccessibleName(tr("Material name"));
    connect(m_name, &QLineEdit::editingFinished, this, &MaterialBar::finishRename);
    m_note->setObjectName("materialNote");
    m_note->setColor(colors::dimText);

    m_menu = addCommands(workbench);
    m_alone = iconButton("x", "editAlone", tr("Edit this material alone again"));
    connect(m_alone, &QToolButton::clicked, this, [this] { m_document.setEditedTogether({}); });
    QToolButton *more =
        iconButton("ellipsis", "materialMenuButton", tr("Variants, duplicate, rename, assign, save…"));
    connect(more, &QToolButton::clicked, this,
            [this, more] { m_menu->popup(more->mapToGlobal(more->rect().bottomLeft())); });

    auto *grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(2);
    grid->addWidget(m_chooser, 0, 0);
    grid->addWidget(m_name, 0, 0);
    grid->addWidget(iconButton(m_new), 0, 1);
    grid->addWidget(more, 0, 2);
    grid->addWidget(m_note, 1, 0, 1, 2);
    grid->addWidget(m_alone, 1, 2);
    m_name->hide();
}

void MaterialBar::refresh()
{
    const Scene &scene = m_document.scene();
    const Material *material = tuned(m_document);
    refreshChooser();
    QStringList others;
    for (const Id id : m_document.editedTogether())
        others.append(scene.material(id)->name);
    m_note->setText(others.isEmpty() ? noteOn(scene, material) : tr("Also editing %1").arg(others.join(", ")));
    m_note->setColor(others.isEmpty() ? colors::dimText : colors::accent);
    m_alone->setVisible(!others.isEmpty());
    m_note->setVisible(!m_note->text().isEmpty());
    const bool isShared = material && material->isInOwnFile();
    m_note->setToolTip(isShared && !isPresetPath(material->file)
                           ? plainToolTip(tr("Saving the scene writes %1 too, and so changes all that use it.")
                                              .arg(QDir::toNativeSeparators(material->file)))
                           : QString());

    for (QAction *action : std::as_const(m_needMaterial))
        action->setEnabled(material != nullptr);
    m_makeLocal->setEnabled(isShared);
    m_dropOverrides->setVisible(material && !material->overrides.parts.isEmpty());
    const Node *mesh = scene.node(currentTarget(m_document).node);
    m_assign->setEnabled(material && mesh && mesh->material != material->id);
    m_assign->setText(mesh ? tr("&Assign to %1").arg(plainMenuText(mesh->name.left(40))) : tr("&Assign"));
}

void MaterialBar::keyPressEvent(QKeyEvent *event)
{
    if (event->key() != Qt::Key_Escape || m_name->isHidden()) {
        event->ignore();
        return;
    }
    m_name->clear();
    finishRename();
}

QMenu *MaterialBar::addCommands(Workbench &workbench)
{
    QMenu *menu = workbench.menu(Workbench::Menu::Scene).addMenu(tr("&Material"));
    const auto add = [&](const QString &name, const QString &text, const std::function<void()> &run) {
        QAction *action = menu->addAction(text, this, run);
        action->setObjectName(name);
        return action;
    };
    const auto editTuned = [this](const QString &stepName, const std::function<void(Scene &, Id)> &change) {
        return [this, stepName, change] {
            m_document.edit(stepName, [&](Scene &scene) { change(scene, m_document.selection().material); });
        };
    };

    m_new = add("newMaterial", tr("&New Material"), [this] {
        addMaterialTo(m_document, currentTarget(m_document), tr("New Material"),
                      {.name = tr("Material"), .look = defaultLook()});
    });
    m_new->setIcon(icon("plus"));
    m_needMaterial << add("duplicateMaterial", tr("&Duplicate"), [this] { duplicate(); });
    m_needMaterial << add("renameMaterial", tr("&Rename"), [this] { startRename(); });
    m_assign = add("assignMaterial", {}, [this] { assign(); });
    m_needMaterial << add("deleteMaterial", tr("De&lete"), editTuned(tr("Delete Material"), removeMaterial));
    QMenu *together = menu->addMenu(tr("Edit &Together With"));
    together->setObjectName("togetherMenu");
    connect(together, &QMenu::aboutToShow, this, [this, together] { listTogether(*together); });
    menu->addSeparator();
    add("linkMaterial", tr("Add from &File…"), [this] {
        const QString file = askFileToOpen(window(), tr("Add Material"), FileKind::Material);
        if (!file.isEmpty())
            linkMaterial(m_document, currentTarget(m_document), file);
    });
    m_needMaterial << add("saveMaterial", tr("&Save as File…"), [this] { saveAs(); });
    m_makeLocal =
        add("makeMaterialLocal", tr("Make L&ocal"), editTuned(tr("Make Material Local"), unlinkMaterial));
    m_dropOverrides =
        add("dropOverrides", tr("Drop O&verrides"), editTuned(tr("Drop Overrides"), [](Scene &scene, Id id) {
                Material &material = *scene.editMaterial(id);
                material.look = material.sharedLook();
                material.overrides = {};
            }));
    return menu;
}

void MaterialBar::listTogether(QMenu &menu)
{
    menu.clear();
    QList<Id> all;
    for (const Material &material : m_document.scene().materials) {
        if (material.id != m_document.selection().material)
            all.append(material.id);
    }
    menu.addAction(tr("&All Other Materials"), this, [this, all] { m_document.setEditedTogether(all); })
        ->setEnabled(!all.isEmpty());
    menu.addSeparator();
    const QList<Id> others = m_document.editedTogether();
    for (const Id id : std::as_const(all)) {
        QAction *action = menu.addAction(plainMenuText(m_document.scene().material(id)->name), this, [this, id] {
            QList<Id> wanted = m_document.editedTogether();
            if (!wanted.removeOne(id))
                wanted.append(id);
            m_document.setEditedTogether(wanted);
        });
        action->setCheckable(true);
        action->setChecked(others.contains(id));
    }
}

void MaterialBar::refreshChooser()
{
    const QList<Material> &materials = m_document.scene().materials;
    while (m_chooser->count() > materials.size())
        m_chooser->removeItem(m_chooser->count() - 1);
    int current = -1;
    for (int index = 0; index < materials.size(); ++index) {
        const Material &material = materials[index];
        if (index == m_chooser->count())
            m_chooser->addItem({});
        m_chooser->setItemText(index, material.name);
        if (m_chooser->itemIcon(index).isNull() == material.isInOwnFile())
            m_chooser->setItemIcon(index, material.isInOwnFile() ? icon("link", colors::accent) : QIcon());
        if (material.id == m_document.selection().material)
            current = index;
    }
    m_chooser->setCurrentIndex(current);
}

void MaterialBar::duplicate()
{
    Material copy = *tuned(m_document);
    copy.makeLocal();
    addMaterialTo(m_document, currentTarget(m_document), tr("Duplicate Material"), copy);
}

void MaterialBar::startRename()
{
    emit renameStarted();
    m_name->setText(tuned(m_document)->name);
    m_name->selectAll();
    m_name->show();
    m_name->setFocus();
    m_chooser->hide();
}

void MaterialBar::finishRename()
{
    if (m_chooser->isVisibleTo(this))
        return;
    m_chooser->show();
    if (m_name->hasFocus())
        m_chooser->setFocus();
    m_name->hide();
    const QString name = m_name->text().trimmed();
    if (const Material *material = tuned(m_document); material && !name.isEmpty())
        m_document.edit(tr("Rename Material"), [&](Scene &scene) { renameMaterial(scene, material->id, name); });
}

void MaterialBar::assign()
{
    const MaterialUse target = currentTarget(m_document);
    m_document.edit(tr("Assign Material"),
                    [&](Scene &scene) { assignMaterial(scene, target.node, target.material); });
}

void MaterialBar::saveAs()
{
    const Material material = *tuned(m_document);
    const QString file =
        askFileToSave(window(), tr("Save Material"), FileKind::Material, safeFileName(material.name));
    if (file.isEmpty())
        return;
    m_document.trust(file);
    const auto plan = [&](const Scene &scene) { return planMaterialSave(scene, material.id, file); };
    m_document.savePart(tr("Share Material"), plan, askInWindow(window()));
}

} // namespace glint
