#include "ui/export/export_panel.h"

#include "core/base/text.h"
#include "core/export/job.h"
#include "ui/document/document.h"
#include "ui/export/file_browser.h"
#include "ui/export/material_copy.h"
#include "ui/export/settings_bar.h"
#include "ui/export/verification_dialog.h"
#include "ui/theme/theme.h"
#include "ui/widgets/small_widgets.h"
#include "ui/workbench/workbench.h"

#include <QBoxLayout>
#include <QFuture>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QTimer>
#include <QToolBar>

namespace glint {
namespace {

/// What an export would be, if it were made now.
struct Outlook
{
    Result<Export> made;
    bool changesScene = false; ///< Whether "Preview as Target" would.
};

Outlook outlookOf(const Scene &scene, const ExportRequest &request, Assets &assets)
{
    return {makeExport(scene, request, assets),
            attempt([&] { return planExport(scene, request, assets).scene != scene; }).value_or(false)};
}

class ExportPanel : public QWidget
{
    Q_DECLARE_TR_FUNCTIONS(ExportPanel)

public:
    explicit ExportPanel(Workbench &workbench)
        : m_workbench(workbench), m_exporter(workbench), m_settings(new ExportSettingsBar(workbench)),
          m_notes(new QListWidget), m_browser(new FileBrowser(workbench.document()))
    {
        QAction *exportNow = add("exportNow", tr("&Export"), Qt::CTRL | Qt::Key_E, tr("Write all these files"),
                                 [this] { m_exporter.exportNow(); });
        add("chooseExportFolder", tr("Export to Another &Folder…"), {}, {}, [this] {
            if (m_exporter.chooseFolder())
                m_exporter.exportNow();
        });
        QAction *verify = add("verifyExport", tr("&Verify"), Qt::CTRL | Qt::SHIFT | Qt::Key_E,
                              tr("Compile and draw the exported code, and compare that with the preview"),
                              [this] { showVerification(m_workbench, m_exporter.request()); });
        QAction *preview = add("previewAsTarget", tr("&Preview as Target"), {},
                               tr("Change the scene to the nearest that the target can draw. Undo takes it back"),
                               [this] { m_exporter.previewAsTarget(); });
        addTargets();
        arrange(exportNow, verify, preview);

        m_pause.setSingleShot(true);
        m_pause.setInterval(std::chrono::milliseconds(120));
        m_pause.callOnTimeout(this, &ExportPanel::refresh);
        connect(&workbench.document(), &Document::sceneChanged, this, [this] {
            if (isVisible() && !m_pause.isActive())
                m_pause.start();
        });
        connect(&workbench.document(), &Document::saved, this, [this] { m_exporter.exportAfterSave(); });
    }

    ~ExportPanel() override { m_work.waitForFinished(); }
    Q_DISABLE_COPY_MOVE(ExportPanel)

protected:
    void showEvent(QShowEvent *) override { refresh(); }

private:
    QAction *add(const QString &name, const QString &text, const QKeySequence &keys, const QString &toolTip,
                 const std::function<void()> &run)
    {
        QAction *action = m_workbench.addCommand(Workbench::Menu::Export, name, text, keys, run);
        action->setToolTip(toolTip);
        return action;
    }

    void addTargets()
    {
        auto *button = new QPushButton(icon("download"), tr("Export"));
        button->setObjectName("exportButton");
        button->setFocusPolicy(Qt::TabFocus);
        button->setToolTip(tr("See the materials as shaders for an engine, and write them"));
        button->setMenu(new QMenu(button));
        m_workbench.menu(Workbench::Menu::Export).addSeparator();
        for (const Choice &target : exportTargets()) {
            button->menu()->addAction(
                add("export:" + target.name, plainMenuText(target.label), {}, {}, [this, target] {
                    m_exporter.chooseTarget(target.name);
                    m_workbench.showPanel(this);
                }));
            button->menu()->actions().last()->setCheckable(true);
        }
        const auto markTarget = [this, entries = button->menu()->actions()] {
            const QString chosen = "export:" + m_workbench.document().scene().exportSettings.target;
            for (QAction *entry : entries)
                entry->setChecked(entry->objectName() == chosen);
        };
        for (QMenu *menu : {button->menu(), &m_workbench.menu(Workbench::Menu::Export)})
            connect(menu, &QMenu::aboutToShow, this, markTarget);
        m_workbench.menu(Workbench::Menu::Export).addSeparator();
        button->menu()->addSeparator();
        button->menu()->addActions(addUnityFileCommands(m_workbench));
        auto *glb = m_workbench.findChild<QAction *>("saveGlb");
        button->menu()->addAction(glb);
        m_workbench.menu(Workbench::Menu::Export).addAction(glb);
        auto *gap = new QWidget;
        gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
        m_workbench.toolBar().addWidget(gap);
        m_workbench.toolBar().addWidget(button);
    }

