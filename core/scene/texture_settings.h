#pragma once

#include "core/scene/property.h"

#include <algorithm>

namespace glint {

/// The words that files and keys use for the values of an enumeration, in its order.
template<class Enum>
const QList<Choice> &choicesOf();
template<>
const QList<Choice> &choicesOf<Wrap>();
template<>
const QList<Choice> &choicesOf<Filter>();
template<>
const QList<Choice> &choicesOf<Gradient::Blending>();
template<>
const QList<Choice> &choicesOf<NormalForm>();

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

/// The scale that fits the UVs of all of a UDIM texture's tiles into one image; 1 for any other path.
glm::dvec2 tileScaleOf(const QString &path);

/// "clamp", or "repeat,clamp" where U and V differ.
QString wrapText(const WrapPair &wrap);

/// The keys that a texture needs, of those for which neither a Unity material nor version 1 of Glint's formats has
/// a place: "gradient", "wrap", "rotation" and their like.
QStringList extendedKeys(const Texture &texture);

} // namespace glint
