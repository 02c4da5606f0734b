#include "core/scene/skies.h"
#include "core/documents/documents.h"
#include "core/images/radiance.h"
#include "core/sky/prefiltered_sky.h"
#include "core/writing/transaction.h"
#include "render/offscreen.h"
#include "tests/benchmarks/benchmarks.h"

#include <QElapsedTimer>
#include <QRandomGenerator>

namespace glint::benchmark {
namespace {

/// Noise, which no run shortens.
QString writeLargeSky(const QDir &folder)
{
    Panorama image{4096, 2048};
    QRandomGenerator random(1);
    for (glm::vec3 &texel : image.texels)
        texel = {random.bounded(2.0), random.bounded(2.0), random.bounded(2.0)};
    QString file = folder.filePath("large.hdr");
    require(writeFiles({{file, radianceBytes(halfFloatImage(image))}}));
    return file;
}

} // namespace

void skies(const QDir &folder)
{
    constexpr QSize viewport(1280, 720);
    Assets assets;
    const std::unique_ptr<Offscreen> offscreen = require(Offscreen::create(assets));
    Scene scene = starterScene(assets);
    const auto timeToShow = [&](const QString &image) {
        assets.forget(skyFile(image));
        scene.sky.image = image;
        QElapsedTimer timer;
        timer.start();
        require(assets.sky(image, SunIs::InImage));
        const double prefiltered = double(timer.nsecsElapsed()) / 1e6;
        require(offscreen->render(scene, viewport));
        return std::pair(prefiltered, double(timer.nsecsElapsed()) / 1e6);
    };
    const auto measure = [&](const QString &work, const QString &image, double limit) {
        std::pair<double, double> last;
        const QList<double> times =
            medians(7, {[&] { return (last = timeToShow(image)).second; }, [&] { return last.first; }});
        report(work + ", ms from its file to the picture",
               QString("%1 to read and prefilter").arg(times[1], 0, 'f', 0), times[0], limit);
    };
    measure("a built-in sky", "builtin:forest", 300);
    measure("a 4K sky", writeLargeSky(folder), 5000);
}

} // namespace glint::benchmark
