#pragma once

#include "core/language/scanner.h"
#include "core/scene/property.h"

namespace glint::language {

constexpr qsizetype maxProperties = 20'000;

/// A stretch of a text, by its offsets.
struct Span
{
    qsizetype from = 0;
    qsizetype to = 0;
};

struct DeclaredProperty
{
    Property property;
    Position at; ///< Of its name.
    Position typeAt;
    Position defaultAt;
    QString typeWord;       ///< As Unity's manual spells it: "Integer", "Cube".
    QString textureDefault; ///< "white"
    QList<Span> numbers;    ///< Where the default's numbers are: one, three or four, or none for a texture.
};

// These throw a Rejection at bad input.

/// Reads ShaderLab's `{ _Name ("Label", Type) = default ... }`, which follows the word Properties. It reads on
/// after a mistake, to list the others, and rejects the textures that an effect cannot use.
QList<DeclaredProperty> readEffectProperties(Scanner &scanner);
DeclaredProperty readProperty(Scanner &scanner);
/// ShaderLab's texts have no escapes.
QString readQuoted(Scanner &scanner);

/// What a Properties block calls a Property::unsetColor.
QString unsetColorName(const Color &color);

} // namespace glint::language
