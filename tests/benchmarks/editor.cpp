#include "core/compare/snapshots.h"
#include "core/documents/documents.h"
#include "core/documents/saving.h"
#include "core/editing/edits.h"
#include "render/offscreen.h"
#include "tests/benchmarks/benchmarks.h"
#include "ui/theme/theme.h"
#include "ui/viewport/viewport.h"
#include "ui/window/main_window.h"

#include <QEventLoop>
#include <QTimer>

#include <QAction>
#include <QElapsedTimer>
#include <QUndoStack>
#include <ctime>
#include <malloc.h>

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

void awaitFrame(MainWindow &window)
{
    QEventLoop loop;
    QObject::connect(&window.viewport(), &Viewport::frameDrawn, &loop, &QEventLoop::quit);
    window.viewport().update();
    loop.exec();
    QCoreApplication::processEvents(); // the window has yet to show it
}

struct Edit
{
    QString name;
    /// It gets the number of the round, and must change something.
    std::function<void(MainWindow &, int)> make;
    bool isDrag = false;
};

Id middleNode(const Document &document)
{
    return document.scene().nodes[document.scene().nodes.size() / 2].id;
}

QList<Edit> edits()
{
    using Group = Setting::Group;
    const auto set = [](MainWindow &window, const Setting &setting, const Value &value) {
        if (!window.document().set(setting, value))
            reject({.path = setting.name}, "cannot be set");
    };
    const auto command = [](const char *name) {
        return [name](MainWindow &window, int) {
            window.document().select({middleNode(window.document())});
            window.findChild<QAction *>(name)->trigger();
        };
    };
    const auto toggle = [set](MainWindow &window, int round) {
        set(window, {Group::Node, middleNode(window.document()), "enabled"}, round % 2 == 1);
    };
    return {{"a material's slider",
             [set](MainWindow &window, int round) {
                 set(window, {Group::Property, window.document().scene().materials.first().id, "_SpecPower"},
                     40.0 + round);
             },
             true},
            {"a light's slider",
             [set](MainWindow &window, int round) {
                 set(window, {Group::Light, window.document().scene().nodes.first().id, "radius"}, 41.0 + round);
             },
             true},
            {"moving a mesh",
             [set](MainWindow &window, int round) {
                 window.document().select({middleNode(window.document())});
                 set(window, {Group::Node, middleNode(window.document()), "position"}, glm::dvec3(0.1 * round));
             },
             true},
            {"switching a node", toggle},
            {"renaming a node",
             [](MainWindow &window, int round) {
                 const Id node = middleNode(window.document());
                 window.document().edit(
                     "Rename", [&](Scene &scene) { renameNode(scene, node, QString("Box %1").arg(round)); });
             }},
            {"duplicating a node", command("duplicateNode")},
            {"deleting a node", command("deleteNode")},
            {"undo and redo",
             [toggle](MainWindow &window, int round) {
                 QUndoStack &steps = window.document().undoStack();
                 if (round == 0)
                     toggle(window, round);
                 else
                     steps.setIndex(1 - steps.index());
             }},
            {"pinning a snapshot", command("pinSnapshot")}};
}

/// All that the real window does for one edit: the change, the panels and the frame.
double costOf(const Edit &edit, MainWindow &window, int entities)
{
    Document &document = window.document();
    document.reset(crowd(entities));
    wait(1s);
    if (edit.isDrag)
        document.beginGesture();
    int round = 0;
    const auto step = [&] {
        const Scene before = document.scene();
        const double start = cpuMilliseconds();
        edit.make(window, round++);
        awaitFrame(window);
        const double cost = cpuMilliseconds() - start;
        if (document.scene() == before)
            reject({.path = edit.name}, "has changed nothing");
        return cost;
    };
    const double cost = medians(21, {step}).first();
    document.endGesture();
    return cost;
}

