#include "ui/compare/share/render_dialog.h"

#include "core/images/picture_file.h"
#include "ui/compare/share/render_form.h"
#include "ui/compare/share/view_picture.h"
#include "ui/document/document.h"
#include "ui/document/write_question.h"
#include "ui/theme/theme.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/workbench/drawing_queue.h"
#include "ui/workbench/workbench.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QGuiApplication>
#include <QLabel>
#include <QMessageBox>
#include <QPainter>
#include <QProgressBar>
#include <QPushButton>
#include <QSlider>

namespace glint {
namespace {

constexpr QSize previewSize(520, 330);

QImage onChequers(const QImage &picture)
{
    constexpr int side = 8;
    QImage pattern(2 * side, 2 * side, QImage::Format_RGB32);
    pattern.fill(QColor(0x66, 0x66, 0x66));
    for (const int at : {0, side})
        QPainter(&pattern).fillRect(at, at, side, side, QColor(0x88, 0x88, 0x88));
    QImage shown(picture.size(), QImage::Format_RGB32);
    QPainter painter(&shown);
    painter.fillRect(shown.rect(), QBrush(pattern));
    painter.drawImage(0, 0, picture);
    painter.end();
    return shown;
}

} // namespace

RenderDialog::RenderDialog(Studio &studio)
    : QDialog(&studio.workbench()), m_studio(studio), m_form(new RenderForm(studio)), m_preview(new QLabel),
      m_frame(new QSlider(Qt::Horizontal)), m_progress(new QProgressBar), m_summary(new QLabel)
{
    setWindowTitle(tr("Render"));
    setObjectName("renderDialog");
    setAttribute(Qt::WA_DeleteOnClose);
    m_summary->setObjectName("renderSummary");
    m_summary->setTextFormat(Qt::PlainText);
    m_summary->setWordWrap(true);
    m_summary->setFixedWidth(260);
    m_preview->setObjectName("renderPreview");
    m_preview->setFixedSize(previewSize);
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setBackgroundRole(QPalette::Base);
    m_preview->setAutoFillBackground(true);
    m_frame->setObjectName("renderFrame");
    m_frame->setAccessibleName(tr("The frame to preview"));
    m_progress->setObjectName("renderProgress");
    m_progress->setTextVisible(false);
    m_progress->setFixedHeight(6);
    m_progress->hide();

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Cancel)->setObjectName("renderCancel");
    m_copy = buttons->addButton(tr("Copy"), QDialogButtonBox::ActionRole);
    m_save = buttons->addButton(tr("Save…"), QDialogButtonBox::AcceptRole);
    m_copy->setObjectName("renderCopy");
    m_save->setObjectName("renderSave");
    connect(m_copy, &QPushButton::clicked, this, &RenderDialog::copy);
    connect(buttons, &QDialogButtonBox::accepted, this, &RenderDialog::save);
    connect(buttons, &QDialogButtonBox::rejected, this, &RenderDialog::reject);

    auto *left = new QVBoxLayout;
    for (QWidget *widget : std::initializer_list<QWidget *>{m_preview, m_frame, m_progress})
        left->addWidget(widget);
    left->addStretch();
    auto *right = new QVBoxLayout;
    right->addWidget(m_form);
    right->addWidget(m_summary);
    right->addStretch();
    auto *body = new QHBoxLayout;
    body->setSpacing(14);
    body->addLayout(left);
    body->addLayout(right);
    auto *layout = new QVBoxLayout(this);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addLayout(body);
    layout->addWidget(buttons);

    connect(m_form, &RenderForm::changed, this, &RenderDialog::display);
    connect(m_frame, &QSlider::valueChanged, this, &RenderDialog::display);
    display();
}

void RenderDialog::reject()
{
    if (!m_job) {
        QDialog::reject();
        return;
    }
    stop();
    say(tr("Cancelled. Nothing was written."));
}

