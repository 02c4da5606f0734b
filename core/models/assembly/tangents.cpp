#include "core/models/assembly/tangents.h"

#include <QThread>

#include <algorithm>
#include <future>
#include <numbers>
#include <numeric>

namespace glint {
namespace {

// After Mikkelsen, "Simulation of Wrinkled Surfaces Revisited" (2008). The corners that meet at a position share a
// tangent if they have the same normal and UV, their triangles lie the same way round in the texture, and edges
// join them. That tangent is the mean, by angle, of the triangles' directions of U in the normal's plane.

struct TangentCorner
{
    uint32_t corner;
    uint32_t vertex;
    std::array<uint32_t, 2> neighbours; ///< The triangle's other vertices.
    int side;        ///< -1 where the texture is mirrored, and 0 if the triangle has no area in it.
    glm::vec3 share; ///< Of the mean.
    size_t group;
};

/// A corner that needs another tangent than its vertex was given.
struct TangentSplit
{
    uint32_t corner;
    glm::vec4 tangent;
};

/// What the triangles around a vertex add up to.
struct Fan
{
    uint32_t balance = 0; ///< The hashes of its edges, which cancel if it is closed.
    uint8_t sides = 0;    ///< A bit for each that its triangles have.

    /// Then all of its corners share one tangent, and no others do.
    bool isWhole() const { return balance == 0 && (sides == 0b001 || sides == 0b100); }
};

/// Abramowitz and Stegun's 4.4.46, which is right to the last digit of a float and far quicker than std::acos.
double angleOf(double cosine)
{
    const double x = std::min(std::abs(cosine), 1.0);
    double sum = 0;
    for (const double factor : {-0.0012624911, 0.0066700901, -0.0170881256, 0.0308918810, -0.0501743046,
                                0.0889789874, -0.2145988016, 1.5707963050})
        sum = sum * x + factor;
    const double acute = sum * std::sqrt(1 - x);
    return cosine < 0 ? std::numbers::pi - acute : acute;
}

class TangentMaker
{
public:
    TangentMaker(Model &model, size_t firstIndex, std::span<const uint32_t> places, size_t placeCount, UvSet uvSet)
        : m_model(model), m_corners(std::span(model.indices).subspan(firstIndex)), m_places(places),
          m_firstVertex(model.vertices.size() - places.size()), m_uvSet(uvSet), m_fans(places.size()),
          m_starts(placeCount + 2)
    {
        findFans();
        listOtherCorners();
    }

    void make()
    {
        constexpr size_t leastForAThread = 20'000;
        constexpr size_t mostThreads = 8; // each one looks at every corner
        const size_t places = m_starts.size() - 2;
        const size_t shares = std::clamp<size_t>(places / leastForAThread, 1,
                                                 std::min<size_t>(QThread::idealThreadCount(), mostThreads));
        std::vector<std::future<std::vector<TangentSplit>>> results;
        results.reserve(shares);
        for (size_t i = 0; i < shares; ++i) {
            const std::launch policy = i == 0 ? std::launch::deferred : std::launch::async | std::launch::deferred;
            results.push_back(std::async(policy, [=, this] {
                makeWhole(m_fans.size() * i / shares, m_fans.size() * (i + 1) / shares);
                return makeAt(places * i / shares, places * (i + 1) / shares);
            }));
        }
        std::vector<TangentSplit> splits;
        for (auto &result : results)
            std::ranges::copy(result.get(), std::back_inserter(splits));
        addCopies(splits);
    }

private:
    uint32_t placeOf(uint32_t vertex) const { return m_places[vertex - m_firstVertex]; }

    glm::vec2 uvOf(uint32_t vertex) const
    {
        return m_uvSet == UvSet::First ? m_model.vertices[vertex].uv : m_model.secondUvs[vertex];
    }

    bool isAlike(uint32_t a, uint32_t b) const
    {
        return a == b
               || (placeOf(a) == placeOf(b) && uvOf(a) == uvOf(b)
                   && m_model.vertices[a].normal == m_model.vertices[b].normal);
    }

    /// The corner's vertex, and then its triangle's other two.
    std::array<uint32_t, 3> verticesFrom(uint32_t corner) const
    {
        const uint32_t step = corner % 3;
        return {m_corners[corner], m_corners[step == 2 ? corner - 2 : corner + 1],
                m_corners[step == 0 ? corner + 2 : corner - 1]};
    }

