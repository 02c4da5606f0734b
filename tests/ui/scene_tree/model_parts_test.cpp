#include "core/documents/documents.h"
#include "core/images/png.h"
#include "core/scene/roles.h"
#include "tests/support/gltf_builder.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor_fixture.h"
#include "ui/document/operations.h"
#include "ui/presets/preset_library.h"
#include "ui/scene_tree/scene_tree.h"
#include "ui/viewport/viewport.h"

#include <QCheckBox>
#include <QMenu>
#include <QUndoStack>

namespace glint::test {
namespace {

/// An artist's own model in the editor: its parts, its maps, and the way back out.
class ModelPartsTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { m_editor = std::make_unique<EditorFixture>(); }
    void cleanupTestCase() { m_editor.reset(); }

    void init()
    {
        writeMap("bumps.png");
        const QString file = m_editor->folder().write("chair.gltf", GltfBuilder().text(R"(
            "nodes": [{"name": "Seat", "mesh": 0}, {"name": "Back", "mesh": 0, "translation": [8, 0, 0]},
                      {"name": "Lamp", "extensions": {"KHR_lights_punctual": {"light": 0}}}],
            "meshes": [{"primitives": [{@square, "material": 0, "extensions": {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}}}]}],
            "images": [{"uri": "bumps.png"}], "textures": [{"source": 0}],
            "materials": [{"name": "Oak", "normalTexture": {"index": 0}, "pbrMetallicRoughness": {"metallicFactor": 0.25}}, {"name": "Paint"}],
            "extensions": {"KHR_materials_variants": {"variants": [{"name": "Painted"}]}, "KHR_lights_punctual": {"lights": [{"type": "directional"}]}})"));
        steps().setClean();
        QVERIFY(m_editor->window().openDocument(file));
    }

    void aPartIsHiddenFramedAndGivenAMaterial()
    {
        QVERIFY(!item("Back"));
        item("chair")->setExpanded(true);
        const QRect row = tree().visualItemRect(item("Seat"));
        QTest::mouseClick(tree().viewport(), Qt::LeftButton, {},
                          {tree().viewport()->width() - 10, row.center().y()});
        QCOMPARE(drawnMaterials(), "Oak");
        steps().undo();

        const QPoint back = tree().visualItemRect(item("Back")).center();
        QTest::mouseClick(tree().viewport(), Qt::LeftButton, {}, back);
        QVERIFY(!m_editor->action("deleteNode").isEnabled());
        QTest::mouseDClick(tree().viewport(), Qt::LeftButton, {}, back);
        QTRY_COMPARE(m_editor->scene().camera.target.x, 8.5);

        triggerIn("partMaterials", "copyPartMaterial");
        QCOMPARE(drawnMaterials(), "Oak Back");
        steps().undo();
        applyPreset(m_editor->window(), gold());
        QCOMPARE(drawnMaterials(), "Oak Gold");
        swapMesh(m_editor->document(), m_editor->scene().nodes.first().id, "builtin:sphere");
        QVERIFY(m_editor->document().selection().piece.isEmpty());
    }

    void aSecondClickSelectsThePart()
    {
        m_editor->document().edit("Aim", [](Scene &scene) {
            scene.camera.target = {8.5, 0.5, 0};
            scene.camera.position = {8.5, 0.5, 3};
        });
        Viewport &viewport = m_editor->window().viewport();
        QTest::mouseClick(&viewport, Qt::LeftButton);
        QCOMPARE(tree().currentItem(), item("chair"));
        QTest::mouseClick(&viewport, Qt::LeftButton);
        QVERIFY(item("Back") && tree().currentItem() == item("Back"));
    }

    void aVariantAndTheFilesLightsAreChosen()
    {
        m_editor->document().select({m_editor->scene().nodes.first().id, m_editor->scene().material("Oak")->id});
        choose(m_editor->field<QComboBox>("variant"), "Painted");
        QCOMPARE(m_editor->document().selection().material, m_editor->scene().material("Paint")->id);
        QCOMPARE(drawnMaterials(), "Paint Paint");
        triggerIn("fromModelFile", "useModelLights");
        QCOMPARE(placeLights(m_editor->scene()).size(), 1);
        QVERIFY(item("Lamp"));
    }

