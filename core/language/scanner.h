#pragma once

#include "core/base/problem.h"

#include <QStringList>

namespace glint::language {

struct Position
{
    qsizetype offset = 0;
    int line = 1;
    int column = 1;
    QString file; ///< Only in code that is made of several files.
};

inline Place placeOf(const QString &file, const Position &position)
{
    return {position.file.isEmpty() ? file : position.file, position.line, position.column};
}

/// The comments around a piece of code, without their markers.
struct Remarks
{
    QStringList before;
    QString after;
    bool followsBlankLine = false;
};

/// Walks through text with C's comments, keeping count of lines. It rejects what it cannot read.
class Scanner
{
public:
    Scanner(QString file, QString text, Position start = {});

    const Position &position() const { return m_position; }
    Place place(const Position &position) const { return placeOf(m_file, position); }
    bool atEnd() const { return m_position.offset >= m_text.size(); }
    /// A null character past the end.
    QChar peek(qsizetype ahead = 0) const;
    bool isAt(QStringView word) const;
    QString take(qsizetype count = 1);
    /// Takes what a pattern matches right here, which may be nothing.
    QString take(const QRegularExpression &pattern);

    QString takeName();
    /// Moves past white space and comments. `after` is a comment on the line that was left; of the others,
    /// `before` has those that no blank line cuts off from what follows.
    Remarks skipSpace();

    [[noreturn]] void fail(const QString &cause) const;
    /// "expected ..., not ...", naming what is here.
    [[noreturn]] void failExpecting(const QString &what) const;

private:
    void advance(qsizetype count);
    QStringList takeComment();

    QString m_file;
    QString m_text;
    Position m_position;
};

} // namespace glint::language
