#include "core/models/gltf/element.h"

#include "core/base/text.h"
#include "core/models/gltf/extension_names.h"

#include <QRegularExpression>
#include <nlohmann/json.hpp>

#include <cfloat>

namespace glint::gltf {
namespace {

constexpr int maxNesting = 200;

Place placeOfByte(const QByteArray &text, size_t offset, const QString &file)
{
    const QByteArrayView before = QByteArrayView(text).left(qsizetype(offset));
    return {file, int(before.count('\n') + 1), int(before.size() - before.lastIndexOf('\n') - 1)};
}

/// nlohmann/json parses any depth, but copies and prints by recursion.
bool isNestedBeyond(const nlohmann::json &json, int levels)
{
    return json.is_structured() && (levels == 0 || std::ranges::any_of(json, [&](const nlohmann::json &item) {
                                        return isNestedBeyond(item, levels - 1);
                                    }));
}

std::optional<QString> pathTo(const nlohmann::json *wanted, const nlohmann::json &from)
{
    if (&from == wanted)
        return QString();
    if (!from.is_structured())
        return std::nullopt;
    for (const auto &item : from.items()) {
        if (const std::optional<QString> rest = pathTo(wanted, item.value())) {
            const QString key = QString::fromStdString(item.key());
            return (from.is_array() ? '[' + key + ']' : '.' + key) + *rest;
        }
    }
    return std::nullopt;
}

} // namespace

struct Element::Text
{
    nlohmann::json top;
    QString file;
};

Element Element::parse(QByteArray text, const QString &file)
{
    // Some exporters pad the text with zeros, or write names that are not UTF-8.
    if (const TextEncoding encoding = encodingOf(text); encoding.markBytes > 0 || !text.isValidUtf8())
        text = decodeText(text.sliced(encoding.markBytes), encoding.form).text.toUtf8();
    while (text.endsWith('\0'))
        text.chop(1);
    Element top;
    try {
        top.m_text = std::make_shared<const Text>(
            nlohmann::json::parse(text.cbegin(), text.cend(), nullptr, true, true), file);
    } catch (const nlohmann::json::parse_error &error) {
        static const QRegularExpression reason(" - (.{1,100}?)(; last read|$)");
        reject(placeOfByte(text, error.byte, file),
               std::cmp_greater(error.byte, text.size())
                   ? "the file is cut short"
                   : "the JSON is damaged: " + reason.match(error.what()).captured(1));
    } catch (const nlohmann::json::out_of_range &) {
        reject({file}, "the JSON is damaged: a number is too large");
    }
    top.m_json = &top.m_text->top;
    if (!top.isObject())
        reject({file}, "this is not a glTF model");
    if (isNestedBeyond(top.json(), maxNesting))
        reject({file}, QString("the JSON is nested deeper than the limit of %1").arg(maxNesting));
    return top;
}

Element Element::operator[](const char *key) const
{
    Element member = *this;
    if (!m_json)
        return member;
    const auto found = m_json->find(key);
    member.m_json = found == m_json->end() || found->is_null() ? nullptr : &*found;
    member.m_holder = m_json;
    member.m_missingKey = key;
    return member;
}

bool Element::isObject() const
{
    return m_json && m_json->is_object();
}

QStringList Element::keys() const
{
    QStringList keys;
    if (!isObject())
        return keys;
    for (const auto &item : m_json->items())
        keys.append(QString::fromStdString(item.key()));
    return keys;
}

int Element::size() const
{
    if (m_json && !m_json->is_array())
        fail("expected a list");
    return m_json ? int(m_json->size()) : 0;
}

Element Element::at(qint64 index) const
{
    Element item = *this;
    if (!m_json)
        return item;
    const bool isThere = m_json->is_array() && index >= 0 && std::cmp_less(index, m_json->size());
    item.m_json = isThere ? &(*m_json)[size_t(index)] : nullptr;
    item.m_holder = m_json;
    item.m_missingKey = nullptr;
    return item;
}

QList<Element> Element::elements() const
{
    QList<Element> items;
    for (int i = 0; i < size(); ++i)
        items.append(at(i));
    return items;
}

QStringList Element::extensionsWithin() const
{
    std::set<std::string> names;
    if (m_json)
        gatherExtensions(*m_json, names);
    QStringList sorted;
    std::ranges::transform(names, std::back_inserter(sorted), QString::fromStdString);
    return sorted;
}

QString Element::text() const
{
    return m_json && m_json->is_string() ? QString::fromStdString(m_json->get_ref<const std::string &>())
                                         : QString();
}

std::optional<bool> Element::asSwitch() const
{
    return m_json && m_json->is_boolean() ? std::optional(m_json->get<bool>()) : std::nullopt;
}

std::optional<qint64> Element::asWhole() const
{
    constexpr double largest = 0x1p48; // so that sums and small multiples cannot overflow
    const std::optional<double> number = asFloat();
    return number && *number >= 0 && *number <= largest && std::trunc(*number) == *number
               ? std::optional(qint64(*number))
               : std::nullopt;
}

std::optional<double> Element::asFloat() const
{
    return m_json && m_json->is_number() && std::abs(m_json->get<double>()) <= FLT_MAX
               ? std::optional(m_json->get<double>())
               : std::nullopt;
}

std::optional<QList<double>> Element::asFloats(qsizetype count) const
{
    if (!m_json || !m_json->is_array() || size() != count)
        return std::nullopt;
    QList<double> numbers;
    for (int i = 0; i < count; ++i) {
        const std::optional<double> number = at(i).asFloat();
        if (!number)
            return std::nullopt;
        numbers.append(*number);
    }
    return numbers;
}

qint64 Element::whole() const
{
    const std::optional<qint64> number = asWhole();
    if (!number)
        fail(m_json ? "expected a whole number from 0 up" : "this is missing");
    return *number;
}

double Element::number(double byDefault) const
{
    if (m_json && !asFloat())
        fail("expected a number");
    return asFloat().value_or(byDefault);
}

QList<double> Element::numbers(const QList<double> &byDefault) const
{
    const std::optional<QList<double>> stated = asFloats(byDefault.size());
    if (m_json && !stated)
        fail(QString("expected a list of %1 numbers").arg(byDefault.size()));
    return stated.value_or(byDefault);
}

Element Element::find(const char *list) const
{
    Element top = *this;
    top.m_json = m_text ? &m_text->top : nullptr;
    const Element entry = top[list].at(asWhole().value_or(-1));
    return entry.isObject() ? entry : top[list].at(-1);
}

Element Element::in(const char *list) const
{
    Element entry = find(list);
    if (!entry)
        fail(QString("the file's %1 have no number %2").arg(list).arg(whole()));
    return entry;
}

QString Element::path() const
{
    const QString key = !m_json && m_missingKey ? QString(".") + m_missingKey : QString();
    return (pathTo(m_json ? m_json : m_holder, m_text->top).value_or(QString()) + key).mid(1);
}

void Element::fail(const QString &cause) const
{
    reject({.file = m_text->file, .path = path()}, cause);
}

} // namespace glint::gltf
