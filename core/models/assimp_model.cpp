#include "core/models/assimp_model.h"

#include "core/base/text.h"
#include "core/models/assembler.h"
#include "core/models/assimp_materials.h"
#include "core/models/assimp_session.h"
#include "core/models/gltf_extensions.h"

#include <QHash>
#include <assimp/commonMetaData.h>
#include <assimp/scene.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace glint {
namespace {

/// How much of the whole load Assimp's own work usually is.
constexpr double assimpShare = 0.6;

glm::vec3 toGlm(const aiVector3D &vector)
{
    return {vector.x, vector.y, vector.z};
}

glm::dmat4 toGlm(const aiMatrix4x4 &matrix)
{
    return glm::transpose(glm::make_mat4(&matrix.a1));
}

Dialect dialectOf(const aiScene &scene)
{
    aiString format;
    if (scene.mMetaData)
        scene.mMetaData->Get(AI_METADATA_SOURCE_FORMAT, format);
    const std::pair<const char *, Dialect> dialects[] = {
        {"glTF2", Dialect::Gltf},    {"FBX", Dialect::Fbx},  {"Collada", Dialect::Collada},
        {"3DS", Dialect::Studio3ds}, {"STL", Dialect::Bare}, {"PLY", Dialect::Bare}};
    for (const auto &[word, dialect] : dialects) {
        if (QByteArrayView(format.C_Str()).contains(word))
            return dialect;
    }
    return Dialect::Other;
}

/// Either may be null.
struct UvArrays
{
    const aiVector3D *first;
    const aiVector3D *second;
};

void copyVertices(const aiMesh &mesh, const UvArrays &uvs, bool keepsTangents, RawMesh &raw)
{
    for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
        raw.positions.push_back(toGlm(mesh.mVertices[i]));
        if (mesh.mNormals)
            raw.normals.push_back(toGlm(mesh.mNormals[i]));
        if (uvs.first)
            raw.uvs.emplace_back(uvs.first[i].x, uvs.first[i].y);
        if (uvs.first && uvs.second)
            raw.secondUvs.emplace_back(uvs.second[i].x, uvs.second[i].y);
        if (const aiColor4D *colors = mesh.mColors[0])
            raw.colors.emplace_back(colors[i].r, colors[i].g, colors[i].b, colors[i].a);
        if (keepsTangents && mesh.mNormals && mesh.HasTangentsAndBitangents()) {
            const glm::vec3 tangent = toGlm(mesh.mTangents[i]);
            const float side = glm::dot(glm::cross(raw.normals.back(), tangent), toGlm(mesh.mBitangents[i]));
            raw.tangents.emplace_back(safeNormalize(tangent), side < 0 ? -1 : 1);
        }
    }
}

class SceneReader
{
public:
    SceneReader(const aiScene &scene, Import &import)
        : m_scene(scene), m_dialect(dialectOf(scene)), m_import(import), m_assembler(import)
    {
        if (m_dialect == Dialect::Gltf)
            m_extensions = readGltfExtensions(scene, m_images, import);
    }

    Model read()
    {
        if (m_scene.mRootNode)
            addNode(*m_scene.mRootNode, glm::dmat4(glm::dmat3(1 / rootScale())), 0);
        if (m_parts.isEmpty()) { // a library of meshes, with no scene
            for (unsigned mesh = 0; mesh < m_scene.mNumMeshes; ++mesh)
                placeMesh(mesh, glm::dmat4(1));
        }
        Model model = m_assembler.finish([&](int material) { return materialAt(unsigned(material)); });
        model.embeddedImages = m_images;
        model.metresPerUnit = metresPerUnit();
        return model;
    }

private:
    SourceMaterial materialAt(unsigned material)
    {
        SourceMaterial source = convertMaterial(m_scene, material, m_dialect, m_import);
        if (m_extensions.contains(material))
            applyLobes(m_extensions[material], uvSetsAt(material), source, m_import);
        return source;
    }

    QList<unsigned> uvSetsAt(unsigned material) const
    {
        QList<unsigned> sets = uvSetsOf(m_scene, material);
        for (const GltfMap &map : m_extensions.value(material).maps) {
            if (!sets.contains(map.uvSet))
                sets.append(map.uvSet);
        }
        return sets;
    }

    /// Assimp puts the unit of FBX and Collada into the root's transform, but a model is drawn in its own units.
    double rootScale() const
    {
        if (!m_scene.mRootNode || (m_dialect != Dialect::Fbx && m_dialect != Dialect::Collada))
            return 1;
        const double scale = glm::length(glm::dvec3(toGlm(m_scene.mRootNode->mTransformation)[0]));
        return std::isnormal(scale) ? scale : 1;
    }

