#pragma once

#include "core/scene/property.h"

#include <algorithm>

namespace glint {

/// The words that files and keys use for Wrap, Filter or Gradient::Blending, in the enumeration's order.
template<class Enum>
const QList<Choice> &choicesOf();
template<>
const QList<Choice> &choicesOf<Wrap>();
template<>
const QList<Choice> &choicesOf<Filter>();
template<>
const QList<Choice> &choicesOf<Gradient::Blending>();

template<class Enum>
QString wordFor(Enum value)
{
    return choicesOf<Enum>()[int(value)].name;
}

/// `word` must be among choicesOf<Enum>().
template<class Enum>
Enum fromWord(const QString &word)
{
    const QList<Choice> &choices = choicesOf<Enum>();
    return Enum(std::ranges::find(choices, word, &Choice::name) - choices.begin());
}

/// "clamp", or "repeat,clamp" where U and V differ.
QString wrapText(const WrapPair &wrap);

/// Which of the keys "gradient", "wrap", "filter", "rotation", "uv" and "srgb" a texture needs. Neither a Unity
/// material nor version 1 of Glint's formats has a place for them.
QStringList extendedKeys(const Texture &texture);

} // namespace glint
