#pragma once

#include "ui/compare/match/matcher.h"

namespace glint {

/// From now on, another effect, another falloff or a preview as an export's target offers to match the look that
/// there was. Another effect also offers the one value that keeps the highlight's size.
void offerToKeepLooks(Studio &studio, Matcher &matcher);

} // namespace glint
