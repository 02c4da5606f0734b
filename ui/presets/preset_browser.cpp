#include "ui/presets/preset_browser.h"

#include "core/editing/own_maps.h"
#include "ui/presets/preset_list.h"
#include "ui/theme/theme.h"
#include "ui/widgets/small_widgets.h"
#include "ui/workbench/workbench.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QInputDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QTabBar>
#include <QToolButton>
#include <QVBoxLayout>

namespace glint {
namespace {

class PresetBrowser : public QWidget
{
    Q_DECLARE_TR_FUNCTIONS(PresetBrowser)

public:
    explicit PresetBrowser(Workbench &workbench)
        : m_workbench(workbench), m_document(workbench.document()), m_search(new QLineEdit),
          m_kinds(new QListWidget), m_groups(new QTabBar), m_list(new PresetList(workbench))
    {
        m_search->setObjectName("presetSearch");
        m_search->setAccessibleName(tr("Search presets"));
        m_search->setPlaceholderText(tr("Search"));
        m_search->setClearButtonEnabled(true);
        connect(m_search, &QLineEdit::textChanged, this, &PresetBrowser::filter);

        m_kinds->setObjectName("presetKinds");
        m_kinds->setAccessibleName(tr("Kind of preset"));
        m_kinds->addItems({tr("Materials"), tr("Skies"), tr("Light rigs"), tr("Scenes")});
        m_kinds->setFrameShape(QFrame::NoFrame);
        m_kinds->viewport()->setAutoFillBackground(false);
        m_kinds->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        m_kinds->setCurrentRow(0);
        connect(m_kinds, &QListWidget::currentRowChanged, this, [this] {
            m_search->clear();
            filter();
        });

        m_groups->setObjectName("presetGroups");
        m_groups->setAccessibleName(tr("Group of materials"));
        m_groups->setDrawBase(false);
        m_groups->setExpanding(false);
        listGroups();
        connect(m_groups, &QTabBar::currentChanged, this, &PresetBrowser::filter);

        m_keepMaps->setObjectName("presetsKeepMaps");
        m_keepMaps->setToolTip(tr("A preset leaves the material its colour, normal, occlusion and glow maps."));
        connect(m_keepMaps, &QCheckBox::clicked, this, setPresetsKeepMaps);
        connect(&m_document, &Document::edited, this, &PresetBrowser::refreshCommands);

        QMenu *commands = addCommands();
        QToolButton *add = iconButton("plus", "addPresetButton", tr("Keep your material or lights as a preset"));
        connect(add, &QToolButton::clicked, this, [=, this] {
            auto *menu = new QMenu(add);
            menu->setAttribute(Qt::WA_DeleteOnClose);
            menu->addActions(m_list->actions());
            menu->popup(add->mapToGlobal(add->rect().bottomLeft()));
        });
        m_list->addActions(commands->actions());
        addPresetMenus(*commands);
        m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
        connect(m_list, &QListWidget::currentRowChanged, this, &PresetBrowser::refreshCommands);
        connect(&m_document, &Document::selectionChanged, this, &PresetBrowser::refreshCommands);

        m_search->setFixedWidth(fontMetrics().horizontalAdvance('0') * 21 - 38);
        auto *grid = new QGridLayout(this);
        grid->setContentsMargins(6, 4, 0, 0);
        grid->setSpacing(4);
        grid->addWidget(m_search, 0, 0);
        grid->addWidget(add, 0, 1);
        grid->addWidget(m_kinds, 1, 0, 1, 2);
        auto *cards = new QVBoxLayout;
        cards->setSpacing(2);
        auto *top = new QHBoxLayout;
        top->addWidget(m_groups, 1);
        top->addWidget(m_keepMaps);
        top->addSpacing(6);
        cards->addLayout(top);
        cards->addWidget(m_list);
        grid->addLayout(cards, 0, 2, 2, 1);
        grid->setColumnStretch(2, 1);
        grid->setRowStretch(1, 1);
        connect(&m_document, &Document::sceneReplaced, this, &PresetBrowser::refreshCommands);
        filter();
    }

private:
    QMenu *addCommands()
    {
        QMenu *menu = m_workbench.menu(Workbench::Menu::Scene).addMenu(tr("P&resets"));
        m_addMaterial = menu->addAction(tr("Keep the &Material as a Preset…"), this, [this] {
            keep(PresetKind::Material, m_document.scene().material(m_document.selection().material)->name);
        });
        m_addMaterial->setObjectName("addMaterialPreset");
        menu->addAction(tr("Keep the &Lights as a Rig…"), this, [this] { keep(PresetKind::Rig, tr("My rig")); })
            ->setObjectName("addRigPreset");
        m_remove = menu->addAction(icon("trash-2"), tr("&Remove Preset…"), this, &PresetBrowser::removeCurrent);
        m_remove->setObjectName("removePreset");
        return menu;
    }

