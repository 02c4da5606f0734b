#include "core/models/fbx_shaders.h"

#include <cmath>

namespace glint {
namespace {

/// Reads the properties under one prefix, such as "Maya|".
class FbxShaderReader
{
public:
    FbxShaderReader(AssimpProperties &properties, QByteArray prefix, StatedMaterial &stated)
        : m_properties(properties), m_prefix(std::move(prefix)), m_stated(stated)
    {
    }

    bool has(const char *key) const { return m_properties.has("$raw." + m_prefix + key); }

    void readBlender()
    {
        m_stated.roughness = 1 - std::sqrt(std::clamp(m_stated.exponent.value_or(25) / 100, 0.0, 1.0));
        m_stated.metallic = m_properties.number("$mat.reflectivity");
        m_stated.roughnessMap = map("ShininessExponent");
        m_stated.metallicMap = map("ReflectionFactor");
        m_stated.setSpecularLevel(2 * m_properties.number("$mat.shinpercent").value_or(0.25));
        if (m_stated.bumpScale == 0)
            m_stated.bumpScale.reset();
    }

    /// Assimp has taken several of its values, and gives them keys of its own.
    void readStingray()
    {
        const auto switched = [&](const char *key, const QByteArray &toggle) {
            return mapUnless(key, m_properties.number(toggle) == 0);
        };
        m_stated.roughness = m_properties.number("$mat.roughnessFactor").value_or(0.33);
        m_stated.metallic = m_properties.number("$mat.metallicFactor");
        setBase(m_properties.color("$clr.base"), 1, switched("TEX_color_map", "$mat.useColorMap"));
        m_stated.roughnessMap = switched("TEX_roughness_map", "$mat.useRoughnessMap");
        m_stated.metallicMap = switched("TEX_metallic_map", "$mat.useMetallicMap");
        m_stated.occlusionMap = switched("TEX_ao_map", "$mat.useAOMap");
        m_stated.normalMap = switched("TEX_normal_map", "$raw.Maya|use_normal_map");
        setEmission(color("emissive").or_else([&] { return m_stated.emission; }),
                    m_properties.number("$mat.emissiveIntensity").value_or(1),
                    switched("TEX_emissive_map", "$mat.useEmissiveMap"));
        m_stated.opacity = number("opacity");
        if (number("use_opacity_map") > 0)
            m_stated.opacityMap = m_stated.diffuseMap;
        for (const char *lighting : {"TEX_global_diffuse_cube", "TEX_global_specular_cube", "TEX_brdf_lut"})
            mapUnless(lighting, true);
        const glm::dvec2 scale = color("uv_scale").value_or(glm::dvec3(1));
        const glm::dvec2 offset = color("uv_offset").value_or(glm::dvec3(0));
        for (Texture *texture :
             {&m_stated.diffuseMap, &m_stated.roughnessMap, &m_stated.metallicMap, &m_stated.occlusionMap,
              &m_stated.normalMap, &m_stated.emissionMap, &m_stated.opacityMap}) {
            texture->scale *= scale;
            texture->offset += offset;
        }
    }

