#include "core/glb/textures.h"

#include "core/images/conversions.h"
#include "core/images/image_size.h"
#include "core/images/png.h"
#include "core/scene/color.h"

#include <QFileInfo>
#include <glm/gtc/type_precision.hpp>

namespace glint::glb {
namespace {

// By Wrap and by Filter.
constexpr std::array wrapCodes{10497, 33071, 33648};
constexpr std::array filterCodes{9729, 9728};
constexpr std::array mipmapCodes{9987, 9984};

template<class Enum, size_t Count>
Enum fromCode(const Js &sampler, const char *key, const std::array<int, Count> &codes)
{
    const auto found =
        std::ranges::find_if(codes, [&](int code) { return sampler.contains(key) && sampler[key] == code; });
    return found == codes.end() ? Enum() : Enum(found - codes.begin());
}

bool isCoreFormat(QByteArrayView bytes)
{
    const QByteArrayView type = mimeTypeOf(bytes);
    return type == "image/png" || type == "image/jpeg";
}

/// Glint turns and shifts UVs about an image's bottom left corner, and glTF about its top left.
Js transformOf(const Texture &texture)
{
    const double angle = glm::radians(texture.rotation);
    const glm::dvec2 exact(texture.offset.x - texture.scale.y * std::sin(angle),
                           1 - texture.offset.y - texture.scale.y * std::cos(angle));
    const glm::dvec2 offset = glm::round(exact * 1e6) / 1e6 + 0.0;
    Js transform = Js::object();
    if (offset != glm::dvec2(0))
        transform["offset"] = {offset.x, offset.y};
    if (angle != 0)
        transform["rotation"] = angle;
    if (texture.scale != glm::dvec2(1))
        transform["scale"] = {texture.scale.x, texture.scale.y};
    return transform;
}

} // namespace

/// A plane's image, and what each of its 256 values becomes.
struct TextureWriter::Source
{
    Texture texture;
    Sampler sampler;
    TextureImage request;
    QImage image;
    QString label;
    Curve curve{};

