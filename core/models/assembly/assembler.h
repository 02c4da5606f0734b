#pragma once

#include "core/models/assembly/import.h"
#include "core/models/assembly/materials.h"
#include "core/models/assembly/pieces.h"
#include "core/models/assembly/raw_mesh.h"
#include "core/scene/model.h"

namespace glint {

/// Makes a Model from what a reader found, so that every format is checked and completed in one way.
class Assembler
{
public:
    /// glTF's vertex colours are linear, and count even if all are black. Those of other formats are sRGB.
    enum class VertexColors { Linear, Srgb };

    Assembler(Import &import, VertexColors colors) : m_import(import), m_colors(colors) {}

    struct AddedPart
    {
        int part;
        int object;
        int material;
    };

    /// Adds a part for each material of each of the mesh's objects. Its indices must be in range.
    QList<AddedPart> addParts(RawMesh raw);
    /// Placements that give the same name make one piece.
    void place(int part, const glm::dmat4 &modelFromPart, const Piece &piece);
    void addVariant(const QString &name);
    void setInVariant(int variant, int part, int material);
    /// Notes that the file holds points or lines, which are not drawn.
    void skipPointsOrLines() { m_hasPointsOrLines = true; }
    /// `describe` is asked for each of the file's materials that has triangles.
    Model finish(const std::function<SourceMaterial(int material)> &describe);

private:
    /// What the triangles that use one of the file's materials have and lack.
    struct Usage
    {
        bool hasColors = false;
        bool lacksUvs = false;
        bool showsBacks = false;
    };

    void checkNumbers(RawMesh &raw);
    Material makeMaterial(const SourceMaterial &source, const Usage &usage);

    void finishPieces();

    Import &m_import;
    VertexColors m_colors;
    Model m_model;
    QMap<int, Usage> m_usages;
    QHash<QString, int> m_pieces;
    DistinctNames m_variantNames;
    bool m_hasPointsOrLines = false;
};

} // namespace glint
