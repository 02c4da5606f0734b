#include "core/scene/fields.h"

#include "core/scene/skies.h"

namespace glint {
namespace {

/// Describes a member. Its type and default come from the struct itself.
template<class Owner, class Member>
Field<Owner> field(Member Owner::*member, Property property)
{
    Field<Owner> result;
    if constexpr (std::is_enum_v<Member>) {
        property.type = PropertyType::Choice;
        const QList<Choice> choices = property.choices;
        result.get = [=](const Owner &owner) { return Value(choices[int(owner.*member)].name); };
        result.set = [=](Owner &owner, const Value &value) {
            owner.*member =
                Member(std::ranges::find(choices, std::get<QString>(value), &Choice::name) - choices.begin());
        };
    } else {
        using Stored = std::conditional_t<std::is_same_v<Member, int>, double, Member>;
        if constexpr (std::is_same_v<Member, bool>)
            property.type = PropertyType::Switch;
        else if constexpr (std::is_same_v<Member, int>)
            property.type = PropertyType::Int;
        else if constexpr (std::is_same_v<Member, QString>)
            property.type = PropertyType::Choice;
        else if constexpr (std::is_same_v<Member, Color>)
            property.type = PropertyType::Color;
        else if constexpr (std::is_same_v<Member, glm::dvec3>)
            property.type = PropertyType::Vector3;
        else
            property.type = PropertyType::Range;
        result.get = [=](const Owner &owner) { return Value(Stored(owner.*member)); };
        result.set = [=](Owner &owner, const Value &value) { owner.*member = Member(std::get<Stored>(value)); };
    }
    property.defaultValue = result.get(Owner());
    result.property = std::move(property);
    return result;
}

template<class Owner, class Condition>
Field<Owner> onlyWhen(const Condition &condition, Field<Owner> described)
{
    described.matters = condition;
    return described;
}

Field<Light> shadowsField()
{
    return {.property = {.name = "shadows",
                         .label = "Casts shadows",
                         .type = PropertyType::Switch,
                         .defaultValue = false,
                         .tooltip =
                             "Whether this light casts shadows, if the scene's are on. Until you choose, the "
                             "first that gives any light does."},
            .get = [](const Light &light) { return Value(light.shadows.value_or(false)); },
            .set = [](Light &light, const Value &value) { light.shadows = std::get<bool>(value); },
            .isStated = [](const Light &light) { return light.shadows.has_value(); }};
}

constexpr auto isEnabled = [](const auto &owner) { return owner.enabled; };

const Attribute logarithmic{"Logarithmic"};
const Attribute distance{"Distance"}; // its slider follows the size of the scene
const Attribute squared{"PowerSlider", {"2"}};

} // namespace

template<>
const QList<Field<Scene>> &fieldsOf()
{
    static const QList<Field<Scene>> fields{
        field(&Scene::colorSpace,
              {.name = "colorSpace",
               .label = "Colour space",
               .tooltip =
                   "Linear adds light as nature does. Gamma adds the picked colours as they are, like XNA and "
                   "other older engines.",
               .choices = {{"linear", "Linear"}, {"gamma", "Gamma"}}}),
        field(&Scene::background, {.name = "background",
                                   .label = "Background",
                                   .tooltip = "The colour behind everything. It lights nothing."}),
        field(&Scene::ambient,
              {.name = "ambient",
               .label = "Ambient",
               .tooltip = "Even light from everywhere, which keeps the dark side from going black."}),
    };
    return fields;
}

template<>
const QList<Field<Fog>> &fieldsOf()
{
    const auto isOn = [](const Fog &fog) { return fog.mode != FogMode::Off; };
    const auto isLinear = [](const Fog &fog) { return fog.mode == FogMode::Linear; };
    const auto hasDensity = [](const Fog &fog) { return fog.mode == FogMode::Exp || fog.mode == FogMode::Exp2; };
    static const QList<Field<Fog>> fields{
        field(&Fog::mode, {.name = "mode",
                           .label = "Fog",
                           .tooltip = "How things fade into the fog colour with depth.",
                           .choices = {{"off", "Off"},
                                       {"linear", "Linear"},
                                       {"exp", "Exponential"},
                                       {"exp2", "Exponential squared"}}}),
        onlyWhen(isOn, field(&Fog::color,
                             {.name = "color",
                              .label = "Colour",
                              .tooltip = "What distant things fade to. Match the background to hide them."})),
        onlyWhen(isLinear, field(&Fog::start, {.name = "start",
                                               .label = "Start",
                                               .tooltip = "Nearer to the camera than this, the air is clear.",
                                               .slider = {0, 30},
                                               .attributes = {distance, squared}})),
        onlyWhen(isLinear, field(&Fog::end, {.name = "end",
                                             .label = "End",
                                             .tooltip = "Beyond this depth there is nothing but fog.",
                                             .slider = {0, 60},
                                             .attributes = {distance, squared}})),
        onlyWhen(hasDensity, field(&Fog::density, {.name = "density",
                                                   .label = "Density",
                                                   .tooltip = "How thick the fog is.",
                                                   .attributes = {{"PerDistance"}, squared}})),
        onlyWhen(
            isOn,
            field(&Fog::background,
                  {.name = "background",
                   .label = "Over background",
                   .tooltip =
                       "How much the fog hides the background or the sky. At 1, distant things vanish into it.",
                   .limits = Interval{0, 1}})),
    };
    return fields;
}

template<>
const QList<Field<Sky>> &fieldsOf()
{
    const auto hasImage = [](const Sky &sky) { return sky.showsImage(); };
    const auto hasGradient = [](const Sky &sky) { return sky.enabled && !sky.showsImage(); };
    const auto isShown = [](const Sky &sky) { return sky.enabled && sky.visible; };
    static const QList<Field<Sky>> fields{
        field(&Sky::enabled,
              {.name = "enabled",
               .label = "Sky light",
               .tooltip = "Light from all around, which GGX also reflects. Metals need it to look alive."}),
        onlyWhen(isEnabled,
                 field(&Sky::image,
                       {.name = "image",
                        .label = "Image",
                        .tooltip = "A panorama that lights the scene: a built-in one, or a .hdr or .exr file.",
                        .choices = QList<Choice>{{Sky().image, "Gradient"}} + builtinSkies(),
                        .fileKind = FileKind::Sky})),
        onlyWhen(hasGradient,
                 field(&Sky::zenith, {.name = "zenith", .label = "Zenith", .tooltip = "The sky straight above."})),
        onlyWhen(hasGradient,
                 field(&Sky::horizon,
                       {.name = "horizon", .label = "Horizon", .tooltip = "The sky just above the ground."})),
        onlyWhen(hasGradient,
                 field(&Sky::ground, {.name = "ground", .label = "Below", .tooltip = "Light that bounces up."})),
        onlyWhen(isEnabled, field(&Sky::intensity, {.name = "intensity",
                                                    .label = "Intensity",
                                                    .tooltip = "How bright the sky is.",
                                                    .slider = {0, 3},
                                                    .attributes = {squared}})),
        onlyWhen(
            hasImage,
            field(&Sky::rotation,
                  {.name = "rotation",
                   .label = "Rotation",
                   .tooltip = "Turns the sky, in degrees. Shift and the right button turn it in the viewport.",
                   .slider = {0, 360},
                   .attributes = {{"Turn"}}})),
        onlyWhen(isEnabled, field(&Sky::visible, {.name = "visible",
                                                  .label = "Show behind",
                                                  .tooltip = "Draws the sky in place of the background."})),
        onlyWhen(isShown,
                 field(&Sky::blur, {.name = "blur",
                                    .label = "Blur",
                                    .tooltip = "Blurs the sky behind the scene. Its light stays the same.",
                                    .limits = Interval{0, 1}})),
        onlyWhen(
            hasImage,
            field(&Sky::hasSun,
                  {.name = "sun",
                   .label = "Sun in image",
                   .tooltip = "Untick it to take the sun out of the image, into a light that casts shadows."})),
    };
    return fields;
}

template<>
const QList<Field<Ground>> &fieldsOf()
{
    static const QList<Field<Ground>> fields{
        field(&Ground::enabled, {.name = "enabled",
                                 .label = "Ground",
                                 .tooltip = "A floor under the scene, for light and shadows to fall on."}),
        onlyWhen(isEnabled,
                 field(&Ground::color,
                       {.name = "color",
                        .label = "Ground colour",
                        .tooltip = "The floor's paint. In front of a sky's image, only its shadows show."})),
    };
    return fields;
}

template<>
const QList<Field<Shadows>> &fieldsOf()
{
    static const QList<Field<Shadows>> fields{
        field(&Shadows::enabled,
              {.name = "enabled",
               .label = "Shadows",
               .tooltip =
                   "Lights cast shadows: choose which in each light's own settings. Exports leave them out."}),
        onlyWhen(isEnabled,
                 field(&Shadows::softness,
                       {.name = "softness", .label = "Softness", .tooltip = "How blurred a shadow's edge is."})),
        onlyWhen(isEnabled,
                 field(&Shadows::contact,
                       {.name = "contact",
                        .label = "Contact",
                        .tooltip = "How dark the ground is where a mesh stands on it, whatever the lights.",
                        .limits = Interval{0, 1}})),
    };
    return fields;
}

template<>
const QList<Field<Display>> &fieldsOf()
{
    static const QList<Field<Display>> fields{
        field(&Display::exposure, {.name = "exposure",
                                   .label = "Exposure",
                                   .tooltip = "Brightens the picture, in stops: 1 doubles the light.",
                                   .slider = {-5, 5},
                                   .limits = Interval{-32, 32}}),
        field(&Display::toneMap,
              {.name = "toneMap",
               .label = "Tone map",
               .tooltip =
                   "How bright light rolls off. None clips it; Neutral keeps a material's colours; ACES has "
                   "the contrast of film; AgX is Blender's.",
               .choices = {{"none", "None"}, {"neutral", "Neutral"}, {"aces", "ACES"}, {"agx", "AgX"}}}),
        field(&Display::bloom, {.name = "bloom",
                                .label = "Bloom",
                                .tooltip = "A glow around whatever is brighter than white.",
                                .limits = Interval{0, 100},
                                .attributes = {squared}}),
    };
    return fields;
}

template<>
const QList<Field<Camera>> &fieldsOf()
{
    static const QList<Field<Camera>> fields{
        field(&Camera::position, {.name = "position",
                                  .label = "Position",
                                  .tooltip = "Where the camera is.",
                                  .attributes = {distance}}),
        field(&Camera::target, {.name = "target",
                                .label = "Target",
                                .tooltip = "What it looks at and orbits.",
                                .attributes = {distance}}),
        field(&Camera::fov, {.name = "fov",
                             .label = "Field of view",
                             .tooltip = "The picture's height in degrees. Small is a long lens, large a wide one.",
                             .slider = {5, 120},
                             .limits = Interval{0.01, 179}}),
    };
    return fields;
}

template<>
const QList<Field<Node>> &fieldsOf()
{
    const auto isShape = [](const Node &node) { return node.mesh.startsWith("builtin:"); };
    const auto isSized = [](const Node &node) {
        return !node.light || !node.mesh.isEmpty() || !node.children.isEmpty();
    };
    static const QList<Field<Node>> fields{
        field(&Node::enabled,
              {.name = "enabled", .label = "On", .tooltip = "Switches it, and all below it, on or off."}),
        onlyWhen(isShape,
                 field(&Node::segments,
                       {.name = "segments",
                        .label = "Segments",
                        .tooltip = "How finely the shape is divided; per-vertex shading needs many. 0 leaves it "
                                   "to the shape.",
                        .slider = {0, 256},
                        .limits = Interval{0, 1024}})),
        field(&Node::position, {.name = "position",
                                .label = "Position",
                                .tooltip = "Where it is, from its parent. Y is up.",
                                .attributes = {distance}}),
        field(&Node::rotation, {.name = "rotation",
                                .label = "Rotation",
                                .tooltip = "Degrees around each axis.",
                                .attributes = {{"Degrees"}}}),
        onlyWhen(isSized,
                 field(&Node::scale, {.name = "scale",
                                      .label = "Scale",
                                      .tooltip = "Its size along each axis. A negative number mirrors it.",
                                      .attributes = {{"Uniform"}}})),
        field(&Node::follow,
              {.name = "follow",
               .label = "Follows",
               .tooltip = "What it moves with. A light that follows the camera is a headlight; to follow "
                          "a mesh, drag it onto that mesh in the Scene list.",
               .choices = {{"parent", "Its parent"}, {"camera", "The camera"}, {"sky", "The sky"}}}),
    };
    return fields;
}

template<>
const QList<Field<Light>> &fieldsOf()
{
    const auto isLocal = [](const Light &light) { return light.type != LightType::Directional; };
    const auto isAimed = [](const Light &light) { return light.type != LightType::Point; };
    const auto isSpot = [](const Light &light) { return light.type == LightType::Spot; };
    const auto hasRadius = [=](const Light &light) { return isLocal(light) && light.falloff != Falloff::None; };
    const auto isDirectX = [=](const Light &light) { return isLocal(light) && light.falloff == Falloff::DirectX; };
    static const QList<Field<Light>> fields{
        field(&Light::type, {.name = "type",
                             .label = "Type",
                             .tooltip = "A point is a bulb, a directional light is the sun, a spot is a torch.",
                             .choices = {{"point", "Point"}, {"directional", "Directional"}, {"spot", "Spot"}}}),
        field(&Light::color, {.name = "color", .label = "Colour", .tooltip = "The colour of the light."}),
        field(&Light::intensity, {.name = "intensity",
                                  .label = "Intensity",
                                  .tooltip = "How bright the light is.",
                                  .slider = {0, 20},
                                  .attributes = {{"PowerSlider", {"3"}}}}),
        onlyWhen(hasRadius,
                 field(&Light::radius,
                       {.name = "radius",
                        .label = "Radius",
                        .tooltip = "How far the light reaches. With soft falloff a quarter is left there.",
                        .slider = {0.1, 100},
                        .attributes = {distance, logarithmic}})),
        onlyWhen(isLocal,
                 field(&Light::falloff, {.name = "falloff",
                                         .label = "Falloff",
                                         .tooltip = "How the light fades with distance. Choose your engine's.",
                                         .choices = {{"soft", "Soft"},
                                                     {"exponential", "Exponential"},
                                                     {"linear", "Linear"},
                                                     {"directx", "DirectX"},
                                                     {"unity", "Unity built-in"},
                                                     {"urp", "URP and Godot"},
                                                     {"none", "None"}}})),
        onlyWhen(isDirectX,
                 field(&Light::coefficients,
                       {.name = "coefficients",
                        .label = "Coefficients",
                        .tooltip = "DirectX's constant, linear and quadratic terms. Larger is dimmer."})),
        onlyWhen(isAimed,
                 field(&Light::direction, {.name = "direction",
                                           .label = "Direction",
                                           .tooltip = "The way the light travels, before its rotation."})),
        onlyWhen(isSpot, field(&Light::innerAngle,
                               {.name = "innerAngle",
                                .label = "Inner angle",
                                .tooltip = "Within this many degrees of its axis, the spot is at full strength.",
                                .slider = {0, 90}})),
        onlyWhen(isSpot,
                 field(&Light::outerAngle, {.name = "outerAngle",
                                            .label = "Outer angle",
                                            .tooltip = "Beyond this many degrees from its axis, the spot is dark.",
                                            .slider = {0, 90}})),
        shadowsField(),
    };
    return fields;
}

template<>
const QList<Field<Look>> &fieldsOf()
{
    static const QList<Field<Look>> fields{
        field(&Look::shading,
              {.name = "shading",
               .label = "Shading",
               .tooltip = "Per pixel is exact. Per vertex lights only the corners of triangles, as old "
                          "hardware did.",
               .choices = {{"pixel", "Per pixel"}, {"vertex", "Per vertex"}}}),
        field(&Look::alphaMode,
              {.name = "alphaMode",
               .label = "Alpha",
               .tooltip = "What the colour's alpha does: nothing, cut holes, or let things show through.",
               .choices = {{"opaque", "Opaque"}, {"cutout", "Cut-out"}, {"blend", "Transparent"}}}),
        field(&Look::twoSided, {.name = "twoSided",
                                .label = "Two-sided",
                                .tooltip = "Draws and lights the backs of faces too, as for leaves."}),
        field(&Look::clampLighting,
              {.name = "clampLighting",
               .label = "Clamp lighting",
               .tooltip = "Light never makes the surface brighter than its own colour, as on old "
                          "hardware."}),
    };
    return fields;
}

template<>
const QList<Field<Comparison>> &fieldsOf()
{
    static const QList<Field<Comparison>> fields{
        field(&Comparison::mode,
              {.name = "mode", .choices = {{"single", "Single"}, {"sweep", "Sweep"}, {"snapshots", "A/B"}}}),
        field(&Comparison::layout, {.name = "layout",
                                    .choices = {{"row", "Row"},
                                                {"wipe", "Wipe"},
                                                {"flip", "Flip"},
                                                {"difference", "Difference"},
                                                {"overlay", "Overlay"}}}),
        field(&Comparison::chosen, {.name = "chosen", .limits = Interval{-1, 99}}),
    };
    return fields;
}

} // namespace glint
