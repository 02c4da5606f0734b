#include "ui/theme/theme.h"
#include "ui/widgets/small_widgets.h"
#include "ui/window/features.h"
#include "ui/workbench/workbench.h"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QDialog>
#include <QFile>
#include <QGridLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>
#include <QScreen>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>
#include <QToolButton>

namespace glint {
namespace {

constexpr int pageMargin = 20;

QString fileOf(const QUrl &page)
{
    return ':' + page.path();
}

QString textOf(const QUrl &page)
{
    QFile file(fileOf(page));
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

/// In the order of the README's list.
QList<QUrl> manualPages()
{
    static const QRegularExpression link(R"(\]\((docs/[\w-]+\.md|CHANGELOG\.md)\))");
    const QUrl readme("qrc:/manual/README.md");
    const QString list = textOf(readme).section("\n## Manual", 1);
    QList<QUrl> pages;
    for (const QRegularExpressionMatch &match : link.globalMatch(list))
        pages.append(readme.resolved(match.captured(1)));
    return pages;
}

/// The name by which links mean a heading.
QString anchorOf(const QString &heading)
{
    static const QRegularExpression punctuation(R"([^\w\- ])");
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

class PageView : public QTextBrowser
{
public:
    PageView()
    {
        setFrameShape(QFrame::NoFrame);
        setOpenLinks(false);
        connect(this, &QTextBrowser::sourceChanged, this, [this](const QUrl &page) {
            typeset();
            scrollToAnchor(page.fragment());
        });
        connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl &link) {
            if (const QUrl target = source().resolved(link); target.scheme() != "qrc")
                QDesktopServices::openUrl(target);
            else
                setSource(target);
        });
    }

protected:
    /// The pictures follow the width.
    void resizeEvent(QResizeEvent *event) override
    {
        QTextBrowser::resizeEvent(event);
        if (std::exchange(m_width, width()) == width() || source().isEmpty())
            return;
        const int scrolled = verticalScrollBar()->value();
        reload();
        verticalScrollBar()->setValue(scrolled);
    }

    /// Qt would scale a picture coarsely.
    QVariant loadResource(int type, const QUrl &name) override
    {
        if (type != QTextDocument::ImageResource)
            return QTextBrowser::loadResource(type, name);
        QImage picture(fileOf(QUrl("qrc:/manual/docs/").resolved(name)));
        const double scale = std::max(devicePixelRatioF(), 1.0);
        const int fitted = std::min(picture.width(), m_width - 4 * pageMargin);
        picture = picture.scaledToWidth(qRound(fitted * scale), Qt::SmoothTransformation);
        picture.setDevicePixelRatio(scale);
        return picture;
    }

private:
    /// Qt's Markdown has no anchors at its headings, and little space.
    void typeset()
    {
        QTextCursor cursor(document());
        cursor.beginEditBlock();
        document()->setDocumentMargin(pageMargin);
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            QTextBlockFormat format = block.blockFormat();
            cursor.setPosition(block.position());
            if (format.headingLevel() > 0) {
                format.setTopMargin(18);
                format.setBottomMargin(6);
                QTextCharFormat anchor;
                anchor.setAnchor(true);
                anchor.setAnchorNames({anchorOf(block.text())});
                cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
                cursor.mergeCharFormat(anchor);
            }
            if (format.hasProperty(QTextFormat::BlockCodeLanguage))
                format.setBackground(colors::panel);
            format.setNonBreakableLines(false);
            cursor.setBlockFormat(format);
        }
        for (QTextFrame *frame : document()->rootFrame()->childFrames()) {
            if (auto *table = qobject_cast<QTextTable *>(frame)) {
                QTextTableFormat format = table->format();
                format.setBorderBrush(colors::control);
                format.setCellPadding(5);
                format.setTopMargin(6);
                format.setBottomMargin(10);
                table->setFormat(format);
            }
        }
        cursor.endEditBlock();
    }

    int m_width = width();
};

/// Selects the next place that has the text, on this page or a later one, and then from the first again.
void findNext(QTextBrowser &view, const QList<QUrl> &pages, const QString &text)
{
    const qsizetype shown = pages.indexOf(view.source().adjusted(QUrl::RemoveFragment));
    for (qsizetype step = 1; !text.isEmpty() && !view.find(text) && step <= pages.size(); ++step) {
        if (const QUrl &page = pages[(shown + step) % pages.size()];
            textOf(page).contains(text, Qt::CaseInsensitive)) {
            view.setSource(page);
            view.moveCursor(QTextCursor::Start);
        }
    }
}

QLayout *makeTopRow(QTextBrowser &view, const QList<QUrl> &pages)
{
    QToolButton *back = iconButton("undo-2", "manualBack", QObject::tr("Back"));
    back->setEnabled(false);
    QObject::connect(back, &QToolButton::clicked, &view, &QTextBrowser::backward);
    QObject::connect(&view, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    auto *search = new QLineEdit;
    search->setObjectName("manualSearch");
    search->setPlaceholderText(QObject::tr("Search"));
    search->setAccessibleName(search->placeholderText());
    search->setToolTip(QObject::tr("Enter goes to the next place, on any page"));
    QObject::connect(search, &QLineEdit::returnPressed, &view,
                     [=, &view] { findNext(view, pages, search->text()); });
    view.addAction({}, QKeySequence::Find, search, [search] {
        search->setFocus();
        search->selectAll();
    });
    auto *row = new QHBoxLayout;
    row->setContentsMargins(4, 4, 4, 4);
    row->setSpacing(4);
    row->addWidget(back);
    row->addWidget(search);
    return row;
}

QDialog *makeManual(Workbench &workbench)
{
    auto *dialog = new QDialog(&workbench);
    dialog->setObjectName("manualWindow");
    dialog->setWindowTitle(QObject::tr("Glint's Manual"));
    auto *view = new PageView;
    view->setObjectName("manualPage");
    view->setAccessibleName(QObject::tr("Page"));
    auto *list = new QListWidget;
    list->setObjectName("manualPages");
    list->setAccessibleName(QObject::tr("Pages"));
    list->setFrameShape(QFrame::NoFrame);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    const QList<QUrl> pages = manualPages();
    for (const QUrl &page : pages)
        list->addItem(textOf(page).section('\n', 0, 0).remove("# ").remove('`'));

    QObject::connect(list, &QListWidget::currentRowChanged, view, [=](int row) { view->setSource(pages[row]); });
    QObject::connect(view, &QTextBrowser::sourceChanged, list, [=](const QUrl &page) {
        const QSignalBlocker quiet(list);
        list->setCurrentRow(int(pages.indexOf(page.adjusted(QUrl::RemoveFragment))));
    });
    auto *grid = new QGridLayout(dialog);
    grid->setContentsMargins({});
    grid->setSpacing(1);
    grid->addLayout(makeTopRow(*view, pages), 0, 0);
    grid->addWidget(list, 1, 0);
    grid->addWidget(view, 0, 1, 2, 1);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 3);
    dialog->resize(QSize(1040, 800).boundedTo(workbench.screen()->availableSize() * 0.9));
    dialog->show();
    list->setCurrentRow(0);
    return dialog;
}

} // namespace

void installManual(Workbench &workbench)
{
    workbench.addCommand(Workbench::Menu::Help, "manual", QObject::tr("&Manual"), {}, [&workbench] {
        auto *known = workbench.findChild<QDialog *>("manualWindow");
        QDialog *dialog = known ? known : makeManual(workbench);
        dialog->show();
        dialog->raise();
    });
}

} // namespace glint
