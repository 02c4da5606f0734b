#include "ui/export/file_browser.h"

#include "core/base/file_formats.h"
#include "ui/code/code_view.h"
#include "ui/document/document.h"
#include "ui/document/write_question.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/small_widgets.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QListWidget>
#include <QStackedWidget>
#include <QToolButton>

namespace glint {
namespace {

bool isImage(const OutputFile &file)
{
    return kindOfFile(file.path) == FileKind::Image;
}

/// A web page holds its mesh and images in lines of megabytes, which take a text view seconds to lay out.
QString shownText(const QByteArray &bytes)
{
    constexpr qsizetype longestLine = 400;
    QByteArrayList lines = bytes.split('\n');
    for (QByteArray &line : lines) {
        if (line.size() > longestLine)
            line = line.first(longestLine) + "…";
    }
    return QString::fromUtf8(lines.join('\n'));
}

} // namespace

FileBrowser::FileBrowser(Document &document)
    : m_document(document), m_list(new QListWidget), m_pages(new QStackedWidget), m_code(new CodeView),
      m_picture(new QLabel)
{
    m_list->setObjectName("exportFiles");
    m_list->setAccessibleName(tr("Files of the export"));
    m_list->setFixedWidth(fontMetrics().horizontalAdvance('0') * 23);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setTextElideMode(Qt::ElideMiddle);
    m_code->setObjectName("exportCode");
    m_code->setAccessibleName(tr("Exported code"));
    m_code->setReadOnly(true);
    m_picture->setAlignment(Qt::AlignCenter);
    m_pages->addWidget(m_code);
    m_pages->addWidget(m_picture);

    QToolButton *copyButton = iconButton("copy", "copyExportedFile", tr("Copy this file"));
    QToolButton *saveButton = iconButton("save", "saveExportedFile", tr("Save this file alone"));
    auto *tools = new QVBoxLayout;
    tools->addWidget(copyButton);
    tools->addWidget(saveButton);
    tools->addStretch();
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(2);
    row->addWidget(m_list);
    row->addWidget(m_pages, 1);
    row->addLayout(tools);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);

    connect(m_list, &QListWidget::currentRowChanged, this, &FileBrowser::showCurrent);
    connect(copyButton, &QToolButton::clicked, this, &FileBrowser::copy);
    connect(saveButton, &QToolButton::clicked, this, &FileBrowser::save);
}

void FileBrowser::setFiles(const QList<OutputFile> &files)
{
    if (!std::ranges::equal(std::exchange(m_files, files), files, {}, &OutputFile::path, &OutputFile::path)) {
        const QSignalBlocker blocker(m_list);
        m_list->clear();
        for (const OutputFile &file : files)
            m_list->addItem(QFileInfo(file.path).fileName());
        const auto kept = m_list->findItems(QFileInfo(m_shownPath).fileName(), Qt::MatchExactly);
        m_list->setCurrentItem(kept.value(0, m_list->item(0)));
    }
    setEnabled(!files.isEmpty());
    showCurrent();
}

const OutputFile *FileBrowser::current() const
{
    return m_list->currentItem() ? &m_files[m_list->currentRow()] : nullptr;
}

void FileBrowser::showCurrent()
{
    const OutputFile file = current() ? *current() : OutputFile();
    const bool isSameFile = std::exchange(m_shownPath, file.path) == file.path;
    m_pages->setCurrentIndex(isImage(file) ? 1 : 0);
    if (isImage(file)) {
        const QImage image = QImage::fromData(file.bytes);
        m_picture->setPixmap(
            QPixmap::fromImage(image.scaled(m_pages->size(), Qt::KeepAspectRatio, Qt::SmoothTransformation)));
    } else if (isSameFile) {
        m_code->replaceText(shownText(file.bytes));
    } else {
        m_code->setPlainText(shownText(file.bytes));
    }
}

void FileBrowser::copy() const
{
    if (isImage(*current()))
        QGuiApplication::clipboard()->setImage(QImage::fromData(current()->bytes));
    else
        QGuiApplication::clipboard()->setText(QString::fromUtf8(current()->bytes));
}

void FileBrowser::save()
{
    const OutputFile file = *current();
    const QString path = askAnyFileToSave(this, tr("Save File"), QFileInfo(file.path).fileName());
    if (path.isEmpty())
        return;
    m_document.trust(path);
    m_document.write({{{path, file.bytes}, replaces::Anything()}}, askInWindow(this));
}

} // namespace glint
