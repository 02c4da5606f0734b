#pragma once

#include "core/language/lowering/lowering.h"
#include "core/shading/effect_code.h"
#include "core/shading/program_key.h"

namespace glint {

/// One pass of an effect as a material has it.
struct EffectPass
{
    QString name;                     ///< Empty for the main pass.
    language::Position at{.line = 0}; ///< Of its last `Pass` block, if it has one.
    PassState state;
    Hooks hooks; ///< Its own. Without `lighting` it is unlit.
    /// An extra pass moves its vertices as the main pass does, and then in its own way.
    QList<const language::Declaration *> vertexHooks;
};

/// The state that a material's own settings ask for, which an effect's `Pass` blocks may change.
PassState materialState(const ProgramKey &key);

/// An effect without what a material's features switch off. It throws a Rejection at a mistake.
class SpecializedEffect
{
public:
    explicit SpecializedEffect(const ProgramKey &key);

    const EffectCode &code() const { return m_code; }
    /// The uniforms that the key makes constants of.
    const language::FixedValues &fixedValues() const { return m_fixedValues; }
    /// In the order in which they are drawn.
    const QList<EffectPass> &passes() const { return m_passes; }
    const EffectPass &mainPass() const;

private:
    void fixValues(const ProgramKey &key);
    void listPasses(const ProgramKey &key);
    void specializeHooks();

    EffectCode m_code;
    language::FixedValues m_fixedValues;
    language::Unit m_unit;
    QList<EffectPass> m_passes;
};

} // namespace glint
