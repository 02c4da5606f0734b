#pragma once

#include "core/language/syntax.h"

#include <QSet>

/// Users' names, text and numbers as C# spells them.
namespace glint::engines::csharp {

/// "_spec_power" as "SpecPower", in any script. No keyword has a capital, so it is none. `prefix` goes before a
/// name that would not start with a letter.
QString pascalName(const QString &words, const QString &prefix);

/// In ASCII.
QString stringLiteral(const QString &text);

/// A float, or a new vector.
QString numbersLiteral(const language::Numbers &numbers);

/// For the inside of an element in a `///` comment.
QString documentation(const QString &text);

} // namespace glint::engines::csharp
