#include "core/models/gmesh_description.h"

#include "core/base/files.h"
#include "core/json/writing.h"
#include "core/materials/material_json.h"
#include "core/models/assembly/pieces.h"

#include <span>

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
            for (ImageRef *image : texture->images())
                image->file = image->embedded >= 0 ? holder : image->file;
        }
    }
    return look;
}

Json namedObject(const QString &name)
{
    Json json = Json::object();
    json.add("name", Json::string(name));
    return json;
}

/// Each piece takes the next few placements.
Json piecesJson(const Model &model)
{
    QList<int> counts(model.pieces.size());
    for (const PartPlacement &placement : model.placements) {
        if (placement.piece >= 0)
            ++counts[placement.piece];
    }
    Json list = Json::array();
    for (qsizetype i = 0; i < counts.size(); ++i) {
        Json &json = list.items.emplace_back(namedObject(model.pieces[i].name));
        json.add("placements", Json::number(counts[i]));
        if (!model.pieces[i].isVisible)
            json.add("visible", Json::boolean(false));
    }
    return list;
}

Json variantsJson(const Model &model)
{
    Json list = Json::array();
    for (const Variant &variant : model.variants) {
        Json pairs = Json::array();
        for (const auto [part, material] : variant.materials.asKeyValueRange())
            pairs.items.push_back(Json::array({Json::number(part), Json::number(material)}));
        list.items.emplace_back(namedObject(variant.name)).add("materials", std::move(pairs));
    }
    return list;
}

void addLightsAndCameras(ObjectWriter &object, const Model &model)
{
    Json lights = Json::array();
    for (const ModelLight &own : model.lights) {
        Json &json = lights.items.emplace_back(namedObject(own.name));
        json.add("position", valueJson(own.position, {}));
        json.add("light", fieldsJson(own.light));
    }
    Json cameras = Json::array();
    for (const ModelCamera &own : model.cameras)
        cameras.items.emplace_back(namedObject(own.name)).add("camera", fieldsJson(own.camera));
    object.addUnlessEmpty("lights", std::move(lights));
    object.addUnlessEmpty("cameras", std::move(cameras));
}

JsonAt requiredIn(ObjectReader &object, const char *key, const JsonAt &holder)
{
    const std::optional<JsonAt> member = object.take(key);
    if (!member)
        holder.refuse(QString("an object with \"%1\"").arg(key));
    return *member;
}

int numberBelow(const JsonAt &at, qsizetype end)
{
    if (at.number() < 0 || at.number() >= double(end))
        at.refuse(QString("a number below %1").arg(end));
    return int(at.number());
}

void readPieces(const QList<JsonAt> &pieces, Model &model, Problems &ignored)
{
    std::span rest(model.placements);
    DistinctNames names;
    for (const JsonAt &at : pieces) {
        ObjectReader object(at, ignored);
        const int count = numberBelow(requiredIn(object, "placements", at), qsizetype(rest.size()) + 1);
        for (PartPlacement &placement : rest.first(count))
            placement.piece = int(model.pieces.size());
        rest = rest.subspan(count);
        const std::optional<JsonAt> visible = object.take("visible");
        model.pieces.append({names.claim(object.takeString("name")), !visible || visible->json->text != "false"});
    }
}

Variant readVariant(const JsonAt &at, const Model &model, Problems &ignored)
{
    ObjectReader object(at, ignored);
    Variant variant{object.takeString("name")};
    for (const JsonAt &pair : object.takeList("materials")) {
        const QList<JsonAt> both = pair.elements();
        if (both.size() != 2)
            pair.refuse("a part and a material");
        variant.materials.insert(numberBelow(both[0], model.parts.size()),
                                 numberBelow(both[1], model.materials.size()));
    }
    return variant;
}

void readLightsAndCameras(ObjectReader &description, Model &model, Problems &ignored)
{
    for (const JsonAt &at : description.takeList("lights")) {
        ObjectReader object(at, ignored);
        const Value position =
            readValue(requiredIn(object, "position", at), {.type = PropertyType::Vector3}, ignored);
        model.lights.append({object.takeString("name"), std::get<glm::dvec3>(position),
                             readFields<Light>(requiredIn(object, "light", at), ignored)});
        model.lights.last().light.extras = {};
    }
    for (const JsonAt &at : description.takeList("cameras")) {
        ObjectReader object(at, ignored);
        model.cameras.append(
            {object.takeString("name"), readFields<Camera>(requiredIn(object, "camera", at), ignored)});
    }
}

} // namespace

QByteArray printDescription(const Model &model, const QString &holder, const QString &build)
{
    Json materials = Json::object();
    // An embedded image's file is written as ".", so that the bytes do not depend on what the file is called.
    for (const Material &material : model.materials)
        materials.add(material.name, lookJson(rehomed(material.look, resolvePath(".", holder)), holder));
    Json images = Json::array();
    for (const QByteArray &image : model.embeddedImages)
        images.items.push_back(Json::number(double(image.size())));
    Json numbers = Json::array();
    std::ranges::transform(model.gltfMaterials, std::back_inserter(numbers.items), Json::number);

    ObjectWriter object({});
    object.add("materials", std::move(materials));
    object.add("images", std::move(images));
    object.addUnlessEmpty("parts", piecesJson(model));
    object.addUnlessEmpty("variants", variantsJson(model));
    addLightsAndCameras(object, model);
    if (!build.isEmpty())
        object.addUnlessEmpty("gltfMaterials", std::move(numbers));
    object.add("colors", Json::string("srgb"), !model.hasSrgbColors);
    object.add("build", Json::string(build), build.isEmpty());
    return printJson(object.finish());
}

GmeshNotes parseDescription(const QByteArray &text, const QString &holder, Model &model)
{
    Problems ignored;
    const Json json = require(parseJson(QString::fromUtf8(text), holder, ignored));
    ObjectReader object({&json, holder}, ignored);
    GmeshNotes notes{.build = object.takeString("build")};
    for (const JsonAt &size : object.takeList("images"))
        notes.imageSizes.append(size.number());
    const std::optional<JsonAt> materials = object.take("materials");
    for (const JsonAt &material : materials ? materials->members() : QList<JsonAt>()) {
        if (model.materials.size() == maxModelMaterials)
            reject(material.place(), "there are too many materials");
        model.materials.append({.name = material.json->key, .look = rehomed(readLook(material, ignored), holder)});
    }
    readPieces(object.takeList("parts"), model, ignored);
    for (const JsonAt &variant : object.takeList("variants"))
        model.variants.append(readVariant(variant, model, ignored));
    readLightsAndCameras(object, model, ignored);
    for (const JsonAt &number : object.takeList("gltfMaterials"))
        model.gltfMaterials.append(number.number() < 0 ? -1 : numberBelow(number, INT_MAX));
    model.hasSrgbColors = object.takeString("colors") == "srgb";
    return notes;
}

} // namespace glint
