#pragma once

#include "core/language/syntax.h"

#include <QHash>

namespace glint::language {

/// Functions as a vertex runs them: a texture reads as its default, `fwidth` is 0, and nothing is discarded.
class VertexVariants
{
public:
    /// The checked function itself, if it does none of these things.
    const Declaration &of(const Declaration &function);

private:
    Declarations m_made;
    QHash<const Declaration *, const Declaration *> m_variants;
};

} // namespace glint::language
