#pragma once

#include "core/models/import.h"
#include "core/scene/material.h"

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

/// What OBJ, FBX, Collada and their like say about a surface.
struct ClassicMaterial
{
    QString name;
    std::optional<glm::dvec3> diffuse;
    std::optional<glm::dvec3> specular;
    std::optional<glm::dvec3> emission;
    std::optional<double> exponent;
    std::optional<double> opacity;
    std::optional<double> bumpScale;
    Texture diffuseMap;
    Texture specularMap;
    Texture emissionMap;
    Texture normalMap;
    Texture opacityMap;
};

/// As `blinn-phong`.
SourceMaterial convertMaterial(const ClassicMaterial &classic, Import &import);

} // namespace glint
