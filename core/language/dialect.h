#pragma once

#include "core/language/syntax.h"

#include <QSet>
#include <QString>

#include <array>
#include <cmath>
#include <optional>

namespace glint::language {

/// How one target spells code. The structure of a program is not its business.
struct Dialect
{
    enum class Family { Hlsl, Glsl };

    /// The sizes of constant that survive an engine's translation of the code.
    struct NumberRange
    {
        double smallest = 0;
        double largest = 0;
        QString keeper; ///< For a message: "MonoGame on OpenGL".
    };

    /// The patterns that read one kind of texture, one for each Mip. In them stand {texture}, {sampler}, {place},
    /// {level} for a level or a bias, {ddx} and {ddy}. A read whose pattern is empty is refused at its line.
    struct Reads
    {
        QString automatic;
        QString biased;
        QString atLevel;
        QString withGradients;

        const QString &patternFor(Mip mip) const;
    };

    Family family = Family::Glsl;
    Reads flatReads;
    Reads cubeReads;
    /// What a direction in Glint's world is multiplied by, to read one of the engine's cubes.
    std::array<double, 3> cubeAxes{1, 1, 1};
    /// An effect's `ddy`: how %1 changes from one pixel to the next UP the picture. It is printed in brackets.
    QString upwardDerivative;
    bool imagesStartAtTop = false; ///< V runs down in the engine's images, and up in an effect.
    /// The function that makes a direction of a normal map's texel, where the engine packs those in its own way.
    QString normalUnpacker;
    /// The function that each colour goes through, a property's or a texel's, where the engine may not decode
    /// them.
    QString colorDecoder;
    /// Names that the target's template or its engine has taken, beyond the language's own.
    QSet<QString> taken;
    /// Names that only a global may not have: a local can hide them.
    QSet<QString> takenGlobally;
    /// Put before every struct, function and constant, where an engine's headers take more names than can be
    /// listed.
    QString prefix;
    bool hasPi = false; ///< The engine declares PI.
    bool hasOverloading = true;
    bool isEffect = false; ///< Glint's own language, whose functions have marks.
    /// It must also compile as Direct3D 9's shader model 3, whose loops, arrays and integers can do less.
    bool isModel3 = false;
    std::optional<NumberRange> numbers; ///< Empty where every float is kept.

    /// The most rounds that one loop may have.
    double maxRounds() const { return isModel3 ? 255 : HUGE_VAL; }
    const QString &patternFor(const Expression &sample) const;
    bool reserves(const QString &name) const;
};

/// As OpenGL runs it, where Y runs up the picture.
Dialect glslDialect();
/// As Direct3D runs it, where Y runs down.
Dialect hlslDialect();
/// Has HLSL read textures with `tex2D` and `texCUBE`, and their relatives.
void useCombinedSamplers(Dialect &dialect);

/// Text made fit for a `//` comment in any target: on one line, and unable to continue or end anything.
QString commentText(const QString &text);

} // namespace glint::language
