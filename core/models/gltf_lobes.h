#pragma once

#include "core/models/gltf_textures.h"
#include "core/models/materials.h"
#include "core/scene/roles.h"

namespace glint {

/// What the extensions of one glTF material add to it. Colours are linear.
struct GltfLobes
{
    bool isUnlit = false;
    QMap<Role, Value> values;
    QMap<Role, GltfMap> maps;
    QMap<Role, int> channels; ///< Of the maps that hold one number: 0 is red, and 3 alpha.
};

/// A lobe that would change nothing is left out. Values that are wrong, and extensions that Glint does not draw,
/// get a warning that calls the material `label`.
GltfLobes readLobes(const QJsonObject &extensions, const QString &label, GltfTextures &textures, Import &import);

/// `uvSets` are the numbers of the material's sets of UVs, of which a mesh keeps the first two.
void applyLobes(const GltfLobes &lobes, const QList<unsigned> &uvSets, SourceMaterial &material, Import &import);

} // namespace glint
