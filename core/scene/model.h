#pragma once

#include "core/scene/camera.h"
#include "core/scene/color.h"
#include "core/scene/node.h"

#include <vector>

namespace glint {

/// Laid out as the GPU reads it.
struct Vertex
{
    glm::vec3 position{0};
    glm::vec3 normal{0};
    glm::vec2 uv{0};               ///< (0, 0) is an image's bottom left corner.
    glm::vec4 tangent{1, 0, 0, 1}; ///< bitangent = w * cross(normal, tangent)
    glm::vec4 color{1};
};

/// Triangles that share a material. Front faces wind counter-clockwise.
struct Part
{
    quint32 firstIndex = 0;
    quint32 indexCount = 0;
    int material = -1; ///< Into Model::materials; -1 for a built-in shape, which has none.
    Box bounds;
};

/// A part may stand in many places.
struct PartPlacement
{
    int part = 0;
    glm::dmat4 modelFromPart{1};
    int piece = -1; ///< Into Model::pieces, if the model has any.
};

/// What the editor calls a part: one of the file's objects, or as much of one as has the same material.
struct Piece
{
    QString name;          ///< No other piece of the model has it.
    bool isVisible = true; ///< Until a scene says otherwise.
};

/// Another set of materials for a model.
struct Variant
{
    QString name;
    QMap<int, int> materials; ///< By part. The other parts keep their own.
};

/// A light or a camera of the model's file, in the model's space. A scene takes them only when asked to.
struct ModelLight
{
    QString name;
    glm::dvec3 position{0};
    Light light;
};

struct ModelCamera
{
    QString name;
    Camera camera;
};

/// An immutable asset that scenes only name.
struct Model
{
    std::vector<Vertex> vertices;
    std::vector<glm::vec2> secondUvs; ///< One for each vertex, or none: the first set then serves as the second.
    std::vector<quint32> indices;
    QList<Part> parts;
    QList<PartPlacement> placements;
    QList<Piece> pieces;
    QList<Material> materials;
    QList<int>
        gltfMaterials; ///< For each of those, its number in the glTF file, if the model is one; -1 for none.
    QList<Variant> variants;
    QList<ModelLight> lights;
    QList<ModelCamera> cameras;
    QList<QByteArray> embeddedImages; ///< Each as an image file's bytes.
    double metresPerUnit = 1;
    bool hasSrgbColors = false; ///< Its vertices' colours are not linear.

    /// Counts each part once, however often it is placed.
    qsizetype triangleCount() const { return qsizetype(indices.size() / 3); }
    /// Of the pieces that are visible at first.
    Box bounds() const;
    bool decodesColorsIn(ColorSpace space) const { return hasSrgbColors && space == ColorSpace::Linear; }
    /// A vertex as a scene in that colour space draws it.
    Vertex vertexIn(ColorSpace space, size_t index) const;
    /// Makes a part of all the indices that belong to none yet.
    void finishPart(int material);
};

} // namespace glint
