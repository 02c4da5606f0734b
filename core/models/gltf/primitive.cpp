#include "core/models/gltf/primitive.h"

#include <draco/compression/decode.h>

#include <numeric>

namespace glint::gltf {
namespace {

enum PrimitiveMode { Triangles = 4, TriangleStrip = 5, TriangleFan = 6 };

/// An accessor with no buffer view costs the file nothing, however many zeros it stands for.
void checkIsBacked(const Element &accessor)
{
    constexpr qint64 mostUnbacked = 1 << 20;
    if (!accessor["bufferView"] && accessor["count"].whole() > mostUnbacked)
        accessor["bufferView"].fail("this is missing");
}

std::shared_ptr<draco::Mesh> decodeDraco(QByteArrayView bytes, const Element &place)
{
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    auto mesh = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!mesh.ok())
        place.fail("this Draco data is damaged: " + QString::fromStdString(mesh.status().error_msg_string()));
    return std::move(mesh).value();
}

} // namespace

bool hasTriangles(const Element &primitive)
{
    const qint64 mode = primitive["mode"].whole(Triangles);
    if (mode > TriangleFan)
        primitive["mode"].fail("glTF has no such kind of primitive");
    return mode >= Triangles && primitive["attributes"]["POSITION"];
}

Primitive::Primitive(File &file, Element json)
    : m_file(file), m_json(std::move(json)), m_dracoJson(m_json.extension("KHR_draco_mesh_compression"))
{
    if (m_dracoJson) {
        m_draco = decodeDraco(file.view(m_dracoJson["bufferView"]), m_dracoJson);
        m_vertexCount = m_draco->num_points();
        m_triangles = readTriangles();
        return;
    }
    const Element positions = m_json["attributes"]["POSITION"].in("accessors");
    checkIsBacked(positions);
    m_vertexCount = positions["count"].whole();
    m_triangles = readTriangles();
    if (m_triangles.size() < m_vertexCount)
        keepNamedVertices();
}

/// Some exporters give all of a mesh's primitives the same vertices, of which each names a few.
void Primitive::keepNamedVertices()
{
    m_kept = m_triangles;
    std::ranges::sort(m_kept);
    m_kept.erase(std::ranges::unique(m_kept).begin(), m_kept.end());
    for (uint32_t &vertex : m_triangles)
        vertex = uint32_t(std::ranges::lower_bound(m_kept, vertex) - m_kept.begin());
}

Items Primitive::perVertex(const Element &index, size_t leastWidth, size_t mostWidth) const
{
    if (!index)
        return {};
    const Element accessor = index.in("accessors");
    if (std::cmp_not_equal(accessor["count"].whole(), m_vertexCount))
        index.fail(QString("this has %1 items for %2 vertices").arg(accessor["count"].whole()).arg(m_vertexCount));
    return readItems(m_file, accessor, leastWidth, mostWidth, m_kept);
}

Items Primitive::attribute(const QByteArray &name, size_t leastWidth, size_t mostWidth) const
{
    const Element index = m_json["attributes"][name.constData()];
    const Element id = m_dracoJson["attributes"][name.constData()];
    if (!index || !id)
        return perVertex(index, leastWidth, mostWidth);

    const Element accessor = index.in("accessors");
    const int found = m_draco->GetAttributeIdByUniqueId(uint32_t(id.whole()));
    if (found < 0)
        id.fail("the Draco data has no such attribute");
    draco::PointAttribute &stored = *m_draco->attribute(found);
    stored.set_normalized(false); // the accessor decides
    Items items{widthOf(accessor, leastWidth, mostWidth)};
    items.numbers.resize(m_vertexCount * items.width);
    for (uint32_t vertex = 0; vertex < m_vertexCount; ++vertex) {
        const draco::AttributeValueIndex value = stored.mapped_index(draco::PointIndex(vertex));
        if (value.value() >= stored.size()
            || !stored.ConvertValue(value, int8_t(items.width), &items.numbers[vertex * items.width]))
            id.fail("this Draco data is damaged");
    }
    if (draco::IsDataTypeIntegral(stored.data_type()))
        normalize(items, accessor);
    return items;
}

std::vector<uint32_t> Primitive::corners() const
{
    std::vector<uint32_t> corners;
    if (m_draco) {
        for (draco::FaceIndex face(0); face < m_draco->num_faces(); ++face) {
            for (const draco::PointIndex point : m_draco->face(face))
                corners.push_back(point.value());
        }
    } else if (m_json["indices"]) {
        checkIsBacked(m_json["indices"].in("accessors"));
        corners = readIndices(m_file, m_json["indices"].in("accessors"));
    } else {
        corners.resize(m_vertexCount);
        std::iota(corners.begin(), corners.end(), 0);
    }
    if (const auto last = std::ranges::max_element(corners); last != corners.end() && *last >= m_vertexCount)
        m_json["indices"].fail(
            QString("a face names vertex %1, but there are only %2").arg(*last).arg(m_vertexCount));
    return corners;
}

std::vector<uint32_t> Primitive::readTriangles() const
{
    std::vector<uint32_t> listed = corners();
    const qint64 mode = m_draco ? qint64(Triangles) : m_json["mode"].whole(Triangles);
    if (mode == Triangles) {
        if (listed.size() % 3 != 0)
            m_file.import().warn("a last triangle that lacks corners is not drawn");
        listed.resize(listed.size() / 3 * 3);
        return listed;
    }
    m_file.import().checkLimit(listed.size(), maxTriangles, "triangles");
    std::vector<uint32_t> triangles;
    for (size_t i = 0; i + 2 < listed.size(); ++i) {
        const std::array three = mode == TriangleFan
                                     ? std::array{listed[i + 1], listed[i + 2], listed[0]}
                                     : std::array{listed[i], listed[i + 1 + i % 2], listed[i + 2 - i % 2]};
        triangles.insert(triangles.end(), three.begin(), three.end());
    }
    return triangles;
}

} // namespace glint::gltf
