#pragma once

#include "core/language/syntax.h"

#include <span>

namespace glint::language {

/// A built-in function: how it is typed, spelt and worked out.
struct Intrinsic
{
    enum class Shape {
        Same,      ///< The arguments and the result have one type.
        SameOrInt, ///< The same, and ints stay ints.
        Scalar,    ///< The arguments have one type; the result is a float.
        Vector3,
        Refract,
        Matrix,
    };

    QString name;
    QStringList parameters;
    Shape shape = Shape::Same;
    Numbers (*evaluate)(std::span<const Numbers> arguments) = nullptr;
    QString glsl; ///< Its name, or a pattern with %1 for the arguments; empty where it is HLSL's.
    QString hlsl;
    /// A bit for each argument that may stay a scalar beside vectors, provided that all such arguments do.
    unsigned scalarArguments = 0;
    /// The function of the prelude that an effect gets instead, where languages differ or NaN lurks.
    QString replacement;
    /// Whether it compares neighbouring pixels.
    bool isDerivative = false;
    /// Whether a function of the effect's with the same name hides it, rather than overloading it.
    bool isHideable = false;
};

const QList<Intrinsic> &intrinsics();
const Intrinsic *findIntrinsic(const QString &name);

/// Whether a checked expression is a call of `ddx`, `ddy` or `fwidth`.
bool takesDerivative(const Expression &expression);

/// What to write instead of a name from GLSL, from Unity, or from the rest of HLSL; empty if nothing is known.
QString adviceFor(const QString &name);

} // namespace glint::language
