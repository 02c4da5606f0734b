#include "core/unity/recognition.h"

#include "core/scene/needs.h"
#include "core/scene/roles.h"
#include "core/shading/effect_catalog.h"
#include "core/shading/effects.h"
#include "core/unity/attributes.h"
#include "core/unity/drives.h"
#include "core/unity/running.h"
#include "core/unity/stock_habits.h"

namespace glint::unity {
namespace {

/// The names under which shaders keep the property of each role, the likeliest first.
const QList<std::pair<Role, QString>> &shadersNames()
{
    static const QList<std::pair<Role, QString>> names{
        {Role::BaseColor,
         "_BaseColor _Color _MainColor _Diffuse _DiffuseColor _Albedo _AlbedoColor _Tint _TintColor _Colour _UnlitColor"},
        {Role::BaseMap,
         "_BaseMap _BaseColorMap _MainTex _MainTexture _Albedo _AlbedoMap _AlbedoTex _Diffuse _DiffuseMap _DiffuseTex _Texture _UnlitColorMap"},
        {Role::SpecularColor, "_SpecColor _SpecularColor _Specular _SpecularTint _SpecColour"},
        {Role::SpecularMap, "_SpecMap _SpecGlossMap _SpecularMap _SpecularMask _SpecularTex _SpecTex _Specular"},
        {Role::NormalMap, "_BumpMap _NormalMap _MainBump _NormalTex _BumpTex _Normal _Bump"},
        {Role::NormalStrength, "_BumpScale _NormalScale _NormalStrength"},
        {Role::EmissionColor, "_EmissiveColor _EmissionColor _Emission _Emissive"},
        {Role::EmissionMap, "_EmissiveColorMap _EmissionMap _EmissionTex _EmissiveMap"},
        {Role::Cutoff, "_Cutoff _AlphaCutoff"},
        {Role::Metallic, "_Metallic _Metalness"},
        {Role::MetallicMap, "_MetallicGlossMap _MetallicMap"},
        {Role::SmoothnessMap, "_SmoothnessMap _MetallicGlossMap"},
        {Role::OcclusionMap, "_OcclusionMap"},
    };
    return names;
}

class Recogniser
{
public:
    Recogniser(const Shader &shader, UnityLink &link) : m_shader(shader), m_link(link)
    {
        for (const Property &property : std::as_const(link.properties)) {
            // Shaders hide the names that they keep only for the sake of older materials.
            if (!property.has(leftoverAttribute))
                (property.has("HideInInspector") ? m_hidden : m_shown).tryInsert(keyOf(property.name), &property);
        }
    }

    LightingModel recognise()
    {
        driveSameNames(builtinEffect(effectNameFor(LightingModel::Physical)));
        for (const auto &[target, names] : shadersNames())
            drive(target, find(target, names));
        drive(Role::BaseColor, marked("MainColor", Role::BaseColor));
        drive(Role::BaseMap, marked("MainTexture", Role::BaseMap));
        if (const Property *metallic = find(Role::Metallic, "_Metallic"); metallic && metallic->has("Gamma"))
            drive(Role::Metallic, metallic, DriveScale::Gamma);

        const std::optional<Drive> gloss =
            driveOfCode(false).or_else([&] { return glossDrive(); }).or_else([&] { return driveOfCode(true); });
        m_link.drives.remove(usualName(Role::Smoothness));
        if (gloss) {
            m_link.drives.insert(usualName(Role::Exponent), *gloss);
            m_link.drives.insert(usualName(Role::Smoothness), *gloss);
        }
        const LightingModel model = modelFor(gloss);
        if (model == LightingModel::Physical)
            chooseWorkflow();
        if (model == LightingModel::Physical && isStockPhysical(m_link))
            driveStockMaps();
        return model;
    }

    void driveSameNames(const Effect &effect)
    {
        for (const Property &target : effect.properties) {
            // Another shader's _Thickness or _HeightMap may mean anything, and must not switch a feature on.
            if (!m_shader.exported && (target.isFeature() || featureOf(effect, target)))
                continue;
            const Property *source = m_link.property(m_shader.translation.names.value(target.name, target.name));
            // Where an export's comment lists no names, it has put "my" before any that Unity has taken.
            if (!source && m_shader.exported && m_shader.translation.names.isEmpty())
                source = m_shown.value("my" + keyOf(target.name));
            if (source && !source->has(leftoverAttribute) && canDrive(*source, target))
                m_link.drives.insert(target.name, {source->name});
        }
    }

private:
    static QString keyOf(const QString &name) { return name.toLower().remove('_'); }

