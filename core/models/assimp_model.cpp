#include "core/models/assimp_model.h"

#include "core/base/text.h"
#include "core/models/assembly/assembler.h"
#include "core/models/assimp_materials.h"
#include "core/models/assimp_session.h"

#include <QFile>
#include <QHash>
#include <assimp/commonMetaData.h>
#include <assimp/scene.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>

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

QByteArray metadataOf(const aiScene &scene, const char *key)
{
    aiString text;
    if (scene.mMetaData)
        scene.mMetaData->Get(key, text);
    return text.C_Str();
}

Dialect dialectOf(const aiScene &scene)
{
    const std::pair<const char *, Dialect> dialects[] = {{"FBX", Dialect::Fbx},
                                                         {"Collada", Dialect::Collada},
                                                         {"3DS", Dialect::Studio3ds},
                                                         {"STL", Dialect::Bare},
                                                         {"PLY", Dialect::Bare}};
    for (const auto &[word, dialect] : dialects) {
        if (metadataOf(scene, AI_METADATA_SOURCE_FORMAT).contains(word))
            return dialect;
    }
    return Dialect::Other;
}

AssimpFile describeFile(const aiScene &scene, const QString &path)
{
    AssimpFile file{scene, dialectOf(scene),
                    metadataOf(scene, AI_METADATA_SOURCE_GENERATOR).startsWith("Blender")};
    if (QFile bytes(path); file.dialect == Dialect::Fbx && bytes.open(QIODevice::ReadOnly)) {
        if (const uchar *data = bytes.map(0, bytes.size()))
            file.fbx = scanFbx(QByteArrayView(data, bytes.size()));
    }
    return file;
}

/// Either may be null.
struct UvArrays
{
    const aiVector3D *first;
    const aiVector3D *second;
};

void copyVertices(const aiMesh &mesh, const UvArrays &uvs, RawMesh &raw)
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
    }
}

class SceneReader
{
public:
    SceneReader(const aiScene &scene, Import &import)
        : m_scene(scene), m_file(describeFile(scene, import.file)), m_import(import),
          m_assembler(import, Assembler::VertexColors::Srgb)
    {
    }

    Model read()
    {
        if (m_scene.mRootNode)
            addNode(*m_scene.mRootNode, glm::dmat4(glm::dmat3(1 / rootScale())), 0, true);
        if (m_parts.isEmpty()) { // a library of meshes, with no scene
            for (unsigned mesh = 0; mesh < m_scene.mNumMeshes; ++mesh)
                placeMesh(mesh, glm::dmat4(1), {}, true, true);
        }
        Model model = m_assembler.finish(
            [&](int material) { return convertMaterial(m_file, unsigned(material), m_import); });
        model.embeddedImages = embeddedImagesOf(m_scene);
        warnOfTheRest();
        model.metresPerUnit = metresPerUnit();
        return model;
    }

private:
    void warnOfTheRest()
    {
        if (m_scene.HasAnimations() || m_file.fbx.isAnimated)
            m_import.warn(animationWarning);
        if (m_file.fbx.hasBlendedShapes)
            m_import.warn("the file's blend shapes are not applied; Glint applies them only in glTF");
        if (m_scene.HasLights() || m_scene.HasCameras())
            m_import.warn("the file's lights and cameras are not used; Glint takes them only from glTF");
    }

    /// Assimp puts the unit of FBX and Collada into the root's transform, but a model is drawn in its own units.
    double rootScale() const
    {
        if (!m_scene.mRootNode || (m_file.dialect != Dialect::Fbx && m_file.dialect != Dialect::Collada))
            return 1;
        const double scale = glm::length(glm::dvec3(toGlm(m_scene.mRootNode->mTransformation)[0]));
        return std::isnormal(scale) ? scale : 1;
    }

    double metresPerUnit() const
    {
        if (m_file.dialect != Dialect::Fbx)
            return roundToDigits(rootScale(), 6);
        float centimetres = 0;
        m_scene.mMetaData->Get("UnitScaleFactor", centimetres);
        return roundToDigits((std::isnormal(centimetres) ? std::abs(centimetres) : rootScale()) / 100, 6);
    }

    void addNode(const aiNode &node, const glm::dmat4 &modelFromParent, int depth, bool isParentVisible)
    {
        m_import.checkLimit(depth, maxModelNesting, "levels of nodes");
        const glm::dmat4 modelFromNode = modelFromParent * toGlm(node.mTransformation);
        const QString name = QString::fromUtf8(node.mName.C_Str());
        const bool isInPath = !m_file.fbx.hiddenNodes.isEmpty() && depth > 0 && !name.contains("_$AssimpFbx$_");
        if (isInPath)
            m_path.append(name);
        const bool isVisible = isParentVisible && !(isInPath && m_file.fbx.hiddenNodes.contains(m_path));
        for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes))
            placeMesh(mesh, modelFromNode, name, node.mNumMeshes == 1, isVisible);
        for (const aiNode *child : std::span(node.mChildren, node.mNumChildren)) {
            if (child)
                addNode(*child, modelFromNode, depth + 1, isVisible);
        }
        if (isInPath)
            m_path.removeLast();
    }

    void placeMesh(unsigned mesh, const glm::dmat4 &modelFromMesh, const QString &object, bool isWhole,
                   bool isVisible)
    {
        if (mesh >= m_scene.mNumMeshes || !m_scene.mMeshes[mesh])
            m_import.fail("a node names a mesh that the file does not hold");
        if (!m_parts.contains(mesh)) {
            m_import.advance(std::lerp(assimpShare, 1.0, double(m_parts.size()) / m_scene.mNumMeshes));
            m_parts.insert(mesh, m_assembler.addParts(rawMeshOf(*m_scene.mMeshes[mesh])));
        }
        for (const Assembler::AddedPart &added : m_parts.value(mesh)) {
            const QString material = QString::fromUtf8(m_scene.mMaterials[added.material]->GetName().C_Str());
            m_assembler.place(added.part, modelFromMesh, m_names.claim(object, material, isWhole, isVisible));
        }
    }

    UvArrays uvsOf(const aiMesh &mesh)
    {
        const QList<unsigned> sets = uvSetsOf(m_scene, mesh.mMaterialIndex);
        const auto has = [&](unsigned set) { return mesh.HasTextureCoords(set); };
        // Collada's only set may have any number.
        if (has(0) && !std::ranges::all_of(sets, has) && sets.size() > 1) {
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

        const UvArrays uvs = uvsOf(mesh);
        RawMesh raw;
        copyVertices(mesh, uvs, raw);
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
                raw.addPolygon(polygon, {int(mesh.mMaterialIndex)});
        }
        return raw;
    }

    const aiScene &m_scene;
    AssimpFile m_file;
    Import &m_import;
    Assembler m_assembler;
    QHash<unsigned, QList<Assembler::AddedPart>> m_parts; ///< By mesh.
    PieceNames m_names;
    QStringList m_path; ///< To the present node, without those that Assimp adds for pivots.
};

} // namespace

Model readWithAssimp(Import &import)
{
    const std::shared_ptr<const aiScene> scene = runAssimp(import);
    return SceneReader(*scene, import).read();
}

} // namespace glint