    /// As entries of a menu, presets can be found like commands.
    void addPresetMenus(QMenu &parent)
    {
        parent.addSeparator();
        for (const PresetKind kind : {PresetKind::Material, PresetKind::Sky, PresetKind::Rig}) {
            QMenu *menu = parent.addMenu(m_kinds->item(int(kind))->text());
            connect(menu, &QMenu::aboutToShow, this, [this, menu, kind] {
                menu->clear();
                for (const Preset &preset : listPresets(kind))
                    menu->addAction(plainMenuText(preset.name), this,
                                    [this, preset] { applyPreset(m_workbench, preset); })
                        ->setStatusTip(preset.group);
            });
        }
    }

    void refreshCommands()
    {
        const std::optional<Preset> current = m_list->currentPreset();
        m_remove->setEnabled(current && current->isUsers());
        const Material *tuned = m_document.scene().material(m_document.selection().material);
        m_addMaterial->setEnabled(tuned != nullptr);
        m_keepMaps->setVisible(tuned && hasOwnMaps(tuned->look) && m_groups->isVisibleTo(this));
        if (!m_keepMaps->isHidden())
            m_keepMaps->setChecked(presetsKeepMaps());
    }

    void listGroups()
    {
        const QSignalBlocker quiet(m_groups);
        while (m_groups->count() > 0)
            m_groups->removeTab(0);
        m_groups->addTab(tr("All"));
        for (const QString &group : m_list->groups())
            m_groups->setTabData(m_groups->addTab(group), group);
    }

    void filter()
    {
        const auto kind = PresetKind(m_kinds->currentRow());
        const QString search = m_search->text().trimmed();
        const bool hasGroups = kind == PresetKind::Material && search.isEmpty();
        m_groups->setVisible(hasGroups);
        m_list->showOnly(kind, hasGroups ? m_groups->tabData(m_groups->currentIndex()).toString() : QString(),
                         search);
        refreshCommands();
    }

    void keep(PresetKind kind, const QString &suggestion)
    {
        const QString name =
            QInputDialog::getText(window(), tr("New Preset"), tr("Name:"), QLineEdit::Normal, suggestion)
                .trimmed();
        if (name.isEmpty())
            return;
        const Result<QString> file = addPreset(m_document, kind, name);
        if (!file) {
            m_document.report(file.error());
            return;
        }
        m_list->reload();
        listGroups();
        m_search->clear();
        m_kinds->setCurrentRow(int(kind));
        filter();
        m_workbench.showPanel(this);
        m_list->setCurrentFile(*file);
    }

    void removeCurrent()
    {
        const Preset preset = *m_list->currentPreset();
        QMessageBox box(QMessageBox::NoIcon, tr("Remove Preset"), {}, QMessageBox::Yes | QMessageBox::Cancel,
                        window());
        box.setTextFormat(Qt::PlainText);
        box.setText(tr("Remove %1 for good? Scenes that it was applied to keep their look.").arg(preset.name));
        if (box.exec() != QMessageBox::Yes)
            return;
        if (const Result<void> removed = removePreset(preset); !removed)
            m_document.report(removed.error());
        m_list->reload();
        listGroups();
        filter();
    }

    Workbench &m_workbench;
    Document &m_document;
    QLineEdit *m_search;
    QListWidget *m_kinds;
    QTabBar *m_groups;
    PresetList *m_list;
    QCheckBox *m_keepMaps = new QCheckBox(tr("Keep maps"), this);
    QAction *m_addMaterial = nullptr;
    QAction *m_remove = nullptr;
};

} // namespace

void installPresetBrowser(Workbench &workbench)
{
    workbench.addPanel("presets", PresetBrowser::tr("Presets"), new PresetBrowser(workbench));
}

} // namespace glint
