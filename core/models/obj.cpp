#include "core/models/obj.h"

#include "core/models/assembly/assembler.h"
#include "core/models/obj_materials.h"
#include "core/models/statements.h"

#include <glm/gtc/matrix_transform.hpp>

#include <cfloat>
#include <charconv>
#include <cmath>
#include <map>

namespace glint {
namespace {

constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

/// How much of the whole load parsing usually is.
constexpr double parsingShare = 0.7;

/// The highest index of one kind so far. Faces may come before what they name, so it is checked at the end.
struct Reach
{
    size_t count = 0;
    int line = 0;
};

/// A face of more than three corners, which cannot be cut up until its positions are known.
struct Polygon
{
    size_t size;
    RawMesh::Face face;
};

class ObjReader
{
public:
    explicit ObjReader(Import &import)
        : m_import(import), m_statements(import.file), m_materials(import),
          m_assembler(import, Assembler::VertexColors::Srgb)
    {
    }

    Model read()
    {
        for (size_t count = 0; std::optional<Words> words = m_statements.next(); ++count) {
            if (count % 65536 == 0)
                m_import.advance(parsingShare * m_statements.fractionRead());
            readStatement(*words);
        }
        checkIndices();
        const glm::dvec3 origin = settlePositions();
        settleColors();
        std::span<const RawMesh::Corner> corners = m_polygonCorners;
        for (const Polygon &polygon : m_polygons) {
            m_raw.addPolygon(corners.first(polygon.size), polygon.face);
            corners = corners.subspan(polygon.size);
        }
        m_polygonCorners = std::vector<RawMesh::Corner>();

        m_import.advance(parsingShare);
        if (m_raw.faces.empty() && !m_raw.positions.empty() && !m_hasPointsOrLines)
            m_import.fail("the model has only points, and no triangles to draw; it may be cut short");
        if (m_hasPointsOrLines)
            m_assembler.skipPointsOrLines();
        placeParts(m_assembler.addParts(std::move(m_raw)), glm::translate(glm::dmat4(1), origin));
        return m_assembler.finish([this](int material) { return m_materials.describe(material); });
    }

private:
    [[noreturn]] void fail(const QString &cause) const
    {
        reject(m_statements.place(),
               m_statements.isUnterminated() ? cause + "; the file may be cut short" : cause);
    }

    void placeParts(const QList<Assembler::AddedPart> &parts, const glm::dmat4 &modelFromPart)
    {
        PieceNames names;
        QHash<int, int> partCounts;
        for (const Assembler::AddedPart &added : parts)
            ++partCounts[added.object];
        for (const auto &[part, object, material] : parts)
            m_assembler.place(
                part, modelFromPart,
                names.claim(m_objects.key(object), m_materials.nameOf(material), partCounts[object] == 1));
    }

    /// Objects make the pieces, or groups in a file that has no objects. Each piece costs a draw, so past a
    /// limit the rest have none of their own.
    void beginObject(const QString &name, bool isGroup)
    {
        constexpr int maxObjects = 1000;
        m_hasObjects |= !isGroup;
        if (isGroup && m_hasObjects)
            return;
        if (m_objects.size() < maxObjects)
            m_objects.tryInsert(name, int(m_objects.size()) + 1);
        m_face.object = m_objects.value(name);
    }

    void readStatement(Words &words)
    {
        const std::string_view key = words.next();
        if (key == "v")
            readPosition(words);
        else if (key == "vt")
            readUv(words);
        else if (key == "vn")
            m_raw.normals.push_back(glm::vec3{number(words), number(words), number(words)});
        else if (key == "f" || key == "fo")
            readFace(words);
        else if (key == "usemtl")
            m_face.material = m_materials.use(words.name(), m_statements.place());
        else if (key == "mtllib")
            m_materials.addLibrary(words.name(), m_statements.place());
        else if (key == "s")
            m_face.smoothing = words.peek() == "on" ? 1 : wordAsText(words.peek()).toUInt();
        else if (key == "p" || key == "l")
            m_hasPointsOrLines = true;
        else if (key == "o" || key == "g")
            beginObject(words.name(), key == "g");
        else if (!key.empty())
            skipStatement(wordAsText(key));
    }

