#include "core/language/scanner.h"

#include <QRegularExpression>

namespace glint::language {

Scanner::Scanner(QString file, QString text, Position start)
    : m_file(std::move(file)), m_text(std::move(text)), m_position(std::move(start))
{
    if (!m_text.isValidUtf16())
        fail("the text is not valid Unicode");
}

QChar Scanner::peek(qsizetype ahead) const
{
    return m_position.offset + ahead < m_text.size() ? m_text.at(m_position.offset + ahead) : QChar();
}

bool Scanner::isAt(QStringView word) const
{
    return QStringView(m_text).sliced(m_position.offset).startsWith(word);
}

void Scanner::advance(qsizetype count)
{
    for (const QChar character : QStringView(m_text).mid(m_position.offset, count)) {
        ++m_position.offset;
        ++m_position.column;
        if (character == '\n' || (character == '\r' && peek() != '\n')) {
            ++m_position.line;
            m_position.column = 1;
        }
    }
}

QString Scanner::take(qsizetype count)
{
    QString taken = m_text.mid(m_position.offset, count);
    advance(count);
    return taken;
}

QString Scanner::take(const QRegularExpression &pattern)
{
    const auto options =
        QRegularExpression::AnchorAtOffsetMatchOption | QRegularExpression::DontCheckSubjectStringMatchOption;
    return take(
        pattern.matchView(m_text, m_position.offset, QRegularExpression::NormalMatch, options).capturedLength());
}

QString Scanner::takeName()
{
    const auto belongs = [](char16_t letter, bool isFirst) {
        return letter == '_'
               || (letter < 128 && (isFirst ? QChar::isLetter(letter) : QChar::isLetterOrNumber(letter)));
    };
    qsizetype length = 0;
    while (belongs(peek(length).unicode(), length == 0))
        ++length;
    return take(length);
}

QStringList Scanner::takeComment()
{
    static const QRegularExpression restOfLine("[^\r\n]*");
    static const QRegularExpression lineBreak("\\s*[\r\n]\\s*\\*? ?");
    if (isAt(u"//")) {
        take(peek(2) == ' ' ? 3 : 2);
        return {take(restOfLine)};
    }
    const qsizetype end = m_text.indexOf("*/", m_position.offset + 2);
    if (end < 0)
        fail("this comment is never closed with */");
    return take(end + 2 - m_position.offset).sliced(2).chopped(2).trimmed().split(lineBreak);
}

Remarks Scanner::skipSpace()
{
    Remarks remarks;
    const int firstLine = m_position.offset == 0 ? 0 : m_position.line;
    int lastUsedLine = m_position.line;
    for (;;) {
        while (peek().isSpace() || peek() == QChar::ByteOrderMark)
            advance(1);
        if (m_position.line > lastUsedLine + 1) {
            remarks.followsBlankLine = true;
            remarks.before.clear();
        }
        if (!isAt(u"//") && !isAt(u"/*"))
            return remarks;
        if (m_position.line == firstLine)
            remarks.after = takeComment().join(' ');
        else
            remarks.before += takeComment();
        lastUsedLine = m_position.line;
    }
}

void Scanner::fail(const QString &cause) const
{
    reject(placeOf(m_file, m_position), cause);
}

void Scanner::failExpecting(const QString &what) const
{
    static const QRegularExpression word("\\w{1,30}|.");
    fail(QString("expected %1, not %2")
             .arg(what, atEnd() ? "the end of the text" : '"' + Scanner(*this).take(word) + '"'));
}

} // namespace glint::language
