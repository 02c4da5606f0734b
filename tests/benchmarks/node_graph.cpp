#include "core/authoring/effect_edits.h"
#include "core/graph/edits/wiring.h"
#include "core/shading/effects.h"
#include "render/offscreen.h"
#include "tests/benchmarks/benchmarks.h"
#include "ui/graph/canvas/canvas_view.h"
#include "ui/graph/state/graph_state.h"
#include "ui/graph/state/picture_maker.h"
#include "ui/theme/theme.h"
#include "ui/viewport/viewport.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QElapsedTimer>

namespace glint::benchmark {
namespace {

using namespace std::chrono_literals;

/// Ten chains of statements that read each other, with five nodes to a statement.
QString tangle(int nodes)
{
    const int count = nodes / 5;
    QString text = "void surface(inout Surface s) {\n";
    for (int i = 0; i < count; ++i) {
        const auto earlier = [i](int back) { return i < back ? QString("0.3") : QString("v%1").arg(i - back); };
        text += QString("    float v%1 = lerp(sin(%2 * %3 + s.uv.x), %4, 0.3);\n")
                    .arg(i)
                    .arg(earlier(10))
                    .arg(2 + i % 7)
                    .arg(earlier(9));
    }
    text += "    s.albedo = 0.1 * (v" + QString::number(count - 1);
    for (int i = count - 10; i < count - 1; ++i)
        text += QString(" + v%1").arg(i);
    return text + ");\n}\n\n" + builtinEffect("lambert").text;
}

double millisecondsOf(const std::function<void()> &work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return double(timer.nsecsElapsed()) / 1e6;
}

template<class Sender>
void waitFor(const Sender &sender, void (Sender::*signal)())
{
    QEventLoop loop;
    QObject::connect(&sender, signal, &loop, &QEventLoop::quit);
    loop.exec();
}

void measurePanning(CanvasView &view, const QString &what)
{
    int direction = 1;
    const auto step = [&] {
        return millisecondsOf([&] {
            view.pan(QPoint(17, 9) * (direction = -direction));
            QApplication::processEvents();
        });
    };
    report(what + ": a step of a pan, ms", {}, medians(21, {step}).first(), 33);
    QImage picture(view.size(), QImage::Format_RGB32);
    report(what + ": painting all of it, ms", {},
           medians(9, {[&] { return millisecondsOf([&] { view.render(&picture); }); }}).first());
}

void measureGraph(MainWindow &window, int nodes)
{
    Document &document = window.document();
    auto &view = *window.findChild<CanvasView *>();
    const auto &pictures = *window.findChild<PictureMaker *>();
    GraphState &state = view.state();
    const double untilPictures = millisecondsOf([&] {
        document.edit({}, [&](Scene &scene) {
            authoring::carryEffect(scene.editMaterial(document.selection().material)->look,
                                   require(parseEffect(QString::number(nodes), tangle(nodes))));
        });
        waitFor(pictures, &PictureMaker::drawn);
    });
    const QString what = QString("%1 nodes").arg(state.canvas()->nodes.size());
    report(what + ": from opening to all their pictures, ms", {}, untilPictures);
    wait(8s);
    measurePanning(view, what + ", as opened");
    view.frameAll();
    measurePanning(view, what + ", all in view");

    // Each wire makes a shader that no cache has.
    graph::NodeId source = 0;
    double edit = 0;
    const auto addWire = [&] {
        const double whole = millisecondsOf([&] {
            edit = millisecondsOf([&] {
                const graph::Canvas &canvas = *state.canvas();
                while (canvas.nodes[++source].name.isEmpty()) {
                }
                if (!state.apply({}, graph::link(canvas, {{source}, {canvas.output(), 1}})))
                    reject({}, "a wire was refused");
            });
            waitFor(window.viewport(), &Viewport::frameDrawn);
        });
        wait(nodes * 3ms + 3s);
        return whole;
    };
    const double whole = medians(7, {addWire}).first();
    report(what + ": from a new wire to the picture, ms", QString("%1 of them for the edit").arg(qRound(edit)),
           whole, nodes < 1000 ? std::optional(500) : std::nullopt);
}

} // namespace

void nodeGraph(const QDir & /*folder*/)
{
    applyTheme();
    Assets assets;
    MainWindow window(assets, *require(Device::create({})));
    window.show();
    window.findChild<QAction *>("editGraph")->trigger();
    wait(6s);
    for (const int nodes : {50, 290, 3000})
        measureGraph(window, nodes);
}

} // namespace glint::benchmark
