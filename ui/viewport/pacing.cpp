#include "ui/viewport/pacing.h"

#include <algorithm>
#include <array>
#include <utility>

namespace glint {
namespace {

struct Level
{
    Pacing::Quality quality;
    double cost; ///< Roughly, as a share of a full frame's.
};

constexpr std::array<Level, 6> levels{{{{true, 1}, 1},
                                       {{false, 1}, 0.55},
                                       {{false, 0.7}, 0.3},
                                       {{false, 0.5}, 0.17},
                                       {{false, 0.35}, 0.1},
                                       {{false, 0.25}, 0.07}}};

} // namespace

Pacing::Quality Pacing::whileMoving() const
{
    return levels[m_level].quality;
}

void Pacing::noteFrame(const Quality &quality, Duration time)
{
    if (quality != whileMoving()) {
        if (time <= budget) // the scene or the window has become lighter
            *this = {};
        return;
    }
    // One slow frame proves little: the driver may have compiled a shader in it.
    const std::optional<Duration> previous = std::exchange(m_previous, time);
    if (!previous)
        return;
    const auto expectedAt = [&](size_t level, Duration now) {
        return now * levels[level].cost / levels[m_level].cost;
    };
    size_t level = m_level;
    while (level + 1 < levels.size() && expectedAt(level, std::min(time, *previous)) > budget)
        ++level;
    if (level == m_level && level > 0 && expectedAt(level - 1, std::max(time, *previous)) < 0.9 * budget)
        --level;
    if (std::exchange(m_level, level) != level)
        m_previous.reset();
}

} // namespace glint
