#include "core/glb/materials.h"

#include "core/base/text.h"
#include "core/glb/nearest.h"
#include "core/models/assembly/materials.h"
#include "core/scene/color.h"
#include "core/shading/effect_catalog.h"
#include "core/shading/effects.h"

namespace glint::glb {
namespace {

double tidy(double number)
{
    return roundToDigits(number, 6);
}

class MaterialWriter
{
public:
    MaterialWriter(const Look &look, const MeshOffer &mesh, TextureWriter &textures)
        : m_look(look), m_mesh(mesh), m_textures(textures)
    {
    }

    Js write()
    {
        Js &metallic = m_json["pbrMetallicRoughness"];
        const Color base = glm::clamp(linear(Role::BaseColor), 0.0, 1.0);
        metallic["baseColorFactor"] = {tidy(base.r), tidy(base.g), tidy(base.b), tidy(base.a)};
        addColorMap(metallic, "baseColorTexture", Role::BaseMap, true, true);
        m_json["doubleSided"] = m_look.twoSided;
        m_json["alphaMode"] = std::array{"OPAQUE", "MASK", "BLEND"}[size_t(m_look.alphaMode)];
        if (m_look.alphaMode == AlphaMode::Cutout)
            m_json["alphaCutoff"] = tidy(std::max(number(Role::Cutoff), 0.0));
        if (modelOf(m_look.effect) == LightingModel::Unlit) {
            metallic["metallicFactor"] = 0; // for viewers that lack the extension
            extension("unlit");
            return m_json;
        }
        addMetallicRoughness(metallic);
        addNormalsAndOcclusion();
        addEmission();
        addSpecular();
        addClearcoat();
        addSheen();
        addAnisotropy();
        addIridescence();
        addInside();
        return m_json;
    }

private:
    double number(Role role) const { return numberFor(m_look, role).value_or(0); }
    double share(Role role) const { return tidy(std::clamp(number(role), 0.0, 1.0)); }

    Color linear(Role role) const
    {
        const Color color = colorFor(m_look, role).value_or(Color(1));
        return glm::max(propertyFor(m_look.effect, role)->isSrgb() ? decodeSrgb(color) : color, 0.0);
    }

    static Js rgb(const Color &color, double most = 1)
    {
        return {tidy(std::min(color.r, most)), tidy(std::min(color.g, most)), tidy(std::min(color.b, most))};
    }

    Js &extension(const std::string &name) { return m_json["extensions"]["KHR_materials_" + name] = Js::object(); }

    Plane planeOf(Role map) const { return {map, channelFor(m_look, map).value_or(Channel::Red)}; }

    bool addInfo(Js &holder, const char *key, const Planes &planes, bool isSrgb)
    {
        const Js info = m_textures.info(m_look, planes, isSrgb, m_mesh.uvSets);
        if (!info.is_null())
            holder[key] = info;
        return !info.is_null();
    }

    bool addColorMap(Js &holder, const char *key, Role map, bool isSrgb = true, bool withAlpha = false)
    {
        return addInfo(holder, key,
                       {Plane{map, Channel::Red}, Plane{map, Channel::Green}, Plane{map, Channel::Blue},
                        withAlpha ? std::optional(Plane{map, Channel::Alpha}) : std::nullopt},
                       isSrgb);
    }

    bool addNumberMap(Js &holder, const char *key, Role map, Channel into)
    {
        Planes planes;
        planes[size_t(into)] = planeOf(map);
        return addInfo(holder, key, planes, false);
    }

    double roughnessAt(double texel) const
    {
        const double mapped = std::lerp(number(Role::SmoothnessLow), number(Role::SmoothnessHigh), texel);
        const double stated = number(Role::Smoothness);
        const double smoothness = number(Role::MapIsRoughness) > 0.5 ? 1 - (1 - stated) * mapped : stated * mapped;
        const double shift = number(Role::SmoothnessShift);
        return 1 - std::lerp(smoothness, shift >= 0 ? 1.0 : 0.0, std::abs(shift));
    }

    double metallicAt(double texel) const
    {
        return number(Role::Metallic) * std::lerp(number(Role::MetallicLow), number(Role::MetallicHigh), texel);
    }