    const Property *find(Role target, const QString &names) const
    {
        for (const auto *properties : {&m_shown, &m_hidden}) {
            for (const QString &name : names.split(' ')) {
                const Property *source = properties->value(keyOf(name));
                if (source && !source->has("Toggle") && canDrive(*source, *driveTarget({}, usualName(target))))
                    return source;
            }
        }
        return nullptr;
    }

    const Property *marked(const QString &attribute, Role target) const
    {
        const auto found = std::ranges::find_if(std::as_const(m_link.properties), [&](const Property &source) {
            return source.has(attribute) && canDrive(source, *driveTarget({}, usualName(target)));
        });
        return found == m_link.properties.cend() ? nullptr : &*found;
    }

    void drive(Role target, const Property *source, DriveScale scale = DriveScale::Same)
    {
        if (source)
            m_link.drives.insert(usualName(target), {source->name, scale});
    }

    /// How far a number is meant to go: to the end of its slider, else about as far as its default.
    static double reachOf(const Property &property)
    {
        return property.type == PropertyType::Range ? property.slider.max
                                                    : std::get<double>(property.defaultValue);
    }

    /// A name is not enough: _Gloss is an exponent in 8..256, but a smoothness in 0..1.
    std::optional<Drive> exponentDrive() const
    {
        const bool isLegacy = m_shader.lighting == Lighting::LegacyBlinn;
        const QString names =
            "_SpecPower _Shininess _SpecularPower _SpecularExponent _SpecExp _Specular _Gloss _Glossiness _Smoothness";
        for (const QString &name : names.split(' ')) {
            const Property *source = find(Role::Exponent, name);
            if (!source)
                continue;
            const double reach = reachOf(*source);
            if (name == "_Shininess" ? reach <= 2 : isLegacy && reach <= 1)
                return Drive{source->name, DriveScale::Shininess};
            if (reach > 4 || name == "_SpecPower" || name == "_Shininess" || (name == "_Gloss" && reach > 1))
                return Drive{source->name, DriveScale::Exponent};
        }
        return std::nullopt;
    }

    /// What the code raises its highlight to: a property, or else a number that it spells out.
    std::optional<Drive> driveOfCode(bool isSpeltOut) const
    {
        const std::optional<CodeExponent> exponent = m_link.facts ? m_link.facts->exponent : std::nullopt;
        if (!exponent || exponent->property.isEmpty() != isSpeltOut
            || (!isSpeltOut && !exponent->isPropertyTimes(1) && !exponent->isPropertyTimes(128))
            || m_shader.lighting == Lighting::Physical || m_shader.lighting == Lighting::LegacyBlinn)
            return std::nullopt;
        return Drive{isSpeltOut ? QString(tunedNumberName) : exponent->property,
                     exponent->factor == 1 ? DriveScale::Exponent : DriveScale::Shininess};
    }

    std::optional<Drive> smoothnessDrive() const
    {
        if (const Property *source = find(Role::Smoothness, "_Smoothness _Glossiness _Gloss");
            source && reachOf(*source) <= 1) {
            return Drive{source->name, m_shader.lighting == Lighting::SimpleLit ? DriveScale::UrpSmoothness
                                                                                : DriveScale::Smoothness};
        }
        if (const Property *source = find(Role::Smoothness, "_Roughness"); source && reachOf(*source) <= 1)
            return Drive{source->name, DriveScale::Roughness};
        return std::nullopt;
    }

    std::optional<Drive> glossDrive() const
    {
        const bool isPhysical =
            m_shader.lighting == Lighting::Physical || m_shader.lighting == Lighting::SimpleLit
            || (m_shader.lighting == Lighting::Unknown && m_link.drives.contains(usualName(Role::Metallic)));
        return isPhysical ? smoothnessDrive().or_else([&] { return exponentDrive(); })
                          : exponentDrive().or_else([&] { return smoothnessDrive(); });
    }

    LightingModel modelFor(const std::optional<Drive> &gloss) const
    {
        using enum DriveScale;
        const DriveScale scale = gloss.value_or(Drive()).scale;
        if (m_shader.lighting == Lighting::Unlit)
            return LightingModel::Unlit;
        if (m_shader.lighting == Lighting::Physical || scale == Smoothness || scale == Roughness)
            return LightingModel::Physical;
        if (m_shader.lighting == Lighting::LegacyBlinn || scale == Shininess || scale == UrpSmoothness)
            return LightingModel::UnityBlinn;
        if (!gloss && !m_link.drives.contains(usualName(Role::SpecularColor)))
            return LightingModel::Matt;
        return m_shader.lighting == Lighting::Phong ? LightingModel::Phong : LightingModel::Blinn;
    }

