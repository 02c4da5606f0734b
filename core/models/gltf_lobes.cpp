#include "core/models/gltf_lobes.h"

#include "core/base/text.h"
#include "core/scene/color.h"
#include "core/shading/effect_catalog.h"
#include "core/shading/effects.h"

#include <cfloat>

namespace glint {
namespace {

enum GltfChannel { InColor = -1, InRed = 0, InGreen = 1, InAlpha = 3 };

constexpr Interval shareRange{0, 1};
constexpr Interval positiveRange{0, FLT_MAX};
constexpr double usualIor = 1.5;
/// glTF's index of 0 stands for an infinite one, which reflects everything.
constexpr double mirrorIor = 10000;

class LobeReader
{
public:
    LobeReader(const QJsonObject &extensions, const QString &label, GltfTextures &textures, Import &import)
        : m_unread(extensions), m_label(label), m_textures(textures), m_import(import)
    {
    }

    GltfLobes read()
    {
        if (enter("unlit"))
            return {.isUnlit = true};
        readEmissiveStrength();
        readIor();
        readSpecular();
        readSpecularGlossiness();
        readClearcoat();
        readSheen();
        readAnisotropy();
        readIridescence();
        readTransmission();
        readDiffuseTransmission();
        readVolume();
        if (enter("dispersion") && number("dispersion", 0, positiveRange) > 0)
            warnOfUndrawn(m_extensionName);
        for (const QString &name : m_unread.keys())
            warnOfUndrawn(name);
        return m_lobes;
    }

private:
    void readEmissiveStrength()
    {
        enter("emissive_strength");
        if (const double strength = number("emissiveStrength", 1, positiveRange); strength != 1)
            m_lobes.values.insert(Role::EmissionStrength, strength);
    }

    void readIor()
    {
        enter("ior");
        const double ior =
            floatOf(m_extension.value("ior")) == 0.0 ? mirrorIor : number("ior", usualIor, {1, mirrorIor});
        if (ior != usualIor)
            m_lobes.values.insert(Role::Ior, ior);
    }

    void readSpecular()
    {
        enter("specular");
        if (const double weight = number("specularFactor", 1, shareRange); weight != 1)
            m_lobes.values.insert(Role::SpecularWeight, weight);
        if (const Color tint = color("specularColorFactor", 1, positiveRange); tint != Color(1))
            m_lobes.values.insert(Role::SpecularTint, tint);
        takeMap("specularTexture", Role::SpecularWeightMap, InAlpha);
        takeMap("specularColorTexture", Role::SpecularTintMap, InColor);
    }

    /// Assimp reads the diffuse colour and the glossiness. Under an infinite index, the tint is the reflectance.
    void readSpecularGlossiness()
    {
        if (!enter("pbrSpecularGlossiness"))
            return;
        m_lobes.values.insert(Role::Ior, mirrorIor);
        m_lobes.values.insert(Role::SpecularTint, color("specularFactor", 1, shareRange));
        takeMap("specularGlossinessTexture", Role::SpecularTintMap, InColor);
    }

    void readClearcoat()
    {
        if (!enter("clearcoat") || !takeAmount("clearcoatFactor", Role::Clearcoat))
            return;
        m_lobes.values.insert(Role::ClearcoatRoughness, number("clearcoatRoughnessFactor", 0, shareRange));
        takeMap("clearcoatTexture", Role::ClearcoatMap, InRed);
        takeMap("clearcoatRoughnessTexture", Role::ClearcoatRoughnessMap, InGreen);
        if (takeMap("clearcoatNormalTexture", Role::ClearcoatNormalMap, InColor)) {
            m_extension = m_extension.value("clearcoatNormalTexture").toObject();
            m_lobes.values.insert(Role::ClearcoatNormalStrength, number("scale", 1, {-FLT_MAX, FLT_MAX}));
        }
    }

    void readSheen()
    {
        enter("sheen");
        const Color sheen = color("sheenColorFactor", 0, shareRange);
        if (sheen == Color(0, 0, 0, 1))
            return;
        m_lobes.values.insert(Role::SheenColor, sheen);
        m_lobes.values.insert(Role::SheenRoughness, number("sheenRoughnessFactor", 0, shareRange));
        takeMap("sheenColorTexture", Role::SheenColorMap, InColor);
        takeMap("sheenRoughnessTexture", Role::SheenRoughnessMap, InAlpha);
    }

