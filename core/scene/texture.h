#pragma once

#include "core/scene/extras.h"

#include <glm/glm.hpp>

#include <array>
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
    bool isSet() const { return isFile() || isGradient(); }
    bool operator==(const ImageRef &) const = default;
};

/// What the image in a normal map's slot holds.
enum class NormalForm {
    Automatic,  ///< Heights if it is grey or a picture, two channels if its blue is empty, else all three.
    TwoChannel, ///< X and Y, from which Z follows.
    Heights,
};

/// What a slot reads an image as.
enum class ImageUse {
    Colors,  ///< 8 bits. An image of linear light is encoded as sRGB.
    Numbers, ///< 8 bits, as they are.
    Heights, ///< 16 bits, if the file has more than 8.
    Normals, ///< Likewise, and in three channels whatever its NormalForm.
};

/// How far white lies above black in a bump map that states no depth, as a share of the image's width.
constexpr double usualBumpDepth = 0.02;

/// All that decides the texels that a shader gets.
struct TextureImage
{
    ImageRef image;
    ImageUse use = ImageUse::Colors;
    ImageRef opacity;
    NormalForm normalForm = NormalForm::Automatic;
    double bumpDepth = usualBumpDepth;

    /// The image that gives it its name.
    const ImageRef &chief() const { return image.isSet() ? image : opacity; }
    bool operator==(const TextureImage &) const = default;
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
    ImageRef opacity; ///< A second image that gives the alpha. Without the first, the colour is white.
    NormalForm normalForm = NormalForm::Automatic;
    double bumpDepth = usualBumpDepth;
    QString lostGuid; ///< How a Unity material names an image that was not found.
    Extras extras;

    bool isSet() const { return image.isSet() || opacity.isSet(); }
    std::array<ImageRef *, 2> images() { return {&image, &opacity}; }
    std::array<const ImageRef *, 2> images() const { return {&image, &opacity}; }
    bool operator==(const Texture &) const = default;
};

} // namespace glint
