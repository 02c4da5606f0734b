#pragma once

#include "core/scene/material.h"

namespace glint {

/// One of the named looks that a material can have. It holds no code: variants with one effect share its text.
struct MaterialVariant
{
    QString name;
    QString effect;                ///< As the setting "effect" names it.
    QMap<QString, Value> switches; ///< A look's fields, such as "alphaMode".
    QMap<QString, Value> values;   ///< As Look::values.
    /// The values of the material's Unity file, if this variant has one.
    std::optional<QMap<QString, Value>> unityValues;
    Extras extras;

    bool isOfUnity() const { return unityValues.has_value(); }
    bool operator==(const MaterialVariant &) const = default;
};

struct Variants
{
    QList<MaterialVariant> list;
    /// The name of the one that the material has now. Its values are the material's own, so its entry holds none.
    QString current;
    /// While the current variant is no Unity material, but others are: the look that has their shader.
    std::optional<Look> unityLook;

    bool operator==(const Variants &) const = default;
};

} // namespace glint
