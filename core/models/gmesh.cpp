#include "core/models/gmesh.h"

#include "core/json/format_version.h"
#include "core/models/gmesh_description.h"
#include "core/scene/texture_settings.h"

#include <QFile>

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>
#include <cstring>
#include <span>

namespace glint {
namespace {

constexpr std::array<char, 8> gmeshMagic{'G', 'L', 'N', 'T', 'M', 'E', 'S', 'H'};
constexpr quint32 gmeshVersion = 2;
constexpr quint32 twoUvVertexBytes = sizeof(Vertex) + sizeof(glm::vec2);
constexpr quint64 maxDescriptionBytes = 64 << 20;

struct Header
{
    std::array<char, 8> magic = gmeshMagic;
    quint32 version = gmeshVersion;
    quint32 vertexBytes = sizeof(Vertex); ///< With the second UV, if there is one; those have their own section.
    quint32 vertexCount = 0;
    quint32 indexCount = 0;
    quint32 partCount = 0;
    quint32 placementCount = 0;
    quint64 descriptionBytes = 0;
    quint64 imageBytes = 0;
    double metresPerUnit = 1;
    quint64 checksum = 0;
};

struct PartRecord
{
    quint32 firstIndex;
    quint32 indexCount;
    qint32 material;
};

struct PlacementRecord
{
    glm::dmat4 modelFromPart;
    quint64 part;
};

static_assert(std::endian::native == std::endian::little);
static_assert(sizeof(Header) == 64 && sizeof(Vertex) == 64 && sizeof(PartRecord) == 12);
static_assert(sizeof(PlacementRecord) == 136);

template<class Container>
QByteArrayView bytesOf(const Container &items)
{
    return {reinterpret_cast<const char *>(items.data()), qsizetype(items.size() * sizeof(*items.data()))};
}

/// What follows the indices.
struct Tail
{
    std::vector<PartRecord> parts;
    std::vector<PlacementRecord> placements;
    QByteArray description;
    QByteArray images;
};

std::array<QByteArrayView, 8> sectionsOf(const Header &header, const Model &model, const Tail &tail)
{
    return {bytesOf(std::span(&header, 1)),
            bytesOf(model.vertices),
            bytesOf(model.secondUvs),
            bytesOf(model.indices),
            bytesOf(tail.parts),
            bytesOf(tail.placements),
            tail.description,
            tail.images};
}

/// FNV-1a's constants, but eight bytes at a step, with a rotation to bring the high bits down again.
quint64 checksumOf(Header header, const Model &model, const Tail &tail)
{
    header.checksum = 0;
    quint64 sum = 0xcbf29ce484222325;
    const auto add = [&sum](const char *data, size_t count) {
        quint64 word = 0;
        std::memcpy(&word, data, count);
        sum = std::rotl((sum ^ word) * 0x100000001b3, 29);
    };
    for (const QByteArrayView section : sectionsOf(header, model, tail)) {
        const char *at = section.begin();
        for (; section.end() - at >= 8; at += 8)
            add(at, 8);
        if (at != section.end())
            add(at, section.end() - at);
    }
    return sum;
}

template<class Number>
bool areFinite(const Number *numbers, size_t count)
{
    return std::all_of(numbers, numbers + count, [](Number number) { return std::abs(number) <= FLT_MAX; });
}

class GmeshReader
{
public:
    explicit GmeshReader(const QString &file) : m_file(file) {}

