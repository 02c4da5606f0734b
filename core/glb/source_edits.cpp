#include "core/glb/source_edits.h"

#include "core/glb/materials.h"
#include "core/models/gltf/geometry.h"
#include "core/models/gltf/textures.h"
#include "core/scene/look_parts.h"

namespace glint::glb {
namespace {

constexpr const char *variantsExtension = "KHR_materials_variants";

void eraseExtension(Js &json, const char *name)
{
    if (!json.contains("extensions"))
        return;
    json["extensions"].erase(name);
    if (json["extensions"].empty())
        json.erase("extensions");
}

/// Does to `target` what would turn `before` into `after`, and leaves the rest of it alone.
void applyChanges(Js &target, const Js &before, const Js &after)
{
    if (!target.is_object())
        target = Js::object();
    for (const auto &old : before.items()) {
        if (!after.contains(old.key()) && old.key() != "extensions")
            target.erase(old.key());
    }
    for (const auto &[key, value] : after.items()) {
        const Js old = before.value(key, Js());
        const bool isSameTexture =
            key.ends_with("Texture") && old.is_object()
            && std::ranges::all_of(std::array{"index", "texCoord", "extensions"}, [&](const char *part) {
                   return old.value(part, Js()) == value.value(part, Js());
               });
        if (key == "extensions" || old == value)
            continue;
        if (old.is_object() && (isSameTexture || !key.ends_with("Texture")))
            applyChanges(target[key], old, value);
        else
            target[key] = value;
    }
}

void changeMaterial(Js &target, const Js &before, const Js &after)
{
    applyChanges(target, before, after);
    applyChanges(target["extensions"], before.value("extensions", Js::object()),
                 after.value("extensions", Js::object()));
    // With no distance, glTF's glass stays clear whatever its colour.
    for (const char *key : {"attenuationColor", "attenuationDistance"}) {
        const auto volume = "/extensions/KHR_materials_volume"_json_pointer;
        if (after.contains(volume) && before.value(volume / key, Js()) != after[volume / key]) {
            target[volume / "attenuationColor"] = after[volume / "attenuationColor"];
            target[volume / "attenuationDistance"] = after[volume / "attenuationDistance"];
        }
    }
    if (target["extensions"].empty())
        target.erase("extensions");
}

class SourceEditor
{
public:
    SourceEditor(const Scene &scene, const Node &node, const Model &model, Document &document,
                 TextureWriter &textures)
        : m_scene(scene), m_node(node), m_model(model), m_document(document), m_textures(textures),
          m_variant(int(std::ranges::find(model.variants, node.variant, &Variant::name) - model.variants.begin()))
    {
        for (const Piece &piece : model.pieces)
            m_pieces.insert(piece.name, piece);
    }

    void edit(const gltf::NodeTree &tree)
    {
        std::map<qint64, int> users;
        for (const Js &node : m_document.json["nodes"])
            ++users[node.is_object() && node.contains("mesh") && node["mesh"].is_number()
                        ? node["mesh"].get<qint64>()
                        : -1];
        std::map<qint64, std::map<Js, std::vector<int>>>
            results; // by the mesh: its new primitives, and their nodes
        for (const gltf::PlacedNode &node : tree.placed()) {
            if (node.json["mesh"])
                results[node.json["mesh"].whole()][primitivesOf(node)].push_back(node.index);
        }
        for (const auto &[mesh, forms] : results) {
            for (const auto &[primitives, nodes] : forms)
                setPrimitives(mesh, primitives, nodes, std::cmp_equal(nodes.size(), users[mesh]));
        }
    }

private:
    Js primitivesOf(const gltf::PlacedNode &node)
    {
        const gltf::Element stated = node.json["mesh"].in("meshes")["primitives"];
        Js primitives = Js::array();
        for (int i = 0; i < stated.size(); ++i) {
            const QString name = m_pieces.contains(node.pieces[i].name) ? node.pieces[i].name : QString();
            const PieceChange change = m_node.pieces.value(name);
            if (change.isVisible == true)
                eraseExtension(m_document.json["nodes"][node.index], "KHR_node_visibility");
            if (change.isVisible == false)
                m_document.note(QString("the hidden part \"%1\" is left out").arg(name));
            else
                primitives.push_back(
                    edited(stated.at(i),
                           m_scene.material(change.material == Id::None ? m_node.material : change.material)));
        }
        return primitives;
    }

    /// `given` takes the place of all of the primitive's own materials, if it is not null.
    Js edited(const gltf::Element &primitive, const Material *given)
    {
        const MeshOffer offer{gltf::keptUvSets(primitive, gltf::uvSetsOf(primitive["material"].find("materials"))),
                              primitive["attributes"]["TANGENT"] && primitive["attributes"]["NORMAL"]};
        Js json = primitive.json();
        gltf::Element shown = primitive["material"];
        if (given && primitive.extension(variantsExtension)) {
            eraseExtension(json, variantsExtension);
            m_document.note(QString("the parts that were given \"%1\" have it in every variant").arg(given->name));
        }
        for (int i = 0; !given && i < primitive.extension(variantsExtension)["mappings"].size(); ++i) {
            const gltf::Element mapping = primitive.extension(variantsExtension)["mappings"].at(i);
            json["extensions"][variantsExtension]["mappings"][i]["material"] =
                ownMaterial(mapping["material"], offer);
            if (std::ranges::contains(mapping["variants"].elements(), m_variant, &gltf::Element::asWhole))
                shown = mapping["material"];
        }
        if (shown && !given)
            ownMaterial(primitive["material"], offer);
        if (const int number = given ? addedMaterial(*given, offer) : ownMaterial(shown, offer); number >= 0)
            json["material"] = number;
        const Material *drawn = given ? given : tunedOf(int(shown.whole(-1)));
        if (drawn && numberFor(drawn->look, Role::VertexColors) == 0 && primitive["attributes"]["COLOR_0"])
            dropColors(json);
        return json;
    }

