#include "core/json/texture_json.h"

#include "core/base/paths.h"
#include "core/base/udim.h"
#include "core/json/writing.h"
#include "core/scene/gradient.h"
#include "core/scene/texture_settings.h"

namespace glint {
namespace {

/// Reads a value that needs no more description than its type, or its limits.
template<class Type>
Type readAs(const JsonAt &at, const Property &property)
{
    Problems none; // only an object can give a warning
    return std::get<Type>(readValue(at, property, none));
}

template<class Enum>
Enum readWord(const JsonAt &at)
{
    return fromWord<Enum>(readAs<QString>(at, {.type = PropertyType::Choice, .choices = choicesOf<Enum>()}));
}

int readIndex(const JsonAt &at, double last)
{
    return int(readAs<double>(at, {.type = PropertyType::Int, .limits = Interval{0, last}}));
}

std::pair<JsonAt, JsonAt> twoElements(const JsonAt &at, const QString &wanted)
{
    if (!at.is(Json::Type::Array) || at.json->items.size() != 2)
        at.refuse(wanted);
    const QList<JsonAt> both = at.elements();
    return {both[0], both[1]};
}

glm::dvec2 readUvPair(const JsonAt &at)
{
    const auto [u, v] = twoElements(at, "two numbers");
    return {u.number(), v.number()};
}

WrapPair readWrap(const JsonAt &at)
{
    const auto [u, v] = at.is(Json::Type::String)
                            ? std::pair(at, at)
                            : twoElements(at, R"("repeat", "clamp" or "mirror", or two of them for U and V)");
    return {readWord<Wrap>(u), readWord<Wrap>(v)};
}

Gradient readStops(const JsonAt &at)
{
    Gradient gradient;
    for (const JsonAt &stop : at.elements()) {
        const auto [position, color] = twoElements(stop, R"(a position and a colour, such as [0.5, "#ff8000"])");
        gradient.stops.append({position.number(), readAs<Color>(color, {.type = PropertyType::Color})});
    }
    const std::expected<Gradient, QString> checked = checkedGradient(gradient);
    if (!checked)
        reject(at.place(), checked.error());
    return *checked;
}

ImageRef readImageKeys(ObjectReader &object, const Gradient &byDefault)
{
    const std::optional<JsonAt> file = object.take("file");
    const std::optional<JsonAt> stops = object.take("gradient");
    ImageRef image{.gradient = file || stops ? Gradient() : byDefault};
    if (file && !file->is(Json::Type::Null))
        image.file = file->filePath();
    if (const auto embedded = object.take("embedded"))
        image.embedded = readIndex(*embedded, 65535);
    if (stops && image != ImageRef())
        reject(stops->place(), R"(a texture has a "file" or a "gradient", not both)");
    if (stops)
        image.gradient = readStops(*stops);
    if (const auto blending = object.take("blending")) {
        if (!image.isGradient())
            reject(blending->place(), R"("blending" needs a "gradient")");
        image.gradient.blending = readWord<Gradient::Blending>(*blending);
    }
    return image;
}

/// A path, or an object with "file" and "embedded".
ImageRef readFileImage(const JsonAt &at, Problems &warnings)
{
    if (!at.is(Json::Type::Object))
        return {at.is(Json::Type::Null) ? QString() : at.filePath()};
    ObjectReader object(at, warnings);
    ImageRef image = readImageKeys(object, {});
    object.finish();
    return image;
}

Json uvPairJson(const glm::dvec2 &pair)
{
    return Json::array({Json::number(pair.x), Json::number(pair.y)});
}

Json wrapJson(const WrapPair &wrap)
{
    const Json u = Json::string(wordFor(wrap.u));
    return wrap.u == wrap.v ? u : Json::array({u, Json::string(wordFor(wrap.v))});
}

Json stopsJson(const Gradient &gradient)
{
    Json stops = Json::array();
    for (const GradientStop &stop : gradient.stops) {
        const QString text = stopColorText(stop.color);
        stops.items.push_back(Json::array(
            {Json::number(stop.position), text.startsWith('#') ? Json::string(text) : valueJson(stop.color, {})}));
    }
    return stops;
}

void addImageKeys(ObjectWriter &object, const ImageRef &image, const QString &holder)
{
    if (image.isGradient()) {
        const Gradient::Blending blending = image.gradient.blending;
        object.add("gradient", stopsJson(image.gradient));
        object.add("blending", Json::string(wordFor(blending)), blending == Gradient().blending);
        return;
    }
    object.add("file", Json::string(relativePath(image.file, holder)));
    if (image.embedded >= 0)
        object.add("embedded", Json::number(image.embedded));
}

} // namespace

Texture readTexture(const JsonAt &at, const Property &property, Problems &warnings)
{
    if (at.is(Json::Type::Null))
        return {};
    if (at.is(Json::Type::String))
        return {.image = {at.filePath()}, .scale = tileScaleOf(at.filePath())};
    if (!at.is(Json::Type::Object))
        at.refuse(R"(an image's path, or an object with "file" or "gradient")");
    const auto readOnOff = [](const JsonAt &member) {
        return readAs<bool>(member, {.type = PropertyType::Switch});
    };
    const auto *byDefault = std::get_if<Texture>(&property.defaultValue);
    ObjectReader object(at, warnings);
    Texture texture{readImageKeys(object, byDefault ? byDefault->image.gradient : Gradient())};
    texture.scale = object.take("scale").transform(readUvPair).value_or(tileScaleOf(texture.image.file));
    texture.offset = object.take("offset").transform(readUvPair).value_or(texture.offset);
    texture.rotation = object.take("rotation").transform(&JsonAt::number).value_or(0);
    if (const auto set = object.take("uv"))
        texture.uvSet = UvSet(readIndex(*set, 1));
    texture.wrap = object.take("wrap").transform(readWrap);
    texture.filter = object.take("filter").transform(readWord<Filter>);
    texture.isSrgb = object.take("srgb").transform(readOnOff);
    texture.flipGreen = object.take("flipGreen").transform(readOnOff).value_or(false);
    if (const auto opacity = object.take("opacity"))
        texture.opacity = readFileImage(*opacity, warnings);
    texture.normalForm = object.take("normals").transform(readWord<NormalForm>).value_or(texture.normalForm);
    texture.bumpDepth = object.take("depth").transform(&JsonAt::number).value_or(texture.bumpDepth);
    texture.extras = object.finish();
    return texture;
}

Json textureJson(const Texture &texture, const QString &holder)
{
    const Texture plain{.image = {texture.image.file}};
    const bool isTiles = isUdimPath(texture.image.file); // which have another default scale
    if (texture == plain && !isTiles)
        return Json::string(relativePath(texture.image.file, holder));
    ObjectWriter object(texture.extras);
    addImageKeys(object, texture.image, holder);
    object.add("scale", uvPairJson(texture.scale), texture.scale == plain.scale && !isTiles);
    object.add("offset", uvPairJson(texture.offset), texture.offset == plain.offset);
    object.add("rotation", Json::number(texture.rotation), texture.rotation == plain.rotation);
    object.add("uv", Json::number(int(texture.uvSet)), texture.uvSet == plain.uvSet);
    if (texture.wrap)
        object.add("wrap", wrapJson(*texture.wrap));
    if (texture.filter)
        object.add("filter", Json::string(wordFor(*texture.filter)));
    if (texture.isSrgb)
        object.add("srgb", Json::boolean(*texture.isSrgb));
    object.add("flipGreen", Json::boolean(texture.flipGreen), !texture.flipGreen);
    if (texture.opacity.isSet()) {
        ObjectWriter opacity({});
        addImageKeys(opacity, texture.opacity, holder);
        const bool isPath = texture.opacity == ImageRef{texture.opacity.file};
        object.add("opacity",
                   isPath ? Json::string(relativePath(texture.opacity.file, holder)) : opacity.finish());
    }
    object.add("normals", Json::string(wordFor(texture.normalForm)), texture.normalForm == plain.normalForm);
    object.add("depth", Json::number(texture.bumpDepth), texture.bumpDepth == plain.bumpDepth);
    return object.finish();
}

bool isExtendedTexture(const Json &json)
{
    if (!json.find("file") && !json.find("gradient") && !json.find("opacity"))
        return false;
    Problems ignored;
    const Result<Texture> texture = attempt([&] { return readTexture({&json}, {}, ignored); });
    return texture && !extendedKeys(*texture).isEmpty();
}

} // namespace glint
