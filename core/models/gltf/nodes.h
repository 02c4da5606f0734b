#pragma once

#include "core/models/assembly/pieces.h"
#include "core/models/gltf/file.h"

namespace glint::gltf {

/// A node of the scene that is shown.
struct PlacedNode
{
    int index = 0;
    Element json;
    bool isVisible = true;
    QList<Piece> pieces; ///< One for each primitive of its mesh.
};

/// The tree of a file's nodes, in its rest pose. Bad input throws a Rejection.
class NodeTree
{
public:
    explicit NodeTree(File &file);

    /// The numbers of the nodes at the top of the scene that is shown: the one that the file names, else its
    /// first. Without any, it is all the nodes that have no parent.
    const QList<int> &roots() const { return m_roots; }
    /// Parents come before their children.
    const QList<PlacedNode> &placed() const { return m_placed; }
    bool placesMeshes() const { return m_pieceCount > 0; }
    /// The same nodes with each after its children.
    const QList<Element> &childrenFirst() const { return m_childrenFirst; }
    /// For any node of the file.
    glm::dmat4 modelFromNode(const Element &index) const;
    glm::dmat4 modelFromNode(int index) const { return m_matrices[index]; }
    /// Where the copies of a node's mesh stand in the model: one, unless it is instanced.
    std::vector<glm::dmat4> copiesOf(const PlacedNode &node) const;

private:
    void findParents();
    void addMatrices(int node, const glm::dmat4 &modelFromParent, int depth);
    void place(int node, bool isParentVisible, PieceNames &names);

    File &m_file;
    Element m_nodes;
    std::vector<int> m_parents;
    std::vector<glm::dmat4> m_matrices;
    std::vector<bool> m_isReached;
    qsizetype m_pieceCount = 0;
    QList<int> m_roots;
    QList<PlacedNode> m_placed;
    QList<Element> m_childrenFirst;
};

} // namespace glint::gltf
