#pragma once

#include "core/scene/property.h"

namespace glint {

/// One of the named looks that a material can have. It holds no code: variants with one effect share its text.
struct MaterialVariant
{
    QString name;
    QString effect;                   ///< As the setting "effect" names it.
    QMap<QString, Value> switches;    ///< A look's fields, such as "alphaMode".
    QMap<QString, Value> values;      ///< As Look::values.
    QMap<QString, Value> unityValues; ///< Those of the material's Unity file, if it has one.
    Extras extras;

    bool operator==(const MaterialVariant &) const = default;
};

struct Variants
{
    QList<MaterialVariant> list;
    /// The name of the one that the material has now. Its values are the material's own, so its entry holds none.
    QString current;

    bool operator==(const Variants &) const = default;
};

} // namespace glint
