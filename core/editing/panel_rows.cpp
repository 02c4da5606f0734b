#include "core/editing/panel_rows.h"

#include "core/editing/shared_tiling.h"
#include "core/editing/texture_parts.h"
#include "core/scene/needs.h"
#include "core/scene/roles.h"
#include "core/shading/library.h"

#include <algorithm>

namespace glint {
namespace {

/// What [MapOf] names. A surface map that an effect declares again keeps its value.
QString valueNamedBy(const Property &map)
{
    const QList<Property> &surface = shaderLibrary().surfaceProperties;
    const auto standard = std::ranges::find(surface, map.name, &Property::name);
    const Attribute *stated = (map.has("MapOf") || standard == surface.end() ? map : *standard).attribute("MapOf");
    return stated ? stated->arguments.value(0) : QString();
}

/// Sorts the shown properties of one material into rows and pop-overs.
class RowPlanner
{
public:
    RowPlanner(const Scene &scene, Id material, GlossWord word)
        : m_scene(scene), m_look(scene.material(material)->look), m_material(material), m_word(word),
          m_settings(materialSettings(scene, material))
    {
        for (const Setting &setting : std::as_const(m_settings)) {
            if (setting.group == Setting::Group::Property)
                m_shown.insert(setting.name, m_look.effect.property(setting.name));
        }
        for (const Property &map : m_look.effect.properties)
            pairUp(map);
    }

    QList<PanelRow> rows() const
    {
        QList<PanelRow> rows;
        for (const Setting &setting : m_settings) {
            const Property *property =
                setting.group == Setting::Group::Property ? m_shown.value(setting.name) : nullptr;
            if (!property)
                rows.append({setting});
            else if (const std::optional<PanelRow> row = rowAt(*property))
                rows.append(*row);
        }
        putMostTunedFirst(rows);
        if (!mapsSharingTiling(m_look).isEmpty())
            rows.insert(placeOfTiling(rows), {{Setting::Group::Material, m_material, tilingSettings()[0].name}});
        return rows;
    }

    QList<PanelRow> detailsOf(const QString &mapName) const
    {
        QList<PanelRow> rows;
        const Property *map = m_shown.value(mapName);
        if (map && shiftOf(*map))
            rows.append(multiplierRow(*m_values[map]));
        for (const Property &property : m_look.effect.properties) {
            if (map && m_shown.contains(property.name) && holderOf(property) == map && &property != shiftOf(*map))
                rows.append({settingOf(property)});
        }
        return rows;
    }

private:
    void pairUp(const Property &map)
    {
        if (map.type != PropertyType::Texture || !m_shown.contains(map.name))
            return;
        const Property *value = m_shown.value(valueNamedBy(map));
        if (value && value->type != PropertyType::Texture && !value->isFeature() && !m_maps.contains(value)) {
            m_maps.insert(value, &map);
            m_values.insert(&map, value);
        }
    }

    Setting settingOf(const Property &property) const
    {
        return worded(m_scene, {Setting::Group::Property, m_material, property.name}, m_word);
    }

    /// Whether the value does nothing without the map, as a normal map's strength.
    static bool servesMap(const Property &value, const Property &map)
    {
        return value.needs() == map.name || roleOf(value) == Role::NormalStrength;
    }

    /// A multiplier can only darken a map, so a mapped smoothness has its shift on the row.
    const Property *shiftOf(const Property &map) const
    {
        const Property *shift = roleOf(map) == Role::SmoothnessMap ? glossShift(m_look) : nullptr;
        return shift && m_values.contains(&map) && m_shown.contains(shift->name) ? shift : nullptr;
    }

    /// The map in whose pop-over a property stands, or null.
    const Property *holderOf(const Property &property) const
    {
        if (property.type == PropertyType::Texture || property.isFeature() || m_maps.contains(&property))
            return nullptr;
        for (const Property *map : m_values.keys()) {
            if (shiftOf(*map) == &property)
                return map;
        }
        const Property *needed = m_shown.value(property.needs());
        return needed && needed->type == PropertyType::Texture ? needed : nullptr;
    }

    /// A pair stands where its value does, unless the value comes and goes with the map.
    std::optional<PanelRow> rowAt(const Property &property) const
    {
        if (const Property *map = m_maps.value(&property))
            return servesMap(property, *map) ? std::nullopt : std::optional(pairRow(property, *map));
        if (const Property *value = m_values.value(&property))
            return servesMap(*value, property) ? std::optional(pairRow(*value, property)) : std::nullopt;
        return holderOf(property) ? std::nullopt : std::optional(PanelRow{settingOf(property)});
    }

    PanelRow pairRow(const Property &value, const Property &map) const
    {
        if (servesMap(value, map))
            return {settingOf(value), settingOf(map), map.label, value.label};
        if (const Property *shift = shiftOf(map))
            return {settingOf(*shift), settingOf(map), describe(m_scene, settingOf(value))->label, "Shift"};
        return {settingOf(value), settingOf(map)};
    }

