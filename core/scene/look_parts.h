#pragma once

#include "core/scene/material.h"

namespace glint {

// A look is made of parts that change independently: "effect", "unity", each field such as "shading", and each
// value. The text of a linked effect is none of them, as it belongs to the effect's own file.

constexpr QLatin1StringView effectPart("effect");
constexpr QLatin1StringView unityPart("unity");
/// "properties._Color"
QString valuePart(const QString &property);
/// The inverse of valuePart(); empty for any other part.
QString propertyOfPart(const QString &part);

QStringList differingParts(const Look &first, const Look &second);
void copyParts(const Look &from, Look &to, const QStringList &parts);

} // namespace glint