    Model read(const QString &holder, QString *build)
    {
        readHeader();
        readSection(m_model.vertices, m_header.vertexCount);
        readSection(m_model.secondUvs, hasSecondUvs() ? m_header.vertexCount : 0);
        readSection(m_model.indices, m_header.indexCount);
        readSection(m_tail.parts, m_header.partCount);
        readSection(m_tail.placements, m_header.placementCount);
        readSection(m_tail.description, m_header.descriptionBytes);
        readSection(m_tail.images, m_header.imageBytes);

        readParts();
        readPlacements();
        const GmeshNotes description = readDescription(holder);
        readImages(description.imageSizes);
        for (const Part &part : std::as_const(m_model.parts))
            check(part.material >= -1 && part.material < m_model.materials.size(), "a part has no such material");
        for (const Vertex &vertex : m_model.vertices)
            check(areFinite(std::bit_cast<std::array<float, 16>>(vertex).data(), 16), "a vertex is not finite");
        for (const glm::vec2 &uv : m_model.secondUvs)
            check(areFinite(std::array{uv.x, uv.y}.data(), 2), "a UV is not finite");
        check(checksumOf(m_header, m_model, m_tail) == m_header.checksum, "its checksum does not match");

        m_model.metresPerUnit = m_header.metresPerUnit;
        if (build)
            *build = description.build;
        return std::move(m_model);
    }

private:
    [[noreturn]] void fail(const QString &cause) const { reject({m_file.fileName()}, cause); }

    void check(bool isRight, const char *otherwise) const
    {
        if (!isRight)
            fail(QString("the mesh file is damaged: ") + otherwise);
    }

    bool hasSecondUvs() const { return m_header.version > 1 && m_header.vertexBytes == twoUvVertexBytes; }

    /// The counts are held against the file's size before anything is allocated.
    void readHeader()
    {
        if (!m_file.open(QIODevice::ReadOnly))
            fail("cannot be read: " + m_file.errorString());
        const qint64 got = m_file.read(reinterpret_cast<char *>(&m_header), sizeof m_header);
        if (got < qint64(gmeshMagic.size()) || m_header.magic != gmeshMagic)
            fail("this is not a Glint mesh file");
        check(got == sizeof m_header, "it is cut short");
        if (m_header.version > gmeshVersion)
            fail(QString("the mesh file is of version %1, and needs a newer Glint").arg(m_header.version));
        check(m_header.version > 0 && (m_header.vertexBytes == sizeof(Vertex) || hasSecondUvs())
                  && std::isnormal(m_header.metresPerUnit) && m_header.metresPerUnit > 0,
              "its header makes no sense");
        check(m_header.vertexCount <= maxVertices && m_header.indexCount <= 3 * maxTriangles
                  && m_header.partCount <= maxPlacements && m_header.placementCount <= maxPlacements
                  && m_header.descriptionBytes <= maxDescriptionBytes && m_header.imageBytes <= maxModelFileBytes,
              "its counts are beyond the limits");
        const quint64 size = sizeof m_header + quint64(m_header.vertexCount) * m_header.vertexBytes
                             + m_header.indexCount * sizeof(quint32) + m_header.partCount * sizeof(PartRecord)
                             + m_header.placementCount * sizeof(PlacementRecord) + m_header.descriptionBytes
                             + m_header.imageBytes;
        check(quint64(m_file.size()) >= size, "it is cut short");
        check(quint64(m_file.size()) == size, "it is longer than its header says");
    }

    template<class Container>
    void readSection(Container &items, quint64 count)
    {
        items.resize(count);
        const qint64 size = bytesOf(items).size();
        check(size == 0 || m_file.read(reinterpret_cast<char *>(items.data()), size) == size, "it is cut short");
    }

    GmeshNotes readDescription(const QString &holder)
    {
        const Result<GmeshNotes> read =
            attempt([&] { return parseDescription(m_tail.description, holder, m_model); });
        if (!read) {
            reject({.file = m_file.fileName(), .path = read.error().place.path},
                   "the mesh file is damaged, or lacks its effect: " + read.error().cause);
        }
        return *read;
    }

    void readImages(const QList<double> &sizes)
    {
        QByteArrayView rest = m_tail.images;
        for (const double size : sizes) {
            check(size >= 0 && size <= double(rest.size()), "an image lies outside it");
            m_model.embeddedImages.append(rest.first(qsizetype(size)).toByteArray());
            rest.slice(qsizetype(size));
        }
    }

