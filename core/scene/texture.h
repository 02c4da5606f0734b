#pragma once

#include "core/scene/extras.h"

#include <glm/glm.hpp>

#include <optional>

namespace glint {

/// Red, green, blue and alpha as a picker shows them (sRGB), except in [HDR] properties, which are linear.
using Color = glm::dvec4;

struct GradientStop
{
    double position = 0; ///< From 0, at the image's left edge, to 1.
    Color color{1};
    bool operator==(const GradientStop &) const = default;
};

/// A row of colours that a texture can show in place of an image file.
struct Gradient
{
    enum class Blending { Smooth, Steps };
    QList<GradientStop> stops; ///< In the order of their positions; empty for no gradient.
    Blending blending = Blending::Smooth;
    bool operator==(const Gradient &) const = default;
};

/// Names an image: a file, one of the images inside a model file, or a gradient.
struct ImageRef
{
    QString file; ///< Absolute; empty for none.
    int embedded = -1;
    Gradient gradient;

    bool isFile() const { return !file.isEmpty(); }
    bool isGradient() const { return !gradient.stops.isEmpty(); }
    bool operator==(const ImageRef &) const = default;
};

enum class Wrap { Repeat, Clamp, Mirror };
enum class Filter { Linear, Nearest };
enum class UvSet { First, Second };
enum class TextureKind { Flat, Cube };

struct WrapPair
{
    Wrap u = Wrap::Repeat;
    Wrap v = Wrap::Repeat;
    bool operator==(const WrapPair &) const = default;
};

/// How a GPU reads an image. With Filter::Linear it also blends between mipmap levels.
struct Sampler
{
    WrapPair wrap;
    Filter filter = Filter::Linear;
    bool operator==(const Sampler &) const = default;
};

/// An image and how it is read. A UV is scaled, then rotated about (0, 0), then offset.
struct Texture
{
    ImageRef image;
    glm::dvec2 scale{1};
    glm::dvec2 offset{0};
    bool flipGreen = false; ///< For normal maps made for DirectX, where green is down.
    double rotation = 0;    ///< Of the UVs, in degrees anticlockwise.
    UvSet uvSet = UvSet::First;
    // Where one of these three is empty, the property decides.
    std::optional<WrapPair> wrap;
    std::optional<Filter> filter;
    std::optional<bool> isSrgb;
    QString lostGuid; ///< How a Unity material names an image that was not found.
    Extras extras;

    bool isSet() const { return image.isFile() || image.isGradient(); }
    bool operator==(const Texture &) const = default;
};

} // namespace glint
