#pragma once

#include "core/glb/materials.h"

namespace glint::glb {

/// A node with a name and a transform; nothing if the matrix shears or flattens, which a node cannot.
std::optional<Js> nodeJson(const QString &name, const glm::dmat4 &parentFromNode);

/// Writes placed parts from the vertices that Glint draws. Parts that are placed again share their data.
class MeshWriter
{
public:
    MeshWriter(Document &document, TextureWriter &textures, const Scene &scene)
        : m_document(document), m_textures(textures), m_scene(scene)
    {
    }

    /// Gives the number of its node.
    int add(const Instance &instance);

private:
    Js addPrimitive(const Instance &instance, const glm::dmat4 &baked, bool withColors, bool withTangents);
    int addMaterial(const Material &material, const MeshOffer &offer);
    template<class Item>
    int addAccessor(const std::vector<Item> &items);

    Document &m_document;
    TextureWriter &m_textures;
    const Scene &m_scene;
    std::map<const Model *, MeshOffer> m_offers;
    std::map<std::pair<const Material *, MeshOffer>, int> m_materials;
    std::map<std::tuple<const Model *, int, bool, bool>, Js> m_primitives;
    std::map<std::tuple<const Model *, int, int>, int> m_meshes;
};

} // namespace glint::glb
