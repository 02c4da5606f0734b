#pragma once

#include "core/editing/model_binder.h"
#include "core/json/reading.h"

namespace glint {

/// Reads scenes and entities into a scene, with the materials that they name. It throws a Rejection at bad input.
class SceneReader
{
public:
    SceneReader(Scene &scene, Assets &assets, Problems &warnings);

    /// Fills an empty scene.
    void readScene(const JsonAt &at);
    /// The entity as the scene already has it, else as its file does.
    std::shared_ptr<const Entity> entity(const QString &file);
    /// The entity as a version of its file has it.
    Entity readEntity(const QString &file, const FileVersion &version);

private:
    void readMaterial(const JsonAt &at);
    Snapshot readSnapshot(const JsonAt &at, const JsonAt &whole);
    /// The scene that a snapshot shares parts with, if it names one.
    const Scene *baseOf(ObjectReader &snapshot, const JsonAt &whole);
    void takeUnlistedMaterialsOfBase();
    NodeList readNodes(const QList<JsonAt> &list);
    NodeList takeNodesOfBase(const JsonAt &at);
    Node readNode(const JsonAt &at, bool isWholeFile = false);
    Node instantiate(const JsonAt &at);
    void readMesh(const JsonAt &at, ObjectReader &object, Node &node);
    QMap<QString, PieceChange> readPieces(const JsonAt &at);
    Id materialNamed(const JsonAt &at);
    void countNodes(const JsonAt &at, int count);

    Scene &m_scene;
    Assets &m_assets;
    Problems &m_warnings;
    ModelBinder m_binder;
    QHash<QString, Id> m_listed; ///< The materials that a node can name.
    QMap<QString, std::shared_ptr<const Entity>> m_entities;
    QStringList m_openEntities;
    int m_nodeCount = 0;
    int m_instancedCount = 0;     ///< The nodes that entities brought, which the file's size does not bound.
    Id m_lastPinnedId = Id::None; ///< In any snapshot so far.
    /// The nodes that snapshots refer to. The file's size does not bound those either.
    qsizetype m_sharedCount = 0;
    int m_depth = 0;
    bool m_isSnapshot = false;
    const Scene *m_base = nullptr; ///< What this snapshot shares parts with. Those keep their ids.
    QSet<Id> m_takenFromBase;
    QString m_digest; ///< Of this scene's parts, once a snapshot has asked.
};

} // namespace glint
