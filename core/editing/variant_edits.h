#pragma once

#include "core/base/problem.h"
#include "core/scene/scene.h"

namespace glint {

// A material's variants are its named looks. The material has one of them at a time, and edits go to that one.

/// Empty for a material that has none.
QStringList variantNames(const Scene &scene, Id material);
QString currentVariant(const Scene &scene, Id material);

/// Adds a copy of the material's look, makes it the current one, and gives its name. The first also makes a
/// variant of the look that it copies.
QString addVariant(Scene &scene, Id material);
/// Changes nothing on failure.
Result<void> chooseVariant(Scene &scene, Id material, const QString &name);
/// Sweeps follow. An empty name changes nothing.
void renameVariant(Scene &scene, Id material, const QString &name, const QString &wanted);
/// With only one left, the material has no variants.
Result<void> removeVariant(Scene &scene, Id material, const QString &name);

/// Passes the values of each variant that is not current through `edit`.
void editVariantValues(Scene &scene, const std::function<void(QMap<QString, Value> &)> &edit);
/// Their effects, as the setting "effect" names them.
QStringList effectsOfVariants(const Scene &scene);
/// The files that only those variants name.
QStringList filesOfVariants(const Scene &scene);

} // namespace glint
