#include "core/models/gltf_textures.h"

#include "core/base/paths.h"
#include "core/base/text.h"

#include <QJsonArray>

#include <cfloat>
#include <cmath>

namespace glint {
namespace {

void takeSampler(const QJsonObject &sampler, Texture &texture)
{
    enum Code { Nearest = 9728, ClampToEdge = 33071, MirroredRepeat = 33648 };
    const auto wrapOf = [&](const char *key) {
        const int code = sampler.value(key).toInt();
        return code == ClampToEdge ? Wrap::Clamp : code == MirroredRepeat ? Wrap::Mirror : Wrap::Repeat;
    };
    if (const WrapPair wrap{wrapOf("wrapS"), wrapOf("wrapT")}; wrap != WrapPair())
        texture.wrap = wrap;
    if (sampler["magFilter"].toInt() == Nearest)
        texture.filter = Filter::Nearest;
}

/// KHR_texture_transform works from the image's top left corner, and Glint from the bottom left.
bool takeTransform(const QJsonObject &transform, Texture &texture)
{
    const auto pair = [&](const char *key, double usual) {
        return transform.contains(key) ? numberListOf(transform.value(key), 2) : QList{usual, usual};
    };
    const std::optional<QList<double>> scale = pair("scale", 1);
    const std::optional<QList<double>> offset = pair("offset", 0);
    const std::optional<double> angle = transform.contains("rotation") ? floatOf(transform["rotation"]) : 0.0;
    if (!scale || !offset || !angle)
        return false;
    texture.scale = {scale->at(0), scale->at(1)};
    texture.offset = {offset->at(0) + texture.scale.y * std::sin(*angle),
                      1 - offset->at(1) - texture.scale.y * std::cos(*angle)};
    texture.offset = glm::round(texture.offset * 1e6) / 1e6 + 0.0; // adding 0 turns -0 into 0
    texture.rotation = roundToDigits(std::fmod(glm::degrees(*angle), 360), 6);
    return floatOf(texture.offset.x) && floatOf(texture.offset.y);
}

} // namespace

std::optional<double> floatOf(const QJsonValue &value)
{
    return value.isDouble() && std::abs(value.toDouble()) <= FLT_MAX ? std::optional(value.toDouble())
                                                                     : std::nullopt;
}

std::optional<QList<double>> numberListOf(const QJsonValue &value, qsizetype count)
{
    QList<double> numbers;
    for (const QJsonValue item : value.toArray()) {
        const std::optional<double> number = floatOf(item);
        if (!number)
            return std::nullopt;
        numbers.append(*number);
    }
    return numbers.size() == count ? std::optional(numbers) : std::nullopt;
}

GltfTextures::GltfTextures(GltfFile &file, QList<QByteArray> &images, const QString &modelFile)
    : m_file(file), m_images(images), m_modelFile(modelFile)
{
}

std::expected<GltfMap, QString> GltfTextures::read(const QJsonValue &info)
{
    const std::optional<QJsonObject> texture = m_file.entry("textures", info["index"]);
    if (!texture)
        return std::unexpected("it names a texture that the file does not hold");
    const QJsonObject transform = info["extensions"]["KHR_texture_transform"].toObject();
    const QJsonValue stated = transform.contains("texCoord") ? transform["texCoord"] : info["texCoord"];
    const int uvSet = stated.isUndefined() ? 0 : stated.toInt(-1);
    if (uvSet < 0)
        return std::unexpected("its texCoord is not the number of a set of UVs");

    GltfMap map{.uvSet = unsigned(uvSet)};
    if (!takeTransform(transform, map.texture))
        return std::unexpected("its KHR_texture_transform is damaged");
    takeSampler(m_file.entry("samplers", texture->value("sampler")).value_or(QJsonObject()), map.texture);
    return imageOf(*texture).transform([&](const ImageRef &image) {
        map.texture.image = image;
        return map;
    });
}

std::expected<ImageRef, QString> GltfTextures::imageOf(const QJsonObject &texture)
{
    const QJsonValue source =
        texture.contains("source") ? texture["source"] : texture["extensions"]["EXT_texture_webp"]["source"];
    const std::optional<QJsonObject> image = m_file.entry("images", source);
    if (!image)
        return std::unexpected("its texture has no image of a kind that Glint reads");
    if (const QString uri = image->value("uri").toString().trimmed(); !uri.isEmpty() && !uri.startsWith("data:"))
        return ImageRef{resolvePath(uri, m_modelFile)};

    if (!m_embedded.contains(source.toInt())) {
        const QByteArray bytes = m_file.bytesOfImage(*image);
        if (bytes.isEmpty())
            return std::unexpected("the data of its image is missing or cut short");
        if (!m_images.contains(bytes))
            m_images.append(bytes);
        m_embedded.insert(source.toInt(), int(m_images.indexOf(bytes)));
    }
    return ImageRef{m_modelFile, m_embedded.value(source.toInt())};
}

} // namespace glint
