#include "core/models/assembly/tangents.h"

#include <QThread>

#include <algorithm>
#include <future>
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

glm::vec3 inPlane(const glm::vec3 &vector, const glm::vec3 &normal)
{
    const glm::vec3 flat = vector - normal * glm::dot(normal, vector);
    const float squared = glm::dot(flat, flat);
    return std::isnormal(squared) ? flat / std::sqrt(squared) : glm::vec3(safeNormalize(flat));
}

class TangentMaker
{
public:
    TangentMaker(Model &model, size_t firstIndex, std::span<const uint32_t> places, size_t placeCount, UvSet uvSet)
        : m_model(model), m_corners(std::span(model.indices).subspan(firstIndex)), m_places(places),
          m_firstVertex(model.vertices.size() - places.size()), m_uvSet(uvSet), m_starts(placeCount + 2),
          m_byPlace(m_corners.size())
    {
        for (const uint32_t vertex : m_corners)
            ++m_starts[placeOf(vertex) + 2];
        std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
        for (uint32_t corner = 0; corner < m_corners.size(); ++corner)
            m_byPlace[m_starts[placeOf(m_corners[corner]) + 1]++] = corner;
    }

    void make()
    {
        constexpr size_t leastForAThread = 20'000;
        const size_t count = m_starts.size() - 2;
        const size_t shares = std::clamp<size_t>(count / leastForAThread, 1, QThread::idealThreadCount());
        std::vector<std::future<std::vector<TangentSplit>>> results;
        for (size_t i = 0; i < shares; ++i) {
            results.push_back(std::async(i == 0 ? std::launch::deferred : std::launch::async, [=, this] {
                return makeAt(count * i / shares, count * (i + 1) / shares);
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

    TangentCorner cornerAt(uint32_t corner, size_t group) const
    {
        const auto vertexAt = [&](uint32_t step) { return m_corners[corner - corner % 3 + (corner + step) % 3]; };
        const std::array others{vertexAt(1), vertexAt(2)};
        const Vertex &own = m_model.vertices[vertexAt(0)];
        const glm::vec3 toNext = m_model.vertices[others[0]].position - own.position;
        const glm::vec3 toLast = m_model.vertices[others[1]].position - own.position;
        const glm::vec2 uvToNext = uvOf(others[0]) - uvOf(vertexAt(0));
        const glm::vec2 uvToLast = uvOf(others[1]) - uvOf(vertexAt(0));
        const bool isPoint = toNext == glm::vec3(0) || toLast == glm::vec3(0) || toNext == toLast;
        const float side = isPoint ? 0 : glm::sign(uvToNext.x * uvToLast.y - uvToNext.y * uvToLast.x);
        const float cosine = glm::dot(inPlane(toNext, own.normal), inPlane(toLast, own.normal));
        const glm::vec3 alongU = inPlane(toNext * uvToLast.y - toLast * uvToNext.y, own.normal);
        return {corner,
                vertexAt(0),
                others,
                side > 0   ? 1
                : side < 0 ? -1
                           : 0,
                alongU * side * std::acos(std::clamp(cosine, -1.0F, 1.0F)),
                group};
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

    glm::vec4 tangentOf(const TangentCorner &corner, const glm::vec3 &sum) const
    {
        const glm::vec3 normal = m_model.vertices[corner.vertex].normal;
        const glm::vec3 tangent = inPlane(sum, normal);
        return {glm::dot(tangent, tangent) > 0.5F ? tangent : glm::vec3(perpendicular(normal)),
                corner.side < 0 ? -1 : 1};
    }

    std::vector<TangentSplit> makeAt(size_t firstPlace, size_t endPlace) const
    {
        constexpr size_t maxCompared = 64;
        std::vector<TangentSplit> splits;
        std::vector<TangentCorner> corners;
        std::vector<glm::vec3> sums;
        for (size_t place = firstPlace; place < endPlace; ++place) {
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
                    m_model.vertices[(first = &corner)->vertex].tangent = tangentOf(corner, sums[corner.group]);
                else if (corner.group != first->group && corner.side != 0)
                    splits.push_back({corner.corner, tangentOf(corner, sums[corner.group])});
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
