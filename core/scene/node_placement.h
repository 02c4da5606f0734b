#pragma once

#include "core/scene/node.h"

namespace glint {

// Putting a node somewhere in the world, whatever it hangs from. Under a parent of no size, nothing changes.

void moveTo(Node &node, const glm::dmat4 &worldFromParent, const glm::dvec3 &position);
/// Makes a node's light travel in a direction.
void aim(Node &node, const glm::dmat4 &worldFromParent, const glm::dvec3 &direction);
/// Counter-clockwise around a unit axis through the pivot. The node keeps its scale.
void turn(Node &node, const glm::dmat4 &worldFromParent, const glm::dvec3 &pivot, const glm::dvec3 &axis,
          double degrees);

glm::dmat4 rotationAround(const glm::dvec3 &pivot, const glm::dvec3 &axis, double degrees);

/// A light that moves nothing else when it moves.
bool isBareLight(const Node &node);

} // namespace glint
