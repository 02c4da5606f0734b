#include "core/scene/model.h"

#include <span>

namespace glint {

Box Model::bounds() const
{
    Box box;
    for (const PartPlacement &placement : placements) {
        if (placement.piece < 0 || pieces[placement.piece].isVisible)
            box.add(parts[placement.part].bounds.transformed(placement.modelFromPart));
    }
    return box;
}

Vertex Model::vertexIn(ColorSpace space, size_t index) const
{
    Vertex vertex = vertices[index];
    if (decodesColorsIn(space))
        vertex.color = decodeSrgb(vertex.color);
    return vertex;
}

void Model::finishPart(int material)
{
    Part part{.firstIndex = parts.isEmpty() ? 0 : parts.last().firstIndex + parts.last().indexCount,
              .material = material};
    part.indexCount = quint32(indices.size()) - part.firstIndex;
    for (const quint32 index : std::span(indices).subspan(part.firstIndex))
        part.bounds.add(glm::dvec3(vertices[index].position));
    parts.append(part);
}

} // namespace glint
