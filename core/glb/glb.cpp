#include "core/glb/glb.h"

#include "core/glb/leftovers.h"
#include "core/glb/meshes.h"
#include "core/glb/source_copy.h"
#include "core/glb/source_edits.h"

#include <QFileInfo>

namespace glint {
namespace {

using glb::Js;

class GlbWriter
{
public:
    GlbWriter(const Scene &scene, const QString &path, Assets &assets)
        : m_scene(scene), m_assets(assets), m_instances(placeMeshes(scene, assets.modelSource()).instances),
          m_document(path)
    {
    }

    QByteArray write()
    {
        if (m_instances.isEmpty())
            reject({m_scene.file}, "the scene shows no mesh to write");
        const auto source = std::ranges::find_if(
            m_instances, [](const Instance &one) { return !one.model->gltfMaterials.isEmpty(); });
        const Id copied = source != m_instances.end() && addSource(*source) ? source->node : Id::None;
        glb::TextureWriter textures(m_document, m_assets);
        glb::MeshWriter meshes(m_document, textures, m_scene);
        for (Id last = Id::None; const Instance &instance : std::as_const(m_instances)) {
            if (instance.node == copied)
                continue;
            m_roots.push_back(meshes.add(instance));
            if (std::exchange(last, instance.node) != instance.node)
                noteLosses(*m_scene.node(instance.node), *instance.model);
        }
        if (m_scene.colorSpace == ColorSpace::Gamma)
            m_document.note(
                "glTF is lit in linear light and this scene in gamma, so its materials will look different");
        const int shown = m_document.json.contains("scenes") ? m_document.json.value("scene", 0) : 0;
        m_document.json["scenes"][shown]["nodes"] = m_roots;
        m_document.json["scene"] = shown;
        if (copied != Id::None)
            glb::dropLeftovers(m_document, m_source);
        return m_document.finish();
    }

    const Problems &notes() const { return m_document.notes(); }

private:
    /// False for a file that has meshes but no nodes for them.
    bool addSource(const Instance &instance)
    {
        const Node &node = *m_scene.node(instance.node);
        Import import{node.mesh};
        gltf::File file(import);
        const gltf::NodeTree tree(file);
        if (!tree.placesMeshes())
            return false;
        glb::copySource(file, m_document);
        m_source = m_document.json;
        glb::TextureWriter textures(m_document, m_assets);
        glb::editSource(tree, m_scene, node, *instance.model, m_document, textures);
        m_roots.assign(tree.roots().begin(), tree.roots().end());
        placeSource(node.id);
        return true;
    }

    /// A node cannot shear, so each of the scene's nodes that moves the model becomes one.
    void placeSource(Id id)
    {
        const std::vector<int> own = m_roots;
        const auto wrap = [&](const QString &name, const glm::dmat4 &matrix) {
            if (matrix == glm::dmat4(1))
                return;
            std::optional<Js> parent = glb::nodeJson(name, matrix);
            if (!parent)
                reject({.file = m_scene.file, .path = name}, "a node with a scale of 0 cannot be written");
            (*parent)["children"] = m_roots;
            m_roots = {m_document.append("nodes", *parent)};
        };
        for (const Node *node : m_scene.lineage(id) | std::views::reverse) {
            wrap(node->name, node->parentFromNode());
            if (node->follow != Follow::Parent) {
                wrap(node->name, m_scene.worldFromFollowed(node->follow));
                break;
            }
        }
        // The file's other scenes may list what now has a parent.
        for (size_t i = 0; m_roots != own && i < m_document.json.value("scenes", Js::array()).size(); ++i) {
            Js &scene = m_document.json["scenes"][i];
            Js::array_t nodes = scene.value("nodes", Js::array_t());
            if (std::erase_if(nodes, [&](const Js &node) { return std::ranges::contains(own, node.get<int>()); })
                > 0)
                nodes.insert(nodes.end(), m_roots.begin(), m_roots.end());
            if (!nodes.empty())
                scene["nodes"] = nodes;
        }
    }

    void noteLosses(const Node &node, const Model &model)
    {
        if (!model.gltfMaterials.isEmpty() && m_document.json.contains("scenes")) {
            m_document.note(
                QString(
                    "only one glTF model is copied whole, so %1 is written as it is drawn, with no animation or variants")
                    .arg(QFileInfo(node.mesh).fileName()));
        }
        for (const Piece &piece : model.pieces) {
            if (!isVisible(node, piece))
                m_document.note(QString("the hidden part \"%1\" is left out").arg(piece.name));
        }
    }

    const Scene &m_scene;
    Assets &m_assets;
    QList<Instance> m_instances;
    glb::Document m_document;
    Js m_source; ///< As it was copied.
    std::vector<int> m_roots;
};

} // namespace

bool namesGlb(const QString &path)
{
    return path.endsWith(".glb", Qt::CaseInsensitive);
}

Result<OutputFile> glbFile(const Scene &scene, const QString &path, Assets &assets, Problems &warnings)
try {
    return attempt([&] {
        GlbWriter writer(scene, resolvePath(path, {}), assets);
        OutputFile file{path, writer.write()};
        warnings += writer.notes();
        return file;
    });
} catch (const nlohmann::json::exception &error) {
    // Reading passes over the parts of a file that are not drawn.
    return failure({path}, QString("the model's glTF is damaged, so it cannot be copied: ") + error.what());
} catch (const std::bad_alloc &) {
    return failure({path}, "there is not enough memory");
}

} // namespace glint
