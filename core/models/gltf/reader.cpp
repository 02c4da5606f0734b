#include "core/models/gltf/reader.h"

#include "core/models/assembly/assembler.h"
#include "core/models/gltf/extensions.h"
#include "core/models/gltf/geometry.h"
#include "core/models/gltf/lights.h"
#include "core/models/gltf/materials.h"
#include "core/models/gltf/primitive.h"

#include <QSet>

namespace glint::gltf {
namespace {

/// The file's numbers for the materials that are shown. Those of one name are numbered in this order, and saved
/// scenes go by the resulting names.
QList<int> materialsInUse(const NodeTree &tree, const File &file)
{
    QList<Element> meshes;
    QSet<qint64> seenMeshes;
    for (const Element &node : tree.childrenFirst()) {
        if (node["mesh"] && !seenMeshes.contains(node["mesh"].whole()))
            meshes.append(node["mesh"].in("meshes"));
        seenMeshes.insert(node["mesh"].whole(-1));
    }
    QList<int> numbers;
    QSet<int> seen;
    for (const Element &mesh : meshes.isEmpty() ? file.top()["meshes"].elements() : meshes) {
        for (const Element &primitive : mesh["primitives"].elements()) {
            if (!primitive["material"].find("materials") || seen.contains(int(primitive["material"].whole())))
                continue;
            numbers.append(int(primitive["material"].whole()));
            seen.insert(numbers.last());
        }
    }
    file.import().checkLimit(numbers.size(), maxModelMaterials, "materials");
    return numbers;
}

QList<Element> materialElements(const QList<int> &numbers, const File &file)
{
    QList<Element> materials;
    for (const int number : numbers)
        materials.append(file.top()["materials"].at(number));
    return materials;
}

class ModelReader
{
public:
    explicit ModelReader(File &file)
        : m_file(file), m_import(file.import()), m_tree(file), m_order(materialsInUse(m_tree, file)),
          m_textures(file, materialElements(m_order, file)), m_assembler(m_import, Assembler::VertexColors::Linear)
    {
        for (const int material : std::as_const(m_order))
            m_numbers.insert(material, int(m_numbers.size()));
        m_numbers.insert(noMaterial, int(m_order.size()));
        m_order.append(noMaterial);
    }

    Model read()
    {
        for (const Element &variant : m_file.top().extension("KHR_materials_variants")["variants"].elements())
            m_assembler.addVariant(variant["name"].text());
        for (const PlacedNode &node : m_tree.placed()) {
            if (node.json["mesh"])
                placeMesh(node);
        }
        if (!m_tree.placesMeshes())
            placeLibrary();

        QList<int> described;
        Model model = m_assembler.finish([&](int number) {
            const int index = described.emplaceBack(m_order[number]);
            return index == noMaterial ? standInMaterial()
                                       : readMaterial(m_file, index, m_uvSets[index], m_textures);
        });
        model.gltfMaterials = described;
        model.embeddedImages = m_textures.embeddedImages();
        addLightsAndCameras(model, m_tree, m_file);
        warnOfTheRest();
        return model;
    }

private:
    static constexpr int noMaterial = -1;

    void placeMesh(const PlacedNode &node)
    {
        const Element mesh = node.json["mesh"].in("meshes");
        const Element weights = node.json["weights"];
        const auto key = std::tuple(node.json["mesh"].whole(), node.json["skin"].whole(-1),
                                    weights.numbers(QList<double>(weights.size())));
        if (!m_meshes.contains(key)) {
            m_import.advance(std::min(double(m_meshes.size()) / m_file.top()["meshes"].size(), 1.0));
            m_meshes.emplace(key, addMesh(mesh, poseOf(node.json, mesh, m_tree, m_file)));
        }
        const std::vector<glm::dmat4> copies = m_tree.copiesOf(node);
        for (const AddedPrimitive &added : std::as_const(m_meshes[key])) {
            for (const glm::dmat4 &copy : added.isSkinned ? std::vector{glm::dmat4(1)} : copies)
                m_assembler.place(added.part, copy, node.pieces[added.primitive]);
        }
    }

    /// A file may hold meshes that no node places.
    void placeLibrary()
    {
        PieceNames names;
        for (const Element &mesh : m_file.top()["meshes"].elements()) {
            for (const AddedPrimitive &added : addMesh(mesh, poseOf({}, mesh, m_tree, m_file)))
                m_assembler.place(added.part, glm::dmat4(1), names.claim(mesh["name"].text(), {}, true));
        }
    }

    struct AddedPrimitive
    {
        int primitive;
        int part;
        bool isSkinned;
    };

