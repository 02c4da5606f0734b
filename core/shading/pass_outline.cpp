#include "core/shading/pass_outline.h"

#include "core/language/usage.h"
#include "core/scene/roles.h"
#include "core/shading/library.h"

namespace glint {
namespace {

QSet<QString> usedMembersOf(const QString &structure, const language::Usage &usage)
{
    QSet<QString> names;
    for (const auto &member : shaderLibrary().prelude[structure][0]->parts) {
        if (usage.has(*member))
            names.insert(member->name);
    }
    return names;
}

QSet<QString> mapsInUse(const EffectCode &code, const ProgramKey &key)
{
    QSet<QString> maps;
    for (const Property &standard : shaderLibrary().surfaceProperties) {
        const Property &own = *std::ranges::find(code.properties(), standard.name, &Property::name);
        if (own.type == PropertyType::Texture
            && (key.textures.contains(own.name) || own.unsetColor != standard.unsetColor))
            maps.insert(own.name);
    }
    return maps;
}

QSet<VertexAttribute> attributesOfPixels(const PassTraits &traits)
{
    using enum VertexAttribute;
    QSet<VertexAttribute> attributes;
    for (const AttributeKind &kind : attributeKinds()) {
        if (kind.attribute > Normal && traits.surfaceMembers.contains(kind.name))
            attributes.insert(kind.attribute);
    }
    for (const QString &map : traits.maps)
        attributes.insert(traits.key.textures.value(map).uvSet == UvSet::Second ? Uv2 : Uv);
    if (traits.key.inspects)
        attributes.insert(Uv);
    if (traits.maps.contains(usualName(Role::NormalMap)) || traits.surfaceMembers.contains("bitangent"))
        attributes.insert(Tangent);
    if (traits.key.readsVertexColor)
        attributes.insert(Color);
    return attributes;
}

PassTraits traitsOf(const SpecializedEffect &effect, const EffectPass &pass, const ProgramKey &key)
{
    const language::Usage atPixels(pass.hooks.ofSurface());
    PassTraits traits{.key = key,
                      .line = pass.at.line,
                      .vertexMembers = usedMembersOf("Vertex", language::Usage(pass.vertexHooks)),
                      .vertexHookCount = int(pass.vertexHooks.size()),
                      .maps = mapsInUse(effect.code(), key),
                      .isPerVertex = key.shading == ShadingRate::Vertex && pass.hooks.lighting,
                      .readsShadow = usedMembersOf("Light", atPixels).contains("shadow")};
    for (const HookKind &kind : hookKinds()) {
        if (kind.slot == &Hooks::vertex ? traits.movesVertices() : pass.hooks.*kind.slot != nullptr)
            traits.hooks.insert(kind.name);
    }
    for (const language::Declaration *member : effect.code().standardMembers()) {
        if (atPixels.has(*member))
            traits.surfaceMembers.insert(member->name);
    }
    for (const auto &[name, functions] : shaderLibrary().surroundings.asKeyValueRange()) {
        if (atPixels.has(*functions[0]))
            traits.surroundings.insert(name);
    }
    if (!traits.isLit() && !traits.surfaceMembers.contains("normal") && !key.inspects)
        traits.maps.remove(usualName(Role::NormalMap));
    if (!traits.isLit() && !traits.surfaceMembers.contains("specular"))
        traits.maps.remove(usualName(Role::SpecularMap));
    traits.interpolated = attributesOfPixels(traits);
    return traits;
}

} // namespace

Pass outlinePass(const SpecializedEffect &effect, const EffectPass &pass, const ProgramKey &key)
{
    Pass outline{.name = pass.name, .role = key.role, .state = pass.state, .traits = traitsOf(effect, pass, key)};
    for (const AttributeKind &kind : attributeKinds()) {
        if (kind.attribute <= VertexAttribute::Normal || outline.traits.interpolated.contains(kind.attribute)
            || outline.traits.vertexMembers.contains(kind.name))
            outline.inputs.append({kind.name, kind.attribute});
    }
    return outline;
}

} // namespace glint
