#include "core/export/standalone/setup_values.h"

#include "core/base/text.h"
#include "core/export/standalone/setup_state.h"

#include <QJsonObject>
#include <glm/gtc/matrix_transform.hpp>

namespace glint {

using language::Numbers;

glm::dmat4 clipCorrection(Conventions conventions)
{
    return conventions.isDirect3D ? glm::scale(glm::translate(glm::dmat4(1), {0, 0, 0.5}), {1, 1, 0.5})
                                  : glm::dmat4(1);
}

Json numbersJson(const Numbers &numbers, bool isList)
{
    constexpr double largest = std::numeric_limits<float>::max();
    std::vector<Json> items;
    for (const double number : numbers)
        items.push_back(Json::number(widen(float(std::clamp(number, -largest, largest))) + 0.0)); // never -0
    return isList ? Json::array(std::move(items)) : items.front();
}

Json texturesJson(const ExportJob &job, const Pass &pass, Bundle &bundle)
{
    Json all = Json::object();
    for (const Resource &texture : pass.resources) {
        const TextureImage image = job.values().textureImage(texture.ownName);
        Json entry = Json::object();
        if (texture.source == UniformSource::Frame) {
            entry.add("file", Json::string(bundle.addSkyAtlas(job.scene.sky)));
            entry.add("hdr", Json::boolean(true));
        } else if (texture.kind == TextureKind::Cube) {
            Json faces = Json::array();
            for (const QString &face : bundle.addCubeFaces(image.image))
                faces.items.push_back(Json::string(face));
            entry.add("faces", std::move(faces));
        } else {
            entry.add("file", Json::string(bundle.addImage(image)));
        }
        entry.add("srgb", Json::boolean(job.scene.colorSpace == ColorSpace::Linear && texture.isSrgb));
        addSamplerTo(entry, texture.sampler);
        all.add(texture.name, std::move(entry));
    }
    return all;
}

QJsonArray samplersOf(const Pass &pass)
{
    static const QStringList wraps{"wrapping", "clamped", "mirrored"};
    QJsonArray all;
    for (const Resource &texture : pass.resources) {
        const auto [u, v] = texture.sampler.wrap;
        const QString wrap =
            u == v ? wraps[int(u)] : QString("%1 in U, %2 in V").arg(wraps[int(u)], wraps[int(v)]);
        const QJsonObject sampler{
            {"name", samplerName(texture.sampler)},
            {"comment", (texture.sampler.filter == Filter::Linear ? "trilinear, " : "point, ") + wrap}};
        if (!all.contains(sampler))
            all.append(sampler);
    }
    return all;
}

TrialTexture readTexture(const JsonAt &at, const ExportedFiles &files, Conventions conventions)
{
    TrialTexture texture{.isSrgb = requiredMember(at, "srgb").boolean(),
                         .startsAtTop = conventions.isDirect3D,
                         .sampler = readSampler(at)};
    if (const std::optional<JsonAt> faces = optionalMember(at, "faces")) {
        QStringList names;
        for (const JsonAt &face : faces->elements())
            names.append(face.string());
        texture.image = files.cube(names);
        texture.kind = TextureKind::Cube;
    } else if (const std::optional<JsonAt> hdr = optionalMember(at, "hdr"); hdr && hdr->boolean()) {
        texture.image = files.floatImage(requiredMember(at, "file").string());
    } else {
        texture.image = files.image(requiredMember(at, "file").string());
    }
    return texture;
}

Numbers readNumbers(const JsonAt &at)
{
    Numbers numbers;
    for (const JsonAt &element : at.is(Json::Type::Array) ? at.elements() : QList{at})
        numbers.append(element.number());
    return numbers;
}

UniformValues readValues(const JsonAt &object)
{
    UniformValues values;
    for (const JsonAt &uniform : object.members())
        values.insert(uniform.json->key, readNumbers(uniform));
    return values;
}

} // namespace glint