    void skipStatement(const QString &key)
    {
        static const QStringList freeForm =
            QString("vp cstype deg bmat step curv curv2 surf parm trim hole scrv sp end con ctech stech")
                .split(' ');
        static const QStringList harmless =
            QString("mg bevel c_interp d_interp lod maplib usemap shadow_obj trace_obj vc").split(' ');
        if (freeForm.contains(key)) {
            m_import.warn("free-form curves and surfaces are not drawn; export them as polygons",
                          m_statements.place());
        } else if (key.startsWith('v', Qt::CaseInsensitive) && !harmless.contains(key) && key.size() > 2
                   && !key[1].isLetter()) {
            // Passing over a vertex would shift the numbers of all that follow.
            fail(QString("expected a space after \"v\", in \"%1\"").arg(key.left(40)));
        } else if (!harmless.contains(key)) {
            m_import.warn(QString("lines that start with \"%1\" are ignored").arg(key.left(40)),
                          m_statements.place());
        }
    }

    /// NaN for what is missing or no number: normals and UVs like that are mended later.
    static double number(Words &words) { return wordAsNumber(words.next()).value_or(notANumber); }

    void readUv(Words &words)
    {
        const double u = number(words);
        m_raw.uvs.emplace_back(u, words.peek().empty() ? 0 : number(words));
    }

    void readPosition(Words &words)
    {
        m_import.checkLimit(m_positions.size() + 1, maxVertices, "vertices");
        const Words line = words;
        glm::dvec3 position{number(words), number(words), number(words)};
        if (!glm::all(glm::lessThanEqual(glm::abs(position), glm::dvec3(FLT_MAX)))) {
            if (m_statements.isUnterminated())
                fail("a vertex needs three numbers");
            m_badVertices.emplace(m_positions.size(), std::pair(m_statements.line(), line.name().left(60)));
            position = m_positions.empty() ? glm::dvec3(0) : m_positions.back();
        }
        m_positions.push_back(position);

        // A fourth number alone is a weight for curves. Three or four more are a colour.
        glm::vec4 color(1);
        int channels = 0;
        for (; channels < 4 && !words.peek().empty(); ++channels)
            color[channels] = float(number(words));
        if (channels >= 3) {
            m_raw.colors.resize(m_positions.size(), glm::vec4(-1));
            m_raw.colors.back() = {glm::vec3(color), channels == 4 ? color.a : -1};
        }
    }

    /// Takes one number of a corner, and the slash after it.
    uint32_t takeIndex(std::string_view &corner, size_t count, Reach &reach) const
    {
        qint64 index = 0;
        const char *const end = std::to_address(corner.end());
        const char *stop = std::from_chars(std::to_address(corner.begin()), end, index).ptr;
        if (stop != end && *stop != '/')
            fail(QString("expected a vertex's number, not \"%1\"").arg(wordAsText(corner).left(40)));
        corner = {stop == end ? end : stop + 1, end};
        if (index < -qint64(count) || index > qint64(maxVertices))
            fail(QString("the face names number %1, but there are only %2").arg(index).arg(count));
        if (index == 0)
            return RawMesh::none;
        const size_t number = index < 0 ? count + 1 + index : index;
        if (number > reach.count)
            reach = {number, m_statements.line()};
        return uint32_t(number - 1);
    }

    void readFace(Words &words)
    {
        m_corners.clear();
        for (std::string_view word = words.next(); !word.empty(); word = words.next()) {
            m_corners.push_back({takeIndex(word, m_positions.size(), m_positionReach),
                                 takeIndex(word, m_raw.uvs.size(), m_uvReach),
                                 takeIndex(word, m_raw.normals.size(), m_normalReach)});
            if (m_corners.back().position == RawMesh::none)
                fail("vertices are numbered from 1, not 0");
        }
        if (m_statements.isUnterminated()
            && (m_corners.size() < 3 || !isLike(m_corners.back(), m_corners.front())))
            fail("the last face is incomplete");
        if (m_corners.size() < 3) {
            m_import.warn("faces with fewer than three corners are not drawn", m_statements.place());
            return;
        }
        m_triangles += m_corners.size() - 2;
        m_import.checkLimit(m_triangles, maxTriangles, "triangles");
        if (m_corners.size() == 3) {
            m_raw.addPolygon(m_corners, m_face);
        } else {
            m_polygons.push_back({m_corners.size(), m_face});
            m_polygonCorners.insert(m_polygonCorners.end(), m_corners.begin(), m_corners.end());
        }
    }

