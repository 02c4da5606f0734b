#include "core/shading/specialized_effect.h"

#include "core/language/lowering/steps.h"
#include "core/scene/needs.h"
#include "core/shading/library.h"

namespace glint {
namespace {

using language::PassBlock;

/// A feature counts as off while one that it needs is.
bool isActive(const PassBlock &block, const Effect &effect, const ProgramKey &key)
{
    if (block.feature.isEmpty())
        return true;
    const Property *feature = effect.property(block.feature);
    const auto isOff = [&](const Property *one) {
        return one->isFeature() && key.constants.value(one->name, {0})[0] == 0;
    };
    return (isOff(feature) || std::ranges::any_of(neededBy(effect, *feature), isOff)) == block.isNegated;
}

/// A later block wins over an earlier one. A pass that blends writes no depth, unless it asks to.
PassState stateOfPass(const QString &name, const QList<PassBlock> &blocks, const ProgramKey &key)
{
    PassState state = materialState(key);
    std::optional<bool> writesDepth;
    for (const PassBlock &block : blocks) {
        if (block.name != name)
            continue;
        state.cull = block.cull.value_or(state.cull);
        state.blend = block.blend.value_or(state.blend);
        state.depthTest = block.depthTest.value_or(state.depthTest);
        state.writesColor = block.writesColor.value_or(state.writesColor);
        writesDepth = block.writesDepth ? block.writesDepth : writesDepth;
    }
    if (!state.writesColor)
        state.blend = Blend::Off;
    state.writesDepth = writesDepth.value_or(state.blend == Blend::Off);
    return state;
}

} // namespace

PassState materialState(const ProgramKey &key)
{
    const bool blends = key.alphaMode == AlphaMode::Blend;
    return {.cull = key.twoSided ? Cull::Off : Cull::Back,
            .blend = blends ? Blend::Alpha : Blend::Off,
            .writesDepth = !blends};
}

SpecializedEffect::SpecializedEffect(const ProgramKey &key)
    : m_code(key.effectName, key.effectText, key.colorSpace, key.textures),
      m_unit(shaderLibrary().prelude, language::Unit::Extent::Effect)
{
    fixValues(key);
    listPasses(key);
    specializeHooks();
}

const EffectPass &SpecializedEffect::mainPass() const
{
    return *std::ranges::find(m_passes, QString(), &EffectPass::name);
}

void SpecializedEffect::fixValues(const ProgramKey &key)
{
    for (const auto &[declaration, source, property] : m_code.uniformEntries()) {
        if (!property)
            continue;
        const QString &name = declaration->name;
        if ((source != UniformSource::Value || property->isFeature()) && key.constants.contains(name))
            m_fixedValues.insert(declaration.get(), key.constants[name]);
        else if (source == UniformSource::Value && key.waitingValues.contains(name)
                 && !key.textures.contains(property->needs()))
            m_fixedValues.insert(declaration.get(), key.waitingValues[name]);
    }
}

void SpecializedEffect::listPasses(const ProgramKey &key)
{
    const QList<PassBlock> &written = m_code.module().passes;
    const Effect effect{.properties = m_code.properties()};
    QList<PassBlock> active = written;
    active.removeIf([&](const PassBlock &block) { return !isActive(block, effect, key); });

    // The main pass stands where its first block does, whether that is active or not, and otherwise comes first.
    if (!std::ranges::contains(written, QString(), &PassBlock::name))
        m_passes.emplaceBack();
    for (const PassBlock &block : written) {
        if ((block.name.isEmpty() || isActive(block, effect, key))
            && !std::ranges::contains(m_passes, block.name, &EffectPass::name))
            m_passes.append({.name = block.name});
    }
    for (const PassBlock &block : std::as_const(active))
        std::ranges::find(m_passes, block.name, &EffectPass::name)->at = block.at;
    for (EffectPass &pass : m_passes)
        pass.state = stateOfPass(pass.name, active, key);
}

void SpecializedEffect::specializeHooks()
{
    for (EffectPass &pass : m_passes) {
        for (const HookKind &kind : hookKinds())
            pass.hooks.*kind.slot = m_unit.include(m_code.hooks(pass.name).*kind.slot);
    }
    language::foldFixedValues(m_unit, m_fixedValues);

    for (EffectPass &pass : m_passes) {
        for (const language::Declaration **hook : {&pass.hooks.vertex, &pass.hooks.uv, &pass.hooks.surface,
                                                   &pass.hooks.indirect, &pass.hooks.finalColor}) {
            if (*hook && (*hook)->body.empty())
                *hook = nullptr;
        }
        if (!pass.hooks.lighting)
            pass.hooks.environment = pass.hooks.indirect = nullptr;
    }
    for (EffectPass &pass : m_passes) {
        pass.vertexHooks = {mainPass().hooks.vertex, pass.name.isEmpty() ? nullptr : pass.hooks.vertex};
        pass.vertexHooks.removeAll(nullptr);
    }
}

} // namespace glint
