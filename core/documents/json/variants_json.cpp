#include "core/documents/json/variants_json.h"

#include "core/base/paths.h"
#include "core/json/writing.h"
#include "core/materials/material_json.h"
#include "core/shading/effects.h"

#include <QSet>

namespace glint {
namespace {

/// A variant's effect is not read until it is chosen, so each value's type is told by its shape.
QMap<QString, Value> readValuesByShape(const std::optional<JsonAt> &at, Problems &warnings)
{
    QMap<QString, Value> values;
    for (const JsonAt &member : at ? at->members() : QList<JsonAt>()) {
        PropertyType type = PropertyType::Texture;
        if (member.is(Json::Type::Number) || member.is(Json::Type::Switch))
            type = PropertyType::Float;
        else if (member.is(Json::Type::Array) && member.json->items.size() == 4)
            type = PropertyType::Vector;
        else if (member.is(Json::Type::Array) || member.json->text.startsWith('#'))
            type = PropertyType::Color;
        values.insert(member.json->key, readValue(member, {.type = type}, warnings));
    }
    return values;
}

MaterialVariant readVariant(ObjectReader &object, Problems &warnings)
{
    MaterialVariant variant{.effect = defaultLook().effect.name};
    if (const std::optional<JsonAt> effect = object.take("effect"))
        variant.effect = kindOfFile(effect->string()) == FileKind::Effect ? effect->filePath() : effect->string();
    for (const Field<Look> &field : fieldsOf<Look>()) {
        if (const std::optional<JsonAt> member = object.take(field.property.name))
            variant.switches.insert(field.property.name, readValue(*member, field.property, warnings));
    }
    variant.values = readValuesByShape(object.take("properties"), warnings);
    if (const std::optional<JsonAt> own = object.take("unityProperties"))
        variant.unityValues = readValuesByShape(own, warnings);
    return variant;
}

Json namedValuesJson(const QMap<QString, Value> &values, const QString &holder)
{
    Json json = Json::object();
    for (const auto [name, value] : values.asKeyValueRange())
        json.add(name, valueJson(value, holder));
    return json;
}

} // namespace

Variants readVariants(const JsonAt &at, Problems &warnings)
{
    Variants variants;
    QSet<QString> names;
    for (const JsonAt &element : at.elements()) {
        ObjectReader object(element, warnings);
        const QString name = object.takeString("name");
        if (name.isEmpty() || names.contains(name))
            reject(element.place(), R"(each variant needs a "name" of its own)");
        names.insert(name);
        const std::optional<JsonAt> mark = object.take("current");
        const bool isCurrent = mark && std::get<bool>(readValue(*mark, {.type = PropertyType::Switch}, warnings));
        if (isCurrent && !std::exchange(variants.current, name).isEmpty())
            reject(mark->place(), "only one variant can be the current one");
        MaterialVariant &variant =
            variants.list.emplaceBack(isCurrent ? MaterialVariant() : readVariant(object, warnings));
        if (const std::optional<JsonAt> aside = isCurrent ? object.take("unityMaterial") : std::nullopt)
            variants.unityLook = readLook(*aside, warnings);
        variant.name = name;
        variant.extras = object.finish();
    }
    if (variants.current.isEmpty() && !variants.list.isEmpty())
        reject(at.place(), R"(one variant must stand for the material itself, with "current": true)");
    return variants;
}

Json variantsJson(const Variants &variants, const QString &holder)
{
    Json list = Json::array();
    for (const MaterialVariant &variant : variants.list) {
        ObjectWriter object(variant.extras);
        object.add("name", Json::string(variant.name));
        if (variant.name == variants.current) {
            object.add("current", Json::boolean(true));
            if (variants.unityLook)
                object.add("unityMaterial", lookJson(*variants.unityLook, holder));
        } else {
            const bool isFile = kindOfFile(variant.effect) == FileKind::Effect;
            object.add("effect", Json::string(isFile ? relativePath(variant.effect, holder) : variant.effect));
            for (const auto [name, value] : variant.switches.asKeyValueRange())
                object.add(name, valueJson(value, holder));
            object.addUnlessEmpty("properties", namedValuesJson(variant.values, holder));
            if (variant.unityValues)
                object.add("unityProperties", namedValuesJson(*variant.unityValues, holder));
        }
        list.items.push_back(object.finish());
    }
    return list;
}

} // namespace glint
