#include "core/shading/effect_traits.h"

#include "core/language/usage.h"
#include "core/shading/specialized_effect.h"

#include <QCache>

namespace glint {
namespace {

EffectTraits workOutTraits(const ProgramKey &key)
{
    const SpecializedEffect effect(key);
    const EffectPass &main = effect.mainPass();
    EffectTraits traits{.state = main.state,
                        .isLit = main.hooks.lighting != nullptr,
                        .reflectsSky = main.hooks.environment != nullptr};
    for (const EffectPass &pass : effect.passes()) {
        traits.isAnimated |= language::Usage(pass.hooks.defined()).has(*effect.code().uniforms()["_Time"][0]);
        traits.movesVertices |= !pass.vertexHooks.isEmpty();
    }
    return traits;
}

} // namespace

EffectTraits effectTraits(const Look &look)
{
    thread_local QCache<ProgramKey, EffectTraits> recent(256);
    const ProgramKey key = programKey(look, {}, {}, [](const ImageRef &, TextureKind) { return QSize(1, 1); });
    if (!recent.contains(key)) {
        // Some mistakes show only once a texture has an image. Drawing the look reports those.
        const Result<EffectTraits> traits = attempt([&] { return workOutTraits(key); });
        recent.insert(key, new EffectTraits(traits.value_or(EffectTraits{.state = materialState(key)})));
    }
    return *recent[key];
}

} // namespace glint
