#pragma once

#include <array>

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
    Other,         ///< As PassState::equation says.
};

// An effect has none of the following: only a Unity shader's own code is drawn with them. Each enumeration is in
// the order of Unity's.

enum class BlendFactor {
    Zero,
    One,
    DstColor,
    SrcColor,
    OneMinusDstColor,
    SrcAlpha,
    OneMinusSrcColor,
    DstAlpha,
    OneMinusDstAlpha,
    SrcAlphaSaturate,
    OneMinusSrcAlpha,
};
enum class BlendOperation { Add, Subtract, ReverseSubtract, Min, Max };

struct BlendEquation
{
    BlendFactor source = BlendFactor::One;
    BlendFactor destination = BlendFactor::Zero;
    BlendOperation operation = BlendOperation::Add;

    bool operator==(const BlendEquation &) const = default;
};

/// By Blend, but for Other.
constexpr std::array<BlendEquation, 5> blendEquations{{{},
                                                       {BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha},
                                                       {BlendFactor::One, BlendFactor::OneMinusSrcAlpha},
                                                       {BlendFactor::SrcAlpha, BlendFactor::One},
                                                       {BlendFactor::DstColor, BlendFactor::Zero}}};

enum class StencilOperation {
    Keep,
    Zero,
    Replace,
    IncrementClamp,
    DecrementClamp,
    Invert,
    IncrementWrap,
    DecrementWrap
};

/// A pixel is drawn where its distance compares in this way with that of what is there already.
enum class DepthTest { Less, LessOrEqual, Equal, NotEqual, GreaterOrEqual, Greater, Always, Never };

struct StencilFace
{
    DepthTest test = DepthTest::Always; ///< Of the reference against what is there.
    StencilOperation onPass = StencilOperation::Keep;
    StencilOperation onFail = StencilOperation::Keep;
    StencilOperation onDepthFail = StencilOperation::Keep;

    bool operator==(const StencilFace &) const = default;
};

struct Stencil
{
    int reference = 0;
    int readMask = 255;
    int writeMask = 255;
    StencilFace front;
    StencilFace back;

    bool isOn() const { return front != StencilFace() || back != StencilFace(); }
    bool operator==(const Stencil &) const = default;
};

/// Moves a pass's depth away from the eye.
struct DepthOffset
{
    double bySlope = 0;
    double steps = 0;

    bool operator==(const DepthOffset &) const = default;
};

/// What a GPU does with a pass's triangles and pixels, beside running its code.
struct PassState
{
    Cull cull = Cull::Back;
    Blend blend = Blend::Off;
    DepthTest depthTest = DepthTest::LessOrEqual;
    bool writesDepth = true;
    bool writesColor = true;
    std::array<bool, 3> channels{true, true, true}; ///< Which of red, green and blue it then writes.
    BlendEquation equation;
    Stencil stencil;
    DepthOffset offset;

    BlendEquation blending() const
    {
        return blend == Blend::Other ? equation : blendEquations[std::size_t(blend)];
    }
    /// Whether the pass needs no sorting: of two surfaces, the nearer shows, whichever is drawn first.
    bool isSolid() const
    {
        return blend == Blend::Off && depthTest <= DepthTest::LessOrEqual && writesDepth && writesColor;
    }
    bool operator==(const PassState &) const = default;
};

} // namespace glint
