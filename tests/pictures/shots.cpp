#include "tests/pictures/shots.h"

#include "core/documents/documents.h"
#include "tests/ui/support/graph_driver.h"
#include "ui/compare/match/matcher.h"
#include "ui/presets/preset_library.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/number_field.h"

#include <QApplication>
#include <QListWidget>
#include <QMenu>
#include <QPainter>
#include <QScreen>
#include <QTest>

namespace glint::test {
namespace {

/// What the screen shows where a widget is, open menus included, once it has stopped changing.
QImage photograph(const QWidget &widget)
{
    const auto grab = [&] {
        const QPoint corner = widget.mapToGlobal(QPoint());
        return widget.screen()->grabWindow(0, corner.x(), corner.y(), widget.width(), widget.height()).toImage();
    };
    QImage picture;
    for (int stillGrabs = 0; stillGrabs < 5;) {
        QTest::qWait(300);
        const QImage now = grab();
        stillGrabs = std::exchange(picture, now) == now ? stillGrabs + 1 : 0;
    }
    return picture;
}

void clickPreset(const EditorFixture &editor, const QString &name)
{
    editor.window().showPanel(&editor.find("presets"));
    auto &list = editor.find<QListWidget>("presetList");
    list.setCurrentItem(list.findItems(name, Qt::MatchExactly).first());
    QTest::keyClick(&list, Qt::Key_Return);
    list.scrollToTop();
}

QImage start(const EditorFixture &editor)
{
    return photograph(editor.window());
}

QImage gallery(const EditorFixture &editor)
{
    clickPreset(editor, "Car paint");
    editor.document().edit({}, [](Scene &scene) {
        require(applyOverrides(scene, {{"sky.image", "builtin:courtyard"},
                                       {"sky.intensity", "0.7"},
                                       {"background", "#141416"},
                                       {"ground.color", "#3a3a3e"},
                                       {"display.bloom", "0.1"}}));
        scene.comparison = {
            .mode = CompareMode::Sweep,
            .sweeps = {{"preset", {"current", "hammered-copper", "hologram", "velvet", "marble", "lava"}}}};
    });
    click(editor.find("foldPanels"));
    return photograph(editor.window());
}

QImage ladder(const EditorFixture &editor)
{
    editor.action("exponentLadder").trigger();
    Viewport &viewport = editor.window().viewport();
    QApplication::processEvents();
    QTest::mouseClick(&viewport, Qt::LeftButton, {}, viewport.panes()[2].rect.center().toPoint());
    return photograph(editor.window());
}

QImage light(const EditorFixture &editor)
{
    clickPreset(editor, "Hammered copper");
    Viewport &viewport = editor.window().viewport();
    viewport.takeHold(editor.document().selection().node);
    QTest::mouseClick(&viewport, Qt::LeftButton, Qt::ControlModifier, viewport.rect().center() + QPoint(-70, -50));
    editor.action("frameSelection").trigger();
    editor.document().set({Setting::Group::Light, editor.document().selection().node, "radius"}, 3.0);
    editor.document().set({Setting::Group::Light, editor.document().selection().node, "intensity"}, 5.0);
    return photograph(editor.window());
}

QImage wipe(const EditorFixture &editor)
{
    editor.action("pinSnapshot").trigger();
    clickPreset(editor, "Car paint");
    editor.action("compareSnapshots").trigger();
    return photograph(*editor.window().centralWidget());
}

QImage stylised(const EditorFixture &editor)
{
    clickPreset(editor, "Cel shaded character");
    return photograph(editor.window());
}

QImage exportTab(const EditorFixture &editor)
{
    editor.action("export:unity-urp").trigger();
    return photograph(editor.window());
}

QImage match(const EditorFixture &editor)
{
    Scene game = editor.scene();
    applyOverrides(game, {{"_Color", "#1f6f8b"}, {"_SpecColor", "#ffd9a0"}, {"_SpecPower", "22"}}).value();
    const QString file = editor.folder().path("screenshot.jpg");
    editor.offscreen().render(game, {480, 540}).value().save(file);
    editor.action("showMatch").trigger();
    editor.drop({file}, editor.find("match"));
    QTest::qWait(300);
    click(editor.find("matchRun"));
    while (editor.find<Matcher>({}).isRunning())
        QTest::qWait(100);
    return photograph(editor.window());
}

QImage variants(const EditorFixture &editor)
{
    for (const char *preset : {"Hammered copper", "Car paint"}) {
        editor.action("newVariant").trigger();
        clickPreset(editor, preset);
    }
    click(editor.find("compareVariants"));
    editor.document().edit(
        {}, [](Scene &scene) { scene.comparison.sweeps.append({"rig", {"current", "sunset", "neon"}}); });
    return photograph(editor.window());
}

QImage renderDialog(const EditorFixture &editor)
{
    clickPreset(editor, "Hammered copper");
    editor.action("render").trigger();
    choose(editor.find("renderMotion"), "Turntable");
    click(editor.find("renderTransparent"));
    return photograph(editor.find("renderDialog"));
}

/// The graph's tutorial, after so many of its parts.
QImage graphAfter(const EditorFixture &editor, int parts)
{
    const GraphDriver graph(editor);
    editor.action("newEmptyEffect").trigger();
    graph.buildBlinnPhong();
    if (parts > 1)
        graph.buildRim();
    if (parts == 2) {
        graph.buildDissolve();
        graph.chooseFromMenu(graph.header("Dissolve amount"), "Sweep Across");
    }
    if (parts == 3) {
        graph.buildWaves();
        editor.action("runTime").trigger();
    }
    graph.press(Qt::Key_Escape);
    graph.press(Qt::Key_T);
    return photograph(editor.window());
}

/// The presets of one kind, each as the browser shows it.
QImage sheetOf(const EditorFixture &editor, PresetKind kind, QSize cell, int columns)
{
    const QList<Preset> presets = listPresets(kind);
    const QSize step = cell + QSize(0, 24);
    QImage sheet(step.width() * columns, step.height() * int((presets.size() + columns - 1) / columns),
                 QImage::Format_RGB32);
    sheet.fill(QColor(37, 37, 37));
    QPainter painter(&sheet);
    painter.setPen(Qt::lightGray);
    for (int index = 0; index < presets.size(); ++index) {
        const QPoint corner(index % columns * step.width(), index / columns * step.height());
        const Scene scene = previewOf(presets[index], editor.document().assets()).value();
        painter.drawImage(
            corner,
            editor.offscreen().render({{scene, {{}, cell}}}, cell, {.refinement = fullRefinement}).value());
        painter.drawText(QRect(corner, step).adjusted(0, cell.height(), 0, 0), Qt::AlignCenter,
                         presets[index].name);
    }
    return sheet;
}

using Shot = std::function<QImage(const EditorFixture &)>;

Shot sheet(PresetKind kind, QSize cell, int columns)
{
    return [=](const EditorFixture &editor) { return sheetOf(editor, kind, cell, columns); };
}

} // namespace

void takePictures(const QStringList &names)
{
    const QList<std::pair<QString, Shot>> shots{
        {"gallery.jpg", gallery},
        {"ladder.png", ladder},
        {"start.jpg", start},
        {"light.jpg", light},
        {"wipe.jpg", wipe},
        {"match.jpg", match},
        {"variants.jpg", variants},
        {"render.jpg", renderDialog},
        {"export.jpg", exportTab},
        {"stylised.jpg", stylised},
        {"graph-lighting.jpg", [](const EditorFixture &editor) { return graphAfter(editor, 1); }},
        {"graph-dissolve.jpg", [](const EditorFixture &editor) { return graphAfter(editor, 2); }},
        {"graph-waves.jpg", [](const EditorFixture &editor) { return graphAfter(editor, 3); }},
        {"materials.jpg", sheet(PresetKind::Material, {150, 150}, 6)},
        {"skies.jpg", sheet(PresetKind::Sky, {100, 100}, 9)},
        {"rigs.jpg", sheet(PresetKind::Rig, {112, 112}, 8)},
        {"scenes.jpg", sheet(PresetKind::Scene, {450, 270}, 2)}};
    for (const auto &[file, take] : shots) {
        if (!names.isEmpty() && !names.contains(file.section('.', 0, 0)))
            continue;
        const EditorFixture editor;
        const QString path = sourcePath("docs/images/" + file);
        if (!take(editor).save(path, nullptr, file.endsWith(".png") ? 0 : 88))
            qFatal("cannot write %s", qPrintable(path));
        qInfo("docs/images/%s", qPrintable(file));
    }
}

} // namespace glint::test
