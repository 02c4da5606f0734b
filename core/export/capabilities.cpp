#include "core/export/capabilities.h"

#include "core/language/usage.h"
#include "core/shading/library.h"
#include "core/shading/pass_outline.h"

namespace glint {
namespace {

using language::Declaration;

struct Demand
{
    Capability capability;
    language::Position at; ///< Line 0 where the material asks for it, and not the effect.
    QString what;          ///< It completes "The target cannot ...".
};

/// Where the effect's code first names a member or a texture.
language::Position firstUseOf(const QString &name, Declaration::Kind kind, const language::Usage &usage)
{
    std::optional<language::Position> first;
    for (const Declaration *function : usage.globals()) {
        for (const language::Statement &statement : function->body) {
            language::forEachExpression(statement, [&](const language::Expression &e) {
                if (!first && function->isOfEffect && e.declaration && e.declaration->kind == kind
                    && e.declaration->name == name)
                    first = e.at;
            });
        }
    }
    return first.value_or(language::Position{0, 0});
}

QList<Demand> demandsOfSurroundings(const EffectPass &source)
{
    using enum Capability;
    QList<Demand> demands;
    if (source.hooks.indirect)
        demands.append({IndirectHook, source.hooks.indirect->at, "change the light that comes from all around"});
    for (const Declaration *hook : source.hooks.ofSurface()) {
        const language::Usage usage({hook});
        for (const auto &[name, functions] : shaderLibrary().surroundings.asKeyValueRange()) {
            if (usage.has(*functions[0]) && (name == "behind" || hook != source.hooks.indirect)) {
                demands.append({name == "behind" ? Behind : Surroundings,
                                firstUseOf(name, Declaration::Kind::Function, usage),
                                QString("give an effect %1()").arg(name)});
            }
        }
    }
    return demands;
}

QList<Demand> demandsOf(const SpecializedEffect &effect, const EffectPass &source, const ProgramKey &key)
{
    using enum Capability;
    const Pass pass = outlinePass(effect, source, key);
    const language::Usage usage(source.hooks.ofSurface() + source.vertexHooks);
    const language::Usage atVertices(source.vertexHooks);
    const auto member = [&](const QString &name) { return firstUseOf(name, Declaration::Kind::Member, usage); };
    QList<Demand> demands = demandsOfSurroundings(source);
    if (!source.name.isEmpty())
        demands.append({ExtraPass, source.at, "draw an extra pass"});
    if (source.state != materialState(key))
        demands.append({RenderState, source.at, "take this render state"});
    if (!source.vertexHooks.isEmpty())
        demands.append({VertexHook, source.vertexHooks[0]->at, "move vertices"});
    if (!pass.traits.isLit())
        demands.append({Unlit, source.hooks.surface ? source.hooks.surface->at : source.at, "draw an unlit pass"});
    if (pass.traits.isLit() && source.state.blend == Blend::Multiply)
        demands.append({LitMultiply, source.at, "multiply the picture by a lit colour"});
    if (pass.traits.isLit() && source.hooks.finalColor)
        demands.append({FinalColor, source.hooks.finalColor->at, "change the colour after the lights are summed"});
    if (pass.traits.readsShadow)
        demands.append({ShadowTerm, member("shadow"), "tell an effect a light's shadow"});
    if (pass.reads(VertexAttribute::Uv2))
        demands.append({SecondUv, member("uv2"), "read a second UV set"});
    if (pass.traits.surfaceMembers.contains("objectPosition"))
        demands.append({ObjectPosition, member("objectPosition"), "tell a pixel its place in the mesh"});
    if (pass.traits.surfaceMembers.contains("screenPosition"))
        demands.append({ScreenPosition, member("screenPosition"), "tell a pixel its place on the screen"});
    int textureCount = 0;
    for (const Property &property : effect.code().properties()) {
        if (!pass.traits.maps.contains(property.name) && !usage.has(*effect.code().uniforms()[property.name][0]))
            continue;
        const language::Position at = firstUseOf(property.name, Declaration::Kind::Uniform, usage);
        if (property.type == PropertyType::Texture && atVertices.has(*effect.code().uniforms()[property.name][0]))
            demands.append({VertexTexture, firstUseOf(property.name, Declaration::Kind::Uniform, atVertices),
                            "read " + property.name + " at a vertex"});
        if (property.type == PropertyType::Texture && ++textureCount == 16)
            demands.append({ManyTextures, at, "read more than 15 textures in one pass"});
        if (property.textureKind == TextureKind::Cube)
            demands.append({CubeMap, at, "read the cube map " + property.name});
        else if (key.textures.value(property.name).sampler != glint::Sampler())
            demands.append({Sampler, at, "wrap and filter " + property.name + " as the material does"});
    }
    return demands;
}

} // namespace

void requireCapabilities(const ProgramKey &key, const Capabilities &present, const QString &target)
{
    const SpecializedEffect effect(key);
    for (const EffectPass &pass : effect.passes()) {
        for (const Demand &demand : demandsOf(effect, pass, key)) {
            if (!present.contains(demand.capability))
                reject({key.effectName, demand.at.line},
                       QString("the target %1 cannot %2").arg(target, demand.what));
        }
    }
}

} // namespace glint
