#include "core/json/reading.h"

#include "core/base/files.h"
#include "core/base/spelling.h"
#include "core/base/text.h"
#include "core/json/comments.h"
#include "core/json/format_version.h"
#include "core/json/texture_json.h"

#include <QDir>

namespace glint {
namespace {

using Type = Json::Type;

QString summary(const Json &json)
{
    switch (json.type) {
    case Type::Null:
        return "null";
    case Type::String:
        return QString("the text \"%1\"").arg(json.text.left(60));
    case Type::Array:
        return QString("a list of %1").arg(json.items.size());
    case Type::Object:
        return "an object";
    default:
        return json.text.left(60);
    }
}

/// `numbers` holds the defaults of the components that may be left out.
glm::dvec4 readNumbers(const JsonAt &at, size_t fewest, size_t most, const char *wanted, glm::dvec4 numbers = {})
{
    if (!at.is(Type::Array) || at.json->items.size() < fewest || at.json->items.size() > most)
        at.refuse(wanted);
    int index = 0;
    for (const Json &item : at.json->items) {
        numbers[index] = item.type == Type::Number ? item.text.toDouble() : at.elements().at(index).number();
        ++index;
    }
    return numbers;
}

Value readColor(const JsonAt &at, const Property &property)
{
    if (at.is(Type::String) && at.json->text.startsWith('#')) {
        if (const auto color = parseValue(property, at.json->text))
            return *color;
    }
    return readNumbers(at, 3, 4, "a colour of three or four numbers", Color(1));
}

QString readChoice(const JsonAt &at, const Property &property)
{
    const QString name = at.string();
    return namesFile(property, name) ? at.filePath() : name;
}

Value readUnchecked(const JsonAt &at, const Property &property, Problems &warnings)
{
    switch (property.type) {
    case PropertyType::Float:
    case PropertyType::Range:
    case PropertyType::Int:
        return at.is(Type::Switch) && property.has("Toggle") ? double(at.boolean()) : at.number();
    case PropertyType::Color:
        return readColor(at, property);
    case PropertyType::Vector:
        return readNumbers(at, 2, 4, "two to four numbers");
    case PropertyType::Vector3:
        if (at.is(Type::Number) && property.has("Uniform"))
            return glm::dvec3(at.number());
        return glm::dvec3(readNumbers(at, 3, 3, "three numbers"));
    case PropertyType::Texture:
        return readTexture(at, property, warnings);
    case PropertyType::Switch:
        return at.boolean();
    case PropertyType::Choice:
        return readChoice(at, property);
    }
    Q_UNREACHABLE();
}

} // namespace

void JsonAt::refuse(const QString &wanted) const
{
    reject(place(), QString("expected %1, not %2").arg(wanted, summary(*json)));
}

bool JsonAt::boolean() const
{
    if (!is(Type::Switch))
        refuse("true or false");
    return json->text == "true";
}

double JsonAt::number() const
{
    if (!is(Type::Number))
        refuse("a number");
    return json->text.toDouble();
}

QString JsonAt::string() const
{
    if (!is(Type::String))
        refuse("text in quotes");
    return json->text;
}

QString JsonAt::filePath() const
{
    return resolvePath(string(), file);
}

QList<JsonAt> JsonAt::elements() const
{
    if (!is(Type::Array))
        refuse("a list in [ ]");
    QList<JsonAt> all;
    for (const Json &item : json->items)
        all.append({&item, file, path + '[' + QString::number(all.size()) + ']'});
    return all;
}

QList<JsonAt> JsonAt::members() const
{
    if (!is(Type::Object))
        refuse("an object in { }");
    QList<JsonAt> all;
    for (const Json &item : json->items)
        all.append({&item, file, path.isEmpty() ? item.key : path + '.' + item.key});
    return all;
}

void JsonAt::rejectFor(const Problem &problem) const
{
    // A fault within the other file is mended there; a file that cannot be read at all, most likely here.
    if (problem.place.line > 0)
        throw Rejection{problem};
    reject(place(), problem.text());
}

Json parseVersionedJson(const QString &text, const QString &file, Problems &warnings)
{
    Json json = require(parseJson(text, file, warnings));
    const QList<JsonAt> members = JsonAt{&json, file}.members();
    const auto version = std::ranges::find(members, "glint", &JsonAt::path);
    if (version == members.end())
        reject({file, json.line}, R"(this is not a Glint file: it needs the key "glint": 1)");
    if (version->number() > formatVersion) {
        reject(version->place(),
               QString("format version %1 is newer than this Glint, which reads up to version %2; "
                       "update Glint to open the file")
                   .arg(version->json->text, numberText(formatVersion)));
    }
    if (version->number() < 1 || version->number() != std::floor(version->number()))
        version->refuse(QString("a format version from 1 to %1").arg(formatVersion));
    if (version->number() == 1)
        keepLobesOff(json, file, warnings);
    return json;
}

Value readValue(const JsonAt &at, const Property &property, Problems &warnings)
{
    std::expected<Value, QString> value = validated(property, readUnchecked(at, property, warnings));
    if (value)
        return std::move(*value);
    QStringList names;
    for (const Choice &choice : property.choices)
        names.append(choice.name);
    reject(at.place(), value.error() + didYouMean(at.json->text, names));
}

ObjectReader::ObjectReader(const JsonAt &at, Problems &warnings)
    : m_object(*at.json), m_members(at.members()), m_warnings(warnings)
{
}

std::optional<JsonAt> ObjectReader::take(const QString &key)
{
    m_known.append(key);
    for (const JsonAt &member : std::as_const(m_members)) {
        if (member.json->key == key)
            return member;
    }
    return std::nullopt;
}

QList<JsonAt> ObjectReader::takeList(const QString &key)
{
    const std::optional<JsonAt> list = take(key);
    return list ? list->elements() : QList<JsonAt>();
}

QString ObjectReader::takeString(const QString &key)
{
    const std::optional<JsonAt> text = take(key);
    return text ? text->string() : QString();
}

Extras ObjectReader::finish()
{
    Extras extras;
    for (const JsonAt &member : std::as_const(m_members)) {
        const QString &key = member.json->key;
        extras.keyOrder.append(key);
        if (m_known.contains(key))
            continue;
        extras.unknown.insert(key, printJson(*member.json));
        m_warnings.append(warning(member.place(), "unknown key, kept but not used" + didYouMean(key, m_known)));
    }
    return extras;
}

Extras ObjectReader::finishWithComments(const QStringList &owners)
{
    Extras extras = finish();
    extras.comments = gatherComments(m_object, owners);
    // The comments around a key belong to the object that has the key.
    if (!m_object.key.isEmpty()) {
        extras.comments.removeIf(
            [](const Comment &comment) { return comment.path.isEmpty() && comment.standsAround(); });
    }
    return extras;
}

Sky readSky(const JsonAt &at, Problems &warnings)
{
    Sky sky = readFields<Sky>(at, warnings);
    if (sky.image != Sky().image && !sky.extras.keyOrder.contains("intensity"))
        sky.intensity = 1; // an image's texels count as they are
    return sky;
}

} // namespace glint
