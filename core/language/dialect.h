#pragma once

#include <QSet>
#include <QString>

namespace glint::language {

/// How one target spells code. The structure of a program is not its business.
struct Dialect
{
    enum class Family { Hlsl, Glsl };

    Family family = Family::Glsl;
    /// Patterns that read a texture (%1) at a place (%2), whose V runs upwards.
    QString sample;
    QString sampleNormalMap; ///< Empty where normal maps are stored like any other texture.
    /// Names that the target's template or its engine has taken, beyond the language's own.
    QSet<QString> taken;
    /// Names that only a global may not have: a local can hide them.
    QSet<QString> takenGlobally;
    /// Put before every struct, function and constant, where an engine's headers take more names than can be
    /// listed.
    QString prefix;
    /// The most rounds that the hardware gives one loop whose end is not known beforehand; 0 for any number.
    int maxRounds = 0;

    bool reserves(const QString &name) const;
};

Dialect glslDialect();
Dialect hlslDialect();

/// Text made fit for a `//` comment in any target: on one line, and unable to continue or end anything.
QString commentText(const QString &text);

} // namespace glint::language
