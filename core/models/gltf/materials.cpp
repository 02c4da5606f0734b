#include "core/models/gltf/materials.h"

#include "core/base/text.h"
#include "core/scene/color.h"
#include "core/scene/roles.h"
#include "core/shading/effect_catalog.h"
#include "core/shading/effects.h"

#include <cfloat>

namespace glint::gltf {
namespace {

constexpr Interval shareRange{0, 1};
constexpr Interval positiveRange{0, FLT_MAX};
constexpr Interval anyRange{-FLT_MAX, FLT_MAX};

class MaterialReader
{
public:
    MaterialReader(Element material, QString label, QList<int> uvSets, Textures &textures, Import &import)
        : m_material(std::move(material)), m_label(std::move(label)), m_uvSets(std::move(uvSets)),
          m_textures(textures), m_import(import)
    {
    }

    Look read()
    {
        const bool isUnlit = enter("unlit");
        m_look.effect = builtinEffect(effectNameFor(isUnlit ? LightingModel::Unlit : LightingModel::Physical));
        readAlpha();
        if (isUnlit) {
            enterMember("pbrMetallicRoughness");
            readColor("baseColorFactor", "baseColorTexture");
            return m_look;
        }
        readCommonMaps();
        readEmissiveStrength();
        readIor();
        readSpecular();
        if (enter("pbrSpecularGlossiness"))
            readSpecularGlossiness();
        else
            readMetallicRoughness();
        readClearcoat();
        readSheen();
        readAnisotropy();
        readIridescence();
        readTransmission();
        readDiffuseTransmission();
        readVolume();
        if (enter("dispersion") && number("dispersion", 0, positiveRange) > 0)
            m_import.warn("the materials' extension KHR_materials_dispersion is not drawn");
        return m_look;
    }

private:
    void readAlpha()
    {
        enterMember(nullptr);
        m_look.twoSided = m_material["doubleSided"].asSwitch() == true;
        if (const QString mode = m_material["alphaMode"].text(); mode == "BLEND") {
            m_look.alphaMode = AlphaMode::Blend;
        } else if (mode == "MASK") {
            m_look.alphaMode = AlphaMode::Cutout;
            set(Role::Cutoff, number("alphaCutoff", 0.5, positiveRange));
        } else if (m_material["alphaMode"] && mode != "OPAQUE") {
            warnOfKey("alphaMode", "is left out: it is not OPAQUE, MASK or BLEND");
        }
    }

    void readColor(const char *factor, const char *map)
    {
        set(Role::BaseColor, color(factor, 1, shareRange, 4));
        takeMap(map, Role::BaseMap);
    }

    void readCommonMaps()
    {
        enterMember(nullptr);
        // Without its map, the factor would make the whole surface glow.
        const bool lacksMap = m_material["emissiveTexture"] && !takeMap("emissiveTexture", Role::EmissionMap);
        set(Role::EmissionColor, lacksMap ? Color(0, 0, 0, 1) : color("emissiveFactor", 0, positiveRange));
        const bool hasNormals = takeMap("normalTexture", Role::NormalMap);
        const bool hasOcclusion = takeMap("occlusionTexture", Role::OcclusionMap, Channel::Red);
        if (hasNormals && enterMember("normalTexture"))
            set(Role::NormalStrength, number("scale", 1, anyRange));
        if (hasOcclusion && enterMember("occlusionTexture"))
            set(Role::OcclusionStrength, number("strength", 1, shareRange));
    }

    void readMetallicRoughness()
    {
        enterMember("pbrMetallicRoughness");
        readColor("baseColorFactor", "baseColorTexture");
        set(Role::Smoothness, roundToDigits(1 - number("roughnessFactor", 1, shareRange), 7));
        set(Role::Metallic, number("metallicFactor", 1, shareRange));
        if (takeMap("metallicRoughnessTexture", Role::SmoothnessMap, Channel::Green)) {
            set(Role::MapIsRoughness, 1.0);
            takeMap("metallicRoughnessTexture", Role::MetallicMap, Channel::Blue);
        }
    }

    /// It is no metal. Under an infinite index of refraction, the tint is the reflectance.
    void readSpecularGlossiness()
    {
        readColor("diffuseFactor", "diffuseTexture");
        set(Role::Smoothness, number("glossinessFactor", 1, shareRange));
        set(Role::Ior, mirrorIor);
        set(Role::SpecularTint, color("specularFactor", 1, shareRange));
        if (takeMap("specularGlossinessTexture", Role::SpecularTintMap))
            takeMap("specularGlossinessTexture", Role::SmoothnessMap, Channel::Alpha);
    }

