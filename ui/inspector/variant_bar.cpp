#include "ui/inspector/variant_bar.h"

#include "core/editing/variant_edits.h"
#include "ui/document/document.h"
#include "ui/theme/theme.h"
#include "ui/widgets/small_widgets.h"
#include "ui/workbench/workbench.h"

#include <QBoxLayout>
#include <QInputDialog>
#include <QMenu>
#include <QTabBar>
#include <QToolButton>

namespace glint {

VariantBar::VariantBar(Workbench &workbench, QMenu &materialMenu)
    : m_document(workbench.document()), m_tabs(new QTabBar),
      m_new(new QAction(icon("plus"), tr("New Varia&nt"), this))
{
    m_new->setObjectName("newVariant");
    m_new->setStatusTip(
        tr("Keep this look under a name, and go on with a copy. Variants stay under the scene's lights."));
    materialMenu.insertAction(materialMenu.actions().value(1), m_new);
    connect(m_new, &QAction::triggered, this, [this] {
        m_document.edit(tr("New Variant"),
                        [&](Scene &scene) { addVariant(scene, m_document.selection().material); });
    });

    m_tabs->setObjectName("variantTabs");
    m_tabs->setAccessibleName(tr("Variants"));
    m_tabs->setToolTip(tr("Edits go to the variant that is chosen. A double click renames one."));
    m_tabs->setExpanding(false);
    m_tabs->setDrawBase(false);
    m_tabs->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_tabs->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_tabs, &QTabBar::currentChanged, this, &VariantBar::choose);
    connect(&m_document, &Document::declined, this, &VariantBar::refresh);
    connect(m_tabs, &QTabBar::tabBarDoubleClicked, this, &VariantBar::rename);
    connect(m_tabs, &QWidget::customContextMenuRequested, this, &VariantBar::openMenu);

    QToolButton *compare = iconButton("layout-grid", "compareVariants", tr("Show the variants side by side"));
    connect(compare, &QToolButton::clicked, this, [this, &workbench] {
        emit workbench.sweepAsked({Setting::Group::Material, m_document.selection().material, "variant"});
    });
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(2);
    row->addWidget(m_tabs, 1);
    row->addWidget(iconButton(m_new));
    row->addWidget(compare);
}

void VariantBar::refresh()
{
    const Id material = m_document.selection().material;
    const QSignalBlocker quiet(m_tabs);
    m_names = variantNames(m_document.scene(), material);
    while (m_tabs->count() > m_names.size())
        m_tabs->removeTab(m_tabs->count() - 1);
    for (int tab = 0; tab < m_names.size(); ++tab) {
        if (tab == m_tabs->count())
            m_tabs->addTab({});
        m_tabs->setTabText(tab, plainMenuText(fontMetrics().elidedText(m_names[tab], Qt::ElideRight, 140)));
    }
    m_tabs->setCurrentIndex(int(m_names.indexOf(currentVariant(m_document.scene(), material))));
    m_new->setEnabled(m_document.scene().material(material) != nullptr);
    setVisible(!m_names.isEmpty());
}

void VariantBar::choose(int tab)
{
    m_document.set({Setting::Group::Material, m_document.selection().material, "variant"}, m_names.value(tab));
}

void VariantBar::rename(int tab)
{
    if (tab < 0)
        return;
    const QString name = m_names[tab];
    const QString wanted =
        QInputDialog::getText(window(), tr("Rename Variant"), tr("What this variant of the material is called:"),
                              QLineEdit::Normal, name);
    m_document.edit(tr("Rename Variant"),
                    [&](Scene &scene) { renameVariant(scene, m_document.selection().material, name, wanted); });
}

void VariantBar::openMenu(QPoint at)
{
    const int tab = m_tabs->tabAt(at) < 0 ? m_tabs->currentIndex() : m_tabs->tabAt(at);
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(icon("pencil"), tr("&Rename…"), this, [this, tab] { rename(tab); })
        ->setObjectName("renameVariant");
    menu->addAction(icon("trash-2"), tr("&Delete"), this,
                    [this, name = m_names.value(tab)] {
                        m_document.tryEdit(tr("Delete Variant"), [&](Scene &scene) {
                            return removeVariant(scene, m_document.selection().material, name);
                        });
                    })
        ->setObjectName("deleteVariant");
    menu->popup(m_tabs->mapToGlobal(at));
}

} // namespace glint
