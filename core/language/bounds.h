#pragma once

#include "core/language/writes.h"
#include "core/scene/property.h"

#include <cmath>

namespace glint::language {

constexpr Interval anyNumber{-HUGE_VAL, HUGE_VAL};

/// Gives what a uniform may hold.
using UniformBounds = std::function<Interval(const Declaration &uniform)>;

/// Takes each property to stay within its slider.
Interval sliderBounds(const Declaration &uniform);

/// Interval arithmetic on checked code: two numbers that every component of a value is sure to lie between.
class Bounds
{
public:
    Bounds(const Writes &writes, UniformBounds uniforms) : m_writes(writes), m_uniforms(std::move(uniforms)) {}

    Interval of(const Expression &expression);
    /// Of a variable at any time, or of what a function returns.
    Interval of(const Declaration &declared);

private:
    Interval ofOperation(const Expression &expression);
    Interval ofIntrinsic(const Expression &call);
    Interval ofOperands(const Expression &expression, size_t first);
    Interval ofWrites(const Declaration &declared);
    Interval ofCounter(const Statement &loop);

    const Writes &m_writes;
    UniformBounds m_uniforms;
    QHash<const Declaration *, Interval> m_known;
    int m_depth = 0;
};

} // namespace glint::language