    void readParts()
    {
        std::span<const quint32> rest = m_model.indices;
        for (const PartRecord &record : m_tail.parts) {
            check(record.firstIndex == m_model.indices.size() - rest.size() && record.indexCount <= rest.size()
                      && record.indexCount > 0 && record.indexCount % 3 == 0,
                  "a part is not a run of whole triangles");
            glm::vec3 least(FLT_MAX);
            glm::vec3 most(-FLT_MAX);
            for (const quint32 index : rest.first(record.indexCount)) {
                check(index < m_header.vertexCount, "an index is out of range");
                least = glm::min(least, m_model.vertices[index].position);
                most = glm::max(most, m_model.vertices[index].position);
            }
            m_model.parts.append({record.firstIndex, record.indexCount, record.material, {least, most}});
            rest = rest.subspan(record.indexCount);
        }
        check(rest.empty(), "some triangles belong to no part");
    }

    void readPlacements()
    {
        check(!m_tail.placements.empty(), "it places no triangles");
        for (const PlacementRecord &record : m_tail.placements) {
            check(record.part < m_header.partCount, "it places a part that it does not hold");
            check(areFinite(std::bit_cast<std::array<double, 16>>(record.modelFromPart).data(), 16),
                  "a transform is not finite");
            m_model.placements.append({int(record.part), record.modelFromPart});
        }
    }

    QFile m_file;
    Header m_header;
    Model m_model;
    Tail m_tail;
};

Tail tailOf(const Model &model, const QString &holder, const QString &build)
{
    Tail tail;
    for (const Part &part : model.parts)
        tail.parts.push_back({part.firstIndex, part.indexCount, part.material});
    for (const PartPlacement &placement : model.placements)
        tail.placements.push_back({placement.modelFromPart, quint64(placement.part)});
    tail.images = model.embeddedImages.join();
    tail.description = printDescription(model, holder, build);
    return tail;
}

/// The lowest version that holds the model.
quint32 gmeshVersionFor(const Model &model)
{
    const auto isExtended = [](const Value &value) {
        const auto *texture = std::get_if<Texture>(&value);
        return texture && !extendedKeys(*texture).isEmpty();
    };
    const auto hasExtended = [&](const Material &material) {
        const Look &look = material.look;
        return std::ranges::any_of(look.values, isExtended)
               || isBeyondVersionOne(look.effect.name, look.values.keys());
    };
    const bool isPlain =
        model.secondUvs.empty() && !model.hasSrgbColors && std::ranges::all_of(model.pieces, &Piece::isVisible);
    return isPlain && std::ranges::none_of(model.materials, hasExtended) ? 1 : 2;
}

} // namespace

bool writeGmesh(QIODevice &out, const Model &model, const QString &holder, const QString &build)
{
    const Tail tail = tailOf(model, holder, build);
    Header header{.version = gmeshVersionFor(model),
                  .vertexBytes = model.secondUvs.empty() ? quint32(sizeof(Vertex)) : twoUvVertexBytes,
                  .vertexCount = quint32(model.vertices.size()),
                  .indexCount = quint32(model.indices.size()),
                  .partCount = quint32(tail.parts.size()),
                  .placementCount = quint32(tail.placements.size()),
                  .descriptionBytes = quint64(tail.description.size()),
                  .imageBytes = quint64(tail.images.size()),
                  .metresPerUnit = model.metresPerUnit};
    header.checksum = checksumOf(header, model, tail);
    return std::ranges::all_of(sectionsOf(header, model, tail), [&](QByteArrayView section) {
        return section.isEmpty() || out.write(section.data(), section.size()) == section.size();
    });
}

Model readGmesh(const QString &file, const QString &holder, QString *build)
{
    return GmeshReader(file).read(holder, build);
}

} // namespace glint
