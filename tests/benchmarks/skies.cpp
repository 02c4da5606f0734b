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
QString writeLargeSky(const QString &file)
{
    Panorama image{4096, 2048};
    QRandomGenerator random(1);
    for (glm::vec3 &texel : image.texels)
        texel = {random.bounded(2.0), random.bounded(2.0), random.bounded(2.0)};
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
        scene.sky.image = image;
        QElapsedTimer timer;
        timer.start();
        require(assets.sky(image, SunIs::InImage));
        const double prefiltered = double(timer.nsecsElapsed()) / 1e6;
        require(offscreen->render(scene, viewport));
        return std::pair(prefiltered, double(timer.nsecsElapsed()) / 1e6);
    };
    // Each round takes a sky that has not been shown, as a user's click does.
    const auto measure = [&](const QString &work, QStringList images, double limit) {
        std::pair<double, double> last;
        const QList<double> times = medians(
            7, {[&] { return (last = timeToShow(images.takeLast())).second; }, [&] { return last.first; }});
        report(work + ", ms from its file to the picture",
               QString("%1 to read and prefilter").arg(times[1], 0, 'f', 0), times[0], limit);
    };
    QStringList builtin;
    QStringList large;
    for (const Choice &sky : builtinSkies()) {
        builtin.append(sky.name);
        large.append(writeLargeSky(folder.filePath(QString("large%1.hdr").arg(large.size()))));
    }
    measure("a built-in sky", builtin, 300);
    measure("a 4K sky", large, 5000);
}

} // namespace glint::benchmark
