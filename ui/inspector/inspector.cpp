#include "ui/inspector/inspector.h"

#include "core/compare/labels.h"
#include "core/shading/effect_catalog.h"
#include "core/shading/effect_tags.h"
#include "ui/document/document.h"
#include "ui/document/gloss_word.h"
#include "ui/document/operations.h"
#include "ui/inspector/gloss_menu.h"
#include "ui/inspector/material_bar.h"
#include "ui/inspector/row.h"
#include "ui/inspector/section.h"
#include "ui/inspector/texture_editor.h"
#include "ui/inspector/variant_bar.h"
#include "ui/theme/theme.h"
#include "ui/unity/unity_bar.h"
#include "ui/workbench/workbench.h"

#include <QApplication>
#include <QBoxLayout>
#include <QMenu>
#include <QScrollArea>
#include <QScrollBar>
#include <QTimer>

namespace glint {
namespace {

/// What Tab stops at, as the eye reads it. Qt's own order is that in which the rows happened to be made.
void collectTabStops(const QWidget &parent, QWidgetList &stops)
{
    QWidgetList children = parent.findChildren<QWidget *>(Qt::FindDirectChildrenOnly);
    children.removeIf(
        [](const QWidget *child) { return child->isHidden() || child->isWindow() || !child->isEnabled(); });
    std::ranges::sort(children, {}, [](const QWidget *child) {
        return std::pair(child->geometry().center().y() / 8, child->x());
    });
    for (QWidget *child : std::as_const(children)) {
        if (child->focusPolicy() & Qt::TabFocus)
            stops.append(child);
        else
            collectTabStops(*child, stops);
    }
}

/// A change of size climbs from a row to its section and to the scroll area, one event at a time.
void placeRows()
{
    for (int level = 0; level < 4; ++level)
        QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
}

class Inspector : public QScrollArea
{
    Q_DECLARE_TR_FUNCTIONS(Inspector)

public:
    explicit Inspector(Workbench &workbench) : m_workbench(workbench), m_document(workbench.document())
    {
        setFrameShape(QFrame::NoFrame);
        setFocusPolicy(Qt::NoFocus);
        setWidgetResizable(true);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // or rows would change width under the pointer
        setMinimumWidth(fontMetrics().horizontalAdvance('0') * 36);
        setWidget(new QWidget);
        m_layout = new QVBoxLayout(widget());
        m_layout->setContentsMargins({});
        m_layout->setSpacing(1);

        m_material = addSection("material", tr("Material"));
        m_light = addSection("light", {});
        m_placement = addSection("placement", {}, false);
        m_node = addSection("node", {});
        Section *environment = addSection("environment", tr("Environment"));
        Section *fog = addSection("fog", tr("Fog"));
        Section *sky = addSection("sky", tr("Sky"));
        Section *display = addSection("display", tr("Display"));
        Section *ground = addSection("ground", tr("Ground and shadows"));
        Section *camera = addSection("camera", tr("Camera"), false);
        m_parts = {{"", environment},  {"fog", fog},        {"sky", sky},      {"display", display},
                   {"ground", ground}, {"shadows", ground}, {"camera", camera}};
        m_layout->addStretch();

        m_materialBar = new MaterialBar(workbench);
        m_material->addBar(makeUnityBar(workbench));
        m_variantBar = new VariantBar(workbench, m_materialBar->menu());
        m_material->addBar(m_variantBar);
        m_material->addBar(m_materialBar);
        connect(m_materialBar, &MaterialBar::renameStarted, this, [this] { reveal(m_material); });
        connect(&workbench, &Workbench::cameraChosen, this, [this, camera] { reveal(camera); });
        connect(&m_document, &Document::sceneChanged, this, &Inspector::refresh);
        connect(&m_document, &Document::selectionChanged, this, &Inspector::refresh);
        connect(&m_document, &Document::sceneReplaced, this, [this] { m_shown.reset(); });
        QMenu *rowMenu = workbench.menu(Workbench::Menu::Edit).addMenu(tr("&Go to Setting"));
        connect(rowMenu, &QMenu::aboutToShow, this, [this, rowMenu] { listRows(*rowMenu); });
        addEffectMenu();
        refresh();
    }

protected:
    bool focusNextPrevChild(bool isForward) override
    {
        QWidgetList stops;
        collectTabStops(*widget(), stops);
        const qsizetype at = stops.indexOf(window()->focusWidget());
        if (at < 0)
            return QScrollArea::focusNextPrevChild(isForward);
        QWidget *next = stops.value(at + (isForward ? 1 : -1), m_workbench.centralWidget());
        next->setFocus(isForward ? Qt::TabFocusReason : Qt::BacktabFocusReason);
        ensureWidgetVisible(next);
        return true;
    }

private:
    /// All that the rows of the material and the node depend on.
    struct Shown
    {
        Selection selection;
        QList<Material> materials;
        NodeList nodes;
        ColorSpace colorSpace;
        quint64 assetRevision;
        GlossWord word;
        QMap<QString, Variants> variants;
        QList<Id> together;

        bool operator==(const Shown &) const = default;
    };

    Section *addSection(const QString &name, const QString &title, bool isOpenAtFirst = true)
    {
        auto *section = new Section(m_workbench, name, isOpenAtFirst);
        section->setTitle(title);
        m_layout->addWidget(section);
        return section;
    }

