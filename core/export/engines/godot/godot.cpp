#include "core/export/engines/godot/render_mode.h"
#include "core/export/engines/godot/trial.h"
#include "core/export/engines/plumbing.h"
#include "core/export/engines/reduction.h"
#include "core/export/engines/surroundings.h"
#include "core/export/engines/targets.h"
#include "core/export/passes.h"
#include "core/scene/texture_settings.h"
#include "core/shading/effect_traits.h"
#include "core/shading/template_data.h"
#include "core/shading/templates.h"

#include <QFileInfo>

namespace glint {
namespace {

using namespace engines;

/// Godot repeats or clamps both axes alike. For any other wrapping, the shader moves the place itself.
bool needsWrapping(const Sampler &sampler)
{
    return sampler.wrap.u != sampler.wrap.v || sampler.wrap.u == Wrap::Mirror;
}

language::Dialect godotDialect(const ProgramKey &key)
{
    static const QStringList taken =
        QString(
            "outputColor addedColor COLORS_ARE_SRGB CURRENT_RENDERER RENDERER_COMPATIBILITY RENDERER_MOBILE RENDERER_FORWARD_PLUS vertex fragment light shader_type render_mode group_uniforms instance global "
            "source_color hint_range hint_normal hint_default_white hint_default_black filter_linear_mipmap "
            "repeat_enable PI TAU E TIME EXPOSURE OUTPUT_IS_SRGB CLIP_SPACE_FAR IN_SHADOW_PASS VERTEX NORMAL "
            "TANGENT BINORMAL POSITION UV UV2 COLOR VIEW FRAGCOORD FRONT_FACING ALBEDO ALPHA METALLIC SPECULAR "
            "ROUGHNESS RIM RIM_TINT CLEARCOAT ANISOTROPY BACKLIGHT AO EMISSION DEPTH FOG RADIANCE IRRADIANCE "
            "SCREEN_UV LIGHT LIGHT_COLOR ATTENUATION DIFFUSE_LIGHT SPECULAR_LIGHT MODEL_MATRIX VIEW_MATRIX "
            "INV_VIEW_MATRIX PROJECTION_MATRIX ALPHA_SCISSOR_THRESHOLD LIGHT_IS_DIRECTIONAL meshPosition")
            .split(' ');
    language::Dialect dialect = language::glslDialect();
    dialect.imagesStartAtTop = true;
    dialect.upwardDerivative = "-dFdy(%1)";
    dialect.normalUnpacker = "unpackNormal";
    dialect.colorDecoder = "linearColor";
    dialect.hasPi = true;
    dialect.hasOverloading = false;
    dialect.numbers = {{1e-12, 1e38, "Godot"}}; // it prints constants again, with 14 decimals
    dialect.taken = {taken.begin(), taken.end()};
    dialect.takenGlobally = {"toWorld",   "facing", "normal", "plane", "v",        "s",      "sum",  "texel",
                             "direction", "color",  "curved", "x",     "y",        "i",      "mesh", "place",
                             "image",     "edge",   "uv",     "uv2",   "position", "tangent"};
    if (std::ranges::any_of(key.textures, needsWrapping, &BoundTexture::sampler)) {
        language::Dialect::Reads &reads = dialect.flatReads;
        for (QString *pattern : {&reads.automatic, &reads.biased, &reads.atLevel, &reads.withGradients})
            pattern->replace("{place}", "{sampler}({texture}, {place})");
        for (const BoundTexture &texture : key.textures)
            dialect.taken.insert(samplerName(texture.sampler));
    }
    return dialect;
}

/// Godot draws opaque passes in any order, so those whose order matters must be among its transparent ones. Where
/// none is, Godot can cut the holes itself, in its shadows too.
Technique godotTechnique(const ProgramKey &key)
{
    const auto build = [](const ProgramKey &built, const QStringList &entries) {
        return engineTechnique(built, godotDialect(built), entries, PassLayout::TextForEachPass);
    };
    Technique technique = build(key, {});
    if (key.alphaMode != AlphaMode::Cutout || unorderedPassCount(technique) < technique.passes.size())
        return technique;
    ProgramKey uncut = key;
    uncut.alphaMode = AlphaMode::Opaque;
    return build(uncut, {"alphaCutoff"});
}

/// The functions that godotDialect() has the code call around a place, if it does.
QJsonArray wrappersOf(const Pass &pass)
{
    QJsonArray all;
    for (const Resource &texture : pass.resources) {
        const QJsonObject wrapper{{"name", samplerName(texture.sampler)},
                                  {"isNative", !needsWrapping(texture.sampler)},
                                  {"x", wordFor(texture.sampler.wrap.u)},
                                  {"y", wordFor(texture.sampler.wrap.v)}};
        if (pass.code.pixel.contains(samplerName(texture.sampler) + '(' + texture.name) && !all.contains(wrapper))
            all.append(wrapper);
    }
    return all;
}

QJsonObject godotData(const Pass &pass, bool isLate)
{
    QList<PrintedMember> carried;
    QStringList members;
    for (const PrintedMember &member : pass.traits.surface) {
        members.append(member.name);
        const bool isOwn = std::ranges::contains(pass.traits.ownMembers, member.name, &PrintedMember::name);
        if (pass.traits.isLit()
            && (isOwn
                || (pass.traits.surfaceMembers.contains(member.name)
                    && !QStringList{"albedo", "normal", "view"}.contains(member.name))))
            carried.append(member);
    }
    const QStringList modes = renderModesOf(pass, isLate);
    QJsonObject data = templateData(pass);
    data["carried"] = templateData(carried);
    data["modes"] = modes.join(", ");
    data["isLate"] = isLate;
    data["wrappers"] = wrappersOf(pass);
    data["version"] = modes.contains("depth_test_inverted")                     ? "4.5"
                      : pass.traits.discards || pass.state.blend > Blend::Alpha ? "4.4"
                                                                                : "";
    data["reflects"] = pass.traits.key.sky != SkyKind::None && pass.traits.hooks.contains("environment")
                       && members.contains("metallic") && members.contains("smoothness");
    return data;
}

QString textureHints(const Resource &texture)
{
    const Property &property = texture.property.value();
    const QString unset = property.unsetColor.r == 0 ? "hint_default_black" : "hint_default_white";
    const bool repeats = texture.sampler.wrap.u == Wrap::Repeat || texture.sampler.wrap.v == Wrap::Repeat;
    return QString(texture.isSrgb ? "source_color, " : "") + (property.has("Normal") ? "hint_normal" : unset)
           + (texture.sampler.filter == Filter::Linear ? ", filter_linear_mipmap" : ", filter_nearest_mipmap")
           + (repeats ? ", repeat_enable" : ", repeat_disable");
}

QString numberHint(const Property &property)
{
    if (property.has("Toggle"))
        return " : hint_range(0.0, 1.0, 1.0)";
    if (property.type != PropertyType::Range)
        return {};
    const auto [low, high] = std::minmax(property.slider.min, property.slider.max);
    return QString(" : hint_range(%1%2)").arg(floatList({low, high}), property.has("IntRange") ? ", 1.0" : "");
}

/// A uniform with its default, and its value as a .tres has it.
QJsonObject parameterOf(const Uniform &uniform, const Look &look)
{
    const Property &property = uniform.property.value();
    const bool isColor = property.type == PropertyType::Color;
    // Godot decodes every colour that has a picker, so a linear one is encoded first.
    const QString numbers =
        floatList(isColor && !property.isSrgb() ? numbersOf(encodeSrgb(std::get<Color>(look.value(property))))
                                                : propertyUniform(look, property, ColorSpace::Gamma));
    QJsonObject parameter{{"name", uniform.name},
                          {"comment", uniform.comment.isEmpty() ? QString() : " // " + uniform.comment}};
    if (property.isNumber()) {
        parameter["declaration"] = "float " + uniform.name + numberHint(property) + " = " + numbers;
        parameter["value"] = numbers;
    } else {
        parameter["declaration"] =
            "vec4 " + uniform.name + (isColor ? " : source_color" : "") + " = vec4(" + numbers + ')';
        parameter["value"] = (isColor ? "Color(" : "Vector4(") + numbers + ')';
    }
    return parameter;
}

/// Lists a file among a .tres's resources, once, and gives the reference to it.
QString externalResource(QJsonArray &resources, const QString &type, const QString &file)
{
    const QJsonObject resource{{"type", type}, {"path", file}};
    if (!resources.contains(resource))
        resources.append(resource);
    return QString("ExtResource(\"%1\")").arg(resources.toVariantList().indexOf(resource.toVariantMap()) + 1);
}

/// Godot's editor compresses an image that a 3D material uses, which would spoil a ramp or pixel art; an .import
/// that is there already is the user's. Its Compatibility renderer has one sampler for each image, so a second way
/// of reading one needs a copy.
QString addGodotImage(const Resource &texture, const Pass &pass, const Look &look, Bundle &bundle)
{
    const auto imageOf = [&](const Resource &one) { return look.texture(one.ownName).image; };
    const TextureImage image = look.textureImage(texture.ownName);
    QString file = bundle.addImage(image, {"png", "jpg", "tga", "webp"});
    if (std::ranges::find(pass.resources, image.image, imageOf)->sampler != texture.sampler) {
        const QFileInfo first(std::exchange(file, {}));
        file = QString("%1 (%2).%3").arg(first.completeBaseName(), samplerName(texture.sampler), first.suffix());
        bundle.addImageAgain(file, first.fileName());
    }
    if ((image.image.isGradient() || texture.sampler.filter == Filter::Nearest)
        && !bundle.existing(file + ".import"))
        bundle.addText(file + ".import", fillTemplate("exports/godot/lossless.import.in", {}));
    return file;
}

QJsonArray parametersOf(const Pass &pass, const Look &look, QJsonArray &resources, Bundle &bundle)
{
    QJsonArray parameters;
    for (const Uniform &uniform : pass.uniforms) {
        const auto texture = std::ranges::find(pass.resources, uniform.property, &Uniform::property);
        if (texture != pass.resources.end()) {
            const QString file = addGodotImage(*texture, pass, look, bundle);
            parameters.append(
                QJsonObject{{"name", texture->name},
                            {"comment", texture->comment.isEmpty() ? QString() : " // " + texture->comment},
                            {"declaration", "sampler2D " + texture->name + " : " + textureHints(*texture)},
                            {"value", externalResource(resources, "Texture2D", file)}});
        }
        if (uniform.property)
            parameters.append(parameterOf(uniform, look));
    }
    return parameters;
}

class GodotTarget : public Target
{
public:
    Choice choice() const override { return {"godot", "Godot 4"}; }