    /// Only in Unity's own shaders is it certain what these names mean.
    void driveStockMaps()
    {
        using enum Role;
        static const QList<std::pair<Role, const char *>> names{{HeightMap, "_ParallaxMap"},
                                                                {HeightDepth, "_Parallax"},
                                                                {DetailMap, "_DetailAlbedoMap"},
                                                                {DetailStrength, "_DetailAlbedoMapScale"},
                                                                {DetailNormalMap, "_DetailNormalMap"},
                                                                {DetailNormalStrength, "_DetailNormalMapScale"},
                                                                {DetailMask, "_DetailMask"},
                                                                {MetallicMap, "_MaskMap"},
                                                                {SmoothnessMap, "_MaskMap"},
                                                                {OcclusionMap, "_MaskMap"},
                                                                {MetallicLow, "_MetallicRemapMin"},
                                                                {MetallicHigh, "_MetallicRemapMax"},
                                                                {SmoothnessLow, "_SmoothnessRemapMin"},
                                                                {SmoothnessHigh, "_SmoothnessRemapMax"},
                                                                {Clearcoat, "_CoatMask"}};
        for (const auto &[role, name] : names)
            drive(role, find(role, name));
        if (m_link.values.value("_SmoothnessTextureChannel") == Value(1.0)
            && m_hidden.contains(keyOf("_SmoothnessTextureChannel")))
            m_link.drives.insert(usualName(SmoothnessMap), m_link.drives.value(usualName(BaseMap)));
    }

    /// Unity's physical shaders have either a metallic value or a specular colour, and URP's Lit a switch.
    void chooseWorkflow()
    {
        Drives &drives = m_link.drives;
        if (m_link.values.contains(usualName(Role::VertexColors))
            || m_link.values.contains(usualName(Role::SpecularMap)))
            return; // a block that Glint wrote, where both count
        const bool isSpecular =
            m_link.values.value("_WorkflowMode", 1.0) == Value(0.0) || !drives.contains(usualName(Role::Metallic));
        for (const Role unused : isSpecular ? std::array{Role::Metallic, Role::MetallicMap}
                                            : std::array{Role::SpecularColor, Role::SpecularMap})
            drives.remove(usualName(unused));
        if (!isSpecular || m_shader.lighting != Lighting::Physical)
            return;
        if (drives.contains(usualName(Role::SpecularColor)))
            drives[usualName(Role::SpecularColor)].scale = DriveScale::Reflectance;
        drives.remove(usualName(Role::SmoothnessMap));
        drive(Role::SmoothnessMap, find(Role::SmoothnessMap, "_SpecGlossMap"));
    }

    const Shader &m_shader;
    UnityLink &m_link;
    QHash<QString, const Property *> m_shown;
    QHash<QString, const Property *> m_hidden;
};

/// A shared shader's comment has no material's values, so the .mat also holds those that the shader does not read.
void takeUndeclaredValues(Look &look, const UnityLink &link)
{
    for (const Property &held : link.properties) {
        const Property *own = held.has(leftoverAttribute) ? look.effect.property(held.name) : nullptr;
        if (!own || own->type == PropertyType::Texture || look.values.contains(own->name)
            || link.drives.contains(own->name))
            continue;
        if (const auto value = validated(*own, link.values[held.name]))
            look.values.insert(own->name, *value);
    }
}

} // namespace

UnityLink linkOf(const Shader &shader)
{
    UnityLink link{.shaderName = shader.name, .isGamma = shader.translation.isGamma};
    for (Property property : shader.properties) {
        if (link.values.contains(property.name))
            continue;
        if (declaredType(property, {}) == "Int")
            property.type = PropertyType::Float; // Unity stores an Int as a float
        if (shader.exported && property.type == PropertyType::Texture)
            property.defaultValue =
                shader.exported->texture(shader.translation.names.key(property.name, property.name));
        link.values.insert(property.name, property.defaultValue);
        link.properties.append(asShown(property));
    }
    return link;
}

Look previewOf(const Shader &shader, UnityLink link)
{
    Look look = shader.exported.value_or(Look{.alphaMode = shader.alphaMode, .twoSided = shader.twoSided});
    Recogniser recogniser(shader, link);
    if (shader.exported) {
        recogniser.driveSameNames(look.effect);
        takeUndeclaredValues(look, link);
    } else {
        look.effect = builtinEffect(effectNameFor(recogniser.recognise()));
    }
    // The keywords stay as they were read, as in Unity, even where a value disagrees with its keyword.
    const QStringList names = link.values.keys();
    setUnityLink(look, std::move(link));
    applyDrives(look);
    applyModes(look, names);
    return look;
}

} // namespace glint::unity
