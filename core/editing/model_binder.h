#pragma once

#include "core/assets/assets.h"

#include <QHash>
#include <QSet>

namespace glint {

/// Brings the materials of nodes' models into a scene, as Home::Model. Nodes with the same model share them.
class ModelBinder
{
public:
    ModelBinder(Scene &scene, Assets &assets, Problems &warnings);

    /// Further nodes with the same models get the materials that these have.
    void learnFrom(const NodeList &nodes);
    bool hasUnboundMaterials(const Node &node) const;
    /// Reads the node's model, and fills the gaps in its `partMaterials` unless one material covers it all.
    Result<void> bind(Node &node);

private:
    Scene &m_scene;
    Assets &m_assets;
    Problems &m_warnings;
    QHash<QString, std::shared_ptr<const Model>> m_models;
    QHash<std::pair<QString, QString>, Id> m_bound; ///< By the model's file and its name for the material.
};

} // namespace glint
