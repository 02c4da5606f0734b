#pragma once

#include "core/language/parser.h"

#include <QHash>

namespace glint::language {

/// Declarations by name. Only functions share one.
using Scope = QHash<QString, QList<const Declaration *>>;

class FunctionLibrary;

struct CheckOptions
{
    Scope imports; ///< What the module sees beside its own declarations, which may hide these.
    /// The prelude, which has the replacements for built-in functions; null while the prelude itself is checked.
    const Scope *prelude = nullptr;
    bool isOurs = false;                      ///< Glint's own code may declare uniforms and external functions.
    const FunctionLibrary *library = nullptr; ///< What `#include` reads.

    bool inlinesGlobals = true; ///< A cheap one that follows a uniform is written out wherever it is used.

    // Flavor::Hlsl needs these.

    /// Sees each uniform once it has its type, and sets its slider or its sampling. `start` is what its
    /// declaration sets it to, if anything.
    std::function<void(Declaration &uniform, const Numbers &start)> describe;
    /// The texture as it is read with that SamplerState.
    std::function<const Declaration &(const Declaration &texture, const QString &sampler)> withSampler;
    /// A uniform with 1 / width, 1 / height, width and height of a texture.
    std::function<const Declaration &(const Declaration &texture)> texelSizeOf;
};

/// Types a module and rewrites it so that it means the same in every language: conversions become explicit and
/// every variable gets a value. It rejects what cannot be made so, and lists all such mistakes. Gives the module's
/// own declarations.
Scope check(Module &module, const CheckOptions &options);

} // namespace glint::language
