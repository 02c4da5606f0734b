#pragma once

#include "core/models/gltf/accessors.h"

namespace draco {
class Mesh;
}

namespace glint::gltf {

/// The vertices and triangles of a mesh's primitive, whether they lie in accessors or are compressed with Draco.
class Primitive
{
public:
    Primitive(File &file, Element json);

    /// One for each vertex; none if the primitive lacks the attribute. Vertices of no triangle may be left out.
    Items attribute(const QByteArray &name, size_t leastWidth, size_t mostWidth) const;
    /// The items for each vertex of an accessor that is no attribute, such as a morph target's.
    Items perVertex(const Element &index, size_t leastWidth, size_t mostWidth) const;
    /// Three for each triangle, all in range. Strips and fans are taken apart.
    const std::vector<uint32_t> &triangles() const { return m_triangles; }

private:
    std::vector<uint32_t> readTriangles() const;
    void keepNamedVertices();
    std::vector<uint32_t> corners() const;

    File &m_file;
    Element m_json;
    Element m_dracoJson;
    std::shared_ptr<draco::Mesh> m_draco;
    size_t m_vertexCount = 0;
    std::vector<uint32_t> m_triangles;
    std::vector<uint32_t> m_kept; ///< None for all.
};

/// Whether a primitive has positions, and is neither points nor lines.
bool hasTriangles(const Element &primitive);

} // namespace glint::gltf