    int sideOf(uint32_t corner) const
    {
        const auto [a, b, c] = verticesFrom(corner - corner % 3);
        if (placeOf(a) == placeOf(b) || placeOf(b) == placeOf(c) || placeOf(c) == placeOf(a))
            return 0;
        const glm::vec2 toB = uvOf(b) - uvOf(a);
        const glm::vec2 toC = uvOf(c) - uvOf(a);
        const float area = toB.x * toC.y - toB.y * toC.x;
        return int(area > 0) - int(area < 0);
    }

    /// Its triangle's direction of U in the normal's plane, as long as the corner's angle in that plane.
    glm::vec3 shareOf(uint32_t corner, int side) const
    {
        const auto [own, next, last] = verticesFrom(corner);
        const glm::dvec3 normal = m_model.vertices[own].normal;
        const auto edgeTo = [&](uint32_t other) {
            const glm::dvec3 edge = m_model.vertices[other].position - m_model.vertices[own].position;
            return edge - normal * glm::dot(normal, edge);
        };
        constexpr double tiny = 1e-300;
        const glm::dvec3 toNext = edgeTo(next);
        const glm::dvec3 toLast = edgeTo(last);
        const glm::dvec3 alongU =
            toNext * double(uvOf(last).y - uvOf(own).y) - toLast * double(uvOf(next).y - uvOf(own).y);
        const double angle = angleOf(glm::dot(toNext, toLast)
                                     / std::sqrt(glm::dot(toNext, toNext) * glm::dot(toLast, toLast) + tiny));
        return alongU * (side * angle / std::sqrt(glm::dot(alongU, alongU) + tiny));
    }

    void findFans()
    {
        const auto hash = [](uint32_t vertex) {
            return uint32_t((vertex + 1ULL) * 0x9e3779b97f4a7c15 >> 24) * (vertex | 1);
        };
        for (uint32_t first = 0; first < m_corners.size(); first += 3) {
            const auto side = uint8_t(1 << (sideOf(first) + 1));
            for (uint32_t corner = first; corner < first + 3; ++corner) {
                const auto [own, next, last] = verticesFrom(corner);
                m_fans[own - m_firstVertex].balance += hash(next) - hash(last);
                m_fans[own - m_firstVertex].sides |= side;
            }
        }
    }

    /// Those on borders and seams, by their places.
    void listOtherCorners()
    {
        for (const uint32_t vertex : m_corners) {
            if (!m_fans[vertex - m_firstVertex].isWhole())
                ++m_starts[placeOf(vertex) + 2];
        }
        std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
        m_byPlace.resize(m_starts.back());
        for (uint32_t corner = 0; corner < m_corners.size(); ++corner) {
            if (!m_fans[m_corners[corner] - m_firstVertex].isWhole())
                m_byPlace[m_starts[placeOf(m_corners[corner]) + 1]++] = corner;
        }
    }

    void makeWhole(size_t firstFan, size_t endFan) const
    {
        const auto sideAt = [&](size_t fan) { return m_fans[fan].sides == 0b001 ? -1 : 1; };
        std::vector<glm::vec3> sums(endFan - firstFan);
        for (uint32_t corner = 0; corner < m_corners.size(); ++corner) {
            if (const size_t fan = m_corners[corner] - m_firstVertex;
                fan >= firstFan && fan < endFan && m_fans[fan].isWhole())
                sums[fan - firstFan] += shareOf(corner, sideAt(fan));
        }
        for (size_t fan = firstFan; fan < endFan; ++fan) {
            if (const auto vertex = uint32_t(m_firstVertex + fan); m_fans[fan].isWhole())
                m_model.vertices[vertex].tangent = tangentOf(vertex, sideAt(fan), sums[fan - firstFan]);
        }
    }

    TangentCorner cornerAt(uint32_t corner, size_t group) const
    {
        const auto [own, next, last] = verticesFrom(corner);
        const int side = sideOf(corner);
        return {corner, own, {next, last}, side, shareOf(corner, side), group};
    }