    void arrange(QAction *exportNow, QAction *verify, QAction *preview)
    {
        auto *bar = new QHBoxLayout;
        bar->setSpacing(6);
        m_settings->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        bar->addWidget(m_settings, 1);
        bar->addWidget(textButton(verify));
        bar->addWidget(textButton(exportNow));

        m_notes->setObjectName("exportNotes");
        m_notes->setAccessibleName(tr("What the target cannot reproduce"));
        m_notes->setSelectionMode(QAbstractItemView::NoSelection);
        m_notes->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        m_notes->setWordWrap(true);
        m_notes->setTextElideMode(Qt::ElideNone);
        m_notes->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
        m_notes->setIconSize({14, 14});
        m_notes->hide();
        m_previewButton = textButton(preview);
        m_previewButton->hide();
        auto *notes = new QHBoxLayout;
        notes->addWidget(m_notes, 1);
        notes->addWidget(m_previewButton, 0, Qt::AlignTop);

        auto *column = new QVBoxLayout(this);
        column->setContentsMargins(6, 4, 4, 0);
        column->setSpacing(4);
        column->addLayout(bar);
        column->addLayout(notes);
        column->addWidget(m_browser, 1);
    }

    /// On another thread, one export at a time: copying images can take a while.
    void refresh()
    {
        m_settings->refresh();
        if (!m_work.isFinished()) {
            m_pause.start();
            return;
        }
        Document &document = m_workbench.document();
        const auto look = [scene = document.scene(), request = m_exporter.request(), &assets = document.assets()] {
            return outlookOf(scene, request, assets);
        };
        m_work = QtFuture::makeReadyVoidFuture().then(QtFuture::Launch::Async, look);
        m_work.then(this, [this](const Outlook &outlook) { showOutlook(outlook); });
    }

    void showOutlook(const Outlook &outlook)
    {
        m_browser->setFiles(outlook.made ? outlook.made->files : QList<OutputFile>());
        m_notes->clear();
        Problems notes = outlook.made ? outlook.made->warnings : Problems{outlook.made.error()};
        // A fault in an image or a shader matters more than advice on setting up the engine.
        const auto isOfOtherFile = [this](const Problem &note) {
            return !note.place.file.isEmpty() && note.place.file != m_workbench.document().scene().file;
        };
        std::ranges::stable_partition(notes, isOfOtherFile);
        for (const Problem &note : std::as_const(notes)) {
            const QIcon mark = outlook.made
                                   ? icon(isOfOtherFile(note) ? "triangle-alert" : "info", colors::warning)
                                   : icon("circle-alert", colors::error);
            const bool isAboutScene = note.place.file == m_workbench.document().scene().file;
            const bool isAboutTarget = note.place.path == m_exporter.settings().target;
            const Problem shown{isAboutScene ? Place{.path = isAboutTarget ? QString() : note.place.path}
                                             : note.place,
                                note.cause};
            const bool isSentence = shown.text() == shown.cause && shown.cause.section(' ', 0, 0).isLower()
                                    && !shown.cause.section(' ', 0, 0).contains('.');
            m_notes->addItem(new QListWidgetItem(mark, isSentence ? capitalized(shown.cause) : shown.text()));
        }
        m_notes->setVisible(m_notes->count() > 0);
        m_previewButton->setVisible(outlook.changesScene);
        layout()->activate(); // the notes wrap at the width that they get
        m_notes->doItemsLayout();
        const int needed =
            m_notes->count() == 0 ? 0 : m_notes->visualItemRect(m_notes->item(m_notes->count() - 1)).bottom() + 1;
        m_notes->setFixedHeight(std::min(needed, height() / 3) + (2 * m_notes->frameWidth()));
    }

    Workbench &m_workbench;
    Exporter m_exporter;
    ExportSettingsBar *m_settings;
    QListWidget *m_notes;
    QPushButton *m_previewButton = nullptr;
    FileBrowser *m_browser;
    QTimer m_pause;
    QFuture<Outlook> m_work;
};

} // namespace

void installExport(Workbench &workbench)
{
    workbench.addPanel("export", ExportPanel::tr("Export"), new ExportPanel(workbench), {.share = 0.4});
}

} // namespace glint
