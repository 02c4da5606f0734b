#include "core/shading/effect_traits.h"

#include "core/language/usage.h"
#include "core/scene/unity_link.h"
#include "core/shading/library.h"
#include "core/shading/specialized_effect.h"

#include <QCache>

namespace glint {
namespace {

bool calls(const EffectPass &pass, const QString &function)
{
    return language::Usage(pass.hooks.defined()).has(*shaderLibrary().surroundings[function][0]);
}

EffectTraits workOutTraits(const ProgramKey &key)
{
    const SpecializedEffect effect(key);
    const EffectPass &main = effect.mainPass();
    EffectTraits traits{.state = main.state, .reflectsSky = main.hooks.environment || calls(main, "reflection")};
    for (const EffectPass &pass : effect.passes()) {
        traits.isAnimated |= language::Usage(pass.hooks.defined()).has(*effect.code().uniforms()["_Time"][0]);
        traits.changesIndirect |= pass.hooks.indirect != nullptr;
        traits.looksBehind |= calls(pass, "behind");
        traits.movesVertices |= !pass.vertexHooks.isEmpty();
    }
    return traits;
}

} // namespace

EffectTraits effectTraits(const Look &look)
{
    thread_local QCache<ProgramKey, EffectTraits> recent(256);
    const ProgramKey key{.effectName = look.effect.name,
                         .effectText = look.effect.text,
                         .alphaMode = look.alphaMode,
                         .twoSided = look.twoSided,
                         .constants = featureValues(look)};
    if (!recent.contains(key)) {
        // Any texture may get an image. Some mistakes show only then, and drawing the look reports those.
        ProgramKey mapped = key;
        for (const Property &property : look.effect.properties) {
            if (property.type == PropertyType::Texture)
                mapped.textures.insert(property.name, {});
        }
        const Result<EffectTraits> traits = attempt([&] { return workOutTraits(mapped); });
        recent.insert(key, new EffectTraits(traits.value_or(EffectTraits{.state = materialState(key)})));
    }
    EffectTraits traits = *recent[key];
    if (runsCode(look)) {
        traits.isAnimated = look.unity->facts->isAnimated;
        traits.looksBehind = look.unity->facts->looksBehind;
    }
    return traits;
}

} // namespace glint