    void readAnisotropy()
    {
        if (!enter("anisotropy") || !takeAmount("anisotropyStrength", Role::Anisotropy))
            return;
        const double degrees = glm::degrees(number("anisotropyRotation", 0, {-FLT_MAX, FLT_MAX}));
        m_lobes.values.insert(Role::AnisotropyRotation, roundToDigits(std::remainder(degrees, 360), 6));
        takeMap("anisotropyTexture", Role::AnisotropyMap, InColor);
    }

    void readIridescence()
    {
        if (!enter("iridescence") || !takeAmount("iridescenceFactor", Role::Iridescence))
            return;
        m_lobes.values.insert(Role::FilmIor, number("iridescenceIor", 1.3, {1, mirrorIor}));
        m_lobes.values.insert(Role::FilmThickness, number("iridescenceThicknessMaximum", 400, positiveRange));
        takeMap("iridescenceTexture", Role::IridescenceMap, InRed);
        if (takeMap("iridescenceThicknessTexture", Role::FilmThicknessMap, InGreen))
            m_lobes.values.insert(Role::FilmThinnest, number("iridescenceThicknessMinimum", 100, positiveRange));
    }

    void readTransmission()
    {
        if (enter("transmission") && takeAmount("transmissionFactor", Role::Transmission))
            takeMap("transmissionTexture", Role::TransmissionMap, InRed);
    }

    void readDiffuseTransmission()
    {
        if (!enter("diffuse_transmission") || !takeAmount("diffuseTransmissionFactor", Role::Translucency))
            return;
        m_lobes.values.insert(Role::TranslucencyColor, color("diffuseTransmissionColorFactor", 1, shareRange));
        takeMap("diffuseTransmissionTexture", Role::TranslucencyMap, InAlpha);
        takeMap("diffuseTransmissionColorTexture", Role::TranslucencyColorMap, InColor);
    }

    void readVolume()
    {
        const bool letsLightIn =
            m_lobes.values.contains(Role::Transmission) || m_lobes.values.contains(Role::Translucency);
        if (!enter("volume") || !letsLightIn || !takeAmount("thicknessFactor", Role::Thickness, positiveRange))
            return;
        takeMap("thicknessTexture", Role::ThicknessMap, InGreen);
        // Without a distance, light goes on for ever and takes no colour.
        if (const double distance = number("attenuationDistance", FLT_MAX, positiveRange); distance < FLT_MAX) {
            m_lobes.values.insert(Role::AttenuationDistance, distance);
            m_lobes.values.insert(Role::AttenuationColor, color("attenuationColor", 1, shareRange));
        }
    }

    /// Makes one of Khronos's extensions the one that is read, and says whether the material has it.
    bool enter(const char *name)
    {
        m_extensionName = QString("KHR_materials_") + name;
        const QJsonValue extension = m_unread.take(m_extensionName);
        m_extension = extension.toObject();
        if (!extension.isUndefined() && !extension.isObject())
            m_import.warn(QString("%1 of %2 is left out: it is not an object").arg(m_extensionName, m_label));
        return extension.isObject();
    }

    double number(const char *key, double usual, const Interval &range)
    {
        const std::optional<double> stated = floatOf(m_extension.value(key));
        if (!stated && m_extension.contains(key))
            warnOfKey(key, "is left out: it is not a number");
        return stated ? clamped(key, *stated, range) : usual;
    }

    Color color(const char *key, double usual, const Interval &range)
    {
        const std::optional<QList<double>> stated = numberListOf(m_extension.value(key), 3);
        if (!stated && m_extension.contains(key))
            warnOfKey(key, "is left out: it is not a list of three numbers");
        Color linear(usual, usual, usual, 1);
        for (int i = 0; stated && i < 3; ++i)
            linear[i] = clamped(key, stated->at(i), range);
        return linear;
    }

