#include "core/export/standalone/glsl/web_page.h"

#include "core/json/writing.h"
#include "core/scene/shapes.h"
#include "core/shading/templates.h"

#include <QFileInfo>
#include <glm/gtc/matrix_transform.hpp>

#include <numbers>
#include <span>

namespace glint {
namespace {

/// A larger mesh gives way to a sphere, to keep the page to a few megabytes.
constexpr qsizetype maxPageTriangles = 100'000;

void appendPart(Model &mesh, const Model &model, const Part &part, const glm::dmat4 &meshFromPart,
                ColorSpace space)
{
    const glm::dmat3 normals = normalMatrix(meshFromPart);
    const bool isMirrored = isMirroring(meshFromPart);
    QHash<quint32, quint32> copies;
    const auto first = qsizetype(mesh.indices.size());
    for (const quint32 index : std::span(model.indices).subspan(part.firstIndex, part.indexCount)) {
        if (!copies.contains(index)) {
            copies.insert(index, quint32(mesh.vertices.size()));
            Vertex &vertex = mesh.vertices.emplace_back(model.vertexIn(space, index));
            mesh.secondUvs.push_back(model.secondUvs.empty() ? vertex.uv : model.secondUvs[index]);
            vertex.position = transformPoint(meshFromPart, vertex.position);
            vertex.normal = safeNormalize(normals * glm::dvec3(vertex.normal));
            vertex.tangent = {safeNormalize(glm::dmat3(meshFromPart) * glm::dvec3(vertex.tangent)),
                              isMirrored ? -vertex.tangent.w : vertex.tangent.w};
        }
        mesh.indices.push_back(copies[index]);
    }
    if (isMirrored)
        std::reverse(mesh.indices.begin() + first, mesh.indices.end());
}

/// The parts of the job's node that have its material, in the node's space.
Model pageMesh(const ExportJob &job, Assets &assets)
{
    Model mesh;
    Box bounds;
    qsizetype triangles = 0;
    const glm::dmat4 modelFromWorld = glm::inverse(job.worldFromModel);
    for (const Instance &instance : placeMeshes(job.scene, assets.modelSource()).instances) {
        if (instance.node != job.node || instance.material != job.material.id)
            continue;
        const Part &part = instance.model->parts[instance.part];
        const glm::dmat4 modelFromPart =
            instance.worldFromPart == job.worldFromModel ? glm::dmat4(1) : modelFromWorld * instance.worldFromPart;
        bounds.add(part.bounds.transformed(modelFromPart));
        triangles += part.indexCount / 3;
        if (triangles <= maxPageTriangles)
            appendPart(mesh, *instance.model, part, modelFromPart, job.scene.colorSpace);
    }
    if (triangles > 0 && triangles <= maxPageTriangles)
        return mesh;

    const double radius = bounds.isEmpty() ? 1 : bounds.radius() / std::numbers::sqrt3;
    const std::shared_ptr<const Model> sphere = require(assets.model("builtin:sphere"));
    mesh = {};
    appendPart(mesh, *sphere, sphere->parts[0],
               glm::scale(glm::translate(glm::dmat4(1), bounds.center()), glm::dvec3(radius)),
               job.scene.colorSpace);
    return mesh;
}

Json dataUrl(const QByteArray &type, const QByteArray &bytes)
{
    return Json::string(QString::fromLatin1("data:" + type + ";base64," + bytes.toBase64()));
}

template<class T>
Json deflatedUrl(const std::vector<T> &items)
{
    constexpr qsizetype sizePrefix = 4; // Qt's own, before the zlib stream
    const QByteArrayView bytes(std::as_bytes(std::span(items)));
    return dataUrl("application/zlib", qCompress(bytes.toByteArray()).sliced(sizePrefix));
}

Json imagesJson(const Json &setup, const Bundle &bundle)
{
    static const QMap<QString, QByteArray> types{
        {"png", "image/png"}, {"jpg", "image/jpeg"}, {"hdr", "image/vnd.radiance"}};
    Json images = Json::object();
    for (const Json &texture : setup.find("textures")->items) {
        const Json *faces = texture.find("faces");
        for (const Json &name : faces ? std::span(faces->items) : std::span(texture.find("file"), 1)) {
            if (!images.find(name.text))
                images.add(name.text, dataUrl(types[QFileInfo(name.text).suffix()], bundle.bytesOf(name.text)));
        }
    }
    return images;
}

} // namespace

QString webPage(const ExportJob &job, const Technique &technique, const Json &setup, const Bundle &bundle)
{
    const Model mesh = pageMesh(job, bundle.assets());
    Box bounds;
    for (const Vertex &corner : mesh.vertices)
        bounds.add(transformPoint(job.worldFromModel, corner.position));
    const glm::dvec3 center = bounds.center();

    Json data = setup;
    Json shaders = Json::array();
    for (const Pass &pass : technique.passes)
        shaders.items.push_back(Json::array({linesJson(pass.code.vertex), linesJson(pass.code.pixel)}));
    data.add("shaders", std::move(shaders));
    data.add("pivot", Json::array({Json::number(center.x), Json::number(center.y), Json::number(center.z)}));
    data.add("images", imagesJson(setup, bundle));
    data.add("vertices", deflatedUrl(mesh.vertices));
    if (std::ranges::any_of(technique.passes, [](const Pass &pass) { return pass.reads(VertexAttribute::Uv2); }))
        data.add("secondUvs", deflatedUrl(mesh.secondUvs));
    data.add("indices", deflatedUrl(mesh.indices));
    // Only "<" can end a script element, and in JSON it is always inside a string.
    return fillTemplate("exports/glsl/page.html.in",
                        {{"title", job.material.name.toHtmlEscaped()},
                         {"data", QString::fromUtf8(printJson(data)).replace('<', "\\u003c")}});
}

} // namespace glint
