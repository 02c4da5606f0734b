#include "core/models/gltf/textures.h"

#include "core/base/text.h"

#include <cfloat>
#include <cmath>

namespace glint::gltf {
namespace {

/// KHR_texture_transform works from the image's top left corner, and Glint from the bottom left.
bool takeTransform(const Element &transform, Texture &texture)
{
    const auto pair = [&](const char *key, double usual) {
        return transform[key] ? transform[key].asFloats(2) : QList{usual, usual};
    };
    const std::optional<QList<double>> scale = pair("scale", 1);
    const std::optional<QList<double>> offset = pair("offset", 0);
    const std::optional<double> angle = transform["rotation"] ? transform["rotation"].asFloat() : 0.0;
    if (!scale || !offset || !angle)
        return false;
    texture.scale = {scale->at(0), scale->at(1)};
    texture.offset = {offset->at(0) + texture.scale.y * std::sin(*angle),
                      1 - offset->at(1) - texture.scale.y * std::cos(*angle)};
    texture.offset = glm::round(texture.offset * 1e6) / 1e6 + 0.0; // adding 0 turns -0 into 0
    texture.rotation = roundToDigits(std::fmod(glm::degrees(*angle), 360), 6);
    return std::abs(texture.offset.x) <= FLT_MAX && std::abs(texture.offset.y) <= FLT_MAX;
}

/// The number of the image that is read: a plain one, else one in a format that an extension adds.
Element sourceOf(const Element &texture)
{
    for (const Element &holder :
         {texture, texture.extension("EXT_texture_webp"), texture.extension("MSFT_texture_dds")}) {
        if (holder["source"])
            return holder["source"];
    }
    return texture["source"];
}

QList<Element> coreInfosOf(const Element &material)
{
    const Element metallic = material["pbrMetallicRoughness"];
    return {metallic["baseColorTexture"], metallic["metallicRoughnessTexture"], material["normalTexture"],
            material["occlusionTexture"], material["emissiveTexture"]};
}

/// In the order in which version 1 of Glint met them. It did not read the last two extensions.
QList<Element> infosOf(const Element &material, bool withLastTwo)
{
    static const QList<std::pair<const char *, QList<const char *>>> extensions{
        {"KHR_materials_pbrSpecularGlossiness", {"diffuseTexture", "specularGlossinessTexture"}},
        {"KHR_materials_specular", {"specularTexture", "specularColorTexture"}},
        {"KHR_materials_sheen", {"sheenColorTexture", "sheenRoughnessTexture"}},
        {"KHR_materials_clearcoat", {"clearcoatTexture", "clearcoatRoughnessTexture", "clearcoatNormalTexture"}},
        {"KHR_materials_transmission", {"transmissionTexture"}},
        {"KHR_materials_volume", {"thicknessTexture"}},
        {"KHR_materials_anisotropy", {"anisotropyTexture"}},
        {"KHR_materials_iridescence", {"iridescenceTexture", "iridescenceThicknessTexture"}},
        {"KHR_materials_diffuse_transmission", {"diffuseTransmissionTexture", "diffuseTransmissionColorTexture"}}};
    QList<Element> infos = coreInfosOf(material);
    for (const auto &[name, keys] : extensions.first(extensions.size() - (withLastTwo ? 0 : 2))) {
        for (const char *key : keys)
            infos.append(material.extension(name)[key]);
    }
    infos.removeIf([](const Element &info) { return !info; });
    return infos;
}

} // namespace

QList<Element> textureInfosOf(const Element &material)
{
    return infosOf(material, true);
}

int uvSetOf(const Element &info)
{
    constexpr qint64 lastSet = 255;
    const Element moved = info.extension("KHR_texture_transform")["texCoord"];
    const Element stated = moved ? moved : info["texCoord"];
    const qint64 set = stated ? stated.asWhole().value_or(-1) : 0;
    return set <= lastSet ? int(set) : -1;
}

QList<int> uvSetsOf(const Element &material)
{
    const QList<Element> core = coreInfosOf(material);
    const Element diffuse = material.extension("KHR_materials_pbrSpecularGlossiness")["diffuseTexture"];
    const QList<Element> leading{diffuse, core[0], core[2], core[4], core[3]};
    const auto leader = std::ranges::find_if(leading, [](const Element &info) { return bool(info); });
    QList<int> sets{leader == leading.end() ? 0 : std::max(uvSetOf(*leader), 0)};
    for (const Element &info : QList{core[2]} + textureInfosOf(material)) {
        if (info && uvSetOf(info) >= 0 && !sets.contains(uvSetOf(info)))
            sets.append(uvSetOf(info));
    }
    return sets;
}

void takeSampler(const Element &sampler, Texture &texture)
{
    enum Code { Nearest = 9728, ClampToEdge = 33071, MirroredRepeat = 33648 };
    const auto wrapOf = [&](const char *key) {
        const std::optional<qint64> code = sampler[key].asWhole();
        return code == ClampToEdge ? Wrap::Clamp : code == MirroredRepeat ? Wrap::Mirror : Wrap::Repeat;
    };
    if (const WrapPair wrap{wrapOf("wrapS"), wrapOf("wrapT")}; wrap != WrapPair())
        texture.wrap = wrap;
    if (sampler["magFilter"].asWhole() == Nearest)
        texture.filter = Filter::Nearest;
}

Textures::Textures(File &file, const QList<Element> &materials) : m_file(file)
{
    for (const Element &material : materials) {
        for (const Element &info : infosOf(material, false))
            embed(sourceOf(info["index"].find("textures")));
    }
}

/// Gives its place among the embedded images, or -1 if it is not one.
int Textures::embed(const Element &index)
{
    const Element image = index.find("images");
    if (!image || (!m_embedded.contains(index.whole()) && !m_file.fileOf(image).isEmpty()))
        return -1;
    const auto [place, isNew] = m_embedded.tryInsert(index.whole(), int(m_images.size()));
    if (isNew)
        m_images.append(attempt([&] { return m_file.bytesOf(image); }).value_or(QByteArray()));
    return *place;
}

std::expected<ImageRef, QString> Textures::imageOf(const Element &texture)
{
    const Element source = sourceOf(texture);
    if (!source && texture.extension("KHR_texture_basisu"))
        return std::unexpected(
            "its image is KTX2, which Glint cannot read, and it has no PNG or JPEG to fall back on");
    if (!source.find("images"))
        return std::unexpected("its texture has no image of a kind that Glint reads");
    const int place = embed(source);
    if (place < 0)
        return ImageRef{m_file.fileOf(source.find("images"))};
    if (m_images[place].isEmpty())
        return std::unexpected("the data of its image is missing or cut short");
    return ImageRef{m_file.import().file, place};
}

std::expected<Texture, QString> Textures::read(const Element &info)
{
    const Element json = info["index"].find("textures");
    if (!json)
        return std::unexpected("it names a texture that the file does not hold");
    if (uvSetOf(info) < 0)
        return std::unexpected("its texCoord is not the number of a set of UVs");
    Texture texture;
    if (!takeTransform(info.extension("KHR_texture_transform"), texture))
        return std::unexpected("its KHR_texture_transform is damaged");
    takeSampler(json["sampler"].find("samplers"), texture);
    return imageOf(json).transform([&](const ImageRef &image) {
        texture.image = image;
        return texture;
    });
}

} // namespace glint::gltf
