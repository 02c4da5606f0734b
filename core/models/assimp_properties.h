#pragma once

#include "core/models/assembly/materials.h"
#include "core/models/fbx_objects.h"

#include <assimp/material.h>

struct aiScene;

namespace glint {

/// The formats whose numbers Assimp passes on with a meaning of their own.
enum class Dialect { Fbx, Collada, Studio3ds, Bare, Other };

/// What Assimp read, and what is known of the file besides.
struct AssimpFile
{
    const aiScene &scene;
    Dialect dialect = Dialect::Other;
    bool isFromBlender = false;
    FbxObjects fbx;
};

/// The numbers, in the file, of the UV sets that a material's textures use. The colour map's comes first. Saved
/// scenes rely on that, as their own textures use the first set.
QList<unsigned> uvSetsOf(const aiScene &scene, unsigned material);

/// One material's values and maps, by Assimp's keys.
class AssimpProperties
{
public:
    AssimpProperties(const AssimpFile &file, unsigned material, Import &import);

    QString name() const;
    bool has(const QByteArray &key) const;
    std::optional<double> number(const QByteArray &key) const;
    std::optional<glm::dvec3> color(const QByteArray &key) const;
    /// The first of these kinds that the material has.
    Texture map(std::initializer_list<aiTextureType> types) const;
    /// The map that an FBX file has on one of its own properties.
    Texture fbxMap(const QByteArray &property) const;
    /// Notes a map that the file itself has switched off.
    void passOver(const Texture &map) { m_passedOver.append(map.image); }
    void warnOfUnused(const QString &what) const;
    /// Warns of each image that the material names and `look` does not.
    void warnOfUnusedMaps(const Look &look) const;

private:
    QString text(const char *key, unsigned type, unsigned index) const;
    ImageRef imageNamed(const QString &written) const;
    /// `keyOf` gives the key for "file", "uvwsrc" and their like.
    Texture readMap(const std::function<QByteArray(const char *)> &keyOf, unsigned type) const;

    const AssimpFile &m_file;
    const aiMaterial &m_material;
    QList<unsigned> m_uvSets;
    Import &m_import;
    QList<ImageRef> m_passedOver;
};

} // namespace glint
