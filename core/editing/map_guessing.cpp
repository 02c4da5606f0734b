#include "core/editing/map_guessing.h"

#include "core/editing/settings.h"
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

const MapKind &mapKindOf(const QString &file)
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
    static const QRegularExpression gap("[^a-z]+");
    QStringList words = QFileInfo(file).completeBaseName().toLower().split(gap, Qt::SkipEmptyParts);
    std::ranges::reverse(words); // "rough_wall_albedo": the last word counts most
    for (const QString &word : std::as_const(words)) {
        for (const MapKind &kind : kinds) {
            const QRegularExpression pattern(QRegularExpression::anchoredPattern(kind.words));
            if (pattern.match(word).hasMatch())
                return kind;
        }
    }
    return kinds.first();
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
    Texture texture = textureFor(look, kind.role);
    QMap<Role, Value> values = texture.isSet() ? QMap<Role, Value>() : kind.values;
    texture.image = {file};
    values.insert(kind.role, texture);
    return attempt([&] {
        for (const auto &[role, value] : values.asKeyValueRange()) {
            if (const Property *property = propertyFor(look.effect, role))
                require(write(scene, {Setting::Group::Property, material, property->name}, value));
        }
        if (const Property *feature = featureOf(look.effect, *propertyFor(look.effect, kind.role));
            feature && look.value(*feature) == Value(0.0))
            require(write(scene, {Setting::Group::Property, material, feature->name}, 1.0));
    });
}

} // namespace glint
