#pragma once

#include "core/motion/vertex_mover.h"

#include <span>

namespace glint {

/// Where a [Vertex] hook takes some meshes.
struct MovedBounds
{
    Box box;
    double reach = 0; ///< The farthest that a vertex was seen to go.
};

/// An estimate from at most `samples` of the vertices, in every pass. Each sample takes the next of `times`.
MovedBounds estimateMovedBounds(const VertexMover &mover, std::span<const Instance> instances,
                                std::span<const double> times, int samples);

/// The box around instances as their materials have them at a time.
Box movedBounds(const Scene &scene, const QList<Instance> &instances, Assets &assets, double time);

} // namespace glint
