#include "core/unity/source_text.h"

#include "core/base/files.h"

#include <algorithm>

namespace glint::unity {
namespace {

/// A byte from 0x80 up that is no part of a character stands as this plus itself.
constexpr char16_t strayBase = 0xf700;

bool isStray(QChar character)
{
    return character.unicode() >= strayBase + 0x80 && character.unicode() <= strayBase + 0xff;
}

/// The lines that two texts have in common, in order, by their numbers in each. Past a size, only those at their
/// starts and ends.
QList<std::pair<qsizetype, qsizetype>> commonLines(const QStringList &a, const QStringList &b)
{
    constexpr qsizetype mostCells = 16 << 20;
    const qsizetype head = std::ranges::mismatch(a, b).in1 - a.begin();
    const qsizetype tail =
        std::mismatch(a.rbegin(), a.rend() - head, b.rbegin(), b.rend() - head).first - a.rbegin();
    const qsizetype rows = a.size() - head - tail;
    const qsizetype columns = (rows + 1) * (b.size() - head - tail + 1) > mostCells ? 0 : b.size() - head - tail;
    std::vector<quint16> longest((rows + 1) * (columns + 1));
    const auto at = [&](qsizetype i, qsizetype j) -> quint16 & { return longest[(i * (columns + 1)) + j]; };
    for (qsizetype i = rows - 1; i >= 0; --i) {
        for (qsizetype j = columns - 1; j >= 0; --j)
            at(i, j) =
                a[head + i] == b[head + j] ? quint16(at(i + 1, j + 1) + 1) : std::max(at(i + 1, j), at(i, j + 1));
    }
    QList<std::pair<qsizetype, qsizetype>> pairs;
    for (qsizetype i = 0; i < head; ++i)
        pairs.append({i, i});
    for (qsizetype i = 0, j = 0; i < rows && j < columns;) {
        if (a[head + i] == b[head + j])
            pairs.append({head + i++, head + j++});
        else
            ++(at(i + 1, j) >= at(i, j + 1) ? i : j);
    }
    for (qsizetype i = tail; i > 0; --i)
        pairs.append({a.size() - i, b.size() - i});
    return pairs;
}

} // namespace

QString withoutStrayBytes(QString text)
{
    std::ranges::replace_if(text, isStray, QChar::ReplacementCharacter);
    return text;
}

QString withPlainLineEnds(QString text)
{
    return text.replace("\r\n", "\n").replace('\r', '\n');
}

SourceText::SourceText(QString file, QByteArray bytes)
    : m_file(std::move(file)), m_bytes(std::move(bytes)), m_encoding(encodingOf(m_bytes)),
      m_text(decodeText(QByteArrayView(m_bytes).sliced(m_encoding.markBytes), m_encoding.form).text)
{
    if (!m_text.isValidUtf16() || byteAfter(m_text, m_encoding.markBytes) != m_bytes.size())
        reject({m_file}, "the file begins as Unicode text, but is damaged");
}

Place SourceText::placeAt(qsizetype offset) const
{
    const QStringView before = QStringView(m_text).left(offset);
    return {m_file, int(before.count('\n')) + 1, int(before.size() - before.lastIndexOf('\n'))};
}

QByteArray SourceText::with(QList<Replacement> replacements) const
{
    std::ranges::stable_sort(replacements, {}, [](const Replacement &one) { return one.span.from; });
    const bool isWindows = m_text.contains("\r\n");
    QByteArray edited;
    qsizetype done = 0;
    qsizetype doneBytes = m_encoding.markBytes;
    for (auto &[span, text] : replacements) {
        Q_ASSERT(span.from >= done);
        const qsizetype from = byteAfter(QStringView(m_text).sliced(done, span.from - done), doneBytes);
        edited += m_bytes.sliced(doneBytes, from - doneBytes);
        edited += encoded(isWindows ? text.replace('\n', "\r\n") : text);
        done = span.to;
        doneBytes = byteAfter(QStringView(m_text).sliced(span.from, span.to - span.from), from);
    }
    return m_bytes.first(m_encoding.markBytes) + edited + m_bytes.sliced(doneBytes);
}

QString SourceText::editableText() const
{
    const QByteArray replacement = encodeText(u"\ufffd", m_encoding.form);
    QString text = m_text;
    qsizetype byte = m_encoding.markBytes;
    for (qsizetype done = 0, at = 0; (at = m_text.indexOf(u'\ufffd', done)) >= 0; done = at + 1) {
        byte = byteAfter(QStringView(m_text).sliced(done, at - done), byte);
        const bool isItself = QByteArrayView(m_bytes).mid(byte).startsWith(replacement);
        if (!isItself)
            text[at] = QChar(strayBase + quint8(m_bytes[byte]));
        byte += isItself ? replacement.size() : 1;
    }
    return text;
}

QByteArray SourceText::encoded(const QString &text) const
{
    QByteArray bytes;
    qsizetype done = 0;
    for (qsizetype at = 0; at < text.size(); ++at) {
        if (isStray(text[at]) && !m_text.contains(text[at]) && m_text.contains(u'\ufffd')) {
            bytes +=
                encodeText(QStringView(text).sliced(done, at - done), m_encoding.form) + char(text[at].cell());
            done = at + 1;
        }
    }
    return bytes + encodeText(QStringView(text).sliced(done), m_encoding.form);
}

QByteArray SourceText::rewrittenAs(const QString &text) const
{
    const QString present = editableText();
    // Each line has its end with it, so the last differs from one that has an end.
    const auto linesOf = [](const QString &whole) {
        return withPlainLineEnds(whole).replace('\n', "\n\r").split('\r');
    };
    const QStringList before = linesOf(present);
    const QStringList after = linesOf(text);
    QList<qsizetype> starts{0};
    for (const QString &line : before) {
        const qsizetype end = starts.last() + line.size();
        starts.append(end
                      + (line.endsWith('\n') && QStringView(present).sliced(end - 1).startsWith(u"\r\n") ? 1 : 0));
    }
    QList<Replacement> replacements;
    std::pair<qsizetype, qsizetype> next(0, 0);
    for (const auto &[kept, keptAs] : commonLines(before, after) << std::pair(before.size(), after.size())) {
        Span old{starts[next.first], starts[kept]};
        QStringView now;
        const QString lines = after.sliced(next.second, keptAs - next.second).join(QString());
        for (now = lines;
             old.from < old.to && !now.isEmpty() && now.front() == present[old.from] && !now.front().isSurrogate();
             now.slice(1))
            ++old.from;
        // A line's end may be two characters in the file.
        while (old.from < old.to && !now.isEmpty() && now.back() == present[old.to - 1]
               && !now.back().isSurrogate()) {
            old.to -= now.back() == '\n' && old.to - old.from > 1 && present[old.to - 2] == '\r' ? 2 : 1;
            now.chop(1);
        }
        if (old.from < old.to || !now.isEmpty())
            replacements.append({old, now.toString()});
        next = {kept + 1, keptAs + 1};
    }
    return with(replacements);
}

qsizetype SourceText::byteAfter(QStringView piece, qsizetype start) const
{
    const QByteArray replacement = encodeText(u"\ufffd", m_encoding.form);
    qsizetype end = start;
    bool isFirst = true;
    for (const QStringView run : piece.tokenize(u'\ufffd')) {
        // The file may hold a U+FFFD of its own.
        if (!std::exchange(isFirst, false))
            end += QByteArrayView(m_bytes).mid(end).startsWith(replacement) ? replacement.size() : 1;
        end += encodeText(run, m_encoding.form).size();
    }
    return end;
}

Result<QString> readSourceText(const QString &file)
{
    return attempt([&] { return SourceText(file, require(readBytes(file, maxTextFileBytes))).text(); });
}

} // namespace glint::unity
