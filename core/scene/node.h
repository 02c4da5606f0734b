#pragma once

#include "core/scene/material.h"
#include "core/scene/node_list.h"

#include <functional>

namespace glint {

enum class LightType { Point, Directional, Spot };
enum class Falloff { Soft, Exponential, Linear, DirectX, Unity, Urp, None };

struct Light
{
    LightType type = LightType::Point;
    Color color{1};
    double intensity = 1;
    double radius = 5;
    Falloff falloff = Falloff::Soft;
    glm::dvec3 coefficients{0, 0, 2};
    glm::dvec3 direction{0, 0, -1}; ///< The way the light travels, in its node's space.
    double innerAngle = 20;         ///< Half-angles, in degrees.
    double outerAngle = 30;
    std::optional<bool> shadows; ///< Whether it is to cast them. Unstated, shadowCasters() decides.
    Extras extras;

    bool operator==(const Light &) const = default;
};

enum class Follow { Parent, Camera, Sky };

/// What a scene has changed about one of a model's pieces.
struct PieceChange
{
    std::optional<bool> isVisible;
    Id material = Id::None; ///< It wins over the node's other materials.

    bool operator==(const PieceChange &) const = default;
};

struct Entity;

struct Node
{
    Id id = Id::None;
    QString name;
    bool enabled = true;
    glm::dvec3 position{0};
    glm::dvec3 rotation{0}; ///< Degrees, counter-clockwise.
    glm::dvec3 scale{1};
    Follow follow = Follow::Parent;

    QString mesh;                      ///< "builtin:..." or an absolute path; empty for none.
    int segments = 0;                  ///< Of a built-in shape; 0 for its default.
    Id material = Id::None;            ///< Replaces all of the model's own materials.
    QMap<QString, Id> partMaterials;   ///< By the model's name for the material that each replaces.
    QMap<QString, PieceChange> pieces; ///< By name. None is without a change.
    QString variant;                   ///< One of the model's sets of materials; empty for its usual one.
    QStringList variants;              ///< Those that the model offers. They are not stored.

    std::optional<Light> light;
    NodeList children;
    std::shared_ptr<const Entity> entity; ///< Set when the node is an instance of a .gentity.
    Extras extras;

    /// T Ry Rx Rz S, on column vectors.
    glm::dmat4 parentFromNode() const;
    /// Sets position, rotation and scale from a matrix. Shear is lost.
    void setParentFromNode(const glm::dmat4 &matrix);
    /// Passes each material that the node names through `change`, and forgets those that become Id::None.
    void changeMaterials(const std::function<Id(Id)> &change);
    /// Each material that the node names, even if another covers it.
    QList<Id> namedMaterials() const;
    bool operator==(const Node &) const;
};

/// A node kept in a file of its own, which many nodes can be instances of.
struct Entity
{
    QString file;
    Node prototype;
    bool isEdited = false; ///< The prototype differs from the version of the file that `link` names.
    FileLink link;
};

const Node &NodeList::Iterator::operator*() const
{
    return (*m_run)[m_offset];
}

NodeList::Iterator &NodeList::Iterator::operator++()
{
    if (++m_offset == m_run->size())
        *this = Iterator(m_run + 1);
    return *this;
}

NodeList::Iterator NodeList::begin() const
{
    return Iterator(m_runs.constData());
}

NodeList::Iterator NodeList::end() const
{
    return Iterator(m_runs.constData() + m_runs.size());
}

} // namespace glint
