#include "core/models/assembly/assembler.h"

#include "core/models/assembly/tangents.h"

#include <QHash>

#include <algorithm>
#include <cmath>
#include <map>

namespace glint {
namespace {

template<int Size, class Number>
bool isFinite(const glm::vec<Size, Number> &vector)
{
    return !glm::any(glm::isnan(vector)) && !glm::any(glm::isinf(vector));
}

bool isSame(const Vertex &a, const Vertex &b)
{
    return a.normal == b.normal && a.uv == b.uv && a.tangent == b.tangent && a.color == b.color;
}

/// Stores the equal corners of a part as one vertex, by keeping a list of the vertices at each position.
class Welder
{
public:
    Welder(Model &model, size_t positions) : m_model(model), m_base(model.vertices.size())
    {
        m_newest.resize(positions, RawMesh::none);
    }

    /// For each vertex that was added, its position's number.
    const std::vector<uint32_t> &places() const { return m_places; }
    void startPart() { m_partStart = m_model.vertices.size(); }

    /// `secondUv` is null unless the mesh has a second set.
    void add(uint32_t position, const Vertex &vertex, const glm::vec2 *secondUv)
    {
        constexpr int maxCompared = 16; // thousands can meet at the tip of a cone
        uint32_t index = m_newest[position];
        for (int compared = 0; index != RawMesh::none && index >= m_partStart && compared < maxCompared;
             ++compared) {
            if (isSame(m_model.vertices[index], vertex) && (!secondUv || m_model.secondUvs[index] == *secondUv)) {
                m_model.indices.push_back(index);
                return;
            }
            index = m_older[index - m_base];
        }
        m_older.push_back(std::exchange(m_newest[position], uint32_t(m_model.vertices.size())));
        m_model.indices.push_back(m_newest[position]);
        m_model.vertices.push_back(vertex);
        m_places.push_back(position);
        if (secondUv)
            m_model.secondUvs.push_back(*secondUv);
    }

private:
    Model &m_model;
    size_t m_base;
    size_t m_partStart = 0;
    std::vector<uint32_t> m_newest;
    std::vector<uint32_t> m_older;
    std::vector<uint32_t> m_places;
};

void addFace(const RawMesh &raw, size_t face, std::span<const uint32_t> welded, Welder &welder)
{
    const auto corners = std::span(raw.corners).subspan(face * 3, 3);
    const auto uv = [&](int i) { return corners[i].uv == RawMesh::none ? glm::vec2(0) : raw.uvs[corners[i].uv]; };
    for (int i = 0; i < 3; ++i) {
        const RawMesh::Corner &corner = corners[i];
        welder.add(welded[corner.position],
                   {raw.positions[corner.position], raw.normals[corner.normal], uv(i),
                    raw.tangents.empty() ? Vertex().tangent : raw.tangents[corner.normal],
                    raw.colors.empty() ? glm::vec4(1) : raw.colors[corner.position]},
                   raw.secondUvs.empty() ? nullptr : &raw.secondUvs[corner.uv]);
    }
}

/// Gives the vertices that have no second UV their first, for a model in which only some meshes have two sets.
void padSecondUvs(Model &model)
{
    for (const Vertex &vertex : std::span(model.vertices).subspan(model.secondUvs.size()))
        model.secondUvs.push_back(vertex.uv);
}

/// Grows by doubling, as many small meshes need, but at one stroke for a large one.
template<class T>
void makeRoom(std::vector<T> &vector, size_t more)
{
    if (vector.size() + more > vector.capacity())
        vector.reserve(std::max(vector.size() + more, vector.size() * 2));
}

} // namespace

void Assembler::checkNumbers(RawMesh &raw)
{
    if (!std::ranges::all_of(raw.positions, isFinite<3, float>))
        m_import.fail("a vertex's position is infinite or not a number");
    const auto mend = [&](auto &values, float standIn, const char *what) {
        for (auto &value : values) {
            if (!isFinite(value)) {
                value = std::remove_reference_t<decltype(value)>(standIn);
                m_import.warn(
                    QString("some %1 are infinite or not numbers, and are read as %2").arg(what).arg(standIn));
            }
        }
    };
    mend(raw.uvs, 0, "UVs");
    mend(raw.secondUvs, 0, "UVs");
    mend(raw.colors, 1, "vertex colours");
    if (!std::ranges::all_of(raw.tangents,
                             [](const glm::vec4 &t) { return std::isnormal(glm::length(glm::vec3(t))); }))
        raw.tangents.clear();
}

QList<Assembler::AddedPart> Assembler::addParts(RawMesh raw)
{
    m_import.checkLimit(m_model.indices.size() / 3 + raw.faces.size(), maxTriangles, "triangles");
    if (raw.faces.empty())
        return {};
    checkNumbers(raw);
    const std::vector<uint32_t> welded = raw.weldedPositions();
    raw.completeNormals(welded);
    const bool isSolid = raw.isSolid(welded);
    // Exporters write black for a colour layer that was never painted.
    const bool hasColors = std::ranges::any_of(raw.colors, [&](const glm::vec4 &color) {
        return m_colors == VertexColors::Linear || glm::vec3(color) != glm::vec3(0);
    });
    m_model.hasSrgbColors |= hasColors && m_colors == VertexColors::Srgb;

    std::map<std::pair<int, int>, std::vector<uint32_t>> facesByPart;
    for (uint32_t face = 0; face < raw.faces.size(); ++face)
        facesByPart[{raw.faces[face].object, raw.faces[face].material}].push_back(face);

    makeRoom(m_model.indices, raw.corners.size());
    makeRoom(m_model.vertices, std::max({raw.positions.size(), raw.uvs.size(), raw.normals.size()}) * 9 / 8);
    if (!raw.secondUvs.empty())
        padSecondUvs(m_model);
    Welder welder(m_model, raw.positions.size());
    const size_t firstIndex = m_model.indices.size();
    QList<AddedPart> parts;
    for (const auto &[key, faces] : facesByPart) {
        const auto [object, material] = key;
        Usage &usage = m_usages[material];
        usage.hasColors |= hasColors;
        usage.showsBacks |= !isSolid;
        welder.startPart();
        for (const size_t face : faces) {
            usage.lacksUvs |= raw.corners[face * 3].uv == RawMesh::none;
            addFace(raw, face, welded, welder);
        }
        parts.append({int(m_model.parts.size()), object, material});
        m_model.finishPart(material);
    }
    if (raw.tangents.empty() && raw.uvs.empty()) {
        for (Vertex &vertex : std::span(m_model.vertices).last(welder.places().size()))
            vertex.tangent = {perpendicular(vertex.normal), 1};
    } else if (raw.tangents.empty()) {
        const UvSet uvSet = std::exchange(raw, {}).tangentUvSet; // which frees its memory
        makeTangents(m_model, firstIndex, welder.places(), welded.size(), uvSet);
    }
    m_import.checkLimit(m_usages.size(), maxModelMaterials, "materials");
    return parts;
}

void Assembler::place(int part, const glm::dmat4 &modelFromPart, const Piece &piece)
{
    m_import.checkLimit(m_model.placements.size() + 1, maxPlacements, "placed meshes");
    for (int column = 0; column < 4; ++column) {
        if (!isFinite(glm::vec4(modelFromPart[column])))
            m_import.fail("a node's transform is infinite or not a number");
    }
    const auto [number, isNew] = m_pieces.tryInsert(piece.name, int(m_model.pieces.size()));
    if (isNew)
        m_model.pieces.append(piece);
    m_model.placements.append({part, modelFromPart, *number});
}

void Assembler::addVariant(const QString &name)
{
    m_import.checkLimit(m_model.variants.size() + 1, maxModelMaterials, "variants");
    m_model.variants.append({m_variantNames.claim(name.trimmed().isEmpty() ? "Variant" : name.simplified())});
}

void Assembler::setInVariant(int variant, int part, int material)
{
    m_model.variants[variant].materials.insert(part, material);
    const Usage own = m_usages.value(m_model.parts[part].material);
    Usage &usage = m_usages[material];
    usage.hasColors |= own.hasColors;
    usage.lacksUvs |= own.lacksUvs;
    m_import.checkLimit(m_usages.size(), maxModelMaterials, "materials");
}

/// A model that is all one piece lists none.
void Assembler::finishPieces()
{
    hideHelperPieces(m_model.pieces, m_import);
    std::ranges::stable_sort(m_model.placements, {}, &PartPlacement::piece);
    if (m_model.pieces.size() > 1)
        return;
    m_model.pieces.clear();
    for (PartPlacement &placement : m_model.placements)
        placement.piece = -1;
}

Material Assembler::makeMaterial(const SourceMaterial &source, const Usage &usage)
{
    Material material{.name = source.name.trimmed(), .look = source.look};
    if (material.name.isEmpty())
        material.name = source.isStandIn ? "Default" : "Material";
    Look &look = material.look;
    if (usage.hasColors)
        setValueFor(look, Role::VertexColors, 1.0);
    else if (source.isStandIn)
        setValueFor(look, Role::BaseColor, Color(0.7, 0.7, 0.7, 1)); // a highlight does not show on white
    look.twoSided |= usage.showsBacks && !source.statesSides;

    const auto isTexture = [](const Value &value) { return std::holds_alternative<Texture>(value); };
    if (usage.lacksUvs && std::ranges::any_of(std::as_const(look.values), isTexture))
        m_import.warn(QString("the textures of \"%1\" cannot show where the mesh has no UVs").arg(material.name));
    return material;
}

Model Assembler::finish(const std::function<SourceMaterial(int material)> &describe)
{
    if (m_model.placements.isEmpty()) {
        m_import.fail(m_hasPointsOrLines ? "the model has only points or lines, and no triangles to draw"
                                         : "the file holds no triangles");
    }
    if (m_hasPointsOrLines)
        m_import.warn("the model's points and lines are not drawn");
    if (!m_model.secondUvs.empty())
        padSecondUvs(m_model);

    QHash<int, int> numbers;
    DistinctNames names;
    for (const auto &[number, usage] : m_usages.asKeyValueRange()) {
        Material material = makeMaterial(describe(number), usage);
        material.name = names.claim(material.name);
        numbers.insert(number, int(m_model.materials.size()));
        m_model.materials.append(material);
    }
    for (Part &part : m_model.parts)
        part.material = numbers.value(part.material);
    for (Variant &variant : m_model.variants) {
        for (int &material : variant.materials)
            material = numbers.value(material);
    }
    finishPieces();
    return std::move(m_model);
}

} // namespace glint