    double clamped(const char *key, double stated, const Interval &range)
    {
        const double nearest = std::clamp(stated, range.min, range.max);
        if (nearest != stated)
            warnOfKey(key,
                      QString("cannot be %1, and is read as %2").arg(numberText(stated), numberText(nearest)));
        return nearest;
    }

    /// Takes the number without which a lobe is off, and says whether it is on.
    bool takeAmount(const char *key, Role role, const Interval &range = shareRange)
    {
        const double amount = number(key, 0, range);
        if (amount > 0)
            m_lobes.values.insert(role, amount);
        return amount > 0;
    }

    bool takeMap(const char *key, Role role, GltfChannel channel)
    {
        if (!m_extension.contains(key))
            return false;
        const std::expected<GltfMap, QString> map = m_textures.read(m_extension.value(key));
        if (!map) {
            warnOfKey(key, "is left out: " + map.error());
            return false;
        }
        m_lobes.maps.insert(role, *map);
        if (channel != InColor)
            m_lobes.channels.insert(role, channel);
        return true;
    }

    void warnOfKey(const char *key, const QString &fault)
    {
        m_import.warn(QString("%1 in %2 of %3 %4").arg(key, m_extensionName, m_label, fault));
    }

    /// Once for the model, however many materials have it.
    void warnOfUndrawn(const QString &name)
    {
        constexpr qsizetype longestName = 100;
        if (name.contains("_materials_"))
            m_import.warn(QString("the materials' extension %1 is not drawn").arg(name.left(longestName)));
    }

    QJsonObject m_unread;
    QString m_label;
    GltfTextures &m_textures;
    Import &m_import;
    QString m_extensionName;
    QJsonObject m_extension;
    GltfLobes m_lobes;
};

/// glTF's unlit material has nothing but its base colour and its alpha.
void makeUnlit(Look &look)
{
    const Look lit = look;
    look.effect = builtinEffect(effectNameFor(LightingModel::Unlit));
    look.values.clear();
    for (const Role role : {Role::BaseColor, Role::BaseMap, Role::Cutoff}) {
        if (const QString name = nameFor(lit.effect, role); lit.values.contains(name))
            setValueFor(look, role, lit.values[name]);
    }
}

/// As a picker shows it, unless the property keeps its colour linear.
Value asStored(const Value &value, const Property *property)
{
    const Color *linear = std::get_if<Color>(&value);
    if (!linear || !property || !property->isSrgb())
        return value;
    Color picked = encodeSrgb(*linear);
    for (int channel = 0; channel < 4; ++channel)
        picked[channel] = roundToDigits(picked[channel], 6);
    return picked;
}

/// A map's channel is the list that needs the map.
void setChannelOf(Look &look, Role map, int channel)
{
    const QString name = nameFor(look.effect, map);
    for (const Property &property : std::as_const(look.effect.properties)) {
        if (property.needs() == name && property.has("Enum"))
            look.values.insert(property.name, double(channel));
    }
}

} // namespace

GltfLobes readLobes(const QJsonObject &extensions, const QString &label, GltfTextures &textures, Import &import)
{
    return LobeReader(extensions, label, textures, import).read();
}

void applyLobes(const GltfLobes &lobes, const QList<unsigned> &uvSets, SourceMaterial &material, Import &import)
{
    Look &look = material.look;
    if (lobes.isUnlit)
        makeUnlit(look);
    for (const auto &[role, value] : lobes.values.asKeyValueRange()) {
        setValueFor(look, role, asStored(value, propertyFor(look.effect, role)));
        switchOnFor(look, role);
    }
    for (const auto &[role, map] : lobes.maps.asKeyValueRange()) {
        const qsizetype set = uvSets.indexOf(map.uvSet);
        if (set > 1) {
            import.warn(
                QString("a texture of \"%1\" is left out: it needs a third set of UVs").arg(material.name));
            continue;
        }
        Texture texture = map.texture;
        texture.uvSet = UvSet(set);
        setValueFor(look, role, texture);
        switchOnFor(look, role);
        if (lobes.channels.contains(role))
            setChannelOf(look, role, lobes.channels[role]);
    }
}

} // namespace glint
