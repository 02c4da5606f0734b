#include "core/json/writing.h"

#include "core/base/files.h"
#include "core/base/paths.h"
#include "core/json/comments.h"
#include "core/json/format_version.h"
#include "core/json/reading.h"
#include "core/json/texture_json.h"

#include <QHash>

#include <algorithm>

namespace glint {
namespace {

template<class Vector>
Json vectorJson(const Vector &vector)
{
    Json list = Json::array();
    for (int i = 0; i < Vector::length(); ++i)
        list.items.push_back(Json::number(vector[i]));
    return list;
}

} // namespace

Json valueJson(const Value &value, const QString &holder)
{
    if (const auto *number = std::get_if<double>(&value))
        return Json::number(*number);
    if (const auto *on = std::get_if<bool>(&value))
        return Json::boolean(*on);
    if (const auto *name = std::get_if<QString>(&value))
        return Json::string(*name);
    if (const auto *three = std::get_if<glm::dvec3>(&value))
        return vectorJson(*three);
    if (const auto *four = std::get_if<glm::dvec4>(&value))
        return vectorJson(*four);
    return textureJson(std::get<Texture>(value), holder);
}

Json linesJson(const QString &text)
{
    Json lines = Json::array();
    for (const QString &line : text.split('\n'))
        lines.items.push_back(Json::string(line));
    return lines;
}

void ObjectWriter::add(const QString &key, Json value, bool isDefault)
{
    m_extras.unknown.remove(key);
    if (!isDefault || had(key))
        m_object.add(key, std::move(value));
}

void ObjectWriter::addUnlessEmpty(const QString &key, Json value)
{
    const bool isEmpty = value.items.empty() && value.text.isEmpty();
    add(key, std::move(value), isEmpty);
}

void ObjectWriter::addVersion()
{
    if (!had("glint"))
        m_extras.keyOrder.prepend("glint");
    add("glint", Json::number(1));
}

void ObjectWriter::addField(const Property &property, const Value &value, const QString &holder)
{
    if (const auto *name = std::get_if<QString>(&value); name && namesFile(property, *name)) {
        add(property.name, Json::string(relativePath(*name, holder)));
        return;
    }
    const auto *color = std::get_if<Color>(&value);
    add(property.name, color && color->a == 1 ? vectorJson(glm::dvec3(*color)) : valueJson(value, {}));
}

Json ObjectWriter::finish()
{
    Problems warnings;
    for (const auto [key, text] : std::as_const(m_extras.unknown).asKeyValueRange())
        m_object.add(key, require(parseJson(QString::fromUtf8(text), {}, warnings)));

    // A key that is new to the file follows the one that was added before it.
    QHash<QString, qsizetype> ranks;
    for (const QString &key : std::as_const(m_extras.keyOrder))
        ranks.insert(key, 2 * ranks.size());
    qsizetype previous = m_extras.keyOrder.value(0) == "glint" ? 0 : -2;
    for (const Json &member : m_object.items) {
        previous = ranks.value(member.key, previous | 1);
        ranks.insert(member.key, previous);
    }
    std::stable_sort(m_object.items.begin(), m_object.items.end(),
                     [&](const Json &a, const Json &b) { return ranks.value(a.key) < ranks.value(b.key); });
    placeComments(m_object, m_extras.comments);
    return std::move(m_object);
}

QByteArray fileBytes(Json file, const QString &path)
{
    if (needsVersionTwo(file))
        file.find("glint")->text = "2";
    QByteArray bytes = printCommentedJson(file);
    if (bytes.size() <= maxTextFileBytes)
        return bytes;
    const Json &largest =
        *std::ranges::max_element(file.items, {}, [](const Json &one) { return printJson(one).size(); });
    reject({path}, QString("the file would be larger than the limit of %1 MB; the largest part of it is its %2")
                       .arg(maxTextFileBytes >> 20)
                       .arg(largest.key));
}

} // namespace glint
