#pragma once

#include "core/base/text.h"
#include "core/models/assembly/import.h"

#include <QFile>

#include <optional>
#include <string_view>

namespace glint {

/// One line of a text model file, taken from the left, a word at a time.
class Words
{
public:
    explicit Words(std::string_view text = {}) : m_rest(text) {}

    /// Empty at the end of the line, and at a comment.
    std::string_view next();
    std::string_view peek() const { return Words(*this).next(); }
    /// All that is left, as a name: without the spaces or quotes around it.
    QString name() const;

private:
    std::string_view m_rest;
};

/// A whole word as a number, in any locale's spelling of the decimal mark. It may be infinite or NaN.
std::optional<double> wordAsNumber(std::string_view word);

/// A word that is not UTF-8 keeps one character for each byte, so that two such names stay different. Saved
/// scenes name a model's parts in this spelling.
QString wordAsText(std::string_view word);

/// The lines of an OBJ or MTL file. It holds only a small piece of the file at a time.
class Statements
{
public:
    /// Rejects a file that cannot be read or is not text.
    explicit Statements(const QString &file);

    /// Valid until the next call. A line that ends in a backslash is joined to the next.
    std::optional<Words> next();
    int line() const { return m_line; }
    Place place() const { return {m_file.fileName(), m_line}; }
    /// Whether the file ended in the midst of the latest line.
    bool isUnterminated() const { return m_isUnterminated; }
    double fractionRead() const { return double(m_file.pos()) / double(std::max<qint64>(m_file.size(), 1)); }

private:
    bool refill();
    std::optional<std::string_view> nextLine();

    QFile m_file;
    TextEncoding m_encoding;
    QByteArray m_buffer;
    qsizetype m_start = 0;
    std::string m_joined;
    int m_line = 0;
    bool m_isUnterminated = false;
};

} // namespace glint
