#include "core/unity/stock_shaders.h"

#include "core/base/files.h"
#include "core/unity/attributes.h"

namespace glint::unity {
namespace {

const QList<Property> &vocabulary()
{
    static const QList<Property> properties = [] {
        Problems warnings;
        return readShader({"stock.shader", presetText("unity/stock.shader").toUtf8()}, warnings).properties;
    }();
    return properties;
}

Shader shaderOf(const QString &name, Lighting lighting, const QString &propertyNames)
{
    const QStringList names = propertyNames.split(' ');
    Shader shader{.name = name, .properties = vocabulary(), .lighting = lighting};
    shader.properties.removeIf([&](const Property &property) { return !names.contains(property.name); });
    return shader;
}

/// Replaces a property's attribute of that name, or with no `arguments` takes it away.
void amend(Shader &shader, const QString &property, const QString &attribute,
           const std::optional<QStringList> &arguments)
{
    const auto found = std::ranges::find(shader.properties, property, &Property::name);
    if (found == shader.properties.end())
        return;
    found->attributes.removeIf([&](const Attribute &old) { return old.name == attribute; });
    if (arguments)
        found->attributes.append({attribute, *arguments});
}

const QString maps = " _Cutoff _BumpMap _EMISSION _EmissionColor _EmissionMap";
const QString physical =
    " _BumpScale _OcclusionMap _OcclusionStrength _ParallaxMap _Parallax _DetailAlbedoMap "
    "_DetailNormalMap _DetailNormalMapScale _DetailMask _SmoothnessTextureChannel _SpecularHighlights";

Shader standardShader(bool isMetallic)
{
    Shader shader =
        shaderOf(isMetallic ? "Standard" : "Standard (Specular setup)", Lighting::Physical,
                 "_Color _MainTex _Glossiness _GlossMapScale _Mode _UVSec _GlossyReflections" + maps + physical
                     + (isMetallic ? " _Metallic _MetallicGlossMap" : " _SpecColor _SpecGlossMap"));
    amend(shader, "_Metallic", "Gamma", QStringList());
    amend(shader, "_OcclusionMap", keywordAttribute, std::nullopt);
    return shader;
}

/// A legacy shader's name says which properties it has.
Shader simpleShader(const QString &name)
{
    const bool isSpecular = name.contains("Specular");
    const bool isPlain = name.startsWith("Mobile/") || (name.startsWith("Unlit/") && name != "Unlit/Color");
    QString names = name == "Unlit/Color" ? "" : "_MainTex";
    names += isPlain ? "" : " _Color";
    names += !isSpecular ? "" : isPlain ? " _Shininess" : " _Shininess _SpecColor";
    names += name.contains("Bumped") || name.contains("Parallax") ? " _BumpMap" : "";
    names += name.contains("Cutout") ? " _Cutoff" : "";
    const bool isUnlit = name.startsWith("Unlit/") || name == "Sprites/Default";
    Shader shader = shaderOf(name,
                             isUnlit      ? Lighting::Unlit
                             : isSpecular ? Lighting::LegacyBlinn
                                          : Lighting::Unknown,
                             names);
    amend(shader, "_BumpMap", keywordAttribute, std::nullopt);
    if (!isPlain)
        amend(shader, "_BumpMap", "NoScaleOffset", std::nullopt);
    if (name.contains("Cutout"))
        shader.alphaMode = AlphaMode::Cutout;
    else if (name.contains("Transparent") || name.startsWith("Sprites/"))
        shader.alphaMode = AlphaMode::Blend;
    return shader;
}

std::optional<Shader> builtinShader(qint64 id)
{
    static const QMap<qint64, QString> names = [] {
        QMap<qint64, QString> all{{10703, "Mobile/Diffuse"},
                                  {10704, "Mobile/Bumped Diffuse"},
                                  {10705, "Mobile/Bumped Specular"},
                                  {10750, "Unlit/Transparent"},
                                  {10751, "Unlit/Transparent Cutout"},
                                  {10752, "Unlit/Texture"},
                                  {10753, "Sprites/Default"},
                                  {10755, "Unlit/Color"},
                                  {10800, "Sprites/Diffuse"},
                                  {7, "Legacy Shaders/Diffuse"},
                                  {8, "Legacy Shaders/Parallax Diffuse"},
                                  {9, "Legacy Shaders/Parallax Specular"}};
        // Each family numbers the same four shaders in a row.
        const QStringList members{"Diffuse", "Bumped Diffuse", "Specular", "Bumped Specular"};
        const QMap<qint64, QString> families{{1, ""},
                                             {10, "Self-Illumin/"},
                                             {20, "Reflective/"},
                                             {30, "Transparent/"},
                                             {41, "Lightmapped/"},
                                             {51, "Transparent/Cutout/"}};
        for (const auto &[first, family] : families.asKeyValueRange()) {
            for (qsizetype i = 0; i < members.size(); ++i)
                all.insert(first + i, "Legacy Shaders/" + family + members[i]);
        }
        all[1] += " Fast";
        return all;
    }();
    if (id == standardShaderId || id == 45)
        return standardShader(id == standardShaderId);
    return names.contains(id) ? std::optional(simpleShader(names[id])) : std::nullopt;
}

Shader urpShader(const QString &name, Lighting lighting, const QString &names)
{
    Shader shader = shaderOf("Universal Render Pipeline/" + name, lighting,
                             "_BaseColor _BaseMap _Cutoff _Surface _AlphaClip _Cull _Blend " + names);
    amend(shader, "_EmissionColor", "HDR", QStringList());
    if (lighting == Lighting::Physical) {
        for (const char *map : {"_MetallicGlossMap", "_SpecGlossMap"})
            amend(shader, map, keywordAttribute, QStringList{"_METALLICSPECGLOSSMAP"});
    } else if (lighting == Lighting::SimpleLit) {
        std::ranges::find(shader.properties, "_SpecularHighlights", &Property::name)->defaultValue = 0.0;
    }
    return shader;
}

Shader hdrpShader(const QString &name, Lighting lighting, const QString &names)
{
    return shaderOf(
        "HDRP/" + name, lighting,
        "_EmissiveColor _EmissiveColorMap _AlphaCutoff _AlphaCutoffEnable _SurfaceType _DoubleSidedEnable "
            + names);
}

} // namespace

std::optional<Shader> stockShader(const Reference &reference)
{
    if (reference.guid == builtinGuid)
        return builtinShader(reference.fileId);
    const QString specular = "_Smoothness _SpecColor _SpecGlossMap" + maps;
    if (reference.guid == "933532a4fcc9baf4fa0491de14d08ed7")
        return urpShader(
            "Lit", Lighting::Physical,
            "_WorkflowMode _Metallic _MetallicGlossMap _DetailAlbedoMapScale _EnvironmentReflections _BlendModePreserveSpecular "
                + specular + physical);
    if (reference.guid == "8d2bb70cbf9db8d4da26e15b26e74248")
        return urpShader("Simple Lit", Lighting::SimpleLit, "_SpecularHighlights " + specular);
    if (reference.guid == "0ca6dca7396eb48e5849247ffd444914")
        return urpShader("Baked Lit", Lighting::Unknown, "_BumpMap");
    if (reference.guid == "650dd9526735d5b46b79224bc6e94025")
        return urpShader("Unlit", Lighting::Unlit, {});
    if (reference.guid == "6e4ae4064600d784cac1e41a9e6f2e59") {
        return hdrpShader(
            "Lit", Lighting::Physical,
            "_BaseColor _BaseColorMap _Metallic _Smoothness _MaskMap _MetallicRemapMin _MetallicRemapMax "
            "_SmoothnessRemapMin _SmoothnessRemapMax _AORemapMin _CoatMask _NormalMap _NormalScale "
            "_EnableBlendModePreserveSpecularLighting");
    }
    if (reference.guid == "c4edd00ff2db5b24391a4fcb1762e459")
        return hdrpShader("Unlit", Lighting::Unlit, "_UnlitColor _UnlitColorMap");
    return std::nullopt;
}

std::optional<Property> stockProperty(const Property &stored)
{
    const auto found = std::ranges::find(vocabulary(), stored.name, &Property::name);
    if (found == vocabulary().end() || found->defaultValue.index() != stored.defaultValue.index()
        || stored.type == PropertyType::Int || isKeywordOnly(*found))
        return std::nullopt;
    return *found;
}

} // namespace glint::unity
