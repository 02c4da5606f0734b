#include "core/models/assembly/raw_mesh.h"
#include "core/scene/geometry.h"

#include <QVarLengthArray>

#include <algorithm>

namespace glint {
namespace {

/// A corner of a polygon that has been laid flat, counter-clockwise, in a ring of those not yet cut off.
struct Link
{
    glm::dvec2 point;
    qsizetype previous;
    qsizetype next;
};

using Ring = QVarLengthArray<Link, 16>;

Ring flatten(std::span<const RawMesh::Corner> polygon, std::span<const glm::vec3> positions)
{
    const auto count = qsizetype(polygon.size());
    const auto point = [&](qsizetype i) {
        return glm::dvec3(positions[polygon[i].position]) - glm::dvec3(positions[polygon[0].position]);
    };
    glm::dvec3 area(0);
    for (qsizetype i = 2; i < count; ++i)
        area += glm::cross(point(i - 1), point(i));

    // Dropping an axis, unlike projecting, keeps points that are in line exactly so.
    const glm::dvec3 size = glm::abs(area);
    const int dropped = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    Ring ring;
    for (qsizetype i = 0; i < count; ++i) {
        const glm::dvec3 p = point(i);
        ring.append({{p[(dropped + 1) % 3], p[(dropped + 2) % 3] * glm::sign(area[dropped])},
                     (i + count - 1) % count,
                     (i + 1) % count});
    }
    return ring;
}

/// Positive for a left turn at b.
double turn(const glm::dvec2 &a, const glm::dvec2 &b, const glm::dvec2 &c)
{
    return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}

double turnAt(const Ring &ring, qsizetype i)
{
    return turn(ring[ring[i].previous].point, ring[i].point, ring[ring[i].next].point);
}

/// Only a corner that does not turn left can lie inside a would-be ear.
bool isEar(const Ring &ring, qsizetype tip, std::span<const qsizetype> dents)
{
    const glm::dvec2 a = ring[ring[tip].previous].point;
    const glm::dvec2 b = ring[tip].point;
    const glm::dvec2 c = ring[ring[tip].next].point;
    return turn(a, b, c) > 0 && std::ranges::none_of(dents, [&](qsizetype dent) {
               const glm::dvec2 p = ring[dent].point;
               return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
           });
}

} // namespace

// Ear clipping, after Meisters, "Polygons Have Ears". A convex polygon comes out as a fan from its first corner.
void RawMesh::addPolygon(std::span<const Corner> polygon, Face face)
{
    const auto addTriangle = [&](qsizetype a, qsizetype b, qsizetype c) {
        for (const qsizetype i : {a, b, c})
            corners.push_back(polygon[i]);
        faces.push_back(face);
    };
    if (polygon.size() == 3) {
        addTriangle(0, 1, 2);
        return;
    }

    Ring ring = flatten(polygon, positions);
    QVarLengthArray<qsizetype, 16> dents;
    for (qsizetype i = 0; i < ring.size(); ++i) {
        if (turnAt(ring, i) <= 0)
            dents.append(i);
    }
    // A polygon that crosses itself may have no ear. What is left of it then becomes a fan.
    bool hasEars = true;
    qsizetype tip = 1;
    for (qsizetype left = ring.size(); left >= 3; --left) {
        for (qsizetype tried = 0; hasEars && left > 3 && !isEar(ring, tip, dents); tip = ring[tip].next)
            hasEars = ++tried < left;
        const Link cut = ring[tip];
        addTriangle(cut.previous, tip, cut.next);
        ring[cut.previous].next = cut.next;
        ring[cut.next].previous = cut.previous;
        if (hasEars) {
            dents.removeIf([&](qsizetype dent) {
                return (dent == cut.previous || dent == cut.next) && turnAt(ring, dent) > 0;
            });
        }
        tip = cut.next;
    }
}

} // namespace glint
