#include "ui/problems/problems_panel.h"

#include "ui/document/operations.h"
#include "ui/theme/theme.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/workbench/workbench.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>
#include <QTimer>

namespace glint {
namespace {

class ProblemList : public QListWidget
{
protected:
    void paintEvent(QPaintEvent *event) override
    {
        QListWidget::paintEvent(event);
        if (count() > 0)
            return;
        QPainter painter(viewport());
        painter.setPen(colors::dimText);
        painter.drawText(viewport()->rect(), Qt::AlignCenter, QObject::tr("No problems"));
    }
};

class ProblemsPanel : public QWidget
{
    Q_DECLARE_TR_FUNCTIONS(ProblemsPanel)

public:
    explicit ProblemsPanel(Document &document) : m_document(document), m_list(new ProblemList)
    {
        m_list->setObjectName("problemList");
        m_list->setAccessibleName(tr("Problems"));
        m_list->setFrameShape(QFrame::NoFrame);
        m_list->setWordWrap(true);
        m_list->setIconSize({14, 14});
        m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        m_list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
        connect(m_list, &QListWidget::currentRowChanged, this, &ProblemsPanel::refreshButtons);
        connect(m_list, &QListWidget::activated, this, &ProblemsPanel::relink);

        auto *buttons = new QVBoxLayout;
        buttons->setSpacing(4);
        const auto addButton = [&](const QString &name, const QString &text, void (ProblemsPanel::*run)()) {
            auto *button = new QPushButton(text);
            button->setObjectName(name);
            connect(button, &QPushButton::clicked, this, run);
            buttons->addWidget(button);
            return button;
        };
        m_relink = addButton("relinkProblem", tr("Relink…"), &ProblemsPanel::relink);
        m_copy = addButton("copyProblems", tr("Copy"), &ProblemsPanel::copy);
        m_clear = addButton("clearProblems", tr("Clear"), &ProblemsPanel::clear);
        buttons->addStretch();
        auto *layout = new QHBoxLayout(this);
        layout->setContentsMargins(6, 6, 6, 6);
        layout->addWidget(m_list, 1);
        layout->addLayout(buttons);

        m_settling.setSingleShot(true);
        m_settling.setInterval(100);
        m_settling.callOnTimeout(this, &ProblemsPanel::checkAssets);
        connect(&document, &Document::sceneChanged, &m_settling, qOverload<>(&QTimer::start));
        connect(&document, &Document::sceneReplaced, this, &ProblemsPanel::clear);
        connect(&document, &Document::reported, this, &ProblemsPanel::add);
        connect(&document, &Document::withdrawn, this, [this](const Document::ProblemFilter &isOver) {
            m_reported.removeIf(isOver);
            refresh();
        });
        refreshButtons();
    }

private:
    void add(const Problem &problem)
    {
        constexpr qsizetype mostKept = 500;
        if (m_shown.contains(problem))
            return;
        m_reported.prepend(problem);
        m_reported.resize(std::min(m_reported.size(), mostKept));
        refresh();
    }

    /// These need no clearing: they go when they are mended.
    void checkAssets()
    {
        const Problems before = std::exchange(m_standing, assetProblems(m_document.scene(), m_document.assets()));
        const Problems shown = m_shown;
        m_reported.removeIf([this](const Problem &problem) { return m_standing.contains(problem); });
        refresh();
        for (const Problem &problem : before) {
            if (!m_standing.contains(problem))
                m_document.withdraw(problem.place.file);
        }
        for (const Problem &problem : std::as_const(m_standing)) {
            if (!shown.contains(problem))
                m_document.report(problem);
        }
    }

    void refresh()
    {
        const Problems problems = m_reported + m_standing;
        if (std::exchange(m_shown, problems) == problems)
            return;
        m_list->clear();
        for (const Problem &problem : problems) {
            const bool isError = problem.severity == Severity::Error;
            new QListWidgetItem(isError ? icon("circle-alert", colors::error)
                                        : icon("triangle-alert", colors::warning),
                                problem.text(), m_list);
        }
        setWindowTitle(problems.isEmpty() ? tr("Problems") : tr("Problems (%1)").arg(problems.size()));
        refreshButtons();
    }

    void refreshButtons()
    {
        m_relink->setEnabled(!brokenFile().isEmpty());
        m_copy->setEnabled(!m_shown.isEmpty());
        m_clear->setEnabled(!m_reported.isEmpty());
    }

    /// The image or model that the current row is about, or with no such row, the first that is broken.
    QString brokenFile() const
    {
        const Problems candidates = m_list->currentItem() ? m_shown.mid(m_list->currentRow(), 1) : m_standing;
        for (const Problem &problem : candidates) {
            const QString &file = problem.place.file;
            const bool isBroken = kindOfFile(file) == FileKind::Image
                                  || (kindOfFile(file) == FileKind::Sky && !problem.place.path.isEmpty())
                                  || (kindOfFile(file) == FileKind::Model && !QFileInfo::exists(file));
            if (isBroken && m_standing.contains(problem))
                return file;
        }
        return {};
    }

    void relink()
    {
        const QString missing = brokenFile();
        if (missing.isEmpty())
            return;
        const QString found =
            askFileToOpen(window(), tr("Find %1").arg(QFileInfo(missing).fileName()), kindOfFile(missing));
        if (!found.isEmpty())
            (kindOfFile(missing) == FileKind::Model ? relinkModel : relinkImage)(m_document, missing, found);
    }

    void copy()
    {
        QStringList lines;
        for (const Problem &problem : std::as_const(m_shown))
            lines.append(problem.text());
        QGuiApplication::clipboard()->setText(lines.join('\n'));
    }

    void clear()
    {
        m_reported.clear();
        refresh();
    }

    Document &m_document;
    QListWidget *m_list;
    QPushButton *m_relink;
    QPushButton *m_copy;
    QPushButton *m_clear;
    Problems m_reported;
    Problems m_standing;
    Problems m_shown;
    QTimer m_settling;
};

} // namespace

void installProblemsPanel(Workbench &workbench)
{
    workbench.addPanel("problems", ProblemsPanel::tr("Problems"), new ProblemsPanel(workbench.document()));
}

} // namespace glint