    static bool isLike(const RawMesh::Corner &a, const RawMesh::Corner &b)
    {
        return (a.uv == RawMesh::none) == (b.uv == RawMesh::none)
               && (a.normal == RawMesh::none) == (b.normal == RawMesh::none);
    }

    void checkReach(const Reach &reach, size_t count, const char *thing) const
    {
        if (reach.count > count) {
            reject(
                {m_import.file, reach.line},
                QString("the face names %1 %2, but the file has only %3").arg(thing).arg(reach.count).arg(count));
        }
    }

    void checkIndices()
    {
        checkReach(m_positionReach, m_positions.size(), "vertex");
        // Some exporters number UVs and normals that they never write.
        const bool hasUvs = !m_raw.uvs.empty();
        const bool hasNormals = !m_raw.normals.empty();
        if (hasUvs)
            checkReach(m_uvReach, m_raw.uvs.size(), "UV");
        if (hasNormals)
            checkReach(m_normalReach, m_raw.normals.size(), "normal");

        std::vector<bool> isUsed(m_positions.size());
        for (std::vector<RawMesh::Corner> *corners : {&m_raw.corners, &m_polygonCorners}) {
            for (RawMesh::Corner &corner : *corners) {
                corner = {corner.position, hasUvs ? corner.uv : RawMesh::none,
                          hasNormals ? corner.normal : RawMesh::none};
                isUsed[corner.position] = true;
            }
        }
        checkVertices(isUsed);
    }

    void checkVertices(const std::vector<bool> &isUsed)
    {
        for (const auto &[index, vertex] : m_badVertices) {
            const Place place{m_import.file, vertex.first};
            if (isUsed[index])
                reject(place, QString("a vertex needs three finite numbers, not \"%1\"").arg(vertex.second));
            m_import.warn("a vertex that no face uses is not three finite numbers", place);
        }
        // OBJ states no counts, so this is the only sign of a file that was cut between two faces.
        const auto unused = size_t(std::ranges::count(isUsed, false));
        if (!m_hasPointsOrLines && unused > (m_statements.isUnterminated() ? 0 : isUsed.size() / 20)) {
            m_import.warn(QString("%1 of the %2 vertices belong to no face; the file may be cut short")
                              .arg(unused)
                              .arg(isUsed.size()));
        }
    }

    /// Floats would lose the detail of a survey far from the origin, so its offset moves into the placement.
    glm::dvec3 settlePositions()
    {
        Box box;
        for (const glm::dvec3 &position : m_positions)
            box.add(position);
        const glm::dvec3 origin = glm::length(box.center()) > 1000 * box.radius() ? box.center() : glm::dvec3(0);
        m_raw.positions.reserve(m_positions.size());
        for (const glm::dvec3 &position : std::exchange(m_positions, {}))
            m_raw.positions.emplace_back(position - origin);
        return origin;
    }

    /// Scanners write 0 to 255. A negative channel is one that was not given.
    void settleColors()
    {
        if (m_raw.colors.empty())
            return;
        m_raw.colors.resize(m_raw.positions.size(), glm::vec4(-1));
        glm::vec4 most(0);
        for (const glm::vec4 &color : m_raw.colors)
            most = glm::max(most, color);
        const glm::vec4 full(glm::vec3(std::max({most.r, most.g, most.b}) >= 2 ? 255 : 1), most.a >= 2 ? 255 : 1);
        for (glm::vec4 &color : m_raw.colors)
            color = glm::mix(color / full, glm::vec4(1), glm::lessThan(color, glm::vec4(0)));
    }

    Import &m_import;
    Statements m_statements;
    ObjMaterials m_materials;
    Assembler m_assembler;

    RawMesh m_raw;
    std::vector<glm::dvec3> m_positions;
    std::map<size_t, std::pair<int, QString>> m_badVertices; ///< The line and its text, by index.
    std::vector<Polygon> m_polygons;
    std::vector<RawMesh::Corner> m_polygonCorners;
    std::vector<RawMesh::Corner> m_corners; ///< Of the latest face.
    RawMesh::Face m_face;
    Reach m_positionReach;
    Reach m_uvReach;
    Reach m_normalReach;
    QHash<QString, int> m_objects; ///< Numbered from 1.
    bool m_hasObjects = false;
    size_t m_triangles = 0;
    bool m_hasPointsOrLines = false;
};

} // namespace

Model readObj(Import &import)
{
    return ObjReader(import).read();
}

} // namespace glint
