#include "ui/document/write_question.h"

#include <QDir>
#include <QMessageBox>
#include <QPushButton>

namespace glint {
namespace {

bool isAbout(const Question &question, Concern::Kind kind)
{
    return std::ranges::contains(question.concerns, kind, &Concern::kind);
}

bool isOnlyAboutPlaces(const Question &question)
{
    return std::ranges::all_of(question.concerns,
                               [](const Concern &one) { return one.kind == Concern::Kind::ForeignPlace; });
}

/// A place that the user did not choose is shown in full.
QString lineOf(const Concern &concern, bool isOnlyKind)
{
    if (concern.kind != Concern::Kind::ForeignPlace)
        return QFileInfo(concern.file).fileName() + ": " + concern.cause;
    const QString path = QDir::toNativeSeparators(realPath(concern.file));
    return isOnlyKind ? path : path + ": " + concern.cause;
}

QString adviceOn(const Question &question)
{
    QStringList sentences;
    if (isAbout(question, Concern::Kind::ForeignPlace))
        sentences << QObject::tr(
            "Go on only if you trust whoever made the scene. Glint will remember that you did.");
    if (!isOnlyAboutPlaces(question))
        sentences << QObject::tr("A file that you replace is kept beside the new one, ending in .bak.");
    if (question.canKeepBoth)
        sentences << QObject::tr(
            "Keep in the Scene leaves these files alone, and saves your version in the scene.");
    else if (isAbout(question, Concern::Kind::ChangedOnDisk))
        sentences << QObject::tr("To keep both, cancel and use Save As.");
    return sentences.join(' ');
}

Answer putQuestion(QWidget *parent, const Question &question)
{
    constexpr qsizetype mostListed = 10;
    const bool isPlaces = isOnlyAboutPlaces(question);
    const bool isChange = isAbout(question, Concern::Kind::ChangedOnDisk);
    QStringList lines;
    for (const Concern &concern : question.concerns)
        lines.append(lineOf(concern, isPlaces));

    QMessageBox box(parent);
    box.setWindowTitle(isPlaces   ? QObject::tr("Write Outside the Scene's Folder")
                       : isChange ? QObject::tr("Changed on Disk")
                                  : QObject::tr("Replace Files"));
    box.setTextFormat(Qt::PlainText);
    if (lines.size() > mostListed) {
        box.setDetailedText(lines.join('\n'));
        lines = lines.first(mostListed) << QObject::tr("and %1 more").arg(lines.size() - mostListed);
    }
    box.setText((isPlaces ? QObject::tr("This scene wants to write files outside its own folder:")
                          : QObject::tr("Replace these files?"))
                + "\n\n" + lines.join('\n'));
    box.setInformativeText(adviceOn(question));
    box.addButton(QMessageBox::Yes)->setText(isPlaces ? QObject::tr("&Write Them") : QObject::tr("&Replace"));
    if (question.canKeepBoth)
        box.addButton(QMessageBox::No)->setText(QObject::tr("&Keep in the Scene"));
    box.setDefaultButton(box.addButton(QMessageBox::Cancel));
    const int button = box.exec();
    return button == QMessageBox::Yes  ? Answer::Write
           : button == QMessageBox::No ? Answer::KeepBoth
                                       : Answer::Cancel;
}

} // namespace

Ask askInWindow(QWidget *parent)
{
    return [parent](const Question &question) { return putQuestion(parent, question); };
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