    void aPresetOffersToKeepTheMaps()
    {
        applyPreset(m_editor->window(), gold());
        QVERIFY(!textureFor(tuned(), Role::NormalMap).isSet());
        click(m_editor->find("bannerButton"));
        QVERIFY(textureFor(tuned(), Role::NormalMap).isSet());
        QCOMPARE(numberFor(tuned(), Role::Metallic), 1.0);
        QCOMPARE(steps().index(), 1);
        QVERIFY(m_editor->find<QCheckBox>("presetsKeepMaps").isChecked());
        setPresetsKeepMaps(false);
    }

    void resettingGoesBackToTheFile()
    {
        m_editor->document().set(
            {Setting::Group::Property, m_editor->document().selection().material, "_Metallic"}, 1.0);
        click(m_editor->field<QWidget>("_Metallic", "reset"));
        QCOMPARE(numberFor(tuned(), Role::Metallic), 0.25);
    }

    void aDroppedFolderIsWiredAndCorrectedInOneStep()
    {
        m_editor->document().reset(starterScene(m_editor->document().assets()));
        const QString color = writeMap("set/rock_diff.png");
        const QString odd = writeMap("set/rock_pattern.png");
        writeMap("set/rock_rough.png");
        m_editor->drop({m_editor->folder().path("set")}, m_editor->window().viewport());
        QWidget &bar = m_editor->find("textureSetBar");
        QTRY_VERIFY(bar.isVisible());
        QCOMPARE(textureFor(tuned(), Role::BaseMap).image.file, color);
        QCOMPARE(m_editor->scene().materials.first().name, "rock");

        choose(m_editor->find("purpose:rock_pattern.png"), "Roughness");
        QCOMPARE(textureFor(tuned(), Role::SmoothnessMap).image.file, odd);
        QCOMPARE(m_editor->find<QComboBox>("purpose:rock_rough.png").currentText(), "Not used");
        QCOMPARE(steps().count(), 1);
        steps().undo();
        QCOMPARE(tuned().effect.name, "blinn-phong");
        QVERIFY(!bar.isVisible());
    }

    void theModelIsSavedAsAGlb()
    {
        m_editor->document().set(
            {Setting::Group::Property, m_editor->document().selection().material, "_Metallic"}, 0.75);
        m_editor->answerFileDialog(m_editor->folder().path("out"));
        m_editor->action("saveGlb").trigger();
        const QJsonValue glb = jsonOfGlb(m_editor->folder().read("out.glb"));
        QCOMPARE(glb["materials"][0]["pbrMetallicRoughness"]["metallicFactor"], 0.75);
        QCOMPARE(m_editor->bannerText(), "Saved out.glb.");
    }

private:
    SceneTree &tree() const { return m_editor->find<SceneTree>("sceneTree"); }
    QTreeWidgetItem *item(const QString &name) const
    {
        return tree().findItems(name, Qt::MatchRecursive).value(0);
    }
    QUndoStack &steps() const { return m_editor->document().undoStack(); }
    const Look &tuned() const
    {
        return m_editor->scene().material(m_editor->document().selection().material)->look;
    }

    static Preset gold()
    {
        const QList<Preset> presets = listPresets(PresetKind::Material);
        return *std::ranges::find(presets, "Gold", &Preset::name);
    }

    QString writeMap(const QString &name) const
    {
        QImage image(2, 2, QImage::Format_RGB32);
        image.fill(QColor(128, 128, 255));
        return m_editor->folder().write(name, pngBytes(image));
    }

    QString drawnMaterials() const
    {
        QStringList names;
        for (const Instance &instance : m_editor->document().placedMeshes().instances)
            names.append(m_editor->scene().material(instance.material)->name);
        return names.join(' ');
    }

    void triggerIn(const QString &menu, const QString &action) const
    {
        emit m_editor->find<QMenu>(menu).aboutToShow();
        m_editor->action(action).trigger();
    }

    std::unique_ptr<EditorFixture> m_editor;
};

GLINT_TEST(ModelPartsTest)

} // namespace
} // namespace glint::test

#include "model_parts_test.moc"
