#include "core/models/gltf_extensions.h"

#include <QJsonArray>
#include <assimp/scene.h>

namespace glint {
namespace {

/// Assimp numbers materials in the order in which it meets them, and their names need not differ. Its tree of
/// nodes is the file's, though, so walking both side by side pairs them.
class MaterialPairing
{
public:
    MaterialPairing(const aiScene &scene, const GltfFile &file, Import &import)
        : m_scene(scene), m_file(file), m_import(import)
    {
    }

    /// The file's numbers, by Assimp's.
    QMap<unsigned, int> pair()
    {
        const QJsonObject shown = m_file.entry("scenes", m_file.json()["scene"].toInt()).value_or(QJsonObject());
        // Assimp makes a root of its own unless the scene has exactly one.
        if (const QJsonArray roots = shown["nodes"].toArray(); roots.size() == 1)
            pairNode(*m_scene.mRootNode, roots[0], 0);
        else
            pairChildren(*m_scene.mRootNode, roots, 0);
        return m_numbers;
    }

private:
    void pairChildren(const aiNode &parent, const QJsonArray &children, int depth)
    {
        if (!agree(children, parent.mNumChildren))
            return;
        for (unsigned i = 0; i < parent.mNumChildren; ++i) {
            if (parent.mChildren[i])
                pairNode(*parent.mChildren[i], children[i], depth + 1);
        }
    }

    void pairNode(const aiNode &node, const QJsonValue &index, int depth)
    {
        m_import.checkLimit(depth, maxModelNesting, "levels of nodes");
        const QJsonObject stated = m_file.entry("nodes", index).value_or(QJsonObject());
        const QJsonObject mesh = m_file.entry("meshes", stated["mesh"]).value_or(QJsonObject());
        if (const QJsonArray primitives = mesh["primitives"].toArray(); agree(primitives, node.mNumMeshes)) {
            for (unsigned i = 0; i < node.mNumMeshes; ++i) {
                const aiMesh *read =
                    node.mMeshes[i] < m_scene.mNumMeshes ? m_scene.mMeshes[node.mMeshes[i]] : nullptr;
                const int material = primitives[i]["material"].toInt(-1);
                // The last of Assimp's materials is the one that it makes up.
                if (read && material >= 0 && read->mMaterialIndex + 1 < m_scene.mNumMaterials)
                    m_numbers.insert(read->mMaterialIndex, material);
            }
        }
        pairChildren(node, stated["children"].toArray(), depth);
    }

    bool agree(const QJsonArray &stated, unsigned readCount)
    {
        if (stated.size() != readCount)
            m_import.warn("a node is damaged, so the extensions of its materials may be left out");
        return stated.size() == readCount;
    }

    const aiScene &m_scene;
    const GltfFile &m_file;
    Import &m_import;
    QMap<unsigned, int> m_numbers;
};

} // namespace

QHash<unsigned, GltfLobes> readGltfExtensions(const aiScene &scene, QList<QByteArray> &images, Import &import)
{
    GltfFile file(import);
    if (file.json().isEmpty() || !scene.mRootNode)
        return {};
    GltfTextures textures(file, images, import.file);
    QHash<unsigned, GltfLobes> all;
    const QMap<unsigned, int> numbers = MaterialPairing(scene, file, import).pair();
    for (const auto &[read, stated] : numbers.asKeyValueRange()) {
        const QJsonObject material = file.entry("materials", stated).value_or(QJsonObject());
        const QString name = material["name"].toString();
        const QString label = name.isEmpty() ? QString("material %1").arg(stated) : '"' + name + '"';
        all.insert(read, readLobes(material["extensions"].toObject(), label, textures, import));
    }
    return all;
}

} // namespace glint
