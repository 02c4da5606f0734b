#include "core/editing/texture_parts.h"

#include "core/scene/texture_settings.h"

namespace glint {
namespace {

template<class Type>
std::optional<Type> unlessDefault(const Type &value, const Type &byDefault)
{
    return value == byDefault ? std::nullopt : std::optional(value);
}

TexturePart uvPairPart(const QString &label, const QString &tooltip, glm::dvec2 Texture::*member)
{
    return {{.label = label, .type = PropertyType::Vector, .tooltip = tooltip, .attributes = {{"Uniform"}}},
            [=](const Texture &texture) { return Value(glm::dvec4(texture.*member, 0, 0)); },
            [=](Texture &texture, const Value &value) { texture.*member = std::get<glm::dvec4>(value); }};
}

TexturePart flipGreenPart()
{
    return {{.label = "Flip green",
             .type = PropertyType::Switch,
             .tooltip = "For normal maps made for DirectX. Switch it on if bumps look like dents."},
            [](const Texture &texture) { return Value(texture.flipGreen); },
            [](Texture &texture, const Value &value) { texture.flipGreen = std::get<bool>(value); }};
}

TexturePart rotationPart()
{
    return {{.label = "Rotation",
             .type = PropertyType::Range,
             .tooltip = "Turns the image clockwise about its bottom left corner, in degrees.",
             .slider = {-180, 180},
             .attributes = {{"Degrees"}}},
            [](const Texture &texture) { return Value(texture.rotation); },
            [](Texture &texture, const Value &value) { texture.rotation = std::get<double>(value); }};
}

TexturePart uvSetPart()
{
    return {{.label = "UV set",
             .type = PropertyType::Int,
             .tooltip = "Which of the mesh's two sets of UVs places the image.",
             .limits = Interval{0, 1},
             .attributes = {{"Enum", {"First", "0", "Second", "1"}}}},
            [](const Texture &texture) { return Value(double(texture.uvSet)); },
            [](Texture &texture, const Value &value) { texture.uvSet = UvSet(int(std::get<double>(value))); }};
}

/// The three modes, and then each pair of two different ones.
QList<Choice> wrapPairChoices()
{
    QList<Choice> choices = choicesOf<Wrap>();
    for (const Choice &u : choicesOf<Wrap>()) {
        for (const Choice &v : choicesOf<Wrap>()) {
            if (u != v)
                choices.append({u.name + ',' + v.name, QString("%1 U, %2 V").arg(u.label, v.name)});
        }
    }
    return choices;
}

TexturePart wrapPart(const Property &slot)
{
    const WrapPair own = slot.samplerOf({}).wrap;
    return {{.label = "Wrap",
             .type = PropertyType::Choice,
             .tooltip = "What lies beyond the image's edges: copies, the edge's colour, or mirrored copies.",
             .choices = wrapPairChoices()},
            [=](const Texture &texture) { return Value(wrapText(texture.wrap.value_or(own))); },
            [=](Texture &texture, const Value &value) {
                const QStringList words = std::get<QString>(value).split(',');
                texture.wrap = unlessDefault({fromWord<Wrap>(words.first()), fromWord<Wrap>(words.last())}, own);
            }};
}

TexturePart filterPart(const Property &slot)
{
    const Filter own = slot.samplerOf({}).filter;
    return {{.label = "Filter",
             .type = PropertyType::Choice,
             .tooltip = "Linear blends the image's pixels. Nearest keeps them square, as in pixel art.",
             .choices = choicesOf<Filter>()},
            [=](const Texture &texture) { return Value(wordFor(texture.filter.value_or(own))); },
            [=](Texture &texture, const Value &value) {
                texture.filter = unlessDefault(fromWord<Filter>(std::get<QString>(value)), own);
            }};
}

TexturePart srgbPart(const Property &slot)
{
    const bool own = slot.isSrgb();
    return {
        {.label = "sRGB",
         .type = PropertyType::Switch,
         .tooltip = "On for an image of colours. Off for data, such as roughness or a mask."},
        [=](const Texture &texture) { return Value(texture.isSrgb.value_or(own)); },
        [=](Texture &texture, const Value &value) { texture.isSrgb = unlessDefault(std::get<bool>(value), own); }};
}

TexturePart opacityPart()
{
    return {
        {.label = "Opacity",
         .type = PropertyType::Texture,
         .tooltip =
             "A second image for the alpha: white is solid and black is clear. It shows once Alpha is Cut-out or Transparent.",
         .attributes = {{"NoScaleOffset"}}},
        [](const Texture &texture) { return Value(Texture{.image = texture.opacity}); },
        [](Texture &texture, const Value &value) { texture.opacity = std::get<Texture>(value).image; }};
}

TexturePart normalFormPart()
{
    return {
        {.label = "Holds",
         .type = PropertyType::Choice,
         .tooltip =
             "What the image holds. Automatic reads a grey image as heights, and works out a blue that is empty.",
         .choices = choicesOf<NormalForm>()},
        [](const Texture &texture) { return Value(wordFor(texture.normalForm)); },
        [](Texture &texture, const Value &value) {
            texture.normalForm = fromWord<NormalForm>(std::get<QString>(value));
        }};
}

TexturePart blendingPart()
{
    return {{.label = "Blending", .type = PropertyType::Choice, .choices = choicesOf<Gradient::Blending>()},
            [](const Texture &texture) { return Value(wordFor(texture.image.gradient.blending)); },
            [](Texture &texture, const Value &value) {
                texture.image.gradient.blending = fromWord<Gradient::Blending>(std::get<QString>(value));
            }};
}

std::optional<TexturePart> partNamed(const Property &slot, const Texture &texture, const QString &name)
{
    if (name == "scale")
        return uvPairPart("Scale", "How many times this image repeats, across (U) and up (V).", &Texture::scale);
    if (name == "offset")
        return uvPairPart("Offset", "Slides this image across (U) and up (V), in widths of the image.",
                          &Texture::offset);
    if (name == "rotation")
        return rotationPart();
    if (name == "uv")
        return uvSetPart();
    if (name == "wrap")
        return wrapPart(slot);
    if (name == "filter")
        return filterPart(slot);
    if (name == "srgb")
        return srgbPart(slot);
    if (name == "flipGreen")
        return flipGreenPart();
    if (name == "opacity" && slot.textureKind == TextureKind::Flat && !slot.has("Normal"))
        return opacityPart();
    if (name == "normals" && slot.has("Normal"))
        return normalFormPart();
    if (name == "blending" && texture.image.isGradient())
        return blendingPart();
    return std::nullopt;
}

} // namespace

std::optional<TexturePart> texturePart(const Property &slot, const Texture &texture, const QString &name)
{
    return partNamed(slot, texture, name).transform([&](TexturePart part) {
        part.property.name = name;
        part.property.defaultValue = part.get(std::get<Texture>(slot.defaultValue));
        return part;
    });
}

} // namespace glint
