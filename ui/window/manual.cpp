#include "ui/theme/theme.h"
#include "ui/window/features.h"
#include "ui/workbench/workbench.h"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QDialog>
#include <QFile>
#include <QListWidget>
#include <QRegularExpression>
#include <QScreen>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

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
    static const QRegularExpression link(R"(\]\((docs/[\w-]+\.md)\))");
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
        connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl &link) {
            if (const QUrl target = source().resolved(link); target.scheme() != "qrc")
                QDesktopServices::openUrl(target);
            else if (QFile::exists(fileOf(target)))
                setSource(target);
        });
    }

protected:
    void doSetSource(const QUrl &page, QTextDocument::ResourceType type) override
    {
        QTextBrowser::doSetSource(page, type);
        typeset();
        scrollToAnchor(page.fragment());
    }

    /// Qt would scale a picture coarsely.
    QVariant loadResource(int type, const QUrl &name) override
    {
        if (type != QTextDocument::ImageResource)
            return QTextBrowser::loadResource(type, name);
        QImage picture(fileOf(QUrl("qrc:/manual/docs/").resolved(name)));
        const double scale = std::max(devicePixelRatioF(), 1.0);
        const int width = std::min(picture.width(), viewport()->width() - 3 * pageMargin);
        picture = picture.scaledToWidth(qRound(width * scale), Qt::SmoothTransformation);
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
};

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
    list->setFixedWidth(30 * list->fontMetrics().horizontalAdvance('0'));
    const QList<QUrl> pages = manualPages();
    for (const QUrl &page : pages)
        list->addItem(textOf(page).section('\n', 0, 0).remove("# ").remove('`'));

    QObject::connect(list, &QListWidget::currentRowChanged, view, [=](int row) { view->setSource(pages[row]); });
    QObject::connect(view, &QTextBrowser::sourceChanged, list, [=](const QUrl &page) {
        const QSignalBlocker quiet(list);
        list->setCurrentRow(int(pages.indexOf(page.adjusted(QUrl::RemoveFragment))));
    });
    auto *layout = new QHBoxLayout(dialog);
    layout->setContentsMargins({});
    layout->setSpacing(1);
    layout->addWidget(list);
    layout->addWidget(view);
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
