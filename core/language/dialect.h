#pragma once

#include <QSet>
#include <QString>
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

    Family family = Family::Glsl;
    /// Patterns that read a texture (%1) at a place (%2); the second, with the place's ddx (%3) and ddy (%4).
    QString sample;
    QString sampleWithSlopes;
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
    /// It must also compile as Direct3D 9's shader model 3, whose loops and arrays can do less.
    bool isModel3 = false;
    std::optional<NumberRange> numbers; ///< Empty where every float is kept.

    /// The most rounds that one loop may have.
    double maxRounds() const { return isModel3 ? 255 : HUGE_VAL; }
    bool reserves(const QString &name) const;
};

Dialect glslDialect();
Dialect hlslDialect();

/// Text made fit for a `//` comment in any target: on one line, and unable to continue or end anything.
QString commentText(const QString &text);

} // namespace glint::language
