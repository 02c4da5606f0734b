#include "core/unity/source_text.h"

#include "core/base/files.h"

#include <algorithm>

namespace glint::unity {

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
        edited += encodeText(isWindows ? text.replace('\n', "\r\n") : text, m_encoding.form);
        done = span.to;
        doneBytes = byteAfter(QStringView(m_text).sliced(span.from, span.to - span.from), from);
    }
    return m_bytes.first(m_encoding.markBytes) + edited + m_bytes.sliced(doneBytes);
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
