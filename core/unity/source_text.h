#pragma once

#include "core/base/problem.h"
#include "core/base/text.h"
#include "core/language/properties_block.h"

namespace glint::unity {

using language::Span;

struct Replacement
{
    Span span;
    QString text;
};

/// A file's text, beside its bytes, so that an edit keeps every byte that it does not replace.
class SourceText
{
public:
    /// It throws a Rejection for broken UTF-16.
    SourceText(QString file, QByteArray bytes);

    const QString &file() const { return m_file; }
    /// Without the byte order mark. U+FFFD stands for each byte that is no part of a character.
    const QString &text() const { return m_text; }
    Place placeAt(qsizetype offset) const;

    /// The file with some stretches replaced, which must not overlap. A "\n" in them becomes the file's line end.
    QByteArray with(QList<Replacement> replacements) const;
    /// As text(), but each byte that is no part of a character has one of its own, from those for private use.
    QString editableText() const;
    /// The file with another editableText(). The lines that stay keep their bytes and their ends.
    QByteArray rewrittenAs(const QString &text) const;

private:
    /// Where a piece of text() ends among the bytes, given where it starts.
    qsizetype byteAfter(QStringView piece, qsizetype start) const;

    QByteArray encoded(const QString &text) const;

    QString m_file;
    QByteArray m_bytes;
    TextEncoding m_encoding;
    QString m_text;
};

/// SourceText::text() of an editableText().
QString withoutStrayBytes(QString text);

/// With "\n" between its lines.
QString withPlainLineEnds(QString text);

/// SourceText::text() of a file. Unlike readText(), it takes bytes that are not UTF-8.
Result<QString> readSourceText(const QString &file);

} // namespace glint::unity
