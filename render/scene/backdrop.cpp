#include "render/scene/backdrop.h"

#include "core/sky/prefiltered_sky.h"
#include "render/scene/screen.h"

#include <numbers>

namespace glint {
namespace {

bool showsSky(const View &view)
{
    return view.showsScene() && !view.isCutOut && view.scene.sky.enabled && view.scene.sky.visible;
}

double fogOverBackground(const View &view)
{
    return view.showsScene() && !view.isCutOut && view.scene.fog.mode != FogMode::Off ? view.scene.fog.background
                                                                                      : 0;
}

/// From a place in the view's rectangle, as the framebuffer counts it, to a direction in the world.
glm::dmat3 rayFromRect(const View &view, double pictureUp)
{
    const double halfHeight = std::tan(glm::radians(view.scene.camera.fov) / 2);
    const auto rayAt = [&](double u, double v) {
        const double x = view.crop.x() + (u * view.crop.width());
        const double y = view.crop.y() + ((pictureUp > 0 ? 1 - v : v) * view.crop.height());
        return glm::dmat3(view.scene.camera.worldFromView())
               * glm::dvec3(((2 * x) - 1) * halfHeight * view.aspect(), (1 - (2 * y)) * halfHeight, -1);
    };
    return {rayAt(1, 0) - rayAt(0, 0), rayAt(0, 1) - rayAt(0, 0), rayAt(0, 0)};
}

/// The sky behind the scene keeps its sun, even where a light has taken that one's place.
void addSky(ScreenDraw &draw, const FrameContext &frame, const View &view)
{
    Sky sky = view.scene.sky;
    sky.hasSun = true;
    const double pixelAngle = glm::radians(view.scene.camera.fov) / view.wholeSize().height();
    draw.values.insert({{"rayFromRect", numbersOf(rayFromRect(view, frame.gpu.pictureUp()))},
                        {"blur", {sky.blur}},
                        {"pixelAngle", {pixelAngle}}});
    const std::shared_ptr<const PrefilteredSky> image = frame.assets.lightOf(sky);
    if (!image) {
        draw.shader = {"backdrop", {"skyGradient"}, {{"sky", "gradient"}}};
        return;
    }
    const bool needsDetail =
        sky.blur == 0 && pixelAngle < 2 * std::numbers::pi / image->lighting.levels[0].width();
    const SkyAtlas &atlas = needsDetail && image->detail ? *image->detail : image->lighting;
    draw.shader = {"backdrop",
                   {"panoramaPlace", "skyLevel"},
                   {{"sky", "image"}, {"read", sky.blur > 0 ? "smoothTexelAt" : "texelAt"}}};
    draw.values.insert(skyUniforms(atlas, sky));
    draw.textures = {frame.gpu.texture({atlas.image})};
}

} // namespace

glm::vec4 flatBackgroundOf(const View &view)
{
    const Color picked = glm::clamp(view.scene.background, 0.0, 1.0);
    return {glm::vec3(view.holdsLinearLight() ? decodeSrgb(picked) : picked), 0};
}

bool hasFlatBackground(const View &view)
{
    return !showsSky(view) && fogOverBackground(view) == 0;
}

UniformValues canvasUniforms(const FrameContext &frame, const View &view)
{
    constexpr double largestHalf = 65504;
    const Display display = frame.displayOf(view);
    // Where nothing tells light beyond white from white, it is blended as white, as on a plain 8-bit target.
    const bool clips = display.toneMap == ToneMap::None && display.bloom == 0 && !frame.isRaw;
    return {{"exposure", {std::exp2(display.exposure)}}, {"brightest", {clips ? 1 : largestHalf}}};
}

void addBackdrop(const FrameContext &frame, const View &view, RenderPass &pass)
{
    ScreenDraw draw{.shader = {"backdrop", {}, {{"sky", "none"}}},
                    .rect = view.rect,
                    .values = sceneUniforms(view.scene, {}, view.time),
                    .clearsDepth = true};
    draw.values.insert(canvasUniforms(frame, view));
    const glm::dvec3 fog = workingColor(view.scene.fog.color, view.scene.colorSpace);
    draw.values["fog"] = numbersOf(glm::dvec4(fog * draw.values["exposure"][0], fogOverBackground(view)));
    draw.values["background"] = numbersOf(glm::dvec3(flatBackgroundOf(view)));
    if (showsSky(view))
        addSky(draw, frame, view);
    addScreenDraw(pass, draw, frame.gpu, frame.programs);
}

} // namespace glint
