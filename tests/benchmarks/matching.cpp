#include "render/matching.h"

#include "core/documents/documents.h"
#include "core/editing/settings.h"
#include "render/render_job.h"
#include "tests/benchmarks/benchmarks.h"

#include <QElapsedTimer>

namespace glint::benchmark {

void matching(const QDir &folder)
{
    Assets assets;
    const std::unique_ptr<Offscreen> offscreen = require(Offscreen::create(assets));
    const Scene starter = starterScene(assets);
    const QString light = starter.node(placeLights(starter).first().node)->name;
    const auto with = [&](Scene scene, const QList<Override> &overrides) {
        require(applyOverrides(scene, overrides));
        return scene;
    };
    const auto secondsOf = [](const std::function<void()> &work) {
        return medians(1, {[&] {
                           QElapsedTimer timer;
                           timer.start();
                           work();
                           return double(timer.elapsed()) / 1000;
                       }})
            .first();
    };
    const auto measure = [&](const QString &work, const Scene &truth, std::optional<QSize> size,
                             std::optional<double> limit) {
        const QList<Override> farOff{{"_SpecPower", "3"},
                                     {"_Color", "0.1,0.9,0.9"},
                                     {"_SpecColor", "0.2,0.1,0.1"},
                                     {light + ".radius", "1.5"},
                                     {"ambient", "0.5,0.5,0.5"}};
        FitRequest request{with(truth, farOff), {}, truth};
        if (size)
            request.reference = ReferencePicture{require(offscreen->render(truth, *size))};
        request.size = usualSizeFor(request.reference, 4.0 / 3);
        for (const Override &change : farOff)
            request.keys.append(change.key);
        Fit fit;
        const double seconds = secondsOf([&] { fit = require(matchReference(*offscreen, assets, request)); });
        report(work + ", s",
               QString("error from %1 to %2").arg(fit.errorBefore, 0, 'f', 1).arg(fit.errorAfter, 0, 'f', 2),
               seconds, limit);
    };
    measure("five values at 320x240, the starter scene", starter, QSize(320, 240), 10);
    measure("the same with no sky, ground or shadows",
            with(starter, {{"sky.enabled", "false"}, {"ground.enabled", "false"}, {"shadows.enabled", "false"}}),
            QSize(320, 240), 10);
    measure("the starter scene against a 1080p picture", starter, QSize(1920, 1080), {});
    measure("the starter scene against another scene", starter, {}, {});

    for (const int frames : {6, 60}) {
        const RenderJob job{.scene = starter,
                            .options = {.cell = {.size = {640, 360}}},
                            .motion = Motion::Turntable,
                            .frames = frames};
        report(QString("a WebP turntable at 640x360, %1 frames, s").arg(frames), {},
               secondsOf([&] { require(renderFiles(*offscreen, assets, job, folder.filePath("spin.webp"))); }));
    }
}

} // namespace glint::benchmark
