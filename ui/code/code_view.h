#pragma once

#include "core/authoring/hints.h"

#include <QPlainTextEdit>

namespace glint {

/// Shows code with colours and line numbers, and marks the cursor's line and brackets, mistakes, hints, and what
/// is being looked for.
class CodeView : public QPlainTextEdit
{
    Q_OBJECT

public:
    CodeView();

    /// Changes only what differs, so that the cursor and the scroll position stay.
    void replaceText(const QString &text);
    void markMistakes(const Problems &mistakes);
    /// Each one's text is the tooltip of its line.
    void markHints(const QList<authoring::Hint> &hints);
    /// Gives how often the text occurs, in any letter case.
    int markMatches(const QString &text);
    void goTo(int offset);
    void goToMistake(qsizetype index);
    /// The first one behind the cursor, or else the first of all.
    void goToNextMistake();

protected:
    void resizeEvent(QResizeEvent *event) override;
    bool viewportEvent(QEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void arrangeGutter();
    void paintGutter();
    void refreshMarks();
    QTextCursor wordAt(const Place &place) const;
    QList<QTextCursor> matches() const;
    QList<QTextCursor> brackets() const;
    QTextCursor stretch(qsizetype from, qsizetype to) const;

    QWidget *m_gutter;
    /// Words, which move with the text while that is being checked again, each with its message.
    QList<std::pair<QTextCursor, QString>> m_mistakes;
    QList<std::pair<QTextCursor, QString>> m_hints;
    QString m_sought;
};

} // namespace glint
