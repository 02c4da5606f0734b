#include "core/base/text.h"

#include <QLocale>
#include <QRegularExpression>

#include <array>
#include <charconv>
#include <cmath>

namespace glint {

TextEncoding encodingOf(QByteArrayView file)
{
    const std::optional<QStringConverter::Encoding> marked = QStringConverter::encodingForData(file);
    return marked ? TextEncoding{*marked, encodeText(u"\ufeff", *marked).size()} : TextEncoding();
}

DecodedText decodeText(QByteArrayView bytes, QStringConverter::Encoding form)
{
    QStringDecoder decoder(form, QStringConverter::Flag::Stateless | QStringConverter::Flag::ConvertInitialBom);
    QString text = decoder(bytes);
    return {std::move(text), !decoder.hasError()};
}

QByteArray encodeText(QStringView text, QStringConverter::Encoding form)
{
    return QStringEncoder(form, QStringConverter::Flag::Stateless)(text);
}

QString numberText(double number)
{
    if (number == 0)
        return "0";
    const bool isEveryday = std::abs(number) >= 1e-5 && std::abs(number) < 1e12;
    return QString::number(number, isEveryday ? 'f' : 'g', QLocale::FloatingPointShortest);
}

double roundToDigits(double number, int digits)
{
    return QString::number(number, 'g', digits).toDouble();
}

double widen(float number)
{
    std::array<char, 32> text{};
    const char *end = std::to_chars(text.data(), text.data() + text.size(), number).ptr;
    return QByteArrayView(text.data(), end).toDouble();
}

std::optional<double> parseNumber(const QString &text)
{
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    return isNumber && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

QString alternatives(const QStringList &words)
{
    if (words.size() < 2)
        return words.value(0);
    return words.first(words.size() - 1).join(", ") + " or " + words.last();
}

QString capitalized(const QString &text)
{
    return text.left(1).toUpper() + text.mid(1);
}

QString uniqueName(const QString &wanted, const std::function<bool(const QString &)> &isTaken)
{
    static const QRegularExpression counter(" \\d{1,4}$");
    const QString stem = QString(wanted).remove(counter);
    QString name = wanted;
    for (int number = 2; isTaken(name); ++number)
        name = stem + ' ' + QString::number(number);
    return name;
}

} // namespace glint