    /// A smoothness multiplies its map only when it is read the same way round as that map.
    PanelRow multiplierRow(const Property &value) const
    {
        const Property *reversal = propertyFor(m_look.effect, Role::MapIsRoughness);
        const bool isRoughness = reversal && m_look.value(*reversal) != Value(0.0);
        const GlossWord word = isRoughness ? GlossWord::Roughness : GlossWord::Smoothness;
        return {.setting = worded(m_scene, settingOf(value), word), .label = "Multiplier"};
    }

    Role roleOfRow(const PanelRow &row) const
    {
        const Property *property =
            row.setting.group == Setting::Group::Property ? m_shown.value(row.setting.name) : nullptr;
        return property && !featureOf(m_look.effect, *property) ? roleOf(*property) : Role::None;
    }

    /// Every effect's list starts with the surface's properties. Gloss and metal go up beside the colours, and
    /// vertex colours down to the material's switches.
    void putMostTunedFirst(QList<PanelRow> &rows) const
    {
        using enum Role;
        const auto hasRole = [this](const QList<Role> &roles) {
            return [this, roles](const PanelRow &row) { return roles.contains(roleOfRow(row)); };
        };
        std::stable_partition(std::ranges::find_if(rows, hasRole({NormalMap, NormalStrength, EmissionColor})),
                              rows.end(),
                              hasRole({Exponent, Shininess, Smoothness, Roughness, SmoothnessShift, Metallic}));
        const auto colors = std::ranges::find_if(rows, hasRole({VertexColors}));
        if (colors != rows.end()) {
            const auto isSwitch = [](const PanelRow &row) {
                return row.setting.group != Setting::Group::Property;
            };
            std::rotate(colors, colors + 1, std::find_if(colors, rows.end(), isSwitch));
        }
    }

    /// Before the features and the material's switches.
    qsizetype placeOfTiling(const QList<PanelRow> &rows) const
    {
        const auto endsValues = [&](const PanelRow &row) {
            return row.setting.group != Setting::Group::Property || m_shown[row.setting.name]->isFeature()
                   || roleOfRow(row) == Role::VertexColors;
        };
        return std::ranges::find_if(rows.begin() + 1, rows.end(), endsValues) - rows.begin();
    }

    const Scene &m_scene;
    const Look &m_look;
    Id m_material;
    GlossWord m_word;
    QList<Setting> m_settings;
    QHash<QString, const Property *> m_shown;
    QHash<const Property *, const Property *> m_maps;   ///< By their values.
    QHash<const Property *, const Property *> m_values; ///< By their maps.
};

QStringList partsShownFor(const Property &slot)
{
    if (slot.textureKind == TextureKind::Cube)
        return {"filter", "srgb"};
    if (slot.has("Gradient"))
        return {"wrap", "filter", "srgb"};
    return (slot.has("Normal") ? QStringList{"flipGreen", "normals"} : QStringList())
           + (roleOf(slot) == Role::BaseMap ? QStringList{"opacity"} : QStringList())
           + (hasTiling(slot) ? QStringList{"scale", "offset", "rotation"} : QStringList())
           + QStringList{"wrap", "filter", "uv", "srgb"};
}

QList<PanelRow> textureDetails(const Scene &scene, const Setting &map, const Property &slot, GlossWord word)
{
    const auto texture = std::get<Texture>(read(scene, map));
    if (!texture.isSet() && !slot.has("Gradient"))
        return {};
    QList<PanelRow> rows;
    if (map.group == Setting::Group::Property)
        rows = RowPlanner(scene, map.owner, word).detailsOf(map.name);
    for (const QString &part : partsShownFor(slot)) {
        rows.append({.setting = {map.group, map.owner, map.name, part},
                     .label = part == "scale" ? "Tiling" : texturePart(slot, texture, part)->property.label});
    }
    return rows;
}

} // namespace

QList<PanelRow> plainRows(const QList<Setting> &settings)
{
    QList<PanelRow> rows;
    for (const Setting &setting : settings)
        rows.append({setting});
    return rows;
}

QList<PanelRow> materialRows(const Scene &scene, Id material, GlossWord word)
{
    return scene.material(material) ? RowPlanner(scene, material, word).rows() : QList<PanelRow>();
}

QList<PanelRow> detailRows(const Scene &scene, const Setting &setting, GlossWord word)
{
    const std::optional<Property> property = describe(scene, setting);
    if (!property)
        return {};
    if (property->type == PropertyType::Texture)
        return textureDetails(scene, setting, *property, word);
    QList<PanelRow> rows;
    if (setting.group == Setting::Group::Material && setting.name == tilingSettings()[0].name) {
        for (const TilingSetting &other : tilingSettings().mid(1))
            rows.append(PanelRow{{setting.group, setting.owner, other.name}});
    }
    return rows;
}

std::optional<int> chosenChannel(const Scene &scene, const Setting &map)
{
    const Material *material = map.group == Setting::Group::Property ? scene.material(map.owner) : nullptr;
    if (!material)
        return std::nullopt;
    static const QStringList channels{"Red", "Green", "Blue", "Alpha"};
    for (const Property &property : material->look.effect.properties) {
        if (property.needs() != map.name || !property.isNumber())
            continue;
        for (const Choice &option : enumChoices(property)) {
            if (channels.contains(option.label) && Value(option.name.toDouble()) == material->look.value(property))
                return int(channels.indexOf(option.label));
        }
    }
    return std::nullopt;
}

} // namespace glint
