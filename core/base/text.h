#pragma once

#include <QStringConverter>
#include <QStringList>

#include <functional>
#include <optional>

namespace glint {

struct TextEncoding
{
    QStringConverter::Encoding form = QStringConverter::Utf8;
    qsizetype markBytes = 0; ///< The length of the byte order mark, or 0.
};

/// A file is UTF-8 unless it starts with the byte order mark of another form of Unicode. Nothing is guessed.
TextEncoding encodingOf(QByteArrayView file);

struct DecodedText
{
    QString text;
    bool isIntact = true; ///< If not, U+FFFD stands for each byte that is no part of a character.
};

/// Decodes what follows a file's byte order mark, or any piece of that.
DecodedText decodeText(QByteArrayView bytes, QStringConverter::Encoding form);
QByteArray encodeText(QStringView text, QStringConverter::Encoding form);

/// The shortest text that reads back as the same number, in any locale.
QString numberText(double number);

/// A number rounded to a few significant digits, as a label shows it.
double roundToDigits(double number, int digits);

/// The double that a float's shortest spelling names: 0.1f becomes 0.1, not 0.10000000149.
double widen(float number);

/// A finite number written with a decimal point, or nothing.
std::optional<double> parseNumber(const QString &text);

/// With its first letter in upper case.
QString capitalized(const QString &text);

/// "a, b or c".
QString alternatives(const QStringList &words);

/// "Name", else the first of "Name 2", "Name 3"... that is free.
QString uniqueName(const QString &wanted, const std::function<bool(const QString &)> &isTaken);

} // namespace glint
