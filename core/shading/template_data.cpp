#include "core/shading/template_data.h"

#include "core/base/text.h"
#include "core/language/dialect.h"
#include "core/language/pass_block.h"
#include "core/scene/fields.h"
#include "core/shading/effects.h"
#include "core/shading/hooks.h"
#include "core/shading/library.h"

namespace glint {
namespace {

template<class Owner, class Enum>
QString choiceName(const QString &field, Enum value)
{
    return fieldOf<Owner>(field)->property.choices[int(value)].name;
}

QJsonObject uniformData(const Uniform &uniform)
{
    const QString suffix = uniform.type.length > 0 ? QString("[%1]").arg(uniform.type.length) : QString();
    return {{"name", uniform.name},
            {"source", uniform.ownName},
            {"declaration", uniform.typeName + ' ' + uniform.name + suffix},
            {"comment", uniform.comment.isEmpty() ? QString() : " // " + uniform.comment},
            {"isProperty", uniform.property.has_value()},
            {"inVertex", uniform.isInVertex},
            {"inPixel", uniform.isInPixel}};
}

QJsonObject resourceData(const Resource &resource)
{
    QJsonObject data = uniformData(resource);
    data["isCube"] = resource.kind == TextureKind::Cube;
    data["sampler"] = samplerName(resource.sampler);
    return data;
}

QJsonObject inputData(const VertexInput &input)
{
    const auto kind = std::ranges::find(attributeKinds(), input.attribute, &AttributeKind::attribute);
    QJsonObject data{{"name", input.name}, {"type", input.typeName}, {"isOfMesh", kind != attributeKinds().end()}};
    if (kind != attributeKinds().end()) {
        data["member"] = kind->name;
        data["size"] = kind->size;
        data["semantic"] = kind->semantic;
    }
    return data;
}

QJsonObject lightData(const LightGroup &group)
{
    return {{"name", group.name()},
            {"type", choiceName<Light>("type", group.type)},
            {"falloff", choiceName<Light>("falloff", group.falloff)},
            {"count", group.count},
            {"casterCount", group.casterCount}};
}

QJsonArray lightsData(const QList<LightGroup> &groups)
{
    QJsonArray all;
    int casters = 0;
    for (const LightGroup &group : groups) {
        QJsonObject data = lightData(group);
        data["firstCaster"] = std::exchange(casters, casters + group.casterCount);
        all.append(data);
    }
    return all;
}

template<class Item>
QJsonArray eachOf(const QList<Item> &items, QJsonObject (*describe)(const Item &))
{
    QJsonArray all;
    for (const Item &item : items)
        all.append(describe(item));
    return all;
}

/// Each member of one of the prelude's structs, with whether it is used.
QJsonObject memberSwitches(const QString &structure, const QSet<QString> &used)
{
    QJsonObject switches;
    for (const auto &member : shaderLibrary().prelude[structure][0]->parts)
        switches[member->name] = used.contains(member->name);
    return switches;
}

QJsonObject hookSwitches(const PassTraits &traits)
{
    QJsonObject switches;
    for (const HookKind &kind : hookKinds())
        switches[kind.name] = traits.hooks.contains(kind.name);
    return switches;
}

QJsonObject callSwitches(const PassTraits &traits)
{
    QJsonObject switches;
    for (const QString &name : shaderLibrary().surroundings.keys())
        switches[name] = traits.surroundings.contains(name);
    return switches;
}

QJsonObject attributeSwitches(const std::function<bool(VertexAttribute)> &isOn)
{
    QJsonObject switches;
    for (const AttributeKind &kind : attributeKinds())
        switches[kind.name] = isOn(kind.attribute);
    return switches;
}

/// Each standard map: the name of its UV set if it is among `used`, else false.
QJsonObject mapSwitches(const ProgramKey &key, const QSet<QString> &used)
{
    QJsonObject switches;
    for (const Property &map : shaderLibrary().surfaceProperties) {
        const QJsonValue uvs = key.textures.value(map.name).uvSet == UvSet::Second ? "uv2" : "uv";
        if (map.type == PropertyType::Texture)
            switches[map.name] = used.contains(map.name) ? uvs : false;
    }
    return switches;
}

/// The functions that make a Surface.
QJsonArray surfaceStages(const PassTraits &traits)
{
    QJsonArray all{QJsonObject{{"name", "describeSurface"},
                               {"comment", "The surface at a pixel, before any light falls on it."},
                               {"ending", ""},
                               {"maps", mapSwitches(traits.key, traits.maps)},
                               {"cutsOut", traits.key.alphaMode == AlphaMode::Cutout}}};
    if (traits.isPerVertex) {
        all.append(QJsonObject{{"name", "describeVertex"},
                               {"comment", "The surface at a vertex, where no map is read."},
                               {"ending", "AtVertex"},
                               {"maps", mapSwitches(traits.key, {})},
                               {"cutsOut", false}});
    }
    return all;
}

void addKey(QJsonObject &data, const ProgramKey &key)
{
    data["effect"] = language::commentText(effectLabel(key.effectName));
    data["clampLighting"] = key.clampLighting;
    data["paintsVertexColor"] = key.readsVertexColor;
    data["glows"] = !key.lacksEmissionMap;
    data["lights"] = lightsData(key.lights);
    data["fog"] = choiceName<Fog>("mode", key.fog);
    data["sky"] = key.sky != SkyKind::None;
    data["skyIsImage"] = key.sky == SkyKind::Image;
    data["seesBehind"] = key.seesBehind;
    data["shadows"] = key.hasShadows();
    data["inspect"] = key.inspects;
    data["output"] = QStringList{"picture", "canvas", "light"}[int(key.output)];
    data["encodes"] = key.output == Output::Picture && key.colorSpace == ColorSpace::Linear;
    data["isExposed"] = key.isExposed;
    data["toneMap"] = choiceName<Display>("toneMap", key.toneMap);
}

void addTraits(QJsonObject &data, const PassTraits &traits)
{
    data["hooks"] = hookSwitches(traits);
    data["vertexHookCount"] = traits.vertexHookCount;
    data["reads"] = memberSwitches("Surface", traits.surfaceMembers);
    data["moves"] = memberSwitches("Vertex", traits.vertexMembers);
    // moveVertex() takes only as much of the object's place as the hooks use.
    const bool takesAxes = traits.vertexMembers.intersects({"offset", "worldPosition", "worldNormal"});
    const bool takesOrigin = traits.vertexMembers.intersects({"origin", "worldPosition"});
    data["takesAxes"] = takesAxes;
    data["takesOrigin"] = takesOrigin;
    data["movesInWorld"] = takesAxes || takesOrigin;
    data["placeArguments"] =
        QString(takesAxes ? ", place[0], place[1], place[2]" : "") + (takesOrigin ? ", place[3]" : "");
    data["surfaceType"] = traits.surfaceType;
    data["readsShadow"] = traits.readsShadow;
    data["calls"] = callSwitches(traits);
    data["maps"] = mapSwitches(traits.key, traits.maps);
    data["stages"] = surfaceStages(traits);
    data["needs"] = attributeSwitches([&](VertexAttribute one) { return traits.interpolated.contains(one); });
    data["perVertex"] = traits.isPerVertex;
    data["usesTime"] = traits.usesTime;
    data["discards"] = traits.discards;
    data["dependsOnAxes"] = traits.dependsOnAxes;
    data["varyings"] = templateData(traits.varyings);
}

void addState(QJsonObject &data, const PassState &state)
{
    static const QStringList blends{"off", "alpha", "premultiplied", "additive", "multiply"};
    data["blend"] = blends[int(state.blend)];
    data["blends"] = state.blend != Blend::Off;
    data["twoSided"] = state.cull == Cull::Off;
    data["backsOnly"] = state.cull == Cull::Front;
    data["cull"] = language::shaderLabText(state.cull);
    data["depthTest"] = language::shaderLabText(state.depthTest);
    data["writesDepth"] = state.writesDepth;
    data["writesColor"] = state.writesColor;
}

} // namespace

QJsonObject templateData(const Pass &pass)
{
    QJsonObject data{{"passName", pass.name},
                     {"casts", pass.role == PassRole::Shadow},
                     {"vertexCode", pass.code.vertex.trimmed()},
                     {"pixelCode", pass.code.pixel.trimmed()},
                     {"inputs", eachOf(pass.inputs, inputData)},
                     {"has", attributeSwitches([&](VertexAttribute one) { return pass.reads(one); })},
                     {"uniforms", eachOf(pass.uniforms, uniformData)},
                     {"textures", eachOf(pass.resources, resourceData)},
                     {"hasNormalMap", std::ranges::any_of(pass.resources, [](const Resource &texture) {
                          return texture.property && texture.property->has("Normal");
                      })}};
    addKey(data, pass.traits.key);
    addTraits(data, pass.traits);
    data["mirrors"] =
        pass.traits.key.sky != SkyKind::None
        && (pass.traits.hooks.contains("environment") || pass.traits.surroundings.contains("reflection"));
    addState(data, pass.state);
    return data;
}

QJsonArray templateData(const QList<PrintedMember> &members)
{
    return eachOf<PrintedMember>(members, [](const PrintedMember &member) {
        return QJsonObject{
            {"name", member.name}, {"type", member.typeName}, {"between", 'v' + capitalized(member.name)}};
    });
}

} // namespace glint
