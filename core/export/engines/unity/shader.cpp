#include "core/export/engines/unity/shader.h"

#include "core/export/engines/plumbing.h"
#include "core/export/engines/reduction.h"
#include "core/export/engines/unity/names.h"
#include "core/export/engines/unity/passes.h"
#include "core/export/passes.h"
#include "core/shading/effects.h"
#include "core/shading/templates.h"

#include <QFileInfo>
#include <QJsonArray>

namespace glint::engines {
namespace {

language::Dialect dialectOf(const Effect &effect, Pipeline pipeline)
{
    language::Dialect dialect = language::hlslDialect();
    const auto urpReads = [](const QString &macro) {
        const QString arguments = "({texture}, sampler{texture}, {place}";
        return language::Dialect::Reads{macro + arguments + ')', macro + "_BIAS" + arguments + ", {level})",
                                        macro + "_LOD" + arguments + ", {level})",
                                        "{texture}.SampleGrad(sampler{texture}, {place}, {ddx}, {ddy})"};
    };
    if (pipeline == Pipeline::BuiltIn) {
        useCombinedSamplers(dialect);
    } else {
        dialect.flatReads = urpReads("SAMPLE_TEXTURE2D");
        dialect.flatReads.withGradients =
            "SAMPLE_TEXTURE2D_GRAD({texture}, sampler{texture}, {place}, {ddx}, {ddy})";
        dialect.cubeReads = urpReads("SAMPLE_TEXTURECUBE");
    }
    dialect.upwardDerivative = "PICTURE_UP * ddy(%1)";
    dialect.normalUnpacker = "UnpackNormal";
    dialect.prefix = "glint";
    avoidUnityNames(dialect, effect, pipeline);
    return dialect;
}

/// A shader of one material has the slots that it uses, and one for an albedo map. A shared one has every slot but
/// for normal maps, which cost a tangent.
ProgramKey keyOf(const ExportJob &job, bool isShared)
{
    ProgramKey key = job.key;
    if (isShared)
        key.waitingValues.clear();
    for (const Property &property : job.material.look.effect.properties) {
        const bool isWanted =
            property.name == "_MainTex"
            || (isShared && !property.has("Normal") && property.textureKind == TextureKind::Flat);
        if (property.type == PropertyType::Texture && isWanted && !key.textures.contains(property.name))
            key.textures.insert(property.name, {.isSrgb = property.isSrgb()});
    }
    return key;
}

/// What the code holds of its textures, since a Unity material has no place for it.
QStringList bakedTextureSettings(const ProgramKey &key)
{
    QStringList settings;
    for (const auto &[name, bound] : key.textures.asKeyValueRange()) {
        if (bound.isRotated || bound.uvSet != UvSet::First)
            settings.append(name + floatList(key.constants[name + "_Rotation"])
                            + QString::number(int(bound.uvSet)));
        if (key.effectText.contains(name + "_TexelSize"))
            settings.append(name + floatList(key.constants[name + "_TexelSize"]));
    }
    return settings;
}

/// It names all that the code depends on, so that any scene makes the same shader under the same name.
QString sharedName(const ExportJob &job)
{
    const ProgramKey &key = job.key;
    const Look &look = job.material.look;
    QStringList words{key.effectName.contains('.') ? QFileInfo(key.effectName).completeBaseName()
                                                   : effectLabel(key.effectName)};
    for (const auto &[name, bound] : key.textures.asKeyValueRange()) {
        const Property *property = look.effect.property(name);
        if (property && property->has("Normal"))
            words.append(name == "_BumpMap" ? "Bumped" : name);
        if (property && bound.flipsGreen)
            words.append(name == "_BumpMap" ? "DirectX" : name + " DirectX");
    }
    const QList<std::pair<bool, QString>> traits{{key.sky != SkyKind::None && reflectsSky(look), "Reflective"},
                                                 {key.readsVertexColor, "Painted"},
                                                 {key.shading == ShadingRate::Vertex, "Vertex-Lit"},
                                                 {key.clampLighting, "Clamped"},
                                                 {key.twoSided, "Two-Sided"},
                                                 {key.alphaMode == AlphaMode::Cutout, "Cutout"},
                                                 {key.alphaMode == AlphaMode::Blend, "Transparent"},
                                                 {key.colorSpace == ColorSpace::Gamma, "Gamma"}};
    for (const auto &[isSo, word] : traits) {
        if (isSo)
            words.append(word);
    }
    for (const Property &property : look.effect.properties) {
        if (property.isFeature() && look.value(property) != Value(0.0))
            words.append(property.has("Enum") ? property.name + valueText(property, look.value(property))
                                              : property.label);
    }
    if (const QStringList baked = bakedTextureSettings(key); !baked.isEmpty())
        words.append(stableGuid(baked).first(6));
    return words.join(' ');
}

/// Those that the code reads, in the order of the effect, under the names that it reads them by.
QList<Uniform> declaredProperties(const Pass &pass, const Effect &effect)
{
    QList<Uniform> declared;
    for (const Property &property : effect.properties) {
        const auto texture = std::ranges::find(pass.resources, property.name, &Uniform::ownName);
        const auto value = std::ranges::find_if(pass.uniforms, [&](const Uniform &uniform) {
            return uniform.property && uniform.property->name == property.name;
        });
        if (texture != pass.resources.end() && value != pass.uniforms.end()
            && value->name != texture->name + "_ST")
            reject({.path = property.name}, "a Unity shader cannot have a texture of this name; rename it");
        if (texture != pass.resources.end())
            declared.append(static_cast<const Uniform &>(*texture));
        else if (value != pass.uniforms.end())
            declared.append(*value);
    }
    return declared;
}

QString shaderText(const ExportJob &job, const Technique &technique, Pipeline pipeline,
                   const QJsonObject &particulars)
{
    const bool isBuiltIn = pipeline == Pipeline::BuiltIn;
    QJsonObject data =
        describeUnityPasses(technique, withAllInputs(technique, job.material.look.effect), pipeline);
    for (const QString &key : particulars.keys())
        data.insert(key, particulars[key]);
    data["title"] = job.title();
    data["pipeline"] = isBuiltIn ? "Unity's built-in pipeline" : "URP in Unity 2022.3 and later";
    data["colorSpace"] = job.scene.colorSpace == ColorSpace::Linear ? "Linear" : "Gamma";
    data["cutsOut"] = job.key.alphaMode == AlphaMode::Cutout;
    return fillTemplate(isBuiltIn ? "exports/unity/built_in.shader.in" : "exports/unity/urp.shader.in", data);
}

/// The effect's properties that the shader declares under another name.
QMap<QString, QString> changedNames(const QList<Uniform> &declared)
{
    QMap<QString, QString> names;
    for (const Uniform &uniform : declared) {
        if (uniform.name != uniform.ownName)
            names.insert(uniform.ownName, uniform.name);
    }
    return names;
}

/// Adds the images, and has `look` name them.
unity::NewMaterial materialOf(const ExportJob &job, const QList<Uniform> &declared, UnityAssets &assets,
                              Look &look)
{
    const QMap<QString, QString> names = changedNames(declared);
    unity::NewMaterial material;
    for (const Uniform &uniform : declared) {
        const Property &property = uniform.property.value();
        if (job.key.textures.contains(property.name))
            std::tie(look.values[property.name], material.textureGuids[uniform.name]) =
                assets.addTexture(property);
        material.values.insert(uniform.name, look.value(property));
        if (const Texture own = job.material.look.texture(property.name); own.image.isGradient())
            look.values[property.name] = own; // the shader opens with the stops, not with their image
        for (Attribute &attribute : material.properties.emplace_back(printedProperty(uniform)).attributes) {
            if (attribute.name == "Needs" && names.contains(attribute.arguments.value(0)))
                attribute.arguments = {names[attribute.arguments[0]]};
        }
    }
    return material;
}

/// Unity keeps a material's values that its shader does not declare, and shows no rows for them.
void addUndeclaredValues(unity::NewMaterial &material, const QList<Uniform> &declared, const Look &look)
{
    for (const Property &property : look.effect.properties) {
        if (property.type == PropertyType::Texture
            || (look.value(property) == property.defaultValue && !property.isFeature())
            || material.values.contains(property.name)
            || std::ranges::contains(declared, property.name, &Uniform::ownName))
            continue;
        material.properties.append(property);
        material.values.insert(property.name, look.value(property));
    }
}

/// A shared shader owes nothing to any one material: these values are those that its code depends on.
QMap<QString, Value> sharedValues(const ProgramKey &key, const Look &look)
{
    QMap<QString, Value> values{{"_UseVertexColor", key.readsVertexColor ? 1.0 : 0.0}};
    for (const auto &[name, bound] : key.textures.asKeyValueRange()) {
        if (bound.flipsGreen || bound.isRotated || bound.uvSet != UvSet::First)
            values.insert(name, Texture{.flipGreen = bound.flipsGreen,
                                        .rotation = look.texture(name).rotation,
                                        .uvSet = bound.uvSet});
    }
    for (const auto &[name, value] : featureValues(look).asKeyValueRange())
        values.insert(name, value[0]);
    return values;
}

} // namespace

void writeUnityMaterial(const ExportJob &job, Pipeline pipeline, bool isShared, Bundle &bundle)
{
    const QString family = pipeline == Pipeline::BuiltIn ? "Glint" : "Glint URP";
    const QString name = isShared ? sharedName(job) : job.stem;
    const QString file = (isShared ? safeFileName(family + ' ' + name) : name) + ".shader";
    Look look = job.material.look;
    const bool isBuiltIn = pipeline == Pipeline::BuiltIn;
    Technique technique = engineTechnique(
        keyOf(job, isShared), dialectOf(look.effect, pipeline),
        {"mirrorSmoothness", "ambientLight", "addIndirect", "clampLight", "interpolatedLight", "litColor"},
        isBuiltIn ? PassLayout::TextForEachPass : PassLayout::OneText);
    if (isBuiltIn)
        noteMergedShadows(job, technique, "Unity's built-in pipeline", bundle);
    if (isBuiltIn && technique.solidPassCount() < technique.passes.size())
        noteLateMainPass(job, technique, "it receives no shadows in Unity's built-in pipeline", bundle);
    for (Pass &pass : technique.passes) {
        if (!isBuiltIn)
            useUrpNames(pass, look.effect, QString::fromUtf8(bundle.existing(file).value_or(QByteArray())));
    }
    const QList<Uniform> declared = declaredProperties(withAllInputs(technique, look.effect), look.effect);

    const qsizetype first = bundle.files().size();
    UnityAssets assets(job, bundle);
    look.values.removeIf([](const auto &entry) { return std::holds_alternative<Texture>(entry.value()); });
    unity::NewMaterial material = materialOf(job, declared, assets, look);
    const Look defaults{.values = isShared ? sharedValues(job.key, job.material.look) : material.values};
    const QString text = shaderText(
        job, technique, pipeline,
        {{"isShared", isShared},
         {"shaderName", assets.shaderName(file, language::commentText(unity::quotable(family + '/' + name)))},
         {"properties", unity::propertiesBlock(material.properties, defaults, "    ")}});
    if (isShared) {
        addUndeclaredValues(material, declared, look);
        look.values = defaults.values;
    }
    const QString comment = unity::lookComment(
        look, QFileInfo(bundle.pathOf(file)).absoluteFilePath(),
        {.isGamma = job.scene.colorSpace == ColorSpace::Gamma, .names = changedNames(declared)});
    material.shaderGuid =
        assets.addShader(file, text + '\n' + comment,
                         isShared ? stableGuid({sceneIdentity(job.scene), file, "shader"}) : job.guid("shader"));
    assets.addMaterial(material);
    bundle.bringForward(file, first);
}

} // namespace glint::engines
