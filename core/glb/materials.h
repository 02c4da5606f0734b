#pragma once

#include "core/glb/textures.h"

namespace glint::glb {

/// What a primitive offers its material.
struct MeshOffer
{
    QList<int> uvSets; ///< The file's numbers for its one or two sets, or none.
    bool hasTangents = true;

    auto operator<=>(const MeshOffer &other) const
    {
        return std::tie(uvSets, hasTangents) <=> std::tie(other.uvSets, other.hasTangents);
    }
    bool operator==(const MeshOffer &) const = default;
};

/// A look of `ggx` or `unlit` as a glTF material. Every number of an extension that is in use is stated.
Js materialJson(const Look &look, const MeshOffer &mesh, TextureWriter &textures);

/// Any material, with its name. The document is told what glTF cannot hold.
Js nearestMaterialJson(const Material &material, const MeshOffer &mesh, TextureWriter &textures,
                       Document &document);

} // namespace glint::glb
