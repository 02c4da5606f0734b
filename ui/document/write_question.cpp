#include "ui/document/write_question.h"

#include <QDir>
#include <QMessageBox>
#include <QPushButton>

namespace glint {
namespace {

bool isPlace(const Concern &concern)
{
    return concern.kind == Concern::Kind::ForeignPlace;
}

struct Wording
{
    QString title;
    QString question;
    QStringList lines;
    QString advice;
    QString write;
};

Wording aboutPlaces(const Concerns &concerns)
{
    Wording wording{
        QObject::tr("Write Outside the Scene's Folder"),
        QObject::tr("This scene wants to write outside its own folder:"),
        {},
        QObject::tr("Go on only if you trust whoever made the scene. Glint then remembers your answer."),
        QObject::tr("&Write")};
    for (const Concern &concern : concerns)
        wording.lines.append(QDir::toNativeSeparators(realPath(concern.file)));
    return wording;
}

Wording aboutReplacing(const Concerns &concerns, bool canKeepBoth)
{
    const bool isChange = std::ranges::contains(concerns, Concern::Kind::ChangedOnDisk, &Concern::kind);
    Wording wording{isChange ? QObject::tr("Changed on Disk") : QObject::tr("Replace Files"),
                    concerns.size() == 1 ? QObject::tr("Replace this file?") : QObject::tr("Replace these files?"),
                    {},
                    QObject::tr("Replace keeps what is there now as a .bak file."),
                    QObject::tr("&Replace")};
    for (const Concern &concern : concerns)
        wording.lines.append("• " + QFileInfo(concern.file).fileName() + ": " + concern.cause);
    if (isChange && !canKeepBoth)
        wording.advice += QObject::tr(" To keep both, cancel and use Save As.");
    return wording;
}

Answer putQuestion(QWidget *parent, const Question &question, Wording wording)
{
    constexpr qsizetype mostListed = 10;
    QMessageBox box(parent);
    box.setWindowTitle(wording.title);
    box.setTextFormat(Qt::PlainText);
    if (const qsizetype more = wording.lines.size() - mostListed; more > 0) {
        box.setDetailedText(wording.lines.join('\n'));
        wording.lines = wording.lines.first(mostListed) << QObject::tr("and %1 more").arg(more);
    }
    box.setText(wording.question + "\n\n" + wording.lines.join('\n'));
    box.addButton(QMessageBox::Yes)->setText(wording.write);
    if (question.canKeepBoth && question.hasEdits) {
        box.addButton(QMessageBox::No)->setText(QObject::tr("&Keep in the Scene"));
        wording.advice += QObject::tr(
            "\n\nKeep in the Scene leaves the file alone. The scene gets your version as its own, and stops following the file.");
    } else if (question.canKeepBoth) {
        box.addButton(QMessageBox::No)->setText(QObject::tr("Save the &Scene Only"));
        wording.advice +=
            QObject::tr("\n\nSave the Scene Only keeps the link. The scene opens again once the file is mended.");
    }
    box.setInformativeText(wording.advice);
    box.setDefaultButton(box.addButton(QMessageBox::Cancel));
    const int button = box.exec();
    return button == QMessageBox::Yes  ? Answer::Write
           : button == QMessageBox::No ? Answer::KeepBoth
                                       : Answer::Cancel;
}

/// Whether to trust the scene is a question of its own, and comes first.
Answer putQuestions(QWidget *parent, const Question &question)
{
    Concerns places = question.concerns;
    Concerns others = question.concerns;
    places.removeIf(std::not_fn(isPlace));
    others.removeIf(isPlace);
    const Answer answer = places.isEmpty() ? Answer::Write : putQuestion(parent, question, aboutPlaces(places));
    if (answer != Answer::Write || others.isEmpty())
        return answer;
    return putQuestion(parent, question, aboutReplacing(others, question.canKeepBoth));
}

} // namespace

Ask askInWindow(QWidget *parent)
{
    return [parent](const Question &question) { return putQuestions(parent, question); };
}

QString fileNames(const QStringList &paths, qsizetype mostNamed)
{
    QStringList names;
    for (const QString &path : paths.mid(0, mostNamed))
        names.append(QFileInfo(path).fileName());
    const qsizetype more = paths.size() - names.size();
    return more > 0 ? QObject::tr("%1 and %2 more").arg(names.join(", "), QString::number(more))
                    : names.join(", ");
}

} // namespace glint