void RenderDialog::display()
{
    ++m_request;
    const RenderJob job = m_form->job();
    const bool moves = job.motion != Motion::None;
    m_frame->setVisible(moves);
    m_frame->setRange(0, job.frames - 1);
    const Result<QSize> size = job.isSheet ? sheetSize(job.scene, job.options) : job.options.cell.size;
    m_save->setEnabled(size.has_value());
    m_copy->setEnabled(size && !moves);
    if (!size) {
        takePreview(m_request, std::unexpected(size.error()));
        return;
    }
    const QString pixels = tr("%1 × %2 pixels").arg(size->width()).arg(size->height());
    say(moves ? tr("%1, %2 seconds").arg(pixels).arg(job.frames / job.framesPerSecond, 0, 'g', 3) : pixels);
    orderPreview(*size);
}

void RenderDialog::takePreview(int request, const Result<QImage> &picture)
{
    // A render shows its own frames. An older picture is worth showing while a slider moves, but no older failure.
    if (m_job || (request != m_request && (!picture || !m_save->isEnabled())))
        return;
    if (picture) {
        showPreview(*picture);
        return;
    }
    m_save->setEnabled(false);
    m_copy->setEnabled(false);
    m_preview->clear();
    say(picture.error().text(), true);
}

void RenderDialog::orderPreview(QSize fullSize)
{
    DrawingQueue &drawings = m_studio.workbench().drawings();
    const QSize size = fullSize.scaled(previewSize * devicePixelRatioF(), Qt::KeepAspectRatio).expandedTo({1, 1});
    if (m_form->wantsView()) {
        const ViewPicture view(m_studio, {.size = size});
        drawings.replace(
            this, [view](Offscreen &offscreen) { return view.drawn(offscreen); },
            [this, view, request = m_request](const Result<ViewPicture::Drawn> &drawn) {
                takePreview(request, drawn.transform(
                                         [&](const ViewPicture::Drawn &parts) { return view.lettered(parts); }));
            });
        return;
    }
    RenderJob job = m_form->job();
    PictureOptions &cell = job.options.cell;
    cell.isRefined = false;
    // Down to this size, lettering shrinks with the cells, so the preview keeps the sheet's proportions.
    cell.size =
        job.isSheet ? cell.size.boundedTo(cell.size.scaled(240, 240, Qt::KeepAspectRatioByExpanding)) : size;
    cell.samples = job.isSheet ? 1 : cell.samples;
    drawings.replace(
        this,
        [job, frame = m_frame->value(), &assets = m_studio.document().assets()](Offscreen &offscreen) {
            return renderFrame(offscreen, assets, job, frame);
        },
        [this, request = m_request](const Result<QImage> &picture) { takePreview(request, picture); });
}

void RenderDialog::showPreview(const QImage &picture)
{
    const QSize size =
        picture.size().scaled(previewSize * devicePixelRatioF(), Qt::KeepAspectRatio).expandedTo({1, 1});
    QPixmap pixmap =
        QPixmap::fromImage(onChequers(picture.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)));
    pixmap.setDevicePixelRatio(devicePixelRatioF());
    m_preview->setPixmap(pixmap);
}

void RenderDialog::say(const QString &text, bool isError)
{
    QPalette ink;
    ink.setColor(QPalette::WindowText, isError ? colors::error : colors::dimText);
    m_summary->setPalette(ink);
    m_summary->setText(text);
}

void RenderDialog::copy()
{
    const std::optional<ViewPicture> view =
        m_form->wantsView() ? std::optional(ViewPicture(m_studio, m_form->job().options.cell)) : std::nullopt;
    start([this, view, job = m_form->job(), &assets = m_studio.document().assets()](Offscreen &offscreen,
                                                                                    DrawingJob &worker) {
        const auto alone = [](const QImage &picture) { return ViewPicture::Drawn{picture}; };
        return (view ? view->drawn(offscreen) : renderFrame(offscreen, assets, job, 0).transform(alone))
            .transform([&](const ViewPicture::Drawn &drawn) {
                worker.post([this, view, drawn] {
                    QGuiApplication::clipboard()->setImage(view ? view->lettered(drawn) : drawn.picture);
                    stop();
                    accept();
                });
            });
    });
}

QString RenderDialog::askPath()
{
    const RenderJob job = m_form->job();
    QList<FileType> types{{tr("PNG"), {"png"}}};
    if (m_form->wantsOneAnimationFile())
        types = {{tr("Animated WebP"), {"webp"}}};
    if (job.motion == Motion::None)
        types += {{tr("WebP"), {"webp"}}, {tr("TIFF"), {"tif", "tiff"}}};
    if (job.motion == Motion::None && !job.options.cell.isTransparent)
        types += {{tr("JPEG"), {"jpg", "jpeg"}}, {tr("BMP"), {"bmp"}}};
    const QString stem = job.scene.file.isEmpty() ? "Glint" : QFileInfo(job.scene.file).completeBaseName();
    return askFileToSave(this, tr("Save Render"), types, job.isSheet ? stem + " sheet" : stem);
}

