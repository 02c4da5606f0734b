#include "render/offscreen.h"
#include "tests/benchmarks/benchmarks.h"
#include "ui/theme/theme.h"
#include "ui/viewport/viewport.h"
#include "ui/window/main_window.h"

#include <QEventLoop>
#include <QTimer>

#include <ctime>

namespace glint::benchmark {
namespace {

using namespace std::chrono_literals;

/// Of this thread alone, so that a software GPU's work is left out.
double cpuMilliseconds()
{
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (1e3 * double(time.tv_sec)) + (double(time.tv_nsec) / 1e6);
}

/// All that the real window does for one step of a drag: the edit, the panels and the frame.
double sliderCost(MainWindow &window, int entities, Setting::Group group)
{
    Document &document = window.document();
    document.reset(crowd(entities));
    const Scene &scene = document.scene();
    const Setting setting = group == Setting::Group::Light
                                ? Setting{group, scene.nodes.first().id, "radius"}
                                : Setting{group, scene.materials.first().id, "_SpecPower"};
    document.select({scene.nodes.first().id, scene.materials.first().id});
    wait(1500ms);
    document.beginGesture();
    double value = 40;
    const auto step = [&] {
        QEventLoop loop;
        QObject::connect(&window.viewport(), &Viewport::frameDrawn, &loop, &QEventLoop::quit);
        const double start = cpuMilliseconds();
        if (!document.set(setting, ++value))
            reject({.path = setting.name}, "cannot be set");
        loop.exec();
        return cpuMilliseconds() - start;
    };
    const double cost = medians(21, {step}).first();
    document.cancelGesture();
    return cost;
}

} // namespace

void wait(std::chrono::milliseconds time)
{
    QEventLoop loop;
    QTimer::singleShot(time, &loop, &QEventLoop::quit);
    loop.exec();
}

void editor(const QDir & /*folder*/)
{
    applyTheme();
    Assets assets;
    const std::unique_ptr<Offscreen> offscreen = require(Offscreen::create(assets));
    MainWindow window(assets, *offscreen);
    window.show();
    int frames = 0;
    QObject::connect(&window.viewport(), &Viewport::frameDrawn, &window, [&] { ++frames; });
    wait(6s);
    if (std::exchange(frames, 0) == 0)
        reject({}, "the editor has drawn nothing");
    wait(5s);
    report("an idle editor, frames in 5 s", {}, frames, 0);

    for (const auto &[name, group] :
         {std::pair("exponent", Setting::Group::Property), std::pair("radius", Setting::Group::Light)}) {
        const double many = sliderCost(window, 10'000, group);
        const double few = sliderCost(window, 100, group);
        report(QString("%1 slider, 10,000 against 100 entities").arg(name),
               QString("%1 against %2 ms of CPU").arg(many, 0, 'f', 2).arg(few, 0, 'f', 2), many / few, 2);
    }
}

} // namespace glint::benchmark
