#include "core/export/engines/unity/shader.h"

#include "core/export/engines/plumbing.h"
#include "core/export/engines/reduction.h"
#include "core/shading/effects.h"
#include "core/shading/templates.h"

#include <QFileInfo>

namespace glint::engines {
namespace {

language::Dialect dialectOf(Pipeline pipeline)
{
    // Types and functions are kept apart by the prefix. These are the macros, and the names that a property
    // might have.
    static const QStringList taken =
        QString("PI TWO_PI FOUR_PI HALF_PI INV_PI LOG2_E FLT_MIN FLT_MAX FLT_EPS HALF_MIN "
                "HALF_MAX POINT SPOT DIRECTIONAL _LightColor0 _LightTexture0 _WorldSpaceLightPos0 "
                "_WorldSpaceCameraPos _ProjectionParams _ScreenParams _ZBufferParams _SinTime _CosTime "
                "_TimeParameters _MainLightColor _MainLightPosition _LightDirection _LightPosition _ShadowBias "
                "_ShadowMapTexture _GlossyEnvironmentColor _AmbientOcclusionParam mirrorX unpackedTexel vert surf "
                "Input Attributes Interpolators InputData SurfaceData Luminance")
            .split(' ');
    language::Dialect dialect = language::hlslDialect();
    dialect.sample = pipeline == Pipeline::BuiltIn ? "tex2D(%1, %2)" : "SAMPLE_TEXTURE2D(%1, sampler%1, %2)";
    dialect.sampleWithSlopes = pipeline == Pipeline::BuiltIn ? "tex2Dgrad(%1, %2, %3, %4)"
                                                             : "SAMPLE_TEXTURE2D_GRAD(%1, sampler%1, %2, %3, %4)";
    dialect.normalUnpacker = "UnpackNormal";
    dialect.taken = {taken.begin(), taken.end()};
    dialect.prefix = "glint";
    return dialect;
}

/// A shader of one material has the slots that it uses, and one for an albedo map. A shared one has every slot but
/// for normal maps, which cost a tangent.
ProgramKey keyOf(const Subject &subject, bool isShared)
{
    ProgramKey key = subject.key;
    if (isShared)
        key.waitingValues.clear();
    for (const Property &property : subject.material.look.effect.properties) {
        const bool isWanted = property.name == "_MainTex" || (isShared && !property.has("Normal"));
        if (property.type == PropertyType::Texture && isWanted && !key.textures.contains(property.name))
            key.textures.insert(property.name, false);
    }
    return key;
}

/// It names all that the code depends on, so that any scene makes the same shader under the same name.
QString sharedName(const Subject &subject)
{
    const ProgramKey &key = subject.key;
    const Look &look = subject.material.look;
    QStringList words{key.effectName.contains('.') ? QFileInfo(key.effectName).completeBaseName()
                                                   : effectLabel(key.effectName)};
    for (const auto &[name, flipsGreen] : key.textures.asKeyValueRange()) {
        const Property *property = look.effect.property(name);
        if (property && property->has("Normal"))
            words.append(name == "_BumpMap" ? "Bumped" : name);
        if (property && flipsGreen)
            words.append(name == "_BumpMap" ? "DirectX" : name + " DirectX");
    }
    const QList<std::pair<bool, QString>> traits{{key.hasSky && reflectsSky(look), "Reflective"},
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
    return words.join(' ');
}

/// Those that the code reads, in the order of the effect, under the names that it reads them by.
QList<Uniform> declaredProperties(const Program &program)
{
    QList<Uniform> declared;
    for (const Uniform &uniform : program.uniforms) {
        const auto texture = std::ranges::find(program.textures, uniform.property, &Uniform::property);
        if (texture != program.textures.end() && uniform.name != texture->name + "_ST")
            reject({.path = texture->source}, "a Unity shader cannot have a texture of this name; rename it");
        if (uniform.property)
            declared.append(texture == program.textures.end() ? uniform : *texture);
    }
    return declared;
}

QString tagsOf(AlphaMode mode)
{
    if (mode == AlphaMode::Blend)
        return R"("RenderType" = "Transparent" "Queue" = "Transparent" "IgnoreProjector" = "True")";
    return mode == AlphaMode::Cutout ? R"("RenderType" = "TransparentCutout" "Queue" = "AlphaTest")"
                                     : R"("RenderType" = "Opaque")";
}

QString indented(const QString &code)
{
    QStringList lines = code.trimmed().split('\n');
    for (QString &line : lines | std::views::drop(1)) {
        if (!line.isEmpty())
            line.prepend(QString(8, ' '));
    }
    return lines.join('\n');
}

QString shaderText(const Subject &subject, const Program &program, Pipeline pipeline, QJsonObject particulars)
{
    const bool isBuiltIn = pipeline == Pipeline::BuiltIn;
    for (const QString &key : program.data.keys())
        particulars.insert(key, program.data[key]);
    particulars["title"] = subject.title();
    particulars["pipeline"] = isBuiltIn ? "Unity's built-in pipeline" : "URP in Unity 2022.3 and later";
    particulars["colorSpace"] = subject.scene.colorSpace == ColorSpace::Linear ? "Linear" : "Gamma";
    particulars["tags"] = tagsOf(subject.key.alphaMode);
    particulars["cutsOut"] = subject.key.alphaMode == AlphaMode::Cutout;
    particulars["code"] = indented(program.pixelCode);
    return fillTemplate(isBuiltIn ? "exports/unity/built_in.shader.in" : "exports/unity/urp.shader.in",
                        particulars);
}

} // namespace

void writeUnityMaterial(const Subject &subject, Pipeline pipeline, bool isShared, Bundle &bundle)
{
    const Program program =
        engineProgram(keyOf(subject, isShared), dialectOf(pipeline),
                      {"mirrorSmoothness", "ambientLight", "clampLight", "interpolatedLight", "litColor"});
    const qsizetype first = bundle.files().size();
    UnityAssets assets(subject, bundle);
    Look look = subject.material.look;
    look.values.removeIf([](const auto &entry) { return std::holds_alternative<Texture>(entry.value()); });
    unity::NewMaterial material;
    for (const Uniform &uniform : declaredProperties(program)) {
        const Property &property = uniform.property.value();
        if (subject.key.textures.contains(property.name))
            std::tie(look.values[property.name], material.textureGuids[uniform.name]) =
                assets.addTexture(property);
        material.properties.append(printedProperty(uniform));
        material.values.insert(uniform.name, look.value(property));
    }

    // A shared shader owes nothing to any one material.
    if (isShared) {
        look.values = {{"_UseVertexColor", subject.key.readsVertexColor ? 1.0 : 0.0}};
        for (const auto &[name, flipsGreen] : subject.key.textures.asKeyValueRange()) {
            if (flipsGreen)
                look.values.insert(name, Texture{.flipGreen = true});
        }
    }
    const Look defaults{.values = isShared ? look.values : material.values};
    const QString family = pipeline == Pipeline::BuiltIn ? "Glint" : "Glint URP";
    const QString name = isShared ? sharedName(subject) : subject.stem;
    const QString file = (isShared ? safeFileName(family + ' ' + name) : name) + ".shader";
    const QString text = shaderText(
        subject, program, pipeline,
        {{"isShared", isShared},
         {"shaderName", assets.shaderName(file, language::commentText(unity::quotable(family + '/' + name)))},
         {"properties", unity::propertiesBlock(material.properties, defaults, "    ")}});
    material.shaderGuid = assets.addShader(
        file,
        text + '\n'
            + unity::lookComment(look, QFileInfo(bundle.pathOf(file)).absoluteFilePath(),
                                 subject.scene.colorSpace == ColorSpace::Gamma),
        isShared ? stableGuid({sceneIdentity(subject.scene), file, "shader"}) : subject.guid("shader"));
    assets.addMaterial(material);
    bundle.bringForward(file, first);
}

} // namespace glint::engines
