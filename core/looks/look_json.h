#pragma once

#include "core/json/reading.h"
#include "core/json/writing.h"

namespace glint {

// The keys of a material object that every look has. core/materials adds those that name Unity's or other files.
// `holder` is the file that the JSON is for. The readers throw a Rejection at bad input.

/// Lays the object's effect, switches and values over `look`.
void takeLook(ObjectReader &object, Look &look, Problems &warnings);
/// Adds the effect's name, the switches and the values.
void addLook(ObjectWriter &object, const Look &look, const QString &holder);
/// Adds the effect's text and draft, where no file holds them.
void addEffectCode(ObjectWriter &object, const Look &look);

/// A whole material object for a look that has no Unity link.
Look readPlainLook(const JsonAt &at, Problems &warnings);
Json plainLookJson(const Look &look, const QString &holder);

/// The part of a look that a key of its object belongs to; empty for "properties" and for unknown keys.
QString partOfKey(const QString &key);

/// One member of a scene's "effects".
OwnEffect readOwnEffect(const JsonAt &at, Problems &warnings);
Json ownEffectJson(const OwnEffect &own);

} // namespace glint
