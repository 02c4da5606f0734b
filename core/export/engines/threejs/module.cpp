#include "core/export/engines/threejs/module.h"

#include "core/export/engines/plumbing.h"
#include "core/export/engines/threejs/code.h"
#include "core/json/json.h"
#include "core/shading/templates.h"

#include "core/shading/template_data.h"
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

/// One entry for each image in each colour space, with the uniforms that show it.
QJsonArray imagesOf(const Pass &pass, const Look &look, Bundle &bundle)
{
    QMap<std::pair<QString, bool>, QStringList> uniforms;
    for (const Uniform &texture : pass.resources) {
        const QString file = bundle.addImage(look.texture(texture.ownName).image, {"png", "jpg", "webp"});
        uniforms[{file, texture.property.value().isSrgb()}].append(stringLiteral(texture.name));
    }
    QJsonArray images;
    for (const auto &[image, names] : uniforms.asKeyValueRange()) {
        images.append(QJsonObject{{"url", stringLiteral(relativeUrl(image.first))},
                                  {"colorSpace", image.second ? "SRGBColorSpace" : "NoColorSpace"},
                                  {"uniforms", names.join(", ")}});
    }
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

QJsonArray moduleUniforms(const ThreeCode &code, const Look &look, bool readsUv)
{
    const Pass &pass = code.pass;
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
    if (readsUv)
        all.append(
            moduleUniform("bool", "flipV", "false", "true where V runs down from an image's top, as in glTF"));
    return all;
}

} // namespace

void writeThreeModule(const ExportJob &job, Bundle &bundle)
{
    const ThreeCode code(job);
    const Look &look = job.material.look;
    const qsizetype first = bundle.files().size();
    QJsonObject data = templateData(code.pass);
    const QJsonObject needs = data["needs"].toObject();
    const bool readsUv = needs["uv"].toBool() || needs["tangent"].toBool();
    data["title"] = job.title();
    data["identifier"] = identifierOf(job);
    data["materialName"] = stringLiteral(shaderSafeName(job.material.name));
    data["pixelCode"] = templateText(code.pass.code.pixel.trimmed());
    data["properties"] = moduleUniforms(code, look, readsUv);
    data["images"] = imagesOf(code.pass, look, bundle);
    data["readsUv"] = readsUv;
    data["showsBacks"] = look.twoSided;
    data["cutsByMap"] = look.alphaMode == AlphaMode::Cutout && job.key.textures.contains("_MainTex");

    const QString file = job.stem + ".js";
    bundle.addText(file, fillTemplate("exports/threejs/module.js.in", data));
    bundle.bringForward(file, first);
}

} // namespace glint::engines
