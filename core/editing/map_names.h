#pragma once

#include <QStringList>

#include <optional>

namespace glint {

/// What an image is for in a material.
enum class MapPurpose {
    Unused,
    Color,
    Normal,
    NormalDirectX,
    Bump,
    Height,
    Roughness,
    Smoothness,
    Metallic,
    Occlusion,
    Specular,
    Opacity,
    Emission,
    OcclusionRoughnessMetallic,
    RoughnessMetallicOcclusion,
    MetallicRoughnessOcclusion,
    OcclusionRoughness,
    MetallicRoughness,  ///< As glTF packs them.
    MetallicSmoothness, ///< As Unity does.
    SpecularSmoothness,
    HdrpMask,
    Clearcoat,
    Anisotropy,
    Iridescence,
    Transmission,
    Translucency,
    Thickness,
};

struct MapPurposeInfo
{
    MapPurpose purpose;
    QString label;
    QString words; ///< A pattern for the words of a file's name, run together in lower case.
};

/// In the order of the enumeration.
const QList<MapPurposeInfo> &mapPurposes();

/// What a file's name says of it.
struct MapName
{
    QString whole; ///< Its words, in lower case.
    QString set;   ///< The words before the one that gives the purpose, which the maps of one material share.
    std::optional<MapPurpose> purpose; ///< Unused for a kind of map that no material takes, such as curvature.
    bool statesGreen = false;          ///< It says whether a normal map is for OpenGL or for DirectX.
    bool isUnreals = false;
    bool isDoubtful = false; ///< "rusty_metal" may be a colour map, and "wall_B" a bump map.
};

/// Knows the names that Substance, Poly Haven, ambientCG, Quixel, Unreal and Unity use. The last word that means
/// something counts: "rough_wall_albedo" is a colour.
MapName readMapName(const QString &file);

} // namespace glint