    /// glTF always multiplies by them.
    static void dropColors(Js &primitive)
    {
        const auto drop = [](Js &attributes) {
            for (int set = 0; attributes.erase("COLOR_" + std::to_string(set)) > 0; ++set) {
            }
        };
        drop(primitive["attributes"]);
        if (const auto draco = "/extensions/KHR_draco_mesh_compression/attributes"_json_pointer;
            primitive.contains(draco))
            drop(primitive[draco]);
        for (size_t target = 0; target < primitive.value("targets", Js::array()).size(); ++target)
            drop(primitive["targets"][target]);
    }

    const Material *fileMaterial(int index) const
    {
        const qsizetype own = m_model.gltfMaterials.indexOf(index);
        return own < 0 || own >= m_model.materials.size() ? nullptr : &m_model.materials[own];
    }

    /// What the scene draws in the place of one of the file's materials.
    const Material *tunedOf(int index) const
    {
        const Material *own = fileMaterial(index);
        return own ? m_scene.material(m_node.partMaterials.value(own->name)) : nullptr;
    }

    int addedMaterial(const Material &material, const MeshOffer &offer)
    {
        const auto [place, isNew] = m_added.try_emplace({material.id, offer});
        if (isNew)
            place->second =
                m_document.append("materials", nearestMaterialJson(material, offer, m_textures, m_document));
        return place->second;
    }

    /// Brings one of the file's materials up to date, and gives its number. Meshes whose UVs differ get copies.
    int ownMaterial(const gltf::Element &number, const MeshOffer &offer)
    {
        const int index = int(number.whole(-1));
        const Material *own = fileMaterial(index);
        const Material *tuned = tunedOf(index);
        if (!tuned || differingParts(tuned->look, own->look).isEmpty())
            return index;
        if (index < 0)
            return addedMaterial(*tuned, offer);
        const bool isFirst = !m_changed.contains(index);
        const auto [place, isNew] = m_changed[index].try_emplace(offer, index);
        if (!isNew)
            return place->second;
        const Js json = changed(number.in("materials"), *own, *tuned, offer);
        if (isFirst)
            m_document.json["materials"][index] = json;
        else
            place->second = m_document.append("materials", json);
        return place->second;
    }

    Js changed(const gltf::Element &stated, const Material &own, const Material &tuned, const MeshOffer &offer)
    {
        Js after = nearestMaterialJson(tuned, offer, m_textures, m_document);
        if (tuned.name == own.name || tuned.home == Home::Model)
            after.erase("name");
        if (stated.extension("KHR_materials_pbrSpecularGlossiness")
            || tuned.look.effect.name != own.look.effect.name) {
            for (const char *key : {"name", "extras"}) {
                if (stated[key] && !after.contains(key))
                    after[key] = stated[key].json();
            }
            return after;
        }
        Js json = stated.json();
        changeMaterial(json, materialJson(own.look, offer, m_textures), after);
        return json;
    }

    void setPrimitives(qint64 mesh, const Js &primitives, const std::vector<int> &nodes, bool areAllUsers)
    {
        Js changed = m_document.json["meshes"][mesh];
        if (changed["primitives"] == primitives)
            return;
        changed["primitives"] = primitives;
        if (areAllUsers && !primitives.empty()) {
            m_document.json["meshes"][mesh] = changed;
            return;
        }
        const int copy = primitives.empty() ? -1 : m_document.append("meshes", changed);
        for (const int node : nodes) {
            if (copy < 0)
                takeMeshOff(node);
            else
                m_document.json["nodes"][node]["mesh"] = copy;
        }
    }

    /// Whatever needs the node's mesh goes with it.
    void takeMeshOff(int node)
    {
        for (const char *key : {"mesh", "skin", "weights"})
            m_document.json["nodes"][node].erase(key);
        eraseExtension(m_document.json["nodes"][node], "EXT_mesh_gpu_instancing");
        if (!m_document.json.value("animations", Js()).is_array())
            return;
        std::erase_if(m_document.json["animations"].get_ref<Js::array_t &>(), [&](Js &animation) {
            std::erase_if(animation["channels"].get_ref<Js::array_t &>(), [&](const Js &channel) {
                return channel.value("/target/node"_json_pointer, Js()) == node
                       && channel.value("/target/path"_json_pointer, Js()) == "weights";
            });
            return animation["channels"].empty();
        });
    }

    const Scene &m_scene;
    const Node &m_node;
    const Model &m_model;
    Document &m_document;
    TextureWriter &m_textures;
    int m_variant; ///< Past the last, for none.
    QHash<QString, Piece> m_pieces;
    std::map<std::pair<Id, MeshOffer>, int> m_added;
    std::map<int, std::map<MeshOffer, int>> m_changed;
};

} // namespace

void editSource(const gltf::NodeTree &tree, const Scene &scene, const Node &node, const Model &model,
                Document &document, TextureWriter &textures)
{
    SourceEditor(scene, node, model, document, textures).edit(tree);
}

} // namespace glint::glb
