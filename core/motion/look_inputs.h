#pragma once

#include "core/assets/assets.h"
#include "core/language/interpreter.h"
#include "core/motion/texels.h"
#include "core/shading/effect_code.h"
#include "core/shading/program_key.h"

namespace glint {

/// The key of a look's program with no lights, in which the images that can be read are bound.
ProgramKey keyWithoutScene(const Look &look, ColorSpace space, Assets &assets);

/// A look's values and images, for running some functions of its effect on the CPU.
class LookInputs
{
public:
    /// Throws a Rejection if an image that the key binds cannot be read.
    LookInputs(const Look &look, const ProgramKey &key, const EffectCode &code,
               const QList<const language::Declaration *> &functions, Assets &assets);

    // Both refer to this object.
    language::Inputs uniformsAt(double time) const;
    language::Texels texels() const;

private:
    QHash<const language::Declaration *, language::Numbers> m_values;
    QHash<const language::Declaration *, std::shared_ptr<const TexelReader>> m_textures;
};

} // namespace glint