    void readEmissiveStrength()
    {
        enter("emissive_strength");
        if (const double strength = number("emissiveStrength", 1, positiveRange); strength != 1)
            set(Role::EmissionStrength, strength);
    }

    void readIor()
    {
        enter("ior");
        const double ior = m_object["ior"].asFloat() == 0.0 ? mirrorIor : number("ior", usualIor, {1, mirrorIor});
        if (ior != usualIor)
            set(Role::Ior, ior);
    }

    void readSpecular()
    {
        enter("specular");
        if (const double weight = number("specularFactor", 1, shareRange); weight != 1)
            set(Role::SpecularWeight, weight);
        if (const Color tint = color("specularColorFactor", 1, positiveRange); tint != Color(1))
            set(Role::SpecularTint, tint);
        takeMap("specularTexture", Role::SpecularWeightMap, Channel::Alpha);
        takeMap("specularColorTexture", Role::SpecularTintMap);
    }

    void readClearcoat()
    {
        if (!enter("clearcoat") || !takeAmount("clearcoatFactor", Role::Clearcoat))
            return;
        set(Role::ClearcoatRoughness, number("clearcoatRoughnessFactor", 0, shareRange));
        takeMap("clearcoatTexture", Role::ClearcoatMap, Channel::Red);
        takeMap("clearcoatRoughnessTexture", Role::ClearcoatRoughnessMap, Channel::Green);
        if (takeMap("clearcoatNormalTexture", Role::ClearcoatNormalMap)) {
            m_object = m_object["clearcoatNormalTexture"];
            set(Role::ClearcoatNormalStrength, number("scale", 1, anyRange));
        }
    }

    void readSheen()
    {
        enter("sheen");
        const Color sheen = color("sheenColorFactor", 0, shareRange);
        if (sheen == Color(0, 0, 0, 1))
            return;
        set(Role::SheenColor, sheen);
        set(Role::SheenRoughness, number("sheenRoughnessFactor", 0, shareRange));
        takeMap("sheenColorTexture", Role::SheenColorMap);
        takeMap("sheenRoughnessTexture", Role::SheenRoughnessMap, Channel::Alpha);
    }

    void readAnisotropy()
    {
        if (!enter("anisotropy") || !takeAmount("anisotropyStrength", Role::Anisotropy))
            return;
        const double degrees = glm::degrees(number("anisotropyRotation", 0, anyRange));
        set(Role::AnisotropyRotation, roundToDigits(std::remainder(degrees, 360), 6));
        takeMap("anisotropyTexture", Role::AnisotropyMap);
    }

    void readIridescence()
    {
        if (!enter("iridescence") || !takeAmount("iridescenceFactor", Role::Iridescence))
            return;
        set(Role::FilmIor, number("iridescenceIor", 1.3, {1, mirrorIor}));
        set(Role::FilmThickness, number("iridescenceThicknessMaximum", 400, positiveRange));
        takeMap("iridescenceTexture", Role::IridescenceMap, Channel::Red);
        if (takeMap("iridescenceThicknessTexture", Role::FilmThicknessMap, Channel::Green))
            set(Role::FilmThinnest, number("iridescenceThicknessMinimum", 100, positiveRange));
    }

    void readTransmission()
    {
        if (enter("transmission") && takeAmount("transmissionFactor", Role::Transmission))
            takeMap("transmissionTexture", Role::TransmissionMap, Channel::Red);
    }

    void readDiffuseTransmission()
    {
        if (!enter("diffuse_transmission") || !takeAmount("diffuseTransmissionFactor", Role::Translucency))
            return;
        set(Role::TranslucencyColor, color("diffuseTransmissionColorFactor", 1, shareRange));
        takeMap("diffuseTransmissionTexture", Role::TranslucencyMap, Channel::Alpha);
        takeMap("diffuseTransmissionColorTexture", Role::TranslucencyColorMap);
    }

    void readVolume()
    {
        const bool letsLightIn = isSet(Role::Transmission) || isSet(Role::Translucency);
        if (!enter("volume") || !letsLightIn || !takeAmount("thicknessFactor", Role::Thickness, positiveRange))
            return;
        takeMap("thicknessTexture", Role::ThicknessMap, Channel::Green);
        // Without a distance, light goes on for ever and takes no colour.
        if (const double distance = number("attenuationDistance", FLT_MAX, positiveRange); distance < FLT_MAX) {
            set(Role::AttenuationDistance, distance);
            set(Role::AttenuationColor, color("attenuationColor", 1, shareRange));
        }
    }