    void readStandardSurface()
    {
        setBase(color("baseColor"), number("base").value_or(1), map("baseColor"));
        m_stated.roughness = number("specularRoughness").value_or(0.4);
        m_stated.roughnessMap = map("specularRoughness");
        m_stated.metallic = number("metalness");
        m_stated.metallicMap = map("metalness");
        m_stated.specularMap = map("specularColor");
        setEmission(color("emissionColor"), number("emission").value_or(0), map("emissionColor"));
        m_stated.opacity =
            color("opacity").transform([](const glm::dvec3 &rgb) { return (rgb.r + rgb.g + rgb.b) / 3; });
        prefer(m_stated.opacityMap, map("opacity"));
        setUnless(Role::SpecularWeight, "specular", 1);
        setUnless(Role::Ior, "specularIOR", 1.5, 1, mirrorIor);
        if (const glm::dvec3 tint = color("specularColor").value_or(glm::dvec3(1));
            tint != glm::dvec3(1) && !m_stated.specularMap.isSet())
            m_stated.lobes.insert(Role::SpecularTint, Color(glm::max(tint, 0.0), 1));
        if (setUnless(Role::Clearcoat, "coat", 0))
            setUnless(Role::ClearcoatRoughness, "coatRoughness", -1);
        if (setUnless(Role::Anisotropy, "specularAnisotropy", 0))
            m_stated.lobes.insert(Role::AnisotropyRotation,
                                  std::remainder(360 * number("specularRotation").value_or(0), 360));
        if (const double sheen = number("sheen").value_or(0); sheen > 0) {
            m_stated.lobes.insert(
                Role::SheenColor,
                Color(glm::clamp(sheen * color("sheenColor").value_or(glm::dvec3(1)), 0.0, 1.0), 1));
            setUnless(Role::SheenRoughness, "sheenRoughness", -1);
        }
        setGlass("transmission", "transmissionColor");
        warnOfAmounts({"subsurface", "thinFilmThickness", "transmissionDispersion"});
    }

    void readMaxPhysical()
    {
        setBase(color("base_color"), number("base_weight").value_or(1), maxMap("base_color_map"));
        const bool isGloss = number("roughness_inv") > 0;
        setRoughness(number("roughness"), maxMap("roughness_map"), isGloss);
        m_stated.metallic = number("metalness");
        m_stated.metallicMap = maxMap("metalness_map");
        setEmission(color("emit_color"), number("emission").value_or(0), maxMap("emit_color_map"));
        prefer(m_stated.opacityMap, maxMap("cutout_map"));
        prefer(m_stated.heightMap, maxMap("displacement_map"));
        if (const Texture bump = maxMap("bump_map"); bump.isSet() && bump.image == m_stated.normalMap.image)
            m_stated.bumpScale = number("bump_map_amt");
        m_stated.opacity.reset();
        setUnless(Role::SpecularWeight, "reflectivity", 1);
        if (setUnless(Role::Clearcoat, "coating", 0))
            setUnless(Role::ClearcoatRoughness, "coat_roughness", -1);
        if (setGlass("transparency", "trans_color"))
            setUnless(Role::Ior, "trans_ior", 1.5, 1, mirrorIor);
        warnOfAmounts({"scattering", "sheen", "thin_film", "dispersion"});
    }

    /// "PBR Material", in its form with metalness or with a specular colour.
    void readMaxPbr()
    {
        setBase(color("basecolor").or_else([&] { return color("baseColor"); }), 1, map("base_color_map"));
        const bool hasSpecular = has("glossiness");
        const bool isGloss = number("useGlossiness").value_or(hasSpecular ? 1 : 2) == 1;
        setRoughness(number(hasSpecular ? "glossiness" : "roughness"),
                     map(hasSpecular ? "glossiness_map" : "roughness_map"), isGloss);
        m_stated.metallic = number("metalness");
        m_stated.metallicMap = map("metalness_map");
        if (hasSpecular) {
            m_stated.lobes.insert(Role::Ior, mirrorIor);
            const glm::dvec3 tint =
                m_stated.specularMap.isSet() ? glm::dvec3(1) : color("Specular").value_or(glm::dvec3(0.04));
            m_stated.lobes.insert(Role::SpecularTint, Color(glm::max(tint, 0.0), 1));
        }
        setEmission(color("emit_color"), 1, map("emit_color_map"));
        prefer(m_stated.heightMap, map("displacement_map"));
        m_stated.bumpScale = number("bump_map_amt");
        m_stated.normalMap.flipGreen = m_properties.number("$raw.3dsMax|settings|normal_flip_green") > 0;
    }

private:
    std::optional<double> number(const char *key) const { return m_properties.number("$raw." + m_prefix + key); }
    std::optional<glm::dvec3> color(const char *key) const { return m_properties.color("$raw." + m_prefix + key); }
    Texture map(const char *key) const { return m_properties.fbxMap(m_prefix + key); }

