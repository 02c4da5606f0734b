#include "core/documents/json/inspection.h"

#include "core/base/files.h"
#include "core/documents/json/comparison_json.h"
#include "core/graph/graph_json.h"
#include "core/json/writing.h"
#include "core/scene/needs.h"
#include "core/scene/roles.h"
#include "core/scene/shadow_caster.h"
#include "core/unity/link_json.h"
#include "core/unity/reading.h"
#include "core/unity/running.h"

#include <QSet>

namespace glint {
namespace {

Json pathJson(const QString &path)
{
    return path.isEmpty() ? Json() : Json::string(relativePath(path, {}));
}

template<class Owner>
Json withFields(Json object, const Owner &owner)
{
    for (const Field<Owner> &field : fieldsOf<Owner>())
        object.add(field.property.name, valueJson(field.get(owner), {}));
    return object;
}

Json inspectTexture(Texture texture)
{
    const auto pair = [](const glm::dvec2 &two) {
        return Json::array({Json::number(two.x), Json::number(two.y)});
    };
    Json json = Json::object();
    json.add("file", pathJson(texture.image.file));
    if (texture.image.embedded >= 0)
        json.add("embedded", Json::number(texture.image.embedded));
    json.add("scale", pair(texture.scale));
    json.add("offset", pair(texture.offset));
    texture.extras = {};
    const Json stated = valueJson(texture, {});
    for (const Json &member : stated.items) {
        if (!json.find(member.key))
            json.add(member.key, member);
    }
    return json;
}

Json effectPropertyJson(const Look &look, const Property &property)
{
    Json json = inspectProperty(property, look.value(property));
    if (const Role role = roleOf(property); role != Role::None && propertyFor(look.effect, role) == &property)
        json.add("role", Json::string(roleName(role)));
    if (property.isFeature())
        json.add("isFeature", Json::boolean(true));
    if (const Property *feature = featureOf(look.effect, property))
        json.add("feature", Json::string(feature->name));
    return json;
}

Json materialJson(const Material &material)
{
    Json properties = Json::array();
    for (const Property &property : material.look.effect.properties)
        properties.items.push_back(effectPropertyJson(material.look, property));
    Json json = Json::object();
    json.add("name", Json::string(material.name));
    json.add("effect", pathJson(material.look.effect.name));
    json = withFields(std::move(json), material.look);
    json.add("properties", std::move(properties));
    if (const UnityLink *link = material.look.unity.get()) {
        Json unity = Json::object();
        unity.add("shader", link->shaderName.isEmpty() ? Json() : Json::string(link->shaderName));
        unity.add("runs", Json::boolean(link->runs()));
        if (const std::optional<Problem> reason = unity::standInReason(material.look))
            unity.add("reason", Json::string(reason->text()));
        if (link->code) {
            Json keywords = Json::array();
            for (const QString &keyword : link->keywords)
                keywords.items.push_back(Json::string(keyword));
            unity.add("keywords", std::move(keywords));
        }
        unity.add("drives", unity::drivesJson(link->drives));
        json.add("unity", std::move(unity));
    }
    return json;
}

/// JSON has no numbers for the Infinity and NaN that a .mat may hold, so they are given as Unity's words.
void spellNonFinite(Json &json)
{
    if (json.type == Json::Type::Number && json.text.contains('n')) {
        json.type = Json::Type::String;
        json.text = json.text.contains("nan") ? QString("NaN") : json.text.replace("inf", "Infinity");
    }
    for (Json &item : json.items)
        spellNonFinite(item);
}

void addDeclared(Json &json, const Scene &scene)
{
    const auto own = std::ranges::find(scene.materials, scene.file, &Material::file);
    if (own == scene.materials.end() || !unity::originOf(own->look))
        return;
    Json declared = Json::array();
    for (const Property &property : unity::declaredIn(own->look))
        declared.items.push_back(inspectProperty(property, property.defaultValue));
    spellNonFinite(declared);
    json.add("declared", std::move(declared));
}

Json piecesJson(const Scene &scene, const Node &node, Assets &assets)
{
    Json list = Json::array();
    const auto model = node.mesh.isEmpty() ? nullptr : assets.modelSource()(node);
    for (const Piece &piece : model ? model->pieces : QList<Piece>()) {
        Json json = Json::object();
        json.add("name", Json::string(piece.name));
        json.add("visible", Json::boolean(isVisible(node, piece)));
        if (const Material *material = scene.material(node.pieces.value(piece.name).material))
            json.add("material", Json::string(material->name));
        list.items.push_back(std::move(json));
    }
    return list;
}

Json nodesJson(const Scene &scene, const NodeList &nodes, Assets &assets)
{
    Json list = Json::array();
    for (const Node &node : nodes) {
        Json json = Json::object();
        json.add("name", Json::string(node.name));
        json = withFields(std::move(json), node);
        if (!node.mesh.isEmpty())
            json.add("mesh", pathJson(node.mesh));
        if (const Material *material = scene.material(node.material)) {
            json.add("material", Json::string(material->name));
        } else if (!node.partMaterials.isEmpty()) {
            Json parts = Json::object();
            for (const auto [name, id] : node.partMaterials.asKeyValueRange())
                parts.add(name, Json::string(scene.material(id)->name));
            json.add("materials", std::move(parts));
        }
        if (!node.variants.isEmpty()) {
            Json names = Json::array();
            std::ranges::transform(node.variants, std::back_inserter(names.items), Json::string);
            json.add("variants", std::move(names));
            json.add("variant", Json::string(node.variant));
        }
        if (Json pieces = piecesJson(scene, node, assets); !pieces.items.empty())
            json.add("parts", std::move(pieces));
        if (node.light)
            json.add("light", withFields(Json::object(), withShadowsStated(scene, node)));
        if (!node.children.isEmpty())
            json.add("children", nodesJson(scene, node.children, assets));
        list.items.push_back(std::move(json));
    }
    return list;
}

void addGeometry(Json &json, const Scene &scene, Assets &assets)
{
    const PlacedMeshes meshes = placeMeshes(scene, assets.modelSource());
    QSet<const Model *> models;
    for (const Instance &instance : meshes.instances)
        models.insert(instance.model.get());
    double triangles = 0;
    for (const Model *model : std::as_const(models))
        triangles += double(model->triangleCount());
    json.add("triangles", Json::number(triangles));
    if (meshes.bounds.isEmpty() || !std::isfinite(meshes.bounds.radius()))
        return;
    Json bounds = Json::object();
    bounds.add("min", valueJson(meshes.bounds.min, {}));
    bounds.add("max", valueJson(meshes.bounds.max, {}));
    json.add("bounds", std::move(bounds));
}

} // namespace

Json inspectProperty(const Property &property, const Value &value)
{
    const auto *texture = std::get_if<Texture>(&value);
    Json json = Json::object();
    json.add("name", Json::string(property.name));
    json.add("type", Json::string(typeName(property.type)));
    json.add("value", texture ? inspectTexture(*texture) : valueJson(value, {}));
    return json;
}

Json inspect(const Scene &scene, Assets &assets)
{
    Json materials = Json::array();
    for (const Material &material : scene.materials)
        materials.items.push_back(materialJson(material));
    Json json = Json::object();
    json.add("materials", std::move(materials));
    addDeclared(json, scene);
    addGeometry(json, scene, assets);
    json.add("nodes", nodesJson(scene, scene.nodes, assets));
    json = withFields(std::move(json), scene);
    forEachPart(scene,
                [&](const char *key, const auto &part) { json.add(key, withFields(Json::object(), part)); });
    if (kindOfFile(scene.file) == FileKind::Effect && !scene.materials.isEmpty()) {
        const Effect &effect = scene.materials.first().look.effect;
        if (const Result<graph::SharedGraph> read = graph::Graph::read(effect.name, effect.text))
            json.add("graph", graph::graphJson(*read));
    }
    if (scene.comparison.mode != CompareMode::Single)
        json.add("comparison", comparisonJson(scene.comparison, {}));
    return json;
}

} // namespace glint
