#include "ui/export/verification_dialog.h"

#include "core/export/target.h"
#include "render/verification.h"
#include "ui/document/document.h"
#include "ui/theme/theme.h"
#include "ui/widgets/loading.h"
#include "ui/workbench/drawing_queue.h"
#include "ui/workbench/workbench.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QScreen>

namespace glint {
namespace {

class VerificationDialog : public QDialog
{
    Q_DECLARE_TR_FUNCTIONS(VerificationDialog)

public:
    VerificationDialog(Workbench &workbench, ExportPlan plan, const Export &made)
        : QDialog(&workbench), m_drawings(workbench.drawings()), m_original(workbench.document().scene()),
          m_plan(std::move(plan)), m_files(made.files), m_summary(new QLabel), m_list(new QListWidget),
          m_report(new QPlainTextEdit)
    {
        setObjectName("verification");
        setWindowTitle(tr("Verify: %1").arg(m_plan.target->choice().label));
        setAttribute(Qt::WA_DeleteOnClose);
        m_summary->setObjectName("verificationSummary");
        m_summary->setWordWrap(true);
        m_list->setAccessibleName(tr("Checks"));
        const QSize room = screen()->availableSize();
        const int pictureSide = std::min({224, room.height() * 3 / 10, room.width() / 6});
        m_list->setFixedWidth(pictureSide + 26);
        m_list->setTextElideMode(Qt::ElideNone);
        m_list->setWordWrap(true);
        m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        m_report->setAccessibleName(tr("What was checked"));
        m_report->setReadOnly(true);
        m_report->setMinimumHeight(8 * fontMetrics().lineSpacing());
        auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);

        auto *grid = new QGridLayout(this);
        grid->addWidget(m_summary, 0, 0, 1, -1);
        grid->addWidget(m_list, 1, 0, 3, 1);
        for (const auto &[title, meaning] : pictureTitles()) {
            auto *picture = new QLabel;
            picture->setToolTip(meaning);
            picture->setFixedSize(pictureSide, pictureSide);
            picture->setScaledContents(true);
            picture->setBackgroundRole(QPalette::Base);
            picture->setAutoFillBackground(true);
            m_pictures.append(picture);
            grid->addWidget(picture, 1, int(m_pictures.size()));
            grid->addWidget(new QLabel(title), 2, int(m_pictures.size()), Qt::AlignHCenter);
        }
        grid->addWidget(m_report, 3, 1, 1, -1);
        grid->addWidget(buttons, 4, 0, 1, -1);

        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(m_list, &QListWidget::currentRowChanged, this, &VerificationDialog::showVerdict);
        scheduleNext();
    }

private:
    static QList<std::pair<QString, QString>> pictureTitles()
    {
        return {{tr("In Glint"), tr("The parts that have the material, alone, under your scene's lights.")},
                {tr("Expected"), tr("The same without what this target cannot draw, as in Preview as Target.")},
                {tr("Exported"), tr("What the exported code draws.")},
                {tr("Difference × %1").arg(defaultGain), tr("Between Expected and Exported. Black is the same.")}};
    }

    /// One material at a time, so that closing the dialog ends the work.
    void scheduleNext()
    {
        if (m_checked < m_plan.jobs.size()) {
            m_summary->setText(tr("Checking material %1 of %2…").arg(m_checked + 1).arg(m_plan.jobs.size()));
            m_drawings.add(
                this,
                [target = m_plan.target, job = m_plan.jobs[m_checked++], original = m_original,
                 files = m_files](Offscreen &offscreen) {
                    return Result<QList<Verdict>>(verifyFiles(*target, job, original, files, offscreen));
                },
                [this](const Result<QList<Verdict>> &verdicts) {
                    if (verdicts)
                        take(*verdicts);
                    else
                        m_summary->setText(verdicts.error().text());
                });
            return;
        }
        m_summary->setText(summary());
    }

    QString summary() const
    {
        const auto failed =
            std::ranges::count_if(m_verdicts, [](const Verdict &one) { return one.failure.has_value(); });
        if (failed > 0)
            return tr("%1 of %2 checks failed.").arg(failed).arg(m_verdicts.size());
        int distance = 0;
        for (const Verdict &verdict : m_verdicts)
            distance = std::max(distance, verdict.distance);
        QString outcome =
            distance <= allowedDifference
                ? tr("Every check passed: the export draws what you see.")
                : tr("Every check passed: “Exported” matches “Expected”. This target cannot draw all that “In Glint” shows, "
                     "so they differ from that by up to %1/255. The lines marked “altered” say why.")
                      .arg(distance);
        if (std::ranges::none_of(m_verdicts, &Verdict::isUnderPlainLight))
            return outcome;
        return outcome + '\n'
               + tr(
                   "The engine supplies the sky's image and the display, so all of these pictures leave them out.");
    }

    void take(const QList<Verdict> &verdicts)
    {
        for (const Verdict &verdict : verdicts) {
            m_verdicts.append(verdict);
            const QIcon mark = verdict.failure ? icon("circle-alert", colors::error) : icon("check");
            m_list->addItem(new QListWidgetItem(mark, verdict.material + " · " + verdict.target));
        }
        if (!m_list->currentItem())
            m_list->setCurrentRow(0);
        scheduleNext();
    }

    void showVerdict(int row)
    {
        const Verdict verdict = m_verdicts.value(row);
        m_pictures[0]->setPixmap(
            QPixmap::fromImage(verdict.original.isNull() ? verdict.preview : verdict.original));
        m_pictures[1]->setPixmap(QPixmap::fromImage(verdict.preview));
        m_pictures[2]->setPixmap(QPixmap::fromImage(verdict.exported));
        m_pictures[3]->setPixmap(QPixmap::fromImage(verdict.difference.picture));
        QString outcome = QString("%1, %2: %3").arg(verdict.target, verdict.material, verdict.outcome());
        m_report->setPlainText((QStringList{outcome, {}} + verdict.notes()).join('\n'));
    }

    DrawingQueue &m_drawings;
    Scene m_original;
    ExportPlan m_plan;
    ExportedFiles m_files;
    qsizetype m_checked = 0;
    QList<Verdict> m_verdicts;
    QLabel *m_summary;
    QListWidget *m_list;
    QList<QLabel *> m_pictures;
    QPlainTextEdit *m_report;
};

} // namespace

void showVerification(Workbench &workbench, const ExportRequest &request)
{
    Document &document = workbench.document();
    ExportRequest inMemory = request;
    inMemory.folder.clear();
    Result<Export> made;
    if (!loadWithProgress(document.assets(), {}, [&, scene = document.scene()](Assets &assets) {
            made = makeExport(scene, inMemory, assets);
        }))
        return;
    const Result<void> opened = attempt([&] {
        const Export files = require(made);
        ExportPlan plan = planExport(document.scene(), inMemory, document.assets());
        (new VerificationDialog(workbench, std::move(plan), files))->open();
    });
    if (!opened)
        document.report(opened.error());
}

} // namespace glint