    double metresPerUnit() const
    {
        if (m_dialect != Dialect::Fbx)
            return roundToDigits(rootScale(), 6);
        float centimetres = 0;
        m_scene.mMetaData->Get("UnitScaleFactor", centimetres);
        return roundToDigits((std::isnormal(centimetres) ? std::abs(centimetres) : rootScale()) / 100, 6);
    }

    void addNode(const aiNode &node, const glm::dmat4 &modelFromParent, int depth)
    {
        m_import.checkLimit(depth, maxModelNesting, "levels of nodes");
        const glm::dmat4 modelFromNode = modelFromParent * toGlm(node.mTransformation);
        for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes))
            placeMesh(mesh, modelFromNode);
        for (const aiNode *child : std::span(node.mChildren, node.mNumChildren)) {
            if (child)
                addNode(*child, modelFromNode, depth + 1);
        }
    }

    void placeMesh(unsigned mesh, const glm::dmat4 &modelFromMesh)
    {
        if (mesh >= m_scene.mNumMeshes || !m_scene.mMeshes[mesh])
            m_import.fail("a node names a mesh that the file does not hold");
        if (!m_parts.contains(mesh)) {
            m_import.advance(std::lerp(assimpShare, 1.0, double(m_parts.size()) / m_scene.mNumMeshes));
            m_parts.insert(mesh, m_assembler.addParts(rawMeshOf(*m_scene.mMeshes[mesh])));
        }
        for (const int part : m_parts.value(mesh))
            m_assembler.place(part, modelFromMesh);
    }

    UvArrays uvsOf(const aiMesh &mesh)
    {
        const QList<unsigned> sets = uvSetsAt(mesh.mMaterialIndex);
        const auto has = [&](unsigned set) { return mesh.HasTextureCoords(set); };
        // Collada's only set may have any number.
        if (has(0) && !std::ranges::all_of(sets, has) && (m_dialect == Dialect::Gltf || sets.size() > 1)) {
            m_import.warn(
                QString("the mesh \"%1\" lacks the UV set that a texture names, so that texture uses the first")
                    .arg(mesh.mName.C_Str()));
        }
        const unsigned first = has(sets.value(0)) ? sets.value(0) : 0;
        const unsigned second = sets.value(1, first == 0 ? 1 : 0);
        return {mesh.mTextureCoords[first],
                has(second) && second != first ? mesh.mTextureCoords[second] : nullptr};
    }

    RawMesh rawMeshOf(const aiMesh &mesh)
    {
        const auto damaged = [&](const char *how) {
            m_import.fail(QString("the mesh \"%1\" is damaged: %2").arg(mesh.mName.C_Str(), how));
        };
        if (mesh.mMaterialIndex >= m_scene.mNumMaterials)
            damaged("it names a material that the file does not hold");
        if (mesh.HasFaces() && !mesh.HasPositions())
            damaged("it has no vertices");
        if (!mesh.HasFaces()) {
            if (mesh.HasPositions())
                m_assembler.skipPointsOrLines();
            return {};
        }
        m_import.checkLimit(mesh.mNumFaces, maxTriangles, "triangles");

        // Only glTF defines which way its tangents point. It also asks for flat faces where normals are missing.
        const bool isGltf = m_dialect == Dialect::Gltf;
        const UvArrays uvs = uvsOf(mesh);
        RawMesh raw;
        copyVertices(mesh, uvs, isGltf, raw);
        if (!raw.secondUvs.empty())
            raw.tangentUvSet = tangentUvSetOf(m_scene, mesh.mMaterialIndex);

        std::vector<RawMesh::Corner> polygon;
        for (const aiFace &face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            if (face.mNumIndices == 0 || !face.mIndices)
                damaged("a face has no corners");
            polygon.clear();
            for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
                if (index >= mesh.mNumVertices)
                    damaged("a face names a vertex that it does not hold");
                polygon.push_back(
                    {index, uvs.first ? index : RawMesh::none, mesh.mNormals ? index : RawMesh::none});
            }
            if (polygon.size() < 3)
                m_assembler.skipPointsOrLines();
            else
                raw.addPolygon(polygon, {int(mesh.mMaterialIndex), isGltf ? RawMesh::flat : 1});
        }
        return raw;
    }

    const aiScene &m_scene;
    Dialect m_dialect;
    Import &m_import;
    Assembler m_assembler;
    QHash<unsigned, QList<int>> m_parts; ///< By mesh.
    QList<QByteArray> m_images = embeddedImagesOf(m_scene);
    QHash<unsigned, GltfLobes> m_extensions; ///< By material.
};

} // namespace

Model readWithAssimp(Import &import)
{
    const std::shared_ptr<const aiScene> scene = runAssimp(import);
    return SceneReader(*scene, import).read();
}

} // namespace glint
