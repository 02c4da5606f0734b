#include "core/models/statements.h"

#include <QRegularExpression>

#include <algorithm>

namespace glint {
namespace {

constexpr qint64 chunkBytes = 1 << 20;
constexpr qsizetype maxLineBytes = 64 << 20;

bool isSpace(char c)
{
    return uchar(c) <= ' ';
}

/// Nearly all of a model's numbers are a few digits with a point. Such a one is exactly the quotient of two
/// doubles.
std::optional<double> shortDecimal(std::string_view word)
{
    constexpr size_t longest = 16;
    const bool isNegative = word.starts_with('-');
    word.remove_prefix(isNegative ? 1 : 0);
    if (word.size() < 2 || word.size() > longest)
        return std::nullopt;
    qint64 digits = 0;
    qint64 divisor = 0;
    for (const char c : word) {
        if (c == '.' && divisor == 0) {
            divisor = 1;
            continue;
        }
        if (c < '0' || c > '9')
            return std::nullopt;
        digits = digits * 10 + (c - '0');
        divisor *= 10;
    }
    return divisor == 0 ? std::nullopt : std::optional(double(digits) / double(isNegative ? -divisor : divisor));
}

/// Not std::from_chars, which reads no fractions before macOS 26.
std::optional<double> plainNumber(std::string_view word)
{
    bool isNumber = false;
    const double number = QByteArrayView(word).toDouble(&isNumber);
    return isNumber ? std::optional(number) : std::nullopt;
}

/// What C libraries print for numbers that are not finite, of which Qt reads only some.
std::optional<double> nonFiniteNumber(std::string_view word)
{
    static const QRegularExpression spelling(R"(^[+-]?(?:(infinity)|nan(?:\(\w*\))?)$)",
                                             QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = spelling.match(QString::fromLatin1(QByteArrayView(word)));
    if (!match.hasMatch())
        return std::nullopt;
    const double size = match.hasCaptured(1) ? qInf() : qQNaN();
    return word.starts_with('-') ? -size : size;
}

/// Names and comments may end in a backslash of their own.
bool continues(std::string_view line)
{
    return line.ends_with('\\') && !line.contains('#') && line.find('\\') == line.size() - 1;
}

} // namespace

std::string_view Words::next()
{
    const char *at = std::to_address(m_rest.begin());
    const char *const end = at + m_rest.size();
    while (at != end && isSpace(*at))
        ++at;
    const char *const start = at;
    if (at == end || *at == '#')
        return {};
    while (at != end && !isSpace(*at))
        ++at;
    m_rest = {at, end};
    return {start, at};
}

QString Words::name() const
{
    const QString text = wordAsText(m_rest).remove(QChar::Null).trimmed();
    const bool isQuoted =
        text.size() > 1 && text.front() == text.back() && QStringView(u"\"'").contains(text.front());
    return isQuoted ? text.sliced(1, text.size() - 2) : text;
}

std::optional<double> wordAsNumber(std::string_view word)
{
    if (const std::optional<double> number = shortDecimal(word).or_else([&] { return plainNumber(word); }))
        return number;
    std::string respelt(word);
    if (respelt.ends_with(','))
        return std::nullopt;
    std::ranges::replace(respelt, ',', '.');
    return plainNumber(respelt).or_else([&] { return nonFiniteNumber(word); });
}

QString wordAsText(std::string_view word)
{
    const auto [text, isIntact] = decodeText(word, QStringConverter::Utf8);
    return isIntact ? text : QString::fromLatin1(QByteArrayView(word));
}

Statements::Statements(const QString &file) : m_file(file)
{
    if (!m_file.open(QIODevice::ReadOnly))
        reject({file}, "cannot be read: " + m_file.errorString());
    const QByteArray head = m_file.peek(16);
    m_encoding = encodingOf(head);
    m_file.skip(m_encoding.markBytes);
    if (m_encoding.markBytes == 0 && head.contains('\0'))
        reject({file}, "this is not text in UTF-8, as a Wavefront file must be");
}

bool Statements::refill()
{
    if (m_file.atEnd())
        return false;
    const QByteArray chunk = m_file.read(chunkBytes);
    if (chunk.isEmpty())
        reject({m_file.fileName()}, "cannot be read: " + m_file.errorString());
    m_buffer.remove(0, std::exchange(m_start, 0));
    if (m_buffer.size() > maxLineBytes)
        reject({m_file.fileName(), m_line + 1}, "the line is longer than the limit of 64 MB");
    m_buffer +=
        m_encoding.form == QStringConverter::Utf8 ? chunk : decodeText(chunk, m_encoding.form).text.toUtf8();
    return true;
}

std::optional<std::string_view> Statements::nextLine()
{
    for (bool isLastPiece = false;; isLastPiece = !refill()) {
        const char *const start = m_buffer.constData() + m_start;
        const char *const end = m_buffer.constData() + m_buffer.size();
        const char *at = start;
        while (at != end && *at != '\n' && *at != '\r')
            ++at;
        // One byte more is needed, to tell CR from CR LF.
        if (end - at < 2 && !isLastPiece)
            continue;
        if (start == end)
            return std::nullopt;
        m_isUnterminated = at == end;
        m_start += at - start + (at == end ? 0 : std::string_view(at, end).starts_with("\r\n") ? 2 : 1);
        ++m_line;
        return std::string_view(start, at);
    }
}

std::optional<Words> Statements::next()
{
    std::optional<std::string_view> line = nextLine();
    if (!line || !continues(*line))
        return line.transform([](std::string_view text) { return Words(text); });
    m_joined.clear();
    for (; line && continues(*line); line = nextLine())
        m_joined.append(line->substr(0, line->size() - 1)).push_back(' ');
    return Words(m_joined.append(line.value_or("")));
}

} // namespace glint
