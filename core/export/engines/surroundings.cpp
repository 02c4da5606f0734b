#include "core/export/engines/surroundings.h"

#include "core/base/text.h"

namespace glint::engines {
namespace {

/// Glint's ACES curve takes light times this, as three.js's does.
constexpr double acesGain = 1 / 0.6;

QString shortNumber(double number)
{
    return numberText(roundToDigits(number, 3));
}

double withinTurn(double degrees)
{
    return glm::mod(degrees, 360.0);
}

bool changesPicture(const Display &display)
{
    return display.exposure != 0 || display.toneMap != ToneMap::None || display.bloom > 0;
}

/// The copy of the sky has no sun where a light stands in for it.
QStringList noteSun(const Sky &sky)
{
    if (!sky.showsImage() || sky.hasSun)
        return {};
    return {QString("%1 has its sun taken out, so give the engine's scene a directional light in its place")
                .arg(skyCopyName(sky))};
}

QString withBloom(const QString &advice, const Display &display, const QString &bloom)
{
    return display.bloom > 0 ? advice + ", and add " + bloom : advice;
}

} // namespace

QStringList adviseUnity(const Scene &scene, bool isUrp)
{
    const Sky &sky = scene.sky;
    const Display &display = scene.display;
    QStringList notes;
    if (sky.showsImage()) {
        // The middle of Unity's panorama faces its own +X, which is Glint's -X. Its Exposure is decoded as a
        // colour is.
        const double exposure = scene.colorSpace == ColorSpace::Linear
                                    ? std::pow(std::max(sky.intensity, 0.0), 1 / 2.2)
                                    : sky.intensity;
        notes.append(
            QString(
                "for the sky, give %1 to a Skybox/Panoramic material with Rotation %2 and Exposure %3, and make that the skybox in the Lighting window")
                .arg(skyCopyName(sky), shortNumber(withinTurn(sky.rotation + 180)), shortNumber(exposure)));
    }
    if (changesPicture(display)) {
        static const QStringList modes{"None", "Neutral (which is Unity's own curve, not Khronos's)", "ACES",
                                       "Neutral (Unity has no AgX)"};
        const double stops = display.exposure + (display.toneMap == ToneMap::Aces ? std::log2(acesGain) : 0);
        notes.append(withBloom(QString("for the display, set Tonemapping to %1 and Post Exposure to %2 in %3")
                                   .arg(modes[int(display.toneMap)], shortNumber(stops),
                                        isUrp ? "a Volume" : "the Post Processing package's Color Grading"),
                               display, "Bloom with Threshold 1"));
    }
    return notes + noteSun(sky);
}

QStringList adviseGodot(const Scene &scene)
{
    const Sky &sky = scene.sky;
    const Display &display = scene.display;
    QStringList notes;
    if (sky.showsImage()) {
        // The middle of Godot's panorama faces +Z.
        notes.append(
            QString(
                "for the sky, give %1 to a PanoramaSkyMaterial with Energy Multiplier %2, and turn the Environment's sky by %3 degrees about Y")
                .arg(skyCopyName(sky), shortNumber(sky.intensity), shortNumber(withinTurn(sky.rotation + 90))));
    }
    if (changesPicture(display)) {
        constexpr double godotsGain = 1.8;
        static const QStringList modes{"Linear", "Linear (Godot has no Khronos Neutral)", "ACES with White 16",
                                       "AgX"};
        const double factor =
            std::exp2(display.exposure) * (display.toneMap == ToneMap::Aces ? acesGain / godotsGain : 1);
        notes.append(
            withBloom(QString("for the display, set the Environment's Tonemap to %1 and its Exposure to %2")
                          .arg(modes[int(display.toneMap)], shortNumber(factor)),
                      display, "Glow with HDR Threshold 1"));
    }
    return notes + noteSun(sky);
}

QStringList adviseThree(const Scene &scene)
{
    const Sky &sky = scene.sky;
    const Display &display = scene.display;
    QStringList notes;
    if (sky.showsImage()) {
        notes.append(
            QString(
                "for the sky, make %1 the scene.environment, with EquirectangularReflectionMapping, environmentIntensity %2 and environmentRotation.y %3")
                .arg(skyCopyName(sky), shortNumber(sky.intensity),
                     shortNumber(glm::radians(withinTurn(sky.rotation)))));
    }
    if (changesPicture(display)) {
        static const QStringList modes{"Linear", "Neutral", "ACESFilmic", "AgX"};
        notes.append(withBloom(
            QString("for the display, set renderer.toneMapping to %1ToneMapping and toneMappingExposure to %2")
                .arg(modes[int(display.toneMap)], shortNumber(std::exp2(display.exposure))),
            display, "an UnrealBloomPass with threshold 1"));
    }
    return notes + noteSun(sky);
}

QStringList dropDisplay(Scene &scene, const QString &engine)
{
    if (!changesPicture(scene.display))
        return {};
    scene.display = {.extras = scene.display.extras};
    return {QString("%1 has no exposure, tone mapping or bloom, so light beyond white is clipped").arg(engine)};
}

void addSkyForEngine(const ExportJob &job, Bundle &bundle)
{
    if (job.scene.sky.showsImage())
        bundle.addSkyFile(job.scene.sky);
}

QList<Trial> withoutEngineSettings(QList<Trial> trials, const Scene &scene)
{
    for (Trial &trial : trials) {
        if (scene.sky.showsImage() || changesPicture(scene.display))
            trial.unchecked.append("the sky's image and the display, which are the engine's own");
        trial.narrow = [first = trial.narrow](Scene &narrowed) {
            if (first)
                first(narrowed);
            narrowed.sky.image = Sky().image;
            narrowed.display = {};
        };
    }
    return trials;
}

} // namespace glint::engines
