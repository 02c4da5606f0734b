#pragma once

#include "core/language/context.h"

namespace glint::language {

/// A built-in function that reads a texture.
struct TextureFunction
{
    /// How the arguments after the texture are laid out.
    enum class Layout {
        Plain,        ///< The place, then the level or the gradients.
        Packed,       ///< One float4, with the level in w.
        AfterSampler, ///< As Plain, after a sampler's name, which means nothing here.
    };

    QString name;
    Base texture = Base::Texture;
    Mip mip = Mip::Automatic;
    Layout layout = Layout::Plain;

    QStringList parameters() const;
};

const QList<TextureFunction> &textureFunctions();
const TextureFunction *findTextureFunction(const QString &name);

/// Checks a call of one, as parsed. The result has the texture's tiling, rotation and UV set applied.
Expression checkedRead(const TextureFunction &function, Expression call, const Context &context);

/// Checks `texture.Sample(state, uv)` or one of its relatives, as parsed.
Expression checkedMethod(Expression call, const Context &context);

/// The texture of that kind that an argument names, as parsed; null if it is anything else.
const Declaration *textureNamedBy(const Expression &argument, Base kind, const Context &context);

} // namespace glint::language
