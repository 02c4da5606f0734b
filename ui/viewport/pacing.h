#pragma once

#include <chrono>
#include <optional>

namespace glint {

/// Chooses how coarsely to draw while the picture moves, so that it keeps up with the mouse on a slow device.
class Pacing
{
public:
    using Duration = std::chrono::duration<double, std::milli>;

    struct Quality
    {
        bool isMultisampled = true;
        double scale = 1;

        bool operator==(const Quality &) const = default;
    };

    /// What a moving frame may take. The edit, the panels and the window need time too.
    static constexpr Duration budget{25};

    Quality whileMoving() const;
    /// Learns from a frame that was drawn in full, or as whileMoving() said.
    void noteFrame(const Quality &quality, Duration time);

private:
    size_t m_level = 0;
    std::optional<Duration> m_previous; ///< Of the frame before, if it was at this level.
};

} // namespace glint
