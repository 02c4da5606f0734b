#include "core/models/assembly/raw_mesh.h"

#include "core/scene/geometry.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace glint {
namespace {

/// Faces that meet at more than this stay sharp: a hexagonal nut does, an eight-sided pipe does not.
constexpr float creaseDegrees = 50;

// The finalizer of Steele, Lea and Flood's SplitMix64.
uint64_t mix(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

uint64_t hashOf(const glm::vec3 &position)
{
    const auto bits = [](float number) { return uint64_t(std::bit_cast<uint32_t>(number + 0.0F)); }; // -0 is 0
    return mix(mix(bits(position.x) << 32 | bits(position.y)) + bits(position.z));
}

/// A corner, as one of those that meet at a position.
struct Wedge
{
    uint32_t corner;
    uint32_t smoothing;
    glm::vec3 normal; ///< Its face's; zero if that has no area.
    float angle;
};

Wedge wedgeAt(const RawMesh &raw, uint32_t corner)
{
    const auto point = [&](uint32_t step) {
        return glm::dvec3(raw.positions[raw.corners[corner - corner % 3 + (corner + step) % 3].position]);
    };
    const glm::dvec3 toNext = point(1) - point(0);
    const glm::dvec3 toLast = point(2) - point(0);
    const glm::dvec3 across = glm::cross(toNext, toLast);
    const double area = glm::length(across);
    return {corner, raw.faces[corner / 3].smoothing, area > 0 ? across / area : across,
            float(std::atan2(area, glm::dot(toNext, toLast)))};
}

bool isWithin(const Wedge &wedge, const glm::vec3 &direction, float cosine)
{
    return wedge.normal == glm::vec3(0) || glm::dot(wedge.normal, direction) >= cosine;
}

// Weighted by angle, after Thürmer and Wüthrich, "Computing Vertex Normals from Polygonal Facets".
template<class Filter>
glm::vec3 meanNormal(std::span<const Wedge> wedges, const Filter &counts)
{
    glm::vec3 sum(0);
    for (const Wedge &wedge : wedges)
        sum += counts(wedge) ? wedge.normal * wedge.angle : glm::vec3(0);
    return safeNormalize(sum);
}

void makeNormals(RawMesh &raw, std::span<const Wedge> wedges)
{
    static const float creaseCosine = std::cos(glm::radians(creaseDegrees));
    static const float halfCreaseCosine = std::cos(glm::radians(creaseDegrees / 2));
    constexpr size_t maxCompared = 1024; // the work grows with the square of this

    const glm::vec3 mean = meanNormal(wedges, [](const Wedge &) { return true; });
    const bool hasNoCrease = std::ranges::all_of(wedges, [&](const Wedge &wedge) {
        return wedge.smoothing != RawMesh::flat && wedge.smoothing == wedges.front().smoothing
               && isWithin(wedge, mean, halfCreaseCosine);
    });
    for (const Wedge &wedge : wedges) {
        if (raw.corners[wedge.corner].normal != RawMesh::none)
            continue;
        glm::vec3 normal = hasNoCrease || wedge.normal == glm::vec3(0) ? mean : wedge.normal;
        if (!hasNoCrease && wedge.smoothing != RawMesh::flat && wedges.size() <= maxCompared) {
            normal = meanNormal(wedges, [&](const Wedge &other) {
                return other.smoothing == wedge.smoothing && isWithin(other, normal, creaseCosine);
            });
        }
        if (normal == glm::vec3(0))
            normal = {0, 1, 0};
        if (raw.normals.empty() || raw.normals.back() != normal)
            raw.normals.push_back(normal);
        raw.corners[wedge.corner].normal = uint32_t(raw.normals.size() - 1);
    }
}

} // namespace

std::vector<uint32_t> RawMesh::weldedPositions() const
{
    std::vector<uint32_t> table(std::bit_ceil(positions.size() * 2 + 1), none);
    std::vector<uint32_t> welded(positions.size());
    const size_t mask = table.size() - 1;
    for (uint32_t index = 0; index < positions.size(); ++index) {
        size_t slot = hashOf(positions[index]) & mask;
        while (table[slot] != none && positions[table[slot]] != positions[index])
            slot = (slot + 1) & mask;
        if (table[slot] == none)
            table[slot] = index;
        welded[index] = table[slot];
    }
    return welded;
}

// In a closed surface every edge is walked once in each direction, so the hashes of the two directions cancel.
bool RawMesh::isSolid(std::span<const uint32_t> welded) const
{
    uint64_t balance = 0;
    double volume = 0;
    double magnitude = 0;
    for (size_t first = 0; first < corners.size(); first += 3) {
        glm::dmat3 points;
        for (int i = 0; i < 3; ++i) {
            const uint64_t from = welded[corners[first + i].position];
            const uint64_t to = welded[corners[first + (i + 1) % 3].position];
            balance += mix(from << 32 | to) - mix(to << 32 | from);
            points[i] = positions[from] - positions.front();
        }
        const double cone = glm::determinant(points);
        volume += cone;
        magnitude += std::abs(cone);
    }
    return balance == 0 && volume >= -1e-9 * magnitude;
}

void RawMesh::completeNormals(std::span<const uint32_t> welded)
{
    for (glm::vec3 &normal : normals) {
        const double length = glm::length(glm::dvec3(normal));
        normal = std::isnormal(length) ? glm::vec3(glm::dvec3(normal) / length) : glm::vec3(0);
    }
    bool isComplete = true;
    for (Corner &corner : corners) {
        if (corner.normal != none && normals[corner.normal] == glm::vec3(0))
            corner.normal = none;
        isComplete &= corner.normal != none;
    }
    if (isComplete)
        return;
    tangents.clear();

    // The corners at each position, as linked lists.
    std::vector<uint32_t> first(positions.size(), none);
    std::vector<uint32_t> next(corners.size());
    for (uint32_t corner = 0; corner < corners.size(); ++corner)
        next[corner] = std::exchange(first[welded[corners[corner].position]], corner);
    std::vector<Wedge> wedges;
    for (const uint32_t head : first) {
        wedges.clear();
        for (uint32_t corner = head; corner != none; corner = next[corner])
            wedges.push_back(wedgeAt(*this, corner));
        if (!wedges.empty())
            makeNormals(*this, wedges);
    }
}

} // namespace glint
