#include "core/models/gmesh_description.h"

#include "core/base/files.h"
#include "core/materials/material_json.h"
#include "core/models/import.h"

namespace glint {
namespace {

/// Says where the look's embedded images are, and drops the order of its keys, which only text files need.
Look rehomed(Look look, const QString &holder)
{
    look.extras = {};
    look.effectDraft.reset();
    look.valueExtras = {};
    for (Value &value : look.values) {
        if (Texture *texture = std::get_if<Texture>(&value)) {
            texture->extras = {};
            if (texture->image.embedded >= 0)
                texture->image.file = holder;
        }
    }
    return look;
}

} // namespace

QByteArray printDescription(const GmeshDescription &description, const QString &holder)
{
    Json materials = Json::object();
    // An embedded image's file is written as ".", so that the bytes do not depend on what the file is called.
    for (const Material &material : description.materials)
        materials.add(material.name, lookJson(rehomed(material.look, resolvePath(".", holder)), holder));
    Json images = Json::array();
    for (const double size : description.imageSizes)
        images.items.push_back(Json::number(size));

    Json json = Json::object();
    json.add("materials", std::move(materials));
    json.add("images", std::move(images));
    if (!description.build.isEmpty())
        json.add("build", Json::string(description.build));
    return printJson(json);
}

GmeshDescription parseDescription(const QByteArray &text, const QString &holder)
{
    Problems ignored;
    const Json json = require(parseJson(QString::fromUtf8(text), holder, ignored));
    ObjectReader object({&json, holder}, ignored);
    GmeshDescription description{.build = object.takeString("build")};
    for (const JsonAt &size : object.takeList("images"))
        description.imageSizes.append(size.number());
    const std::optional<JsonAt> materials = object.take("materials");
    for (const JsonAt &material : materials ? materials->members() : QList<JsonAt>()) {
        if (description.materials.size() == maxModelMaterials)
            reject(material.place(), "there are too many materials");
        description.materials.append(
            {.name = material.json->key, .look = rehomed(readLook(material, ignored), holder)});
    }
    return description;
}

} // namespace glint
