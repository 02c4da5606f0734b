#pragma once

#include "core/scene/material.h"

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

    QString mesh;                    ///< "builtin:..." or an absolute path; empty for none.
    int segments = 0;                ///< Of a built-in shape; 0 for its default.
    Id material = Id::None;          ///< Replaces all of the model's own materials.
    QMap<QString, Id> partMaterials; ///< By the model's name for the material that each replaces.

    std::optional<Light> light;
    QList<Node> children;
    std::shared_ptr<const Entity> entity; ///< Set when the node is an instance of a .gentity.
    Extras extras;

    /// T Ry Rx Rz S, on column vectors.
    glm::dmat4 parentFromNode() const;
    /// Sets position, rotation and scale from a matrix. Shear is lost.
    void setParentFromNode(const glm::dmat4 &matrix);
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

} // namespace glint
