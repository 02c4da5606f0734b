#pragma once

namespace glint {

/// The triangles that are left out.
enum class Cull { Back, Front, Off };

/// How a pixel's colour c and alpha a join what is behind it, b.
enum class Blend {
    Off,           ///< c
    Alpha,         ///< c a + b (1 - a)
    Premultiplied, ///< c + b (1 - a)
    Additive,      ///< c a + b
    Multiply,      ///< c b. The shader has already faded c to white by a.
};

/// A pixel is drawn where its distance compares in this way with that of what is there already.
enum class DepthTest { Less, LessOrEqual, Equal, NotEqual, GreaterOrEqual, Greater, Always };

/// What a GPU does with a pass's triangles and pixels, beside running its code.
struct PassState
{
    Cull cull = Cull::Back;
    Blend blend = Blend::Off;
    DepthTest depthTest = DepthTest::LessOrEqual;
    bool writesDepth = true;
    bool writesColor = true;

    /// Whether the pass needs no sorting: of two surfaces, the nearer shows, whichever is drawn first.
    bool isSolid() const
    {
        return blend == Blend::Off && depthTest <= DepthTest::LessOrEqual && writesDepth && writesColor;
    }
    bool operator==(const PassState &) const = default;
};

} // namespace glint