void RenderDialog::save()
{
    const QString path = askPath();
    if (path.isEmpty())
        return;
    const RenderJob job = m_form->job();
    if (m_form->wantsView()) {
        start([this, path, view = ViewPicture(m_studio, job.options.cell)](Offscreen &offscreen,
                                                                           DrawingJob &worker) {
            return view.drawn(offscreen).transform([&](const ViewPicture::Drawn &drawn) {
                worker.post([this, path, view, drawn] { encode(view.lettered(drawn), path); });
            });
        });
        return;
    }
    start([this, job, path, room = previewSize * devicePixelRatioF(),
           &assets = m_studio.document().assets()](Offscreen &offscreen, DrawingJob &worker) {
        const auto watch = [&](int frame, const QImage &picture) {
            worker.post([this, frame, frames = job.frames, reduced = picture.scaled(room, Qt::KeepAspectRatio)] {
                showPreview(reduced);
                m_progress->setRange(0, frames);
                m_progress->setValue(frame + 1);
                say(tr("Frame %1 of %2").arg(frame + 1).arg(frames));
            });
        };
        return renderFiles(offscreen, assets, job, path, watch).transform([&](const Rendered &rendered) {
            worker.post([this, rendered, path] {
                stop();
                write(rendered, path);
            });
        });
    });
}

void RenderDialog::encode(const QImage &picture, const QString &path)
{
    start([this, picture, path](Offscreen &, DrawingJob &worker) {
        return pictureFile(picture, path).transform([&](const OutputFile &file) {
            worker.post([this, file, path] {
                stop();
                write({.writes = {{file, replaces::Anything()}}}, path);
            });
        });
    });
}

void RenderDialog::start(const DrawingJob::Work &work)
{
    m_form->remember();
    m_job = std::make_unique<DrawingJob>(m_studio.document().assets(), m_studio.workbench().drawings().backend(),
                                         work, [this](const Problem &problem) {
                                             stop();
                                             say(problem.text(), true);
                                         });
    for (QWidget *widget : std::initializer_list<QWidget *>{m_form, m_frame, m_copy, m_save})
        widget->setEnabled(false);
    m_progress->setRange(0, 0);
    m_progress->show();
    say(tr("Rendering…"));
}

void RenderDialog::stop()
{
    m_job.reset();
    m_progress->hide();
    m_form->setEnabled(true);
    m_frame->setEnabled(true);
    display();
}

void RenderDialog::write(const Rendered &rendered, const QString &path)
{
    Document &document = m_studio.document();
    const QList<FileWrite> &writes = rendered.writes;
    // The file dialog has asked about the name that was typed, and knows nothing of the numbered ones.
    const auto isThere = [](const FileWrite &one) { return QFileInfo::exists(one.file.path); };
    if (const auto count = std::ranges::count_if(writes, isThere); count > 0 && writes.first().file.path != path) {
        const QString question = tr("%1 of the frames %2 and on are there already. Replace them?")
                                     .arg(QString::number(count), QFileInfo(writes.first().file.path).fileName());
        QMessageBox box(QMessageBox::Question, windowTitle(), question, QMessageBox::Yes | QMessageBox::Cancel,
                        this);
        box.setTextFormat(Qt::PlainText);
        if (box.exec() != QMessageBox::Yes)
            return;
    }
    for (const FileWrite &one : writes)
        document.trust(one.file.path);
    if (!document.write(writes, askInWindow(this))) {
        say(tr("Nothing was written."), true);
        return;
    }
    const QString name = QFileInfo(writes.first().file.path).fileName();
    m_studio.workbench().offer(writes.size() == 1
                                   ? tr("Saved %1.").arg(name)
                                   : tr("Saved %1 frames, from %2 on.").arg(writes.size()).arg(name),
                               {}, {});
    document.report(rendered.warnings);
    accept();
}

} // namespace glint
