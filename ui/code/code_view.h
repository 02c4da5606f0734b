#pragma once

#include "core/authoring/hints.h"

#include <QPlainTextEdit>

namespace glint {

/// Shows code with colours and line numbers, and marks the cursor's line and brackets, a mistake, hints, and what
/// is being looked for.
class CodeView : public QPlainTextEdit
{
    Q_OBJECT

public:
    CodeView();

    /// Changes only what differs, so that the cursor and the scroll position stay.
    void replaceText(const QString &text);
    void markMistake(const std::optional<Problem> &mistake);
    /// Each one's text is the tooltip of its line.
    void markHints(const QList<authoring::Hint> &hints);
    /// Gives how often the text occurs, in any letter case.
    int markMatches(const QString &text);
    void goTo(int offset);
    void goToMistake();

protected:
    void resizeEvent(QResizeEvent *event) override;
    bool viewportEvent(QEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void arrangeGutter();
    void paintGutter();
    void refreshMarks();
    QStringList hintsOn(const QTextBlock &line) const;
    QTextCursor wordAt(const Place &place) const;
    QList<QTextCursor> matches() const;
    QList<QTextCursor> brackets() const;
    QTextCursor stretch(qsizetype from, qsizetype to) const;

    QWidget *m_gutter;
    QTextCursor m_mistake; ///< It moves with the text while that is being checked again.
    QList<std::pair<QTextCursor, QString>> m_hints;
    QString m_sought;
};

} // namespace glint
