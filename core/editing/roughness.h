#pragma once

#include "core/editing/settings.h"

namespace glint {

/// Which way round a user likes to read a smoothness. What is stored is the same either way.
enum class GlossWord { Smoothness, Roughness };

/// The part of a key that reads a smoothness, or its shift, the other way round: "_Smoothness.roughness".
constexpr QLatin1StringView roughnessPart("roughness");

/// Describes that part. Nothing for a property that is no smoothness.
std::optional<Property> asRoughness(const Property &property);
/// Turns a value of such a property into its roughness, or back.
double reversedGloss(const Property &property, double value);

/// A smoothness in the user's word; any other setting as it is.
Setting worded(const Scene &scene, Setting setting, GlossWord word);

/// The property that makes a look rougher or smoother than its smoothness map. Null without such a map, and for a
/// Unity file, which could not keep it.
const Property *glossShift(const Look &look);

} // namespace glint