    QList<AddedPrimitive> addMesh(const Element &mesh, const Pose &pose)
    {
        QList<AddedPrimitive> added;
        for (int number = 0; number < mesh["primitives"].size(); ++number) {
            const Element primitive = mesh["primitives"].at(number);
            if (!primitive["attributes"]["POSITION"])
                m_import.warn(QString("a part of the mesh \"%1\" has no positions, and is not drawn")
                                  .arg(mesh["name"].text()));
            else if (!hasTriangles(primitive))
                m_assembler.skipPointsOrLines();
            else if (const std::optional<int> part = addPrimitive(primitive, mesh, pose))
                added.append({number, *part, isSkinned(primitive, pose)});
        }
        return added;
    }

    std::optional<int> addPrimitive(const Element &primitive, const Element &mesh, const Pose &pose)
    {
        const Element material =
            primitive["material"] ? primitive["material"].in("materials") : primitive["material"];
        const int index = int(primitive["material"].whole(noMaterial));
        const QList<int> wanted = uvSetsOf(material);
        noteUvSets(index, wanted);
        m_uvSets[index] = wanted;
        const QList<int> kept = keptUvSets(primitive, wanted);
        if (!kept.isEmpty() && kept.mid(0, wanted.size()) != wanted.mid(0, 2)) {
            m_import.warn(
                QString("the mesh \"%1\" lacks the UV set that a texture names, so that texture uses the first")
                    .arg(mesh["name"].text()));
        }
        RawMesh raw = readGeometry(m_file, primitive, pose, kept, m_numbers[index]);
        if (material["normalTexture"] && kept.indexOf(uvSetOf(material["normalTexture"])) == 1)
            raw.tangentUvSet = UvSet::Second;
        const QList<Assembler::AddedPart> parts = m_assembler.addParts(std::move(raw));
        if (parts.isEmpty())
            return std::nullopt;
        addMappings(primitive, parts.first().part, kept);
        return parts.first().part;
    }

    /// A material knows a mesh's sets of UVs only as the first and the second.
    void noteUvSets(int material, const QList<int> &sets)
    {
        if (m_uvSets.tryInsert(material, sets).iterator->first() != sets.first()) {
            m_import.warn(QString("in a variant, the textures of \"%1\" use the wrong set of UVs on some meshes")
                              .arg(m_file.top()["materials"].at(material)["name"].text()));
        }
    }

    void addMappings(const Element &primitive, int part, const QList<int> &uvSets)
    {
        const Element variants = m_file.top().extension("KHR_materials_variants")["variants"];
        for (const Element &mapping : primitive.extension("KHR_materials_variants")["mappings"].elements()) {
            const Element material = mapping["material"].in("materials");
            const int index = int(mapping["material"].whole());
            if (m_numbers.tryInsert(index, int(m_order.size())).inserted)
                m_order.append(index);
            QList<int> sets = uvSets;
            for (const int set : uvSetsOf(material)) {
                if (!sets.contains(set))
                    sets.append(set);
            }
            noteUvSets(index, sets);
            for (const Element &variant : mapping["variants"].elements()) {
                if (variant.whole() >= variants.size())
                    variant.fail("the file has no such variant");
                m_assembler.setInVariant(int(variant.whole()), part, m_numbers[index]);
            }
        }
    }

    void warnOfTheRest()
    {
        const Element &top = m_file.top();
        if (top["animations"].size() > 0)
            m_import.warn(animationWarning);
        if (const int scenes = top["scenes"].size(); scenes > 1)
            m_import.warn(QString("the file has %1 scenes, and only its main one is shown").arg(scenes));
    }

    File &m_file;
    Import &m_import;
    NodeTree m_tree;
    QList<int> m_order;        ///< The file's numbers for the materials, by the assembler's.
    QHash<int, int> m_numbers; ///< The other way round.
    QHash<int, QList<int>> m_uvSets;
    Textures m_textures;
    Assembler m_assembler;
    /// By the mesh, the skin and the node's own morph weights.
    std::map<std::tuple<qint64, qint64, QList<double>>, QList<AddedPrimitive>> m_meshes;
};

} // namespace

std::optional<Model> readModel(Import &import)
{
    File file(import);
    const Element asset = file.top()["asset"];
    if (file.top()["meshes"].isObject() || asset["version"].text().startsWith('1'))
        return std::nullopt;
    if (const QString needed = (asset["minVersion"] ? asset["minVersion"] : asset["version"]).text();
        !needed.isEmpty() && !needed.startsWith('2'))
        asset.fail(QString("this is glTF %1, and Glint reads version 2").arg(needed.left(20)));
    checkExtensions(file);
    return ModelReader(file).read();
}

} // namespace glint::gltf
