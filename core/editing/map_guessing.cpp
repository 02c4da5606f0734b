#include "core/editing/map_guessing.h"

#include "core/editing/settings.h"
#include "core/editing/shared_tiling.h"
#include "core/scene/needs.h"
#include "core/scene/roles.h"
#include "core/shading/effects.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace glint {
namespace {

/// A kind of map, the words that texture packs name it by, and the values without which it would not show.
struct MapKind
{
    QString words;
    Role role;
    QMap<Role, Value> values;
};

const QList<MapKind> &mapKinds()
{
    static const QList<MapKind> kinds{
        {"albedo|diffuse|diff|basecolou?r|colou?r|col", Role::BaseMap},
        {"normals?(gl|dx)?|norm?|nrm|bump|n", Role::NormalMap},
        {"specular|spec|s", Role::SpecularMap},
        {"emissi(on|ve)|emit|glow", Role::EmissionMap, {{Role::EmissionColor, Color(1)}}},
        {"roughness|rough",
         Role::SmoothnessMap,
         {{Role::MapIsRoughness, 1.0}, {Role::SmoothnessChannel, 0.0}, {Role::Smoothness, 0.0}}},
        {"smoothness|gloss(iness)?",
         Role::SmoothnessMap,
         {{Role::MapIsRoughness, 0.0}, {Role::SmoothnessChannel, 0.0}, {Role::Smoothness, 1.0}}},
        {"metallic|metalness", Role::MetallicMap, {{Role::Metallic, 1.0}}},
        {"(ambient)?occlusion|ao", Role::OcclusionMap},
        {"height|displacement|disp", Role::HeightMap},
        {"clearcoat", Role::ClearcoatMap},
        {"anisotropy", Role::AnisotropyMap},
        {"iridescence", Role::IridescenceMap},
        {"transmission", Role::TransmissionMap},
        {"translucency", Role::TranslucencyMap},
        {"thickness", Role::ThicknessMap},
    };
    return kinds;
}

const MapKind &mapKindOf(const QString &file)
{
    static const QRegularExpression gap("[^a-z]+");
    QStringList words = QFileInfo(file).completeBaseName().toLower().split(gap, Qt::SkipEmptyParts);
    std::ranges::reverse(words); // "rough_wall_albedo": the last word counts most
    for (const QString &word : std::as_const(words)) {
        for (const MapKind &kind : mapKinds()) {
            const QRegularExpression pattern(QRegularExpression::anchoredPattern(kind.words));
            if (pattern.match(word).hasMatch())
                return kind;
        }
    }
    return mapKinds().first();
}

/// What an image needs in a slot of this role, whatever its name suggests.
QMap<Role, Value> valuesInSlot(Role role, const QString &file, GlossWord word)
{
    if (const MapKind &named = mapKindOf(file); named.role == role)
        return named.values;
    for (const MapKind &kind : mapKinds()) {
        const bool isRoughness = kind.values.value(Role::MapIsRoughness) == Value(1.0);
        if (kind.role == role && (role != Role::SmoothnessMap || isRoughness == (word == GlossWord::Roughness)))
            return kind.values;
    }
    return {};
}

bool glowsAlready(const Look &look, const Property &property)
{
    return roleOf(property) == Role::EmissionColor
           && glm::dvec3(std::get<Color>(look.value(property))) != glm::dvec3(0);
}

} // namespace

Result<void> applyImage(Scene &scene, Id material, const QString &file)
{
    const Look look = scene.material(material)->look;
    const MapKind &kind = mapKindOf(file);
    if (!propertyFor(look.effect, kind.role)) {
        return failure({file}, QString("%1 has no slot for this kind of map; choose the GGX effect, or drop it "
                                       "on the slot that you mean")
                                   .arg(effectLabel(look.effect.name)));
    }
    return applyImage(scene, {Setting::Group::Property, material, nameFor(look.effect, kind.role)}, file,
                      GlossWord::Roughness);
}

Result<void> applyImage(Scene &scene, const Setting &slot, const QString &file, GlossWord word)
{
    auto texture = std::get<Texture>(read(scene, slot));
    const bool wasEmpty = !texture.isSet();
    texture.image = {file};
    if (!wasEmpty || slot.group != Setting::Group::Property)
        return write(scene, slot, texture);

    const Look look = scene.material(slot.owner)->look;
    const Property &map = *look.effect.property(slot.name);
    const QMap<Role, Value> values = valuesInSlot(roleOf(map), file, word);
    return attempt([&] {
        require(write(scene, slot, withSharedTiling(look, map, texture)));
        for (const auto &[role, value] : values.asKeyValueRange()) {
            if (const Property *other = propertyFor(look.effect, role); other && !glowsAlready(look, *other))
                require(write(scene, {slot.group, slot.owner, other->name}, value));
        }
        if (const Property *feature = featureOf(look.effect, map); feature && look.value(*feature) == Value(0.0))
            require(write(scene, {slot.group, slot.owner, feature->name}, 1.0));
    });
}

} // namespace glint
