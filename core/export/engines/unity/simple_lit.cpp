#include "core/export/engines/unity/simple_lit.h"

#include "core/export/engines/unity/assets.h"
#include "core/scene/roles.h"
#include "core/shading/effect_catalog.h"

namespace glint::engines {
namespace {

template<class T>
T valueOf(const Look &look, Role role)
{
    return std::get<T>(look.value(*propertyFor(look.effect, role)));
}

bool isOpaque(const QImage &image)
{
    const QImage alpha = image.convertToFormat(QImage::Format_Alpha8);
    for (int y = 0; y < alpha.height(); ++y) {
        if (std::ranges::min(std::span(alpha.constScanLine(y), alpha.width())) < 255)
            return false;
    }
    return true;
}

/// Glint's maps that have an image, with Simple Lit's names for them.
QMap<QString, QString> boundMaps(const ExportJob &job)
{
    QMap<QString, QString> maps{{usualName(Role::BaseMap), "_BaseMap"},
                                {usualName(Role::SpecularMap), "_SpecGlossMap"},
                                {usualName(Role::NormalMap), "_BumpMap"},
                                {usualName(Role::EmissionMap), "_EmissionMap"}};
    maps.removeIf([&](const auto &map) { return !job.key.textures.contains(map.key()); });
    if (modelOf(job.material.look.effect) == LightingModel::Matt)
        maps.remove(usualName(Role::SpecularMap));
    return maps;
}

QString beyondItsMaps(const ExportJob &job, Assets &assets)
{
    const Look &look = job.material.look;
    const QStringList maps = boundMaps(job).keys();
    for (const QString &name : maps) {
        const Texture texture = look.texture(name);
        if (texture.flipGreen)
            return "a map whose green is flipped";
        if (texture.rotation != 0 || texture.uvSet != UvSet::First)
            return "a map that is rotated, or on the second UV set";
        if (texture.scale != look.texture(maps[0]).scale || texture.offset != look.texture(maps[0]).offset)
            return "a tiling of its own for each map";
    }
    if (maps.contains(usualName(Role::NormalMap)) && valueOf<double>(look, Role::NormalStrength) != 1)
        return "a bump strength other than 1";
    if (maps.contains(usualName(Role::SpecularMap))
        && !isOpaque(require(assets.texture(look.textureImage(nameFor(look.effect, Role::SpecularMap))))))
        return "a specular map whose alpha is not smoothness";
    return {};
}

} // namespace

QString beyondSimpleLit(const ExportJob &job, Assets &assets)
{
    const ProgramKey &key = job.key;
    const LightingModel model = modelOf(job.material.look.effect);
    if (model != LightingModel::UnityBlinn && model != LightingModel::Matt) {
        return QString("an effect other than %1 or %2")
            .arg(effectNameFor(LightingModel::UnityBlinn), effectNameFor(LightingModel::Matt));
    }
    if (model == LightingModel::UnityBlinn) {
        const auto exponent = valueOf<double>(job.material.look, Role::Exponent);
        if (exponent < 2 || exponent > 2048)
            return "an exponent outside 2 to 2048";
    }
    if (key.shading == ShadingRate::Vertex || key.clampLighting)
        return "per-vertex or clamped lighting";
    if (key.twoSided)
        return "lighting on back faces";
    if (key.readsVertexColor)
        return "vertex colours";
    return beyondItsMaps(job, assets);
}

void writeSimpleLit(const ExportJob &job, Bundle &bundle)
{
    const Look &look = job.material.look;
    const qsizetype first = bundle.files().size();
    UnityAssets assets(job, bundle);
    unity::NewMaterial material{.shaderGuid = simpleLitGuid};
    const auto set = [&](const QString &name, PropertyType type, const Value &value) {
        material.properties.append({.name = name, .type = type, .defaultValue = value});
    };
    const auto setNumber = [&](const QString &name, double number) { set(name, PropertyType::Float, number); };

    // All of its maps follow the tiling of the first.
    const QMap<QString, QString> maps = boundMaps(job);
    const Texture tiling = maps.isEmpty() ? Texture() : look.texture(maps.firstKey());
    set("_BaseMap", PropertyType::Texture, tiling);
    for (const auto &[name, stockName] : maps.asKeyValueRange()) {
        material.textureGuids[stockName] = assets.addTexture(*look.effect.property(name)).second;
        if (name != usualName(Role::BaseMap))
            set(stockName, PropertyType::Texture, Texture());
    }

    // Its exponent is 2^(10 s + 1). The inspector shows _Smoothness, and the shader reads _SpecColor's alpha.
    const bool shines = modelOf(look.effect) == LightingModel::UnityBlinn;
    const double smoothness = shines ? (std::log2(valueOf<double>(look, Role::Exponent)) - 1) / 10 : 0.5;
    const auto emission = valueOf<Color>(look, Role::EmissionColor);
    set("_BaseColor", PropertyType::Color, valueOf<Color>(look, Role::BaseColor));
    set("_SpecColor", PropertyType::Color,
        Color(glm::dvec3(valueOf<Color>(look, Role::SpecularColor)), smoothness));
    set("_EmissionColor", PropertyType::Color, emission);
    setNumber("_Smoothness", smoothness);
    setNumber("_SmoothnessSource", 0);
    setNumber("_SpecularHighlights", shines ? 0 : 1); // 1 stands for none
    setNumber("_Cutoff", valueOf<double>(look, Role::Cutoff));

    const bool cutsOut = look.alphaMode == AlphaMode::Cutout;
    const bool blends = look.alphaMode == AlphaMode::Blend;
    // Unity's BlendMode: 0 is Zero, 1 One, 5 SrcAlpha and 10 OneMinusSrcAlpha.
    setNumber("_AlphaClip", cutsOut ? 1 : 0);
    setNumber("_Surface", blends ? 1 : 0);
    setNumber("_SrcBlend", blends ? 5 : 1);
    setNumber("_DstBlend", blends ? 10 : 0);
    setNumber("_DstBlendAlpha", blends ? 10 : 0);
    setNumber("_ZWrite", blends ? 0 : 1);
    setNumber("_BlendModePreserveSpecular", 0);
    if (cutsOut || blends)
        material.renderQueue = blends ? 3000 : 2450;

    const QList<std::pair<QString, bool>> keywords{
        {"_ALPHATEST_ON", cutsOut},
        {"_EMISSION", glm::dvec3(emission) != glm::dvec3(0)},
        {"_NORMALMAP", maps.contains(usualName(Role::NormalMap))},
        {maps.contains(usualName(Role::SpecularMap)) ? "_SPECGLOSSMAP" : "_SPECULAR_COLOR", shines},
        {"_SURFACE_TYPE_TRANSPARENT", blends}};
    for (const auto &[keyword, isOn] : keywords) {
        if (isOn)
            material.keywords.append(keyword);
    }
    assets.addMaterial(material);
    bundle.bringForward(job.stem + ".mat", first);
}

} // namespace glint::engines
