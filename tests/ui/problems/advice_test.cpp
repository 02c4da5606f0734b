#include "core/editing/edits.h"
#include "core/scene/shadow_caster.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor_fixture.h"

#include <QUndoStack>

namespace glint::test {
namespace {

class AdviceTest : public QObject
{
    Q_OBJECT

private slots:
    void aDarkColourThatHidesANewMapIsNamed()
    {
        const EditorFixture editor;
        Document &document = editor.document();
        const Setting color{Setting::Group::Property, document.selection().material, "_Color"};
        const Setting map{Setting::Group::Property, document.selection().material, "_MainTex"};
        const Texture brick{.image = {sourcePath("presets/textures/brick.jpg")}};
        QVERIFY(document.set(map, brick));
        QCOMPARE(editor.bannerText(), "");

        document.undoStack().undo();
        QVERIFY(document.set(color, Color(0.1, 0.1, 0.1, 0.5)));
        QVERIFY(document.set(map, brick));
        QVERIFY(editor.bannerText().contains("multiplied by Colour"));
        click(editor.find("bannerButton"));
        QCOMPARE(std::get<Color>(read(editor.scene(), color)), Color(1, 1, 1, 0.5));
    }

    void anotherLightTakingOverTheShadowsIsNamed()
    {
        const EditorFixture editor;
        const Id orb = editor.scene().nodes.first().id;
        const QList<PlacedLight> lights = placeLights(editor.scene());
        const auto putOnOrb = [&](const PlacedLight &light) {
            editor.document().edit("Move", [&](Scene &scene) { moveNode(scene, light.node, orb, 0); });
        };
        putOnOrb(lights.first());
        QCOMPARE(editor.bannerText(), "");
        putOnOrb(lights.last());
        QVERIFY(editor.bannerText().startsWith("Rim now casts the shadows"));
        click(editor.find("bannerButton"));
        QCOMPARE(shadowCasters(placeLights(editor.scene())), QList{lights.first().node});
    }

    void aLightThatGoesDarkHandsOnTheShadows()
    {
        const EditorFixture editor;
        const QList<PlacedLight> lights = placeLights(editor.scene());
        QVERIFY(editor.document().set({Setting::Group::Light, lights.last().node, "shadows"}, true));
        QCOMPARE(editor.bannerText(), "");
        editor.document().undoStack().undo();
        QVERIFY(editor.document().set({Setting::Group::Light, lights.first().node, "intensity"}, 0.0));
        QVERIFY(
            editor.bannerText().startsWith(editor.scene().node(lights[1].node)->name + " now casts the shadows"));
    }
};

GLINT_TEST(AdviceTest)

} // namespace
} // namespace glint::test

#include "advice_test.moc"
