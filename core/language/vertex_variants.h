#pragma once

#include "core/language/syntax.h"

#include <QHash>

namespace glint::language {

/// Functions as a vertex runs them.
class VertexVariants
{
public:
    enum class Use {
        /// Code for pixels that is run per vertex: a texture reads as its default, a derivative is 0, and nothing
        /// is discarded.
        Lighting,
        /// A [Vertex] hook: a texture is read at level 0 unless the code names a level or a bias. A derivative or
        /// a discard throws a Rejection at its line in `effectFile`.
        Hook,
        /// A whole vertex shader: textures as in a hook, and the rest as in lighting.
        Shader,
    };

    explicit VertexVariants(Use use = Use::Lighting, QString effectFile = {});

    /// The checked function itself, if it needs no change.
    const Declaration &of(const Declaration &function) { return variantOf(function, function.at); }

private:
    /// `calledAt` is the place in the effect that leads to the function.
    const Declaration &variantOf(const Declaration &function, const Position &calledAt);
    void refusePixelWork(const Declaration &function, const Position &calledAt) const;

    Use m_use;
    QString m_effectFile;
    Declarations m_made;
    QHash<const Declaration *, const Declaration *> m_variants;
};

} // namespace glint::language
