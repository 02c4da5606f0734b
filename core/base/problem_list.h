#pragma once

#include "core/base/problem.h"

namespace glint {

/// A problem, then those in its Problem::more.
inline Problems listOf(const Problem &first)
{
    return Problems{first} + Problems(first.more.begin(), first.more.end());
}

} // namespace glint
