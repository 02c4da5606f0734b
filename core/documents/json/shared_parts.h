#pragma once

#include "core/json/reading.h"
#include "core/scene/scene.h"

#include <QHash>
#include <QSet>

namespace glint {

/// In all of a scene's snapshots together. Each takes about a microsecond to open or to save.
constexpr qsizetype maxSharedNodes = 10'000'000;
QString tooManySharedNodes();

/// The nodes and materials that a snapshot has in common with its base, which is the scene itself or an earlier
/// snapshot. The file holds those once.
class SharedParts
{
public:
    /// Both scenes must outlive it. `holder` is the file that is being written.
    SharedParts(const Scene &pinned, const Scene &base, const QString &holder);

    /// Roughly the lines that sharing saves.
    qsizetype saving() const { return m_saving; }
    qsizetype nodeCount() const { return m_nodes.size(); }
    bool has(const Material &material) const { return m_materials.contains(material.id); }
    /// A list in which each run of shared nodes is a reference, and any other node what `spell` makes of it.
    Json nodesJson(const NodeList &nodes, const std::function<Json(const Node &)> &spell) const;
    static Json materialJson();

private:
    struct Place
    {
        const Node *node = nullptr;
        Id parent = Id::None;
        qsizetype row = 0;
    };

    void index(const NodeList &nodes, Id parent);
    void findShared(const NodeList &nodes, const QSet<Id> &usable);
    Json runJson(const Place &first, qsizetype count) const;

    QHash<Id, Place> m_places; ///< In the base.
    QSet<Id> m_nodes;
    QSet<Id> m_materials;
    qsizetype m_saving = 0;
};

/// Whether a snapshot's node or material is such a reference.
bool refersToBase(const JsonAt &at);
/// The nodes that a reference names, as far as the base has them. It throws a Rejection at a malformed one.
NodeList nodesReferredTo(const JsonAt &at, const Scene &base);

/// Of a scene's nodes and materials, whatever their layout and comments. It shows whether another program has
/// changed what snapshots refer to.
QString digestOfParts(const Json *materials, const Json *nodes);

} // namespace glint
