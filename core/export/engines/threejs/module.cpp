#include "core/export/engines/threejs/module.h"

#include "core/export/engines/plumbing.h"
#include "core/export/engines/threejs/code.h"
#include "core/export/passes.h"
#include "core/json/json.h"
#include "core/scene/roles.h"
#include "core/shading/template_data.h"
#include "core/shading/templates.h"

#include <QJsonArray>

namespace glint::engines {
namespace {

QString stringLiteral(const QString &text)
{
    return QString::fromUtf8(printJson(Json::string(text))).trimmed();
}

/// Text that means itself between backticks.
QString templateText(QString text)
{
    return text.replace('\\', "\\\\").replace('`', "\\`").replace("${", "\\${");
}

/// three.js copies a material's name into a #define.
QString shaderSafeName(const QString &name)
{
    return language::commentText(name).replace("/*", "/ *");
}

/// URL() encodes the rest itself, and bundlers find a file best by its plain name.
QString relativeUrl(QString file)
{
    return "./" + file.replace('%', "%25").replace('#', "%23");
}

QString urlLiteral(const QString &file)
{
    return "new URL(" + stringLiteral(relativeUrl(file)) + ", import.meta.url)";
}

/// What follows the colour space in a call of loadImage(): empty for a texture that repeats and is filtered.
QString samplerArgument(const Sampler &sampler)
{
    static const QStringList wraps{"THREE.RepeatWrapping", "THREE.ClampToEdgeWrapping",
                                   "THREE.MirroredRepeatWrapping"};
    QStringList settings;
    if (sampler.wrap != WrapPair())
        settings << "wrapS: " + wraps[int(sampler.wrap.u)] << "wrapT: " + wraps[int(sampler.wrap.v)];
    if (sampler.filter == Filter::Nearest)
        settings << "magFilter: THREE.NearestFilter" << "minFilter: THREE.NearestMipmapNearestFilter";
    return settings.isEmpty() ? QString() : ", { " + settings.join(", ") + " }";
}

/// One entry for each image in each way of reading it, with the uniforms that show it.
QJsonArray imagesOf(const Pass &pass, const Look &look, Bundle &bundle)
{
    QMap<QString, QStringList> uniforms;
    for (const Resource &texture : pass.resources) {
        const TextureImage image = look.textureImage(texture.ownName);
        QStringList urls;
        for (const QString &file : texture.kind == TextureKind::Cube
                                       ? bundle.addCubeFaces(image.image)
                                       : QStringList{bundle.addImage(image, {"png", "jpg", "webp"})})
            urls.append(urlLiteral(file));
        const QString source =
            urls.size() == 1 ? urls[0] : "[\n            " + urls.join(",\n            ") + ",\n        ]";
        uniforms[source + (texture.isSrgb ? ", THREE.SRGBColorSpace" : ", THREE.NoColorSpace")
                 + samplerArgument(texture.sampler)]
            .append(stringLiteral(texture.name));
    }
    QJsonArray images;
    for (const auto &[arguments, names] : uniforms.asKeyValueRange())
        images.append(QJsonObject{{"arguments", arguments}, {"uniforms", names.join(", ")}});
    return images;
}

QJsonObject moduleUniform(const QString &type, const QString &name, const QString &value, const QString &comment)
{
    return {{"type", type},
            {"name", name},
            {"value", value},
            {"comment", comment.isEmpty() ? QString() : " // " + comment}};
}

QString colorLiteral(const language::Numbers &color, bool isSrgb)
{
    return QString(isSrgb ? "new THREE.Color().setRGB(%1, THREE.SRGBColorSpace)" : "new THREE.Color(%1)")
        .arg(floatList({color[0], color[1], color[2]}));
}

/// The uniforms of one of the material's values.
QList<QJsonObject> uniformsOfValue(const Uniform &uniform, const ThreeCode &code, const Look &look)
{
    const Property &property = uniform.property.value();
    const language::Numbers numbers = propertyUniform(look, property, ColorSpace::Gamma);
    if (property.isNumber())
        return {moduleUniform("float", uniform.name, floatList(numbers), uniform.comment)};
    if (property.type != PropertyType::Color)
        return {
            moduleUniform("vec4", uniform.name, "new THREE.Vector4(" + floatList(numbers) + ')', uniform.comment)};
    QList<QJsonObject> parts{
        moduleUniform("vec3", uniform.name, colorLiteral(numbers, property.isSrgb()), uniform.comment)};
    if (code.alphaUniforms.contains(uniform.name))
        parts.append(
            moduleUniform("float", code.alphaUniforms[uniform.name], floatList({numbers[3]}), "its alpha"));
    return parts;
}

QJsonArray moduleUniforms(const Pass &pass, const ThreeCode &code, const Look &look, bool readsUv)
{
    QJsonArray all;
    for (const Uniform &uniform : pass.uniforms) {
        if (!uniform.property) {
            all.append(moduleUniform("vec4", uniform.name, "new THREE.Vector4(0.0, 0.0, 0.0, 0.0)",
                                     "set by material.time"));
            continue;
        }
        const auto texture = std::ranges::find(pass.resources, uniform.property, &Uniform::property);
        if (texture != pass.resources.end())
            all.append(moduleUniform("sampler2D", texture->name, "null", texture->comment));
        for (const QJsonObject &part : uniformsOfValue(uniform, code, look))
            all.append(part);
    }
    for (const Resource &texture : pass.resources) {
        if (texture.kind == TextureKind::Cube)
            all.append(moduleUniform("samplerCube", texture.name, "null", texture.comment));
    }
    if (readsUv)
        all.append(
            moduleUniform("bool", "flipV", "false", "true where V runs down from an image's top, as in glTF"));
    return all;
}

bool readsUvs(const Pass &pass)
{
    return pass.reads(VertexAttribute::Uv) || pass.reads(VertexAttribute::Uv2)
           || pass.reads(VertexAttribute::Tangent);
}

/// What the templates of one pass need.
QJsonObject threePassData(const ThreeCode &code, qsizetype index, const Look &look)
{
    static const QStringList sides{"", "BackSide", "DoubleSide"};
    static const QStringList depthTests{
        "LessDepth", "", "EqualDepth", "NotEqualDepth", "GreaterEqualDepth", "GreaterDepth", "AlwaysDepth"};
    const Pass &pass = code.technique.passes[index];
    QJsonObject data = templateData(pass);
    data["suffix"] = pass.name.isEmpty() ? QString() : '_' + pass.name;
    data["vertexCode"] = templateText(pass.code.vertex.trimmed());
    data["pixelCode"] = templateText(pass.code.pixel.trimmed());
    data["readsUv"] = readsUvs(pass);
    data["properties"] = moduleUniforms(pass, code, look, false);
    data["side"] = sides[int(code.states[index].cull)];
    data["depthFunc"] = depthTests[int(pass.state.depthTest)];
    data["isLate"] = code.technique.solidPassCount() < code.technique.passes.size();
    return data;
}

} // namespace

void writeThreeModule(const ExportJob &job, Bundle &bundle)
{
    const ThreeCode code(job);
    const Look &look = job.material.look;
    const qsizetype first = bundle.files().size();
    const qsizetype mainIndex = &code.technique.mainPass() - code.technique.passes.constData();
    QJsonArray shaders;
    QJsonArray before;
    QJsonArray after;
    for (qsizetype i = 0; i < code.technique.passes.size(); ++i) {
        const QJsonObject data = threePassData(code, i, look);
        shaders.append(fillTemplate("exports/threejs/surface.js.in", data) + '\n'
                       + fillTemplate("exports/threejs/stages.js.in", data));
        if (i != mainIndex)
            (i < mainIndex ? before : after)
                .append(QJsonObject{{"name", data["passName"]},
                                    {"settings", fillTemplate("exports/threejs/settings.js.in", data)}});
    }

    const Pass all = withAllInputs(code.technique, look.effect);
    QJsonObject data = threePassData(code, mainIndex, look);
    data["title"] = job.title();
    data["identifier"] = identifierOf(job);
    data["materialName"] = stringLiteral(shaderSafeName(job.material.name));
    data["shaders"] = shaders;
    data["before"] = before;
    data["after"] = after;
    data["properties"] = moduleUniforms(all, code, look, readsUvs(all));
    data["images"] = imagesOf(all, look, bundle);
    data["hasCubes"] = std::ranges::contains(all.resources, TextureKind::Cube, &Resource::kind);
    data["takesFlipV"] = readsUvs(all);
    data["usesTime"] = all.traits.usesTime;
    data["shapesShadow"] = all.traits.discards || all.traits.movesVertices();
    data["cutsByMap"] = look.alphaMode == AlphaMode::Cutout && all.traits.maps.contains(usualName(Role::BaseMap))
                        && job.key.textures.contains(usualName(Role::BaseMap));
    const Texture map = textureFor(look, Role::BaseMap);
    data["mapUvSet"] = int(map.uvSet);
    data["mapTurn"] =
        map.rotation == 0 ? QString() : floatList(job.key.constants[usualName(Role::BaseMap) + "_Rotation"]);

    const QString file = job.stem + ".js";
    bundle.addText(file, fillTemplate("exports/threejs/module.js.in", data));
    bundle.bringForward(file, first);
}

} // namespace glint::engines