    Capabilities capabilities() const override
    {
        using enum Capability;
        return {VertexHook, VertexTexture,  ExtraPass,      RenderState, Unlit,       ShadowTerm,
                SecondUv,   ObjectPosition, ScreenPosition, Sampler,     IndirectHook};
    }

    QStringList reduceScene(Scene &scene) const override
    {
        QStringList notes = useColorSpace(scene, ColorSpace::Linear, "Godot");
        notes += useFalloff(scene, Falloff::Urp, "Godot with attenuation 2");
        notes += noteSpotCones(scene, "Godot");
        if (std::exchange(scene.fog.mode, FogMode::Off) != FogMode::Off) {
            notes.append("the fog is left to Godot's Environment, which goes by distance and has other curves");
            if (std::ranges::any_of(scene.materials, [](const Material &one) {
                    return effectTraits(one.look).state.blend > Blend::Alpha;
                }))
                notes.append("Godot's fog does not fade a material that adds, multiplies or is premultiplied");
        }
        if (scene.sky.enabled && std::ranges::any_of(scene.materials, reflectsSky, &Material::look))
            notes.append(
                "Godot works out reflections of the sky by its own formula, from metallic and smoothness");
        return notes + adviseGodot(scene);
    }

    QStringList reduceLook(Look &look) const override
    {
        QStringList notes = usePixelShading(look, "Godot calls light() only there");
        notes += dropClamp(look, "Godot adds its ambient light afterwards");
        if (effectTraits(look).changesIndirect)
            notes.append(
                "Godot adds ambient and sky light by itself, so the effect's [Indirect] function is left out: layers such as a coat or sheen show only under lights");
        if (dependsOnOrderOfSides(look))
            notes.append("Godot blends a mesh's triangles in their own order, not its back faces first");
        return notes;
    }