    Texture mapUnless(const char *key, bool isOff)
    {
        if (isOff)
            m_properties.passOver(map(key));
        return isOff ? Texture() : map(key);
    }

    Texture maxMap(const char *key) { return mapUnless(key, number((key + QByteArray("_on")).constData()) == 0); }

    static void prefer(Texture &slot, const Texture &better) { slot = better.isSet() ? better : slot; }

    void setBase(const std::optional<glm::dvec3> &base, double weight, const Texture &baseMap)
    {
        m_stated.hasLinearColors = true;
        m_stated.diffuseMap = baseMap;
        m_stated.diffuse = weight * (baseMap.isSet() ? glm::dvec3(1) : base.value_or(glm::dvec3(0.8)));
        m_stated.exponent.reset();
    }

    void setRoughness(const std::optional<double> &value, const Texture &valueMap, bool isGloss)
    {
        m_stated.roughness = isGloss ? 1 - value.value_or(0.5) : value.value_or(0.5);
        (isGloss ? m_stated.glossMap : m_stated.roughnessMap) = valueMap;
    }

    void setEmission(const std::optional<glm::dvec3> &glow, double weight, const Texture &glowMap)
    {
        if (weight <= 0)
            m_properties.passOver(glowMap);
        m_stated.emissionMap = weight > 0 ? glowMap : Texture();
        m_stated.emission = weight * (glowMap.isSet() ? glm::dvec3(1) : glow.value_or(glm::dvec3(0)));
    }

    /// Gives whether the file has a value other than the usual one.
    bool setUnless(Role role, const char *key, double usual, double least = 0, double most = 1)
    {
        const double value =
            number(key).transform([&](double stated) { return std::clamp(stated, least, most); }).value_or(usual);
        if (value != usual)
            m_stated.lobes.insert(role, value);
        return value != usual;
    }

    /// glTF's glass is tinted by the base colour, which therefore moves towards that of the glass.
    bool setGlass(const char *amount, const char *tint)
    {
        if (!setUnless(Role::Transmission, amount, 0))
            return false;
        const double share = std::get<double>(m_stated.lobes[Role::Transmission]);
        m_stated.diffuse =
            glm::mix(m_stated.diffuse.value_or(glm::dvec3(1)), color(tint).value_or(glm::dvec3(1)), share);
        return true;
    }

    void warnOfAmounts(std::initializer_list<const char *> keys) const
    {
        for (const char *key : keys) {
            if (number(key) > 0)
                m_properties.warnOfUnused(key);
        }
    }

    AssimpProperties &m_properties;
    QByteArray m_prefix;
    StatedMaterial &m_stated;
};

} // namespace

void readFbxShader(AssimpProperties &properties, bool isFromBlender, StatedMaterial &stated)
{
    // Maya writes a factor of 1 for what is opaque, with a black colour.
    if (const double clearness = properties.number("$mat.transparencyfactor").value_or(0);
        !stated.opacity && clearness > 0 && clearness < 1)
        stated.opacity = 1 - clearness;

    FbxShaderReader maya(properties, "Maya|", stated);
    FbxShaderReader maxPhysical(properties, "3dsMax|Parameters|", stated);
    FbxShaderReader maxPbr(properties, "3dsMax|main|", stated);
    if (maya.has("TEX_color_map") || maya.has("TEX_roughness_map") || properties.has("$clr.base"))
        maya.readStingray();
    else if (maya.has("baseColor") || maya.has("specularRoughness"))
        maya.readStandardSurface();
    else if (maxPhysical.has("base_color") || maxPhysical.has("roughness"))
        maxPhysical.readMaxPhysical();
    else if (maxPbr.has("roughness") || maxPbr.has("glossiness"))
        maxPbr.readMaxPbr();
    else if (isFromBlender && properties.has("$mat.shadingm") && stated.exponent <= 100)
        FbxShaderReader(properties, {}, stated).readBlender();
    else
        stated.setShininessMap(properties.map({aiTextureType_SHININESS}), false);
}

} // namespace glint
