#include "ui/theme/theme.h"
#include "ui/window/features.h"
#include "ui/workbench/drawing_queue.h"
#include "ui/workbench/workbench.h"

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QDesktopServices>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QLabel>
#include <QPushButton>
#include <QTextBrowser>

namespace glint {
namespace {

using Entries = QList<std::pair<QString, QString>>;

QString tableRows(const Entries &entries)
{
    QString html;
    for (const auto &[keys, meaning] : entries) {
        html += QString("<tr><td style='color: %1; padding-right: 16px; white-space: pre'>%2</td><td>%3</td></tr>")
                    .arg(colors::accent.name(), keys.toHtmlEscaped(), meaning.toHtmlEscaped());
    }
    return html;
}

QString keysText(const Workbench &workbench)
{
    const auto tr = [](const char *text) { return QObject::tr(text); };
    const Entries viewport{{tr("Drag"), tr("Orbit")},
                           {tr("Right or middle drag"), tr("Pan")},
                           {tr("Shift + right drag"), tr("Turn the sky")},
                           {tr("Wheel"), tr("Zoom")},
                           {tr("Click"), tr("Select a mesh and its material, or a light")},
                           {tr("Ctrl+click"), tr("Put the light's highlight there")},
                           {"I K, J L, U O", tr("Move the light up and down, left and right, back and forward")},
                           {"W A S D, Q E", tr("Move the object along the ground, down and up")},
                           {tr("Arrows"), tr("Move the camera")}};
    const Entries numbers{{tr("Drag"), tr("Change it; with Shift, finely")},
                          {tr("Click"), tr("Type it, even beyond the bar's ends")},
                          {tr("Arrows"), tr("Step it")},
                          {tr("Esc"), tr("Take the drag back")},
                          {tr("Right click"), tr("Reset it, or compare values side by side")}};
    const Entries graph{{tr("Space"), tr("Add a node; so does a wire that is dragged into the open")},
                        {tr("Right or middle drag"), tr("Pan")},
                        {tr("Arrows"), tr("Select a node; with Ctrl, move it")},
                        {tr("1 to 9, 0"), tr("Choose what feeds that input, or what the node feeds")},
                        {tr("Right click"), tr("All else, as in Edit > Graph")}};
    Entries commands;
    for (const QAction *action : workbench.actions()) {
        if (!action->shortcut().isEmpty())
            commands.append({action->shortcut().toString(QKeySequence::NativeText), action->iconText()});
    }
    const auto part = [](const QString &heading, const Entries &entries) {
        return "<tr><td colspan=2 style='padding-top: 12px'><b>" + heading + "</b></td></tr>" + tableRows(entries);
    };
    return "<table cellpadding=2>" + part(tr("In the viewport"), viewport) + part(tr("On a number"), numbers)
           + part(tr("In the graph"), graph) + part(tr("Commands"), commands) + "</table>";
}

void showKeys(Workbench &workbench)
{
    auto *dialog = new QDialog(&workbench);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Keys and Mouse"));
    auto *text = new QTextBrowser;
    text->setAccessibleName(dialog->windowTitle());
    text->setFrameShape(QFrame::NoFrame);
    text->document()->setDocumentMargin(14);
    text->setHtml(keysText(workbench));
    auto *layout = new QVBoxLayout(dialog);
    layout->setContentsMargins({});
    layout->addWidget(text);
    dialog->resize(600, std::min(640, workbench.height()));
    dialog->show();
}

void showAbout(Workbench &workbench)
{
    const auto tr = [](const char *text) { return QObject::tr(text); };
    const QString logFile = QCoreApplication::instance()->property("logFile").toString();
    const Entries facts{{tr("Graphics"), workbench.drawings().deviceDescription()},
                        {tr("System"), QSysInfo::prettyProductName()},
                        {tr("Qt"), qVersion()},
                        {tr("Log"), logFile.isEmpty() ? tr("none is kept") : QDir::toNativeSeparators(logFile)}};
    const QString title = "Glint " GLINT_VERSION;

    auto *text = new QLabel(
        QString(
            "<h2>%1</h2><p>%2</p><table cellpadding=2 style='margin-top: 12px'>%3</table><p style='color: %4'>%5</p>")
            .arg(title,
                 tr("Tune it by eye, compare it side by side, and export the shader that draws what you saw."),
                 tableRows(facts), colors::dimText.name(),
                 tr("Built with Qt and the Open Asset Import Library. The icons are Lucide's.")));
    text->setObjectName("aboutText");
    text->setWordWrap(true);
    text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    text->setFixedWidth(text->fontMetrics().horizontalAdvance('0') * 62);
    auto *logo = new QLabel;
    logo->setPixmap(QApplication::windowIcon().pixmap({56, 56}, workbench.devicePixelRatio()));

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons->addButton(tr("Copy"), QDialogButtonBox::ActionRole), &QPushButton::clicked, [=] {
        QStringList lines{title};
        for (const auto &[name, value] : facts)
            lines.append(name + ": " + value);
        QApplication::clipboard()->setText(lines.join('\n'));
    });
    QPushButton *showLog = buttons->addButton(tr("Open the Log"), QDialogButtonBox::ActionRole);
    showLog->setEnabled(!logFile.isEmpty());
    QObject::connect(showLog, &QPushButton::clicked,
                     [=] { QDesktopServices::openUrl(QUrl::fromLocalFile(logFile)); });

    auto *dialog = new QDialog(&workbench);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("About Glint"));
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto *grid = new QGridLayout(dialog);
    grid->setSizeConstraint(QLayout::SetFixedSize);
    grid->setContentsMargins(20, 18, 20, 14);
    grid->setSpacing(18);
    grid->addWidget(logo, 0, 0, Qt::AlignTop);
    grid->addWidget(text, 0, 1);
    grid->addWidget(buttons, 1, 0, 1, 2);
    buttons->button(QDialogButtonBox::Close)->setDefault(true);
    dialog->show();
}

} // namespace

void installHelp(Workbench &workbench)
{
    workbench.addCommand(Workbench::Menu::Help, "keys", QObject::tr("&Keys and Mouse"), Qt::Key_F1,
                         [&workbench] { showKeys(workbench); });
    workbench
        .addCommand(Workbench::Menu::Help, "about", QObject::tr("&About Glint"), {},
                    [&workbench] { showAbout(workbench); })
        ->setMenuRole(QAction::AboutRole);
}

} // namespace glint