    void refresh()
    {
        const Scene &scene = m_document.scene();
        const Selection selection = m_document.selection();
        const Shown now{selection,
                        scene.materials,
                        scene.nodes,
                        scene.colorSpace,
                        m_document.assets().revision(),
                        preferredGlossWord(),
                        scene.variants,
                        m_document.editedTogether()};
        const std::optional<Shown> before = std::exchange(m_shown, now);
        const QList<Row *> rowsBefore = m_material->rows();
        if (before != now) {
            m_materialBar->refresh();
            m_variantBar->refresh();
            m_material->display(materialRows(scene, selection.material, now.word));
            refreshNode(scene, scene.node(selection.node));
        }
        refreshParts(scene);
        // New rows get their room now, or a slow frame would show them squeezed into the old ones'.
        if (before && (m_material->rows() != rowsBefore || m_material->sizeHint().height() > m_material->height()))
            placeRows();

        if (!before)
            verticalScrollBar()->setValue(0);
        else if (before->selection.node != selection.node && !m_light->isHidden())
            scrollTo(m_light);
        else if (before->selection.material != selection.material && !isInView(*m_material))
            scrollTo(m_material);
    }

    void refreshNode(const Scene &scene, const Node *node)
    {
        const bool isLight = node && node->light;
        m_light->setTitle(tr("Light"), isLight ? node->name : QString());
        m_light->display(plainRows(isLight ? lightSettings(scene, node->id) : QList<Setting>()));
        m_light->setVisible(isLight);
        for (const auto &[section, title, isShown] :
             {std::tuple(m_placement, tr("Placement"), isLight), {m_node, tr("Object"), node && !isLight}}) {
            section->setTitle(title, isShown ? node->name : QString());
            section->display(plainRows(isShown ? nodeSettings(scene, node->id) : QList<Setting>()));
            section->setVisible(isShown);
        }
    }

    void refreshParts(const Scene &scene)
    {
        QHash<Section *, QList<Setting>> settings;
        for (const Setting &setting : sceneSettings(scene))
            settings[m_parts.value(setting.name.section('.', -2, -2), m_parts[""])].append(setting);
        for (const auto &[section, rows] : settings.asKeyValueRange())
            section->display(plainRows(rows));
    }

    /// Whether a few of the section's rows show, at least.
    bool isInView(const Section &section) const
    {
        return section.geometry().bottom() - verticalScrollBar()->value() > 6 * fontMetrics().height();
    }

    void reveal(Section *section)
    {
        parentWidget()->show();
        section->setOpen(true);
        scrollTo(section);
    }

    void addEffectMenu()
    {
        QMenu *menu = m_workbench.menu(Workbench::Menu::Edit).addMenu(tr("Choose E&ffect"));
        for (const CatalogEntry &entry : effectCatalog()) {
            menu->addAction(plainMenuText(entry.label), this,
                            [this, name = entry.name] {
                                editMaterialOf(
                                    m_document, currentTarget(m_document), tr("Change Effect"),
                                    [&](Scene &scene, Id material) {
                                        return write(scene, {Setting::Group::Material, material, "effect"}, name);
                                    });
                            })
                ->setStatusTip(headingOf(entry.text).description);
        }
    }

    /// As entries of a menu, the rows can be found like commands.
    void listRows(QMenu &menu)
    {
        qDeleteAll(menu.findChildren<QMenu *>(Qt::FindDirectChildrenOnly));
        for (Section *section : widget()->findChildren<Section *>(Qt::FindDirectChildrenOnly)) {
            if (section->rows().isEmpty())
                continue;
            QMenu *entries = menu.addMenu(section->title());
            for (Row *row : section->rows()) {
                addEntry(*entries, *section, *row, row->setting());
                if (row->map() && row->map()->setting() != row->setting())
                    addEntry(*entries, *section, *row, row->map()->setting());
            }
        }
    }

    void addEntry(QMenu &menu, Section &section, Row &row, const Setting &setting)
    {
        const Scene &scene = m_document.scene();
        menu.addAction(plainMenuText(settingName(scene, setting).label), &row,
                       [this, &section, &row, setting] { goTo(section, row, setting); })
            ->setStatusTip(describe(scene, setting)->tooltip);
    }

    void goTo(Section &section, Row &row, const Setting &setting)
    {
        parentWidget()->show();
        section.setOpen(true);
        row.unfold();
        placeRows();
        QWidgetList stops;
        collectTabStops(row, stops);
        const bool isBesideMap = row.map() && row.map()->setting() != setting;
        stops.value(isBesideMap ? 1 : 0, &row)->setFocus(Qt::ShortcutFocusReason);
        ensureWidgetVisible(&row);
    }

    /// As little as shows all of the section, or its top. It waits for the new rows to take their places.
    void scrollTo(Section *section)
    {
        QTimer::singleShot(0, this, [this, section] {
            placeRows();
            const int lowest = section->geometry().bottom() + 1 - viewport()->height();
            verticalScrollBar()->setValue(std::min(std::max(verticalScrollBar()->value(), lowest), section->y()));
        });
    }

    Workbench &m_workbench;
    Document &m_document;
    QVBoxLayout *m_layout;
    MaterialBar *m_materialBar;
    VariantBar *m_variantBar;
    Section *m_material;
    Section *m_light;
    Section *m_placement; ///< Of a light.
    Section *m_node;
    QHash<QString, Section *> m_parts; ///< By what comes before the dot in a setting's name.
    std::optional<Shown> m_shown;
};

} // namespace

void installInspector(Workbench &workbench)
{
    installGlossMenu(workbench);
    workbench.addDock("inspector", Inspector::tr("Inspector"), new Inspector(workbench), Qt::RightDockWidgetArea);
}

} // namespace glint
