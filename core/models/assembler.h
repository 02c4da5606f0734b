#pragma once

#include "core/models/import.h"
#include "core/models/materials.h"
#include "core/models/raw_mesh.h"
#include "core/scene/model.h"

namespace glint {

/// Makes a Model from what a reader found, so that every format is checked and completed in one way.
class Assembler
{
public:
    explicit Assembler(Import &import) : m_import(import) {}

    /// Adds a part for each material that the mesh uses, and gives their numbers. Its indices must be in range.
    QList<int> addParts(RawMesh raw);
    void place(int part, const glm::dmat4 &modelFromPart);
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

    Import &m_import;
    Model m_model;
    QMap<int, Usage> m_usages;
    bool m_hasPointsOrLines = false;
};

} // namespace glint
