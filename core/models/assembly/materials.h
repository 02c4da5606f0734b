#pragma once

#include "core/models/assembly/import.h"
#include "core/scene/roles.h"

namespace glint {

/// One of a model file's materials, in Glint's terms. Its textures' paths are as written, but absolute.
struct SourceMaterial
{
    QString name;
    Look look;
    bool isStandIn = false;   ///< For triangles that the file gives no material.
    bool statesSides = false; ///< The format says whether back faces show.
};

SourceMaterial standInMaterial(const QString &name = {});

/// A linear colour as a picker shows it, to six digits.
Color pickedColor(const Color &linear);

/// Under so great an index of refraction, what a non-metal reflects is its tint. glTF writes it as 0.
constexpr double mirrorIor = 10000;

/// What OBJ, FBX, Collada and their like say about a surface.
struct StatedMaterial
{
    QString name;
    bool hasLinearColors = false; ///< If not, they are as a picker shows them.
    std::optional<glm::dvec3> diffuse;
    std::optional<glm::dvec3> specular;
    std::optional<glm::dvec3> emission;
    std::optional<double> exponent;
    std::optional<double> opacity;
    std::optional<double> bumpScale;
    Texture diffuseMap;
    Texture specularMap;
    Texture emissionMap;
    Texture normalMap; ///< Or a grey bump map.
    Texture heightMap;
    Texture opacityMap;

    // Any of these makes the material a physical one. A map takes the place of its number.
    std::optional<double> roughness;
    std::optional<double> metallic;
    Texture roughnessMap;
    Texture glossMap;
    Texture metallicMap;
    Texture occlusionMap;
    QMap<Role, Value> lobes; ///< Further values of `ggx`, with linear colours.

    bool isPhysical() const;
    /// Takes what Blender calls Specular, of which 0.5 is the usual.
    void setSpecularLevel(double level);
    /// Takes a map of a highlight's sharpness. Blender puts its roughness there, and other files say so by name.
    void setShininessMap(const Texture &map, bool isFromBlender);
};

/// As `ggx` if it is physical, else as `blinn-phong`.
SourceMaterial convertMaterial(const StatedMaterial &stated, Import &import);

/// Says that a material has a map or a value that is not drawn. `what` is the file's word for it.
void warnOfUnused(const QString &what, const QString &material, Import &import, const Place &place = {});

} // namespace glint