    /// Gives the factor. glTF can only multiply a map, so any other line from black to white goes into the image.
    double fitPlane(std::optional<Plane> &plane, Role map, double atBlack, double atWhite) const
    {
        plane = planeOf(map);
        const bool hasMap = textureFor(m_look, map).isSet() && !m_mesh.uvSets.isEmpty();
        if (!hasMap && atWhite <= 0)
            plane.reset();
        if (!hasMap || (std::abs(atBlack) < 1e-9 && atWhite <= 1))
            return tidy(std::clamp(atWhite, 0.0, 1.0));
        plane->bias = atBlack;
        plane->scale = atWhite - atBlack;
        return 1;
    }

    void addMetallicRoughness(Js &metallic)
    {
        Planes planes;
        metallic["roughnessFactor"] = fitPlane(planes[1], Role::SmoothnessMap, roughnessAt(0), roughnessAt(1));
        metallic["metallicFactor"] = fitPlane(planes[2], Role::MetallicMap, metallicAt(0), metallicAt(1));
        if (!addInfo(metallic, "metallicRoughnessTexture", planes, false)) {
            metallic["roughnessFactor"] = tidy(std::clamp(roughnessAt(1), 0.0, 1.0));
            metallic["metallicFactor"] = tidy(std::clamp(metallicAt(1), 0.0, 1.0));
        }
    }

    void addNormalsAndOcclusion()
    {
        if (addColorMap(m_json, "normalTexture", Role::NormalMap, false))
            m_json["normalTexture"]["scale"] = tidy(number(Role::NormalStrength));
        if (addNumberMap(m_json, "occlusionTexture", Role::OcclusionMap, Channel::Red))
            m_json["occlusionTexture"]["strength"] = share(Role::OcclusionStrength);
    }

    /// Without tangents of its own, a mesh gets them only for the sake of a normal map.
    void needTangents()
    {
        if (!m_mesh.hasTangents && !m_json.contains("normalTexture"))
            m_json["normalTexture"] = m_textures.flatNormals();
    }

    void addEmission()
    {
        const Color color = linear(Role::EmissionColor);
        const double peak = std::max({color.r, color.g, color.b, 1.0});
        const double strength =
            peak * (isInUse(m_look, Role::EmissionStrength) ? std::max(number(Role::EmissionStrength), 0.0) : 1);
        const bool lacksMap = !addColorMap(m_json, "emissiveTexture", Role::EmissionMap)
                              && textureFor(m_look, Role::EmissionMap).isSet();
        m_json["emissiveFactor"] = rgb(lacksMap ? Color(0) : color / peak);
        if (strength != 1)
            extension("emissive_strength")["emissiveStrength"] = tidy(strength);
    }

    void addSpecular()
    {
        if (!isInUse(m_look, Role::Ior))
            return;
        if (const double ior = std::max(number(Role::Ior), 1.0); ior != 1.5)
            extension("ior")["ior"] = ior >= mirrorIor ? 0 : tidy(ior);
        const Js plain{{"specularFactor", 1}, {"specularColorFactor", {1, 1, 1}}};
        Js specular{{"specularFactor", share(Role::SpecularWeight)},
                    {"specularColorFactor", rgb(linear(Role::SpecularTint), 1e6)}};
        addNumberMap(specular, "specularTexture", Role::SpecularWeightMap, Channel::Alpha);
        addColorMap(specular, "specularColorTexture", Role::SpecularTintMap);
        if (specular != plain)
            extension("specular") = specular;
    }

    void addClearcoat()
    {
        if (!isInUse(m_look, Role::Clearcoat))
            return;
        Js &coat = extension("clearcoat");
        coat["clearcoatFactor"] = share(Role::Clearcoat);
        coat["clearcoatRoughnessFactor"] = share(Role::ClearcoatRoughness);
        addNumberMap(coat, "clearcoatTexture", Role::ClearcoatMap, Channel::Red);
        addNumberMap(coat, "clearcoatRoughnessTexture", Role::ClearcoatRoughnessMap, Channel::Green);
        if (addColorMap(coat, "clearcoatNormalTexture", Role::ClearcoatNormalMap, false)) {
            coat["clearcoatNormalTexture"]["scale"] = tidy(number(Role::ClearcoatNormalStrength));
            needTangents();
        }
    }

    void addSheen()
    {
        if (!isInUse(m_look, Role::SheenColor))
            return;
        Js &sheen = extension("sheen");
        sheen["sheenColorFactor"] = rgb(linear(Role::SheenColor));
        sheen["sheenRoughnessFactor"] = share(Role::SheenRoughness);
        addColorMap(sheen, "sheenColorTexture", Role::SheenColorMap);
        addNumberMap(sheen, "sheenRoughnessTexture", Role::SheenRoughnessMap, Channel::Alpha);
    }