    bool keepsValues() const { return std::ranges::equal(curve, std::views::iota(0, 256)); }
};

const char *mimeTypeOf(QByteArrayView bytes)
{
    const std::tuple<const char *, int, const char *> kinds[] = {
        {"\x89PNG", 0, "image/png"},     {"\xff\xd8\xff", 0, "image/jpeg"}, {"WEBP", 8, "image/webp"},
        {"\xabKTX 20", 0, "image/ktx2"}, {"ftypavif", 4, "image/avif"},     {"DDS ", 0, "image/vnd-ms.dds"}};
    for (const auto &[magic, offset, type] : kinds) {
        if (bytes.mid(offset).startsWith(magic))
            return type;
    }
    return nullptr;
}

TextureWriter::TextureWriter(Document &document, Assets &assets) : m_document(document), m_assets(assets)
{
    const Js textures = document.json.value("textures", Js::array());
    const Js samplers = document.json.value("samplers", Js::array());
    for (size_t number = 0; number < textures.size(); ++number) {
        const Js &texture = textures[number];
        const Js index = texture.value("sampler", Js());
        const Js sampler =
            index.is_number_unsigned() && index < samplers.size() ? samplers[index.get<size_t>()] : Js::object();
        const Js image =
            texture.value("source", texture.value("/extensions/EXT_texture_webp/source"_json_pointer, Js()));
        if (image.is_number_unsigned()) {
            m_textures.try_emplace({image.get<int>(), fromCode<Wrap>(sampler, "wrapS", wrapCodes),
                                    fromCode<Wrap>(sampler, "wrapT", wrapCodes),
                                    fromCode<Filter>(sampler, "magFilter", filterCodes)},
                                   int(number));
        }
    }
}

std::optional<TextureWriter::Source> TextureWriter::sourceOf(const Look &look, const std::optional<Plane> &plane,
                                                             bool isSrgb)
{
    const Property *slot = plane ? propertyFor(look.effect, plane->map) : nullptr;
    if (!slot || !look.texture(slot->name).isSet())
        return std::nullopt;
    Source source{
        .texture = look.texture(slot->name), .request = look.textureImage(slot->name), .label = slot->label};
    const Result<QImage> image = m_assets.texture(source.request);
    if (!image) {
        m_document.note(QString("a texture is left out: %1").arg(image.error().text()));
        return std::nullopt;
    }
    source.image = *image;
    source.sampler = slot->samplerOf(source.texture);
    const bool isAlpha = plane->channel == Channel::Alpha;
    const bool flips = source.texture.flipGreen && plane->channel == Channel::Green;
    for (int stored = 0; stored < 256; ++stored) {
        double value = stored / 255.0;
        value = slot->isSrgb(source.texture) && !isAlpha ? decodeSrgb(Color(value)).r : value;
        value = std::clamp(plane->bias + plane->scale * (flips ? 1 - value : value), 0.0, 1.0);
        source.curve[stored] = uchar(std::lround(255 * (isSrgb && !isAlpha ? encodeSrgb(Color(value)).r : value)));
    }
    return source;
}

int TextureWriter::addImage(const QByteArray &bytes, const QString &name)
{
    if (const int known = m_document.findImage(bytes); known >= 0)
        return known;
    const int image = m_document.append("images", {{"name", name.toStdString()}});
    m_document.embedImage(image, bytes, mimeTypeOf(bytes));
    return image;
}

int TextureWriter::imageFor(const std::array<std::optional<Source>, 4> &sources, const Planes &planes)
{
    const Source &first = **std::ranges::find_if(sources, [](const auto &one) { return one.has_value(); });
    const QString name = QFileInfo(first.request.chief().file).completeBaseName().remove("<UDIM>");
    bool isAsItIs = true;
    QSize size;
    for (int i = 0; i < 4; ++i) {
        const std::optional<Source> &source = sources[i];
        const auto isInPlace = [&] {
            return planes[i]->channel == Channel(i)
                   || (i < 3 && planes[i]->channel != Channel::Alpha && source->image.allGray());
        };
        isAsItIs = isAsItIs
                   && (!planes[i]
                       || (source && source->request == first.request && source->keepsValues() && isInPlace()));
        size = source ? size.expandedTo(source->image.size()) : size;
    }
    if (isAsItIs) {
        const Assets::ImageFile file = require(m_assets.imageFile(first.request));
        const int known = m_document.findImage(file.bytes);
        const bool isUsable =
            isCoreFormat(file.bytes)
            || m_textures.contains({known, first.sampler.wrap.u, first.sampler.wrap.v, first.sampler.filter});
        return addImage(isUsable ? file.bytes : pngBytes(first.image), name);
    }
    QImage packed(size, QImage::Format_RGBA8888);
    const std::span texels = texelsOf<glm::u8vec4>(packed);
    std::ranges::fill(texels, glm::u8vec4(255));
    for (int i = 0; i < 4; ++i) {
        QImage from = sources[i] ? resized(sources[i]->image, size, QImage::Format_RGBA8888) : QImage();
        for (size_t at = 0; const glm::u8vec4 &texel : constTexelsOf<glm::u8vec4>(from))
            texels[at++][i] = sources[i]->curve[texel[int(planes[i]->channel)]];
    }
    return addImage(pngBytes(sources[3] ? packed : packed.convertToFormat(QImage::Format_RGB888)),
                    name + "-packed");
}

int TextureWriter::textureFor(int image, const Sampler &sampler)
{
    const auto [place, isNew] = m_textures.try_emplace({image, sampler.wrap.u, sampler.wrap.v, sampler.filter});
    if (!isNew)
        return place->second;
    const Js json{{"wrapS", wrapCodes[size_t(sampler.wrap.u)]},
                  {"wrapT", wrapCodes[size_t(sampler.wrap.v)]},
                  {"magFilter", filterCodes[size_t(sampler.filter)]},
                  {"minFilter", mipmapCodes[size_t(sampler.filter)]}};
    const Js &samplers = m_document.json["samplers"];
    const auto known = std::ranges::find(samplers, json);
    const int number = known == samplers.end() ? m_document.append("samplers", json)
                                               : int(std::distance(samplers.begin(), known));
    return place->second = m_document.append("textures", {{"source", image}, {"sampler", number}});
}

Js TextureWriter::info(const Look &look, const Planes &planes, bool isSrgb, const QList<int> &uvSets)
{
    std::array<std::optional<Source>, 4> sources;
    const Source *first = nullptr;
    for (size_t i = 0; i < 4 && !uvSets.isEmpty(); ++i) {
        sources[i] = sourceOf(look, planes[i], isSrgb);
        if (!sources[i])
            continue;
        first = first ? first : &*sources[i];
        const auto placing = [](const Source &one) {
            return std::tuple(transformOf(one.texture), one.texture.uvSet, one.sampler);
        };
        if (placing(*sources[i]) != placing(*first))
            m_document.note(QString("glTF keeps them in one texture, so a %1 takes the tiling of its %2")
                                .arg(sources[i]->label, first->label));
    }
    if (!first)
        return nullptr;
    Recipe recipe;
    for (size_t i = 0; i < 4; ++i) {
        if (planes[i])
            recipe[i] = {sources[i] ? sources[i]->image.cacheKey() : 0, planes[i]->channel,
                         sources[i] ? sources[i]->curve : Curve()};
    }
    if (!m_images.contains(recipe))
        m_images[recipe] = imageFor(sources, planes);
    Js info{{"index", textureFor(m_images[recipe], first->sampler)}};
    if (const int set = uvSets.value(int(first->texture.uvSet), uvSets.first()); set != 0)
        info["texCoord"] = set;
    if (const Js transform = transformOf(first->texture); !transform.empty())
        info["extensions"]["KHR_texture_transform"] = transform;
    return info;
}

Js TextureWriter::flatNormals()
{
    QImage flat(1, 1, QImage::Format_RGB888);
    flat.fill(QColor(128, 128, 255));
    return {{"index", textureFor(addImage(pngBytes(flat), "flat"), {})}, {"scale", 0}};
}

} // namespace glint::glb