    void joinGroups(std::span<TangentCorner> corners) const
    {
        const auto shareEdge = [&](const TangentCorner &a, const TangentCorner &b) {
            return isAlike(a.neighbours[0], b.neighbours[1]) || isAlike(a.neighbours[1], b.neighbours[0]);
        };
        for (size_t i = 1; i < corners.size(); ++i) {
            for (const TangentCorner &other : corners.first(i)) {
                const size_t own = corners[i].group;
                if (other.group == own || other.side != corners[i].side
                    || !isAlike(other.vertex, corners[i].vertex) || !shareEdge(other, corners[i]))
                    continue;
                for (const size_t joined = other.group; TangentCorner &member : corners.first(i + 1))
                    member.group = member.group == own ? joined : member.group;
            }
        }
    }

    /// Where too many meet to compare them all, as at the tip of a cone, those of one vertex count as joined.
    static void joinByVertex(std::span<TangentCorner> corners)
    {
        for (size_t i = 0; i < corners.size(); ++i) {
            const bool isSame =
                i > 0 && corners[i].vertex == corners[i - 1].vertex && corners[i].side == corners[i - 1].side;
            corners[i].group = isSame ? corners[i - 1].group : i;
        }
    }

    glm::vec4 tangentOf(uint32_t vertex, int side, const glm::dvec3 &sum) const
    {
        const glm::dvec3 normal = m_model.vertices[vertex].normal;
        const glm::dvec3 flat = sum - normal * glm::dot(normal, sum);
        const double length = glm::length(flat);
        return {length > 1e-12 ? flat / length : perpendicular(normal), side < 0 ? -1 : 1};
    }

    std::vector<TangentSplit> makeAt(size_t firstPlace, size_t endPlace) const
    {
        constexpr size_t maxCompared = 64;
        std::vector<TangentSplit> splits;
        std::vector<TangentCorner> corners;
        std::vector<glm::vec3> sums;
        for (size_t place = firstPlace; place < endPlace; ++place) {
            if (m_starts[place] == m_starts[place + 1])
                continue;
            corners.clear();
            for (uint32_t at = m_starts[place]; at < m_starts[place + 1]; ++at)
                corners.push_back(cornerAt(m_byPlace[at], corners.size()));
            // A vertex takes the tangent of its first corner, and corners that have no say come last.
            std::ranges::sort(corners, {}, [](const TangentCorner &one) {
                return std::tuple(one.vertex, one.side == 0, one.side, one.corner);
            });
            if (corners.size() <= maxCompared)
                joinGroups(corners);
            else
                joinByVertex(corners);
            sums.assign(corners.size(), glm::vec3(0));
            for (const TangentCorner &corner : corners)
                sums[corner.group] += corner.share;
            for (const TangentCorner *first = nullptr; const TangentCorner &corner : corners) {
                if (!first || first->vertex != corner.vertex)
                    m_model.vertices[(first = &corner)->vertex].tangent =
                        tangentOf(corner.vertex, corner.side, sums[corner.group]);
                else if (corner.group != first->group && corner.side != 0)
                    splits.push_back({corner.corner, tangentOf(corner.vertex, corner.side, sums[corner.group])});
            }
        }
        return splits;
    }

    void addCopies(std::span<const TangentSplit> splits)
    {
        std::optional<uint32_t> lastCopied;
        for (const auto &[corner, tangent] : splits) {
            const uint32_t original = m_corners[corner];
            if (m_model.vertices[original].tangent == tangent)
                continue;
            if (lastCopied != original || m_model.vertices.back().tangent != tangent) {
                Vertex copy = m_model.vertices[original];
                copy.tangent = tangent;
                m_model.vertices.push_back(copy);
                if (!m_model.secondUvs.empty() && m_model.secondUvs.size() + 1 == m_model.vertices.size())
                    m_model.secondUvs.push_back(glm::vec2(m_model.secondUvs[original]));
            }
            lastCopied = original;
            m_corners[corner] = uint32_t(m_model.vertices.size() - 1);
        }
    }

    Model &m_model;
    std::span<uint32_t> m_corners;
    std::span<const uint32_t> m_places;
    size_t m_firstVertex;
    UvSet m_uvSet;
    std::vector<Fan> m_fans;        ///< For each vertex.
    std::vector<uint32_t> m_starts; ///< Where each place's corners begin in `m_byPlace`.
    std::vector<uint32_t> m_byPlace;
};

} // namespace

void makeTangents(Model &model, size_t firstIndex, std::span<const uint32_t> places, size_t placeCount,
                  UvSet uvSet)
{
    TangentMaker(model, firstIndex, places, placeCount, uvSet).make();
}

} // namespace glint