    void addAnisotropy()
    {
        if (!isInUse(m_look, Role::Anisotropy) || (!m_mesh.hasTangents && m_mesh.uvSets.isEmpty()))
            return;
        Js &grain = extension("anisotropy");
        grain["anisotropyStrength"] = share(Role::Anisotropy);
        grain["anisotropyRotation"] = tidy(glm::radians(number(Role::AnisotropyRotation)));
        addColorMap(grain, "anisotropyTexture", Role::AnisotropyMap, false);
        needTangents();
    }

    void addIridescence()
    {
        if (!isInUse(m_look, Role::Iridescence))
            return;
        Js &film = extension("iridescence");
        film["iridescenceFactor"] = share(Role::Iridescence);
        film["iridescenceIor"] = tidy(std::max(number(Role::FilmIor), 1.0));
        film["iridescenceThicknessMaximum"] = tidy(std::max(number(Role::FilmThickness), 0.0));
        addNumberMap(film, "iridescenceTexture", Role::IridescenceMap, Channel::Red);
        if (addNumberMap(film, "iridescenceThicknessTexture", Role::FilmThicknessMap, Channel::Green))
            film["iridescenceThicknessMinimum"] = tidy(std::max(number(Role::FilmThinnest), 0.0));
    }

    void addInside()
    {
        if (isInUse(m_look, Role::Transmission)) {
            Js &glass = extension("transmission");
            glass["transmissionFactor"] = share(Role::Transmission);
            addNumberMap(glass, "transmissionTexture", Role::TransmissionMap, Channel::Red);
        }
        if (isInUse(m_look, Role::Translucency)) {
            Js &leaf = extension("diffuse_transmission");
            leaf["diffuseTransmissionFactor"] = share(Role::Translucency);
            leaf["diffuseTransmissionColorFactor"] = rgb(linear(Role::TranslucencyColor));
            addNumberMap(leaf, "diffuseTransmissionTexture", Role::TranslucencyMap, Channel::Alpha);
            addColorMap(leaf, "diffuseTransmissionColorTexture", Role::TranslucencyColorMap);
        }
        if (isInUse(m_look, Role::Thickness)
            && (isInUse(m_look, Role::Transmission) || isInUse(m_look, Role::Translucency))) {
            Js &volume = extension("volume");
            volume["thicknessFactor"] = tidy(std::max(number(Role::Thickness), 0.0));
            volume["attenuationDistance"] = tidy(std::max(number(Role::AttenuationDistance), 1e-6));
            volume["attenuationColor"] = rgb(linear(Role::AttenuationColor));
            addNumberMap(volume, "thicknessTexture", Role::ThicknessMap, Channel::Green);
        }
    }

    const Look &m_look;
    const MeshOffer &m_mesh;
    TextureWriter &m_textures;
    Js m_json = Js::object();
};

} // namespace

Js materialJson(const Look &look, const MeshOffer &mesh, TextureWriter &textures)
{
    return MaterialWriter(look, mesh, textures).write();
}

Js nearestMaterialJson(const Material &material, const MeshOffer &mesh, TextureWriter &textures,
                       Document &document)
{
    const NearestLook nearest = nearestInGltf(material.look);
    if (!nearest.isExact) {
        document.note(QString("glTF has no %1, so \"%2\" becomes the nearest physical material")
                          .arg(effectLabel(material.look.effect.name), material.name));
    }
    if (!nearest.losses.isEmpty())
        document.note(
            QString("glTF has no place for these of \"%1\": %2").arg(material.name, nearest.losses.join(", ")));
    if (isInUse(nearest.look, Role::Anisotropy) && !mesh.hasTangents && mesh.uvSets.isEmpty())
        document.note(
            QString("the anisotropy of \"%1\" is left out, since its mesh has no UVs").arg(material.name));
    const auto hasImage = [](const Value &value) {
        return std::holds_alternative<Texture>(value) && std::get<Texture>(value).isSet();
    };
    if (mesh.uvSets.isEmpty() && std::ranges::any_of(nearest.look.values, hasImage))
        document.note(QString("the textures of \"%1\" are left out where the mesh has no UVs").arg(material.name));
    Js json = materialJson(nearest.look, mesh, textures);
    json["name"] = material.name.toStdString();
    return json;
}

} // namespace glint::glb
