#include "core/export/engines/reduction.h"

#include "core/base/text.h"
#include "core/scene/fields.h"
#include "core/shading/effect_traits.h"
#include "core/shading/evaluator.h"

namespace glint::engines {

constexpr qsizetype mostNamed = 5;

QStringList editLights(Scene &scene, const std::function<bool(Node &)> &edit)
{
    QStringList names;
    for (const PlacedLight &placed : placeLights(scene)) {
        Node &node = *scene.editNode(placed.node);
        if (edit(node))
            names.append(node.name);
    }
    return names;
}

QString nameList(const QStringList &names)
{
    const QString first = '"' + names.mid(0, mostNamed).join("\", \"") + '"';
    return names.size() > mostNamed
               ? QString("%1 and %2 more").arg(first, QString::number(names.size() - mostNamed))
               : first;
}

QStringList useFalloff(Scene &scene, Falloff falloff, const QString &engine)
{
    QStringList intensities;
    const QStringList changed = editLights(scene, [&](Node &node) {
        Light &light = node.light.value();
        if (light.type == LightType::Directional || light.falloff == falloff)
            return false;
        const double distance = glm::distance(glm::dvec3(scene.worldFromNode(node.id)[3]), scene.camera.target);
        const double before = evaluateFalloff(light, distance);
        light.falloff = falloff;
        // At the light itself, or at the end of its reach, no intensity would be of use.
        const double share = distance / light.radius;
        if (const double after = evaluateFalloff(light, distance); before > 0 && share > 0.05 && share < 0.9)
            light.intensity = roundToDigits(light.intensity * before / after, 3);
        intensities.append(numberText(light.intensity));
        return true;
    });
    if (changed.isEmpty())
        return {};
    const Choice law = fieldOf<Light>("falloff")->property.choices[int(falloff)];
    return {
        QString("In %1, lights have the falloff \"%2\" (%3). For about the same light, give %4 the intensity %5")
            .arg(engine, law.name, law.label, nameList(changed), intensities.mid(0, mostNamed).join(", "))};
}

QStringList limitLights(Scene &scene, int count, const QString &reason,
                        const std::function<bool(const Light &)> &isCounted)
{
    const QStringList dropped = editLights(scene, [&](Node &node) {
        if ((isCounted && !isCounted(node.light.value())) || count-- > 0)
            return false;
        node.light.reset();
        return true;
    });
    if (dropped.isEmpty())
        return {};
    return {QString("too many lights, as %1: left out %2").arg(reason, nameList(dropped))};
}

QStringList useColorSpace(Scene &scene, ColorSpace space, const QString &engine)
{
    if (std::exchange(scene.colorSpace, space) == space)
        return {};
    return {QString("%1 lights in the %2 colour space, and this scene does not")
                .arg(engine, space == ColorSpace::Linear ? "linear" : "gamma")};
}

QStringList spreadFog(Scene &scene, const QString &engine)
{
    constexpr double shortest = 0.01;
    if (scene.fog.mode != FogMode::Linear || scene.fog.end >= scene.fog.start + shortest)
        return {};
    scene.fog.end = scene.fog.start + shortest;
    return {QString("in %1, linear fog must end beyond its start").arg(engine)};
}

QStringList foldAmbientIntoSky(Scene &scene, const QString &engine)
{
    const glm::dvec3 ambient = workingColor(scene.ambient, scene.colorSpace);
    const double brightest = std::max({ambient.r, ambient.g, ambient.b});
    if (scene.sky.showsImage() && brightest > 0) {
        scene.ambient = {0, 0, 0, 1};
        return {QString("%1 has no ambient colour beside its sky, so that is left out").arg(engine)};
    }
    if (!scene.sky.enabled || brightest <= 0
        || std::ranges::none_of(scene.materials, reflectsSky, &Material::look))
        return {};
    Sky &sky = scene.sky;
    for (Color *color : {&sky.zenith, &sky.horizon, &sky.ground}) {
        const glm::dvec3 sum = glm::dvec3(workingColor(*color, scene.colorSpace)) * sky.intensity + ambient;
        const Color folded(sum / (sky.intensity + brightest), 1);
        *color = scene.colorSpace == ColorSpace::Linear ? encodeSrgb(folded) : folded;
    }
    sky.intensity += brightest;
    scene.ambient = {0, 0, 0, 1};
    return {QString("%1 has no ambient colour beside its sky: there the two are one, and metals reflect both")
                .arg(engine)};
}

QStringList noteSpotCones(Scene &scene, const QString &engine)
{
    const QStringList spots =
        editLights(scene, [](const Node &node) { return node.light.value().type == LightType::Spot; });
    if (spots.isEmpty())
        return {};
    return {QString("%1 has no inner angle: the edge of %2 fades in its own way").arg(engine, nameList(spots))};
}

QStringList usePixelShading(Look &look, const QString &reason)
{
    if (std::exchange(look.shading, ShadingRate::Pixel) == ShadingRate::Pixel)
        return {};
    return {"it is lit per pixel, as " + reason};
}

QStringList dropClamp(Look &look, const QString &reason)
{
    if (!std::exchange(look.clampLighting, false))
        return {};
    return {"its lighting is not clamped, as " + reason};
}

bool dependsOnOrderOfSides(const Look &look)
{
    const PassState state = effectTraits(look).state;
    return state.cull == Cull::Off && (state.blend == Blend::Alpha || state.blend == Blend::Premultiplied);
}

bool reflectsSky(const Look &look)
{
    return effectTraits(look).reflectsSky;
}

} // namespace glint::engines
