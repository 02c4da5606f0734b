#include "ui/compare/share/share_dialog.h"

#include "core/compare/layout.h"
#include "core/images/picture_file.h"
#include "ui/compare/share/view_picture.h"
#include "ui/document/document.h"
#include "ui/document/write_question.h"
#include "ui/theme/theme.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/workbench/workbench.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QPushButton>
#include <QScopeGuard>
#include <QSpinBox>

namespace glint {
namespace {

constexpr QSize previewSize(520, 330);

} // namespace

ShareDialog::ShareDialog(Studio &studio)
    : QDialog(&studio.workbench()), m_studio(studio), m_form(new QFormLayout), m_kind(new QComboBox),
      m_labels(new QCheckBox(tr("Labels and the choice"))), m_preview(new QLabel), m_summary(new QLabel)
{
    setWindowTitle(tr("Save View or Contact Sheet"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_kind->setObjectName("shareKind");
    m_kind->addItem(tr("The view"));
    if (!studio.cells().isSingle())
        m_kind->addItem(tr("Contact sheet"));
    m_kind->setCurrentIndex(studio.comparison().mode == CompareMode::Sweep ? m_kind->count() - 1 : 0);
    m_form->addRow(tr("Picture"), m_kind);
    m_width = addNumber("shareWidth", tr("Width"), maxPictureSide);
    m_height = addNumber("shareHeight", tr("Height"), maxPictureSide);
    m_columns = addNumber("shareColumns", tr("Columns"), int(studio.cells().list.size()));
    m_labels->setObjectName("shareLabels");
    m_labels->setChecked(true);
    m_form->addRow(QString(), m_labels);
    m_summary->setObjectName("shareSummary");
    m_summary->setTextFormat(Qt::PlainText);
    m_summary->setWordWrap(true);
    m_summary->setFixedWidth(260);
    m_form->addRow(m_summary);

    m_preview->setFixedSize(previewSize);
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setBackgroundRole(QPalette::Base);
    m_preview->setAutoFillBackground(true);

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_deliveries = {buttons->addButton(tr("Copy"), QDialogButtonBox::ActionRole),
                    buttons->addButton(tr("Save…"), QDialogButtonBox::AcceptRole)};
    m_deliveries[0]->setObjectName("shareCopy");
    m_deliveries[1]->setObjectName("shareSave");
    connect(m_deliveries[0], &QPushButton::clicked, this, &ShareDialog::copy);
    connect(buttons, &QDialogButtonBox::accepted, this, &ShareDialog::save);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto *body = new QHBoxLayout;
    body->setSpacing(14);
    body->addWidget(m_preview);
    body->addLayout(m_form);
    auto *layout = new QVBoxLayout(this);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addLayout(body);
    layout->addWidget(buttons);

    connect(m_kind, &QComboBox::currentIndexChanged, this, &ShareDialog::startOver);
    connect(m_labels, &QCheckBox::toggled, this, &ShareDialog::display);
    startOver();
}

QSpinBox *ShareDialog::addNumber(const QString &name, const QString &label, int most)
{
    auto *box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(1, most);
    box->setKeyboardTracking(false);
    connect(box, &QSpinBox::valueChanged, this, &ShareDialog::display);
    m_form->addRow(label, box);
    return box;
}

bool ShareDialog::isSheet() const
{
    return m_kind->currentIndex() == 1;
}

SheetOptions ShareDialog::sheetOptions() const
{
    return {.cellSize = {m_width->value(), m_height->value()},
            .isBare = !m_labels->isChecked(),
            .columns = m_columns->value()};
}

void ShareDialog::startOver()
{
    const QSignalBlocker blockers[]{QSignalBlocker(m_width), QSignalBlocker(m_height), QSignalBlocker(m_columns)};
    const int count = m_columns->maximum();
    const QSize size = isSheet() ? QSize(600, 480) / (count > 25 ? 2 : 1) : viewSize(m_studio);
    m_width->setValue(size.width());
    m_height->setValue(size.height());
    m_columns->setValue(count <= 5 ? count : bestColumns({1600, 900}, count, {}, 1.25));
    qobject_cast<QLabel *>(m_form->labelForField(m_width))->setText(isSheet() ? tr("Cell width") : tr("Width"));
    qobject_cast<QLabel *>(m_form->labelForField(m_height))->setText(isSheet() ? tr("Cell height") : tr("Height"));
    m_form->setRowVisible(m_columns, isSheet() && !m_studio.cells().isTable());
    m_form->setRowVisible(m_labels, isSheet());
    display();
}

void ShareDialog::display()
{
    const Result<QSize> size = isSheet() ? sheetSize(m_studio.scene(), sheetOptions()) : sheetOptions().cellSize;
    const Result<QImage> reduced = size.and_then([this](QSize fullSize) { return preview(fullSize); });
    QPixmap pixmap = QPixmap::fromImage(reduced.value_or(QImage()));
    pixmap.setDevicePixelRatio(devicePixelRatioF());
    m_preview->setPixmap(pixmap);
    m_summary->setText(reduced ? tr("%1 × %2 pixels").arg(size->width()).arg(size->height())
                               : reduced.error().text());
    QPalette ink;
    ink.setColor(QPalette::WindowText, reduced ? colors::dimText : colors::error);
    m_summary->setPalette(ink);
    for (QPushButton *button : std::as_const(m_deliveries))
        button->setEnabled(reduced.has_value());
}

Result<QImage> ShareDialog::sheet(const SheetOptions &options) const
{
    return renderSheet(m_studio.workbench().offscreen(), m_studio.document().assets(), m_studio.scene(), options);
}

Result<QImage> ShareDialog::preview(QSize fullSize) const
{
    const QSize size = fullSize.scaled(previewSize * devicePixelRatioF(), Qt::KeepAspectRatio).expandedTo({1, 1});
    if (!isSheet())
        return viewPicture(m_studio, size);
    // Down to this size, lettering shrinks with the cells, so the preview keeps the sheet's proportions.
    SheetOptions options = sheetOptions();
    options.cellSize =
        options.cellSize.boundedTo(options.cellSize.scaled(240, 240, Qt::KeepAspectRatioByExpanding));
    options.samples = 1;
    return sheet(options).transform(
        [&](const QImage &whole) { return whole.scaled(size, Qt::KeepAspectRatio, Qt::SmoothTransformation); });
}

Result<QImage> ShareDialog::picture() const
{
    QGuiApplication::setOverrideCursor(Qt::WaitCursor);
    const QScopeGuard restore(QGuiApplication::restoreOverrideCursor);
    return isSheet() ? sheet(sheetOptions()) : viewPicture(m_studio, sheetOptions().cellSize);
}

void ShareDialog::finish(const Result<void> &result)
{
    if (result) {
        accept();
        return;
    }
    QPalette ink;
    ink.setColor(QPalette::WindowText, colors::error);
    m_summary->setPalette(ink);
    m_summary->setText(result.error().text());
}

void ShareDialog::copy()
{
    finish(picture().transform([](const QImage &image) { QGuiApplication::clipboard()->setImage(image); }));
}

void ShareDialog::save()
{
    const QString stem =
        m_studio.scene().file.isEmpty() ? "Glint" : QFileInfo(m_studio.scene().file).completeBaseName();
    const QString file =
        askFileToSave(this, tr("Save Picture"), FileKind::Image, isSheet() ? stem + " sheet" : stem);
    if (file.isEmpty())
        return;
    Document &document = m_studio.document();
    document.trust(file);
    const Result<OutputFile> made =
        picture().and_then([&](const QImage &image) { return pictureFile(image, file); });
    if (!made)
        finish(std::unexpected(made.error()));
    else if (document.write({{*made, replaces::Anything()}}, askInWindow(this)))
        finish({});
}

} // namespace glint
