#include "core/json/writing.h"

#include "core/base/files.h"
#include "core/base/paths.h"
#include "core/json/comments.h"
#include "core/json/physical_version.h"
#include "core/json/reading.h"
#include "core/json/texture_json.h"
#include "core/scene/gradient.h"

#include <QHash>
#include <QRegularExpression>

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

bool sweepsExtendedTexture(const Json &sweep)
{
    static const QRegularExpression part(
        R"((^|\.)_\w+\.(wrap|filter|rotation|uv|srgb|blending|opacity|normals)$)");
    const Json *key = sweep.find("key");
    const Json *values = sweep.find("values");
    return (key && part.match(key->text).hasMatch())
           || (values && std::ranges::any_of(values->items, isGradientText, &Json::text));
}

/// The scene's settings that version 1 lacks, as keys of a sweep.
bool isNewSceneKey(const QString &key)
{
    static const QRegularExpression keys(
        R"(^(display\.\w+|sky\.(image|rotation|visible|blur|sun)|fog\.background|shadows\.contact)$)");
    return keys.match(key).hasMatch();
}

/// Or the views of a material's values that version 1 lacks, or its new options.
bool sweepsNewChoice(const QString &key, const Json *values)
{
    static const QRegularExpression views(
        R"((^|\.)(variant|preset|rig|tiling(Offset|Rotation)?(\.\w)?|_\w+\.(roughness|smoothness))$)");
    const auto holds = [&](const char *field, const char *option) {
        return key.section('.', -1) == field && values
               && std::ranges::contains(values->items, QString(option), &Json::text);
    };
    return views.match(key).hasMatch() || holds("effect", "unlit") || holds("follow", "sky");
}

bool usesNewSceneKey(const Json &json)
{
    const Json *swept = json.find("key");
    return (swept && (isNewSceneKey(swept->text) || sweepsNewChoice(swept->text, json.find("values"))))
           || (json.key == "follow" && json.text == "sky")
           || std::ranges::any_of(json.items,
                                  [&](const Json &member) { return isNewSceneKey(json.key + '.' + member.key); });
}

bool changesModel(const Json &node)
{
    const Json *parts = node.find("parts");
    const Json *variant = node.find("variant");
    return (node.find("mesh") || node.find("entity"))
           && ((parts && !parts->items.empty()) || (variant && !variant->text.isEmpty()));
}

/// Whether a reader of version 1 would draw another picture.
bool needsVersionTwo(const Json &json)
{
    const auto hasOverrides = [](const Json &material) {
        const Json *file = material.find("file");
        return file && file->text.endsWith(".gmaterial", Qt::CaseInsensitive);
    };
    const bool holdsValues = json.key == "properties" || json.key == "values";
    return (holdsValues && std::ranges::any_of(json.items, isExtendedTexture))
           || (json.key == "sweeps" && std::ranges::any_of(json.items, sweepsExtendedTexture))
           || (json.key == "materials" && std::ranges::any_of(json.items, hasOverrides)) || usesNewSceneKey(json)
           || (json.key == "unity" && (json.find("code") || json.find("text")))
           || (json.key == "layout" && json.text == "overlay") || (json.find("picture") && json.find("lineUp"))
           || (json.key == "light" && json.find("shadows")) || changesModel(json)
           || std::ranges::any_of(json.items, needsVersionTwo);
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
    if (needsVersionTwo(file) || usesPhysicalAdditions(file))
        file.find("glint")->text = "2";
    QByteArray bytes = printCommentedJson(file);
    if (bytes.size() > maxTextFileBytes)
        reject({path}, QString("the file would be larger than the limit of %1 MB").arg(maxTextFileBytes >> 20));
    return bytes;
}

} // namespace glint