    /// Makes one of Khronos's extensions the object that is read, and says whether the material has it.
    bool enter(const char *name)
    {
        m_objectName = QByteArray("KHR_materials_") + name;
        return enterObject(m_material.extension(m_objectName.constData()));
    }

    /// The same for a member of the material, or with null for the material itself.
    bool enterMember(const char *key)
    {
        m_objectName = key;
        return enterObject(key ? m_material[key] : m_material);
    }

    bool enterObject(const Element &object)
    {
        m_object = object;
        if (object && !object.isObject())
            m_import.warn(QString("%1 of %2 is left out: it is not an object").arg(m_objectName, m_label));
        return object.isObject();
    }

    double number(const char *key, double usual, const Interval &range)
    {
        const std::optional<double> stated = m_object[key].asFloat();
        if (!stated && m_object[key])
            warnOfKey(key, "is left out: it is not a number");
        return stated ? clamped(key, *stated, range) : usual;
    }

    Color color(const char *key, double usual, const Interval &range, int channels = 3)
    {
        const std::optional<QList<double>> stated = m_object[key].asFloats(channels);
        if (!stated && m_object[key])
            warnOfKey(
                key, QString("is left out: it is not a list of %1 numbers").arg(channels == 3 ? "three" : "four"));
        Color linear(usual, usual, usual, 1);
        for (int i = 0; stated && i < channels; ++i)
            linear[i] = clamped(key, stated->at(i), range);
        return linear;
    }

    /// Exporters write floats with all the digits of a double.
    double clamped(const char *key, double stated, const Interval &range)
    {
        const double nearest = std::clamp(stated, range.min, range.max);
        if (std::abs(nearest - stated) > 1e-6)
            warnOfKey(key,
                      QString("cannot be %1, and is read as %2").arg(numberText(stated), numberText(nearest)));
        return nearest == FLT_MAX ? nearest : widen(float(nearest));
    }

    /// A colour is given as linear, and kept as a picker shows it unless its property is linear too.
    void set(Role role, Value value)
    {
        if (auto *linear = std::get_if<Color>(&value); linear && propertyFor(m_look.effect, role)->isSrgb())
            *linear = pickedColor(*linear);
        setValueFor(m_look, role, value);
        switchOnFor(m_look, role);
    }

    bool isSet(Role role) const { return m_look.values.contains(nameFor(m_look.effect, role)); }

    /// Takes the number without which a lobe is off, and says whether it is on.
    bool takeAmount(const char *key, Role role, const Interval &range = shareRange)
    {
        const double amount = number(key, 0, range);
        if (amount > 0)
            set(role, amount);
        return amount > 0;
    }

    bool takeMap(const char *key, Role role, std::optional<Channel> channel = {})
    {
        if (!m_object[key])
            return false;
        std::expected<Texture, QString> map = m_textures.read(m_object[key]);
        const qsizetype place = m_uvSets.indexOf(uvSetOf(m_object[key]));
        if (!map || place < 0 || place > 1) {
            warnOfKey(key, "is left out: " + (map ? "it needs a third set of UVs" : map.error()));
            return false;
        }
        map->uvSet = UvSet(place);
        set(role, *map);
        if (channel)
            setChannelFor(m_look, role, *channel);
        return true;
    }

    void warnOfKey(const char *key, const QString &fault)
    {
        const QString where = m_objectName.isEmpty() ? QString() : " in " + QString::fromLatin1(m_objectName);
        m_import.warn(QString("%1%2 of %3 %4").arg(key, where, m_label, fault));
    }

    Element m_material;
    QString m_label;
    QList<int> m_uvSets;
    Textures &m_textures;
    Import &m_import;
    QByteArray m_objectName;
    Element m_object;
    Look m_look;
};

} // namespace

SourceMaterial readMaterial(File &file, int index, const QList<int> &uvSets, Textures &textures)
{
    const Element material = file.top()["materials"].at(index);
    const QString name = material["name"].text();
    const QString label = name.isEmpty() ? QString("material %1").arg(index) : '"' + name + '"';
    return {.name = name,
            .look = MaterialReader(material, label, uvSets, textures, file.import()).read(),
            .statesSides = true};
}

} // namespace glint::gltf