    void write(const ExportJob &job, Bundle &bundle) const override
    {
        const Technique technique = godotTechnique(job.key);
        const bool cutsOut = technique.mainPass().traits.key.alphaMode != job.key.alphaMode;
        const qsizetype firstLate = unorderedPassCount(technique);
        noteMergedShadows(job, technique, "Godot", bundle);
        if (&technique.mainPass() - technique.passes.constData() >= firstLate)
            noteLateMainPass(job, technique, "it casts no shadow in Godot", bundle);

        const qsizetype first = bundle.files().size();
        QJsonArray resources;
        QJsonArray materials; // the last pass first, as a .tres must name what it uses
        for (const Pass &pass : technique.passes) {
            const qsizetype index = materials.size();
            const QString file = passStem(job.stem, pass.name) + ".gdshader";
            const QString shader = externalResource(resources, "Shader", file);
            QJsonObject data = godotData(pass, index >= firstLate);
            data["title"] = job.title();
            data["cutsOut"] = cutsOut;
            data["parameters"] = parametersOf(pass, job.material.look, resources, bundle);
            bundle.addText(file, fillTemplate("exports/godot/shader.gdshader.in", data));
            // Godot sorts transparent surfaces by priority before distance, so the main pass keeps the usual one.
            const qsizetype priority = index < firstLate ? 0 : &pass - &technique.mainPass();
            materials.prepend(QJsonObject{{"number", index + 1},
                                          {"shader", shader},
                                          {"priority", priority},
                                          {"parameters", data["parameters"]}});
        }
        bundle.bringForward(job.stem + ".gdshader", first);
        bundle.addText(job.stem + ".tres", fillTemplate("exports/godot/material.tres.in",
                                                        {{"resources", resources}, {"materials", materials}}));
        addSkyForEngine(job, bundle);
    }

    QList<Trial> trials(const ExportJob &job, const ExportedFiles &files) const override
    {
        return withoutEngineSettings({godotTrial(job, files)}, job.scene);
    }
};

} // namespace

const Target &godotTarget()
{
    static const GodotTarget target;
    return target;
}

} // namespace glint
