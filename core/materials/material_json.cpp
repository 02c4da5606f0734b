#include "core/materials/material_json.h"

#include "core/base/files.h"
#include "core/json/comments.h"
#include "core/looks/look_json.h"
#include "core/materials/material_files.h"
#include "core/scene/look_parts.h"
#include "core/shading/effects.h"
#include "core/unity/link_json.h"

namespace glint {
namespace {

/// Lays the keys of a material object over `look`, whose extras become the object's.
Look readOver(Look look, ObjectReader &object, Problems &warnings)
{
    takeLook(object, look, warnings);
    if (const std::optional<JsonAt> link = object.take("unity"))
        unity::readLink(*link, look, warnings);
    look.extras = object.finishWithComments();
    return look;
}

} // namespace

Look readLook(const JsonAt &at, Problems &warnings)
{
    ObjectReader object(at, warnings);
    object.take("glint");
    return readOver(defaultLook(), object, warnings);
}

bool isOverridesObject(const JsonAt &at)
{
    const Json *file = at.is(Json::Type::Object) ? at.json->find("file") : nullptr;
    return file && file->text.endsWith(".gmaterial", Qt::CaseInsensitive);
}

Material readOverriddenMaterial(const JsonAt &at, Problems &warnings)
{
    ObjectReader object(at, warnings);
    const JsonAt file = object.take("file").value();
    Result<Material> material = readMaterialFile(file.filePath(), warnings);
    if (!material)
        file.rejectFor(material.error());
    const Look own = readOver(material->look, object, warnings);
    QStringList parts;
    for (const QString &key : own.extras.keyOrder)
        parts.append(partOfKey(key));
    for (const QString &name : own.valueExtras.keyOrder)
        parts.append(valuePart(name));
    parts += differingParts(own, material->look);
    parts.removeAll(QString());
    parts.removeDuplicates();
    copyParts(own, material->look, parts);
    material->overrides = {parts, own.extras, own.valueExtras};
    return std::move(*material);
}

Json overridesJson(const Material &material, const QString &holder)
{
    const QStringList &parts = material.overrides.parts;
    Look own = material.look;
    own.extras = material.overrides.extras;
    own.valueExtras = material.overrides.valueExtras;
    own.values.removeIf([&](const auto &value) { return !parts.contains(valuePart(value.key())); });
    own.extras.keyOrder += parts; // so that they are written even at their defaults
    own.extras.keyOrder.removeDuplicates();
    own.extras.comments.clear();
    Json json = lookJson(own, holder);
    std::erase_if(json.items, [&](const Json &member) {
        return !partOfKey(member.key).isEmpty() && !parts.contains(partOfKey(member.key));
    });
    json.add("file", Json::string(relativePath(material.file, holder)));
    std::ranges::rotate(json.items, json.items.end() - 1);
    placeComments(json, material.overrides.extras.comments);
    return json;
}

Json lookJson(const Look &look, const QString &holder, bool isWholeFile)
{
    ObjectWriter object(look.extras);
    if (isWholeFile)
        object.addVersion();
    addLook(object, look, holder);
    if (look.unity)
        object.add("unity", unity::linkJson(look, holder));
    addEffectCode(object, look);
    return object.finish();
}

} // namespace glint