/// From one step of a drag until the window shows it.
void reportDrag(const QString &work, MainWindow &window, const std::function<void(int)> &change)
{
    window.document().reset(starterScene(window.document().assets()));
    wait(4s);
    window.document().beginGesture();
    int round = 0;
    const auto step = [&] {
        QElapsedTimer timer;
        timer.start();
        change(++round);
        awaitFrame(window);
        return double(timer.nsecsElapsed()) / 1e6;
    };
    const double time = medians(101, {step}).first();
    const QSize size = window.viewport().size();
    report(
        work + ", ms a step",
        QString("%1x%2, drawn at %3").arg(size.width()).arg(size.height()).arg(window.viewport().quality().scale),
        time, 50);
    window.document().cancelGesture();
}

/// The resident size would miss whatever fits into memory that earlier work has freed.
double allocatedKib()
{
    const auto heap = mallinfo2();
    return double(heap.uordblks + heap.hblkhd) / 1024;
}

void reportGrowth(Assets &assets, const QDir &folder)
{
    constexpr int steps = 900;
    constexpr int snapshots = 31;
    Document document(assets);
    document.reset(crowd(10'000));
    const double memory = allocatedKib();
    for (int i = 0; i < steps; ++i)
        document.set({Setting::Group::Node, middleNode(document), "enabled"}, i % 2 == 1);
    report("an undo step at 10,000 nodes, KiB", {}, (allocatedKib() - memory) / steps);

    Scene scene = document.scene();
    const auto fileKib = [&] {
        return double(require(planSave(scene, folder.filePath("a.glint"), SharedFiles::Inline))
                          .writes.last()
                          .file.bytes.size())
               / 1024;
    };
    const double bare = fileKib();
    for (int i = 0; i < snapshots; ++i) {
        pinSnapshot(scene, "Snapshot");
        scene.nodes[qsizetype(100) * i].position.z += 1;
    }
    report("a snapshot of them in the file, KiB", QString("the scene has %1").arg(bare, 0, 'f', 0),
           (fileKib() - bare) / snapshots);
}

} // namespace

void wait(std::chrono::milliseconds time)
{
    QEventLoop loop;
    QTimer::singleShot(time, &loop, &QEventLoop::quit);
    loop.exec();
}

void dragging(const QDir & /*folder*/)
{
    applyTheme();
    Assets assets;
    MainWindow window(assets, *require(Device::create({})));
    window.show();
    wait(8s); // for the thumbnails
    Document &document = window.document();
    reportDrag("dragging the starter's exponent", window, [&](int round) {
        document.set({Setting::Group::Property, document.selection().material, "_SpecPower"}, 40.0 + round);
    });
    reportDrag("dragging its light", window, [&](int round) {
        document.set({Setting::Group::Node, document.selection().node, "position"},
                     glm::dvec3(0.02 * round, 2, 2));
    });
    reportDrag("orbiting it", window, [&](int) {
        Camera camera = document.scene().camera;
        camera.position.x += 0.02;
        document.navigate(camera);
    });
}

void editor(const QDir &folder)
{
    applyTheme();
    Assets assets;
    reportGrowth(assets, folder);
    MainWindow window(assets, *require(Device::create({})));
    window.show();
    int frames = 0;
    QObject::connect(&window.viewport(), &Viewport::frameDrawn, &window, [&] { ++frames; });
    wait(12s);
    if (std::exchange(frames, 0) == 0)
        reject({}, "the editor has drawn nothing");
    wait(5s);
    report("an idle editor, frames in 5 s", {}, frames, 0);

    for (const Edit &edit : edits()) {
        const double many = costOf(edit, window, 10'000);
        const double few = costOf(edit, window, 100);
        report(edit.name + ", 10,000 against 100 nodes",
               QString("%1 against %2 ms of CPU").arg(many, 0, 'f', 2).arg(few, 0, 'f', 2), many / few, 2);
    }
}

} // namespace glint::benchmark
