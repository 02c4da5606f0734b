#include "core/documents/documents.h"
#include "core/editing/edits.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor_fixture.h"
#include "ui/presets/preset_list.h"
#include "ui/presets/thumbnails.h"
#include "ui/viewport/viewport.h"

#include <QLineEdit>
#include <QMimeData>
#include <QUndoStack>

namespace glint::test {
namespace {

class PresetBrowserTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { m_editor = std::make_unique<EditorFixture>(); }
    void init() { m_editor->document().reset(starterScene(m_editor->document().assets())); }
    void cleanupTestCase() { m_editor.reset(); }

    void onlyWhatIsInViewIsDrawnAndThatIsCached()
    {
        const Preset gold = preset(PresetKind::Material, "Gold");
        const QSize size = QSize(104, 104) * list().devicePixelRatio();
        QCOMPARE(search("GOL"), QStringList{"Gold"});
        QTRY_VERIFY_WITH_TIMEOUT(!cachedThumbnail(gold, size).isNull(), 60'000);
        const QColor mean = cachedThumbnail(gold, size)
                                .scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                                .pixelColor(0, 0);
        QVERIFY2(mean.red() > mean.blue() + 20, qPrintable(mean.name()));
        QVERIFY(cachedThumbnail(preset(PresetKind::Rig, "Neon"), size).isNull());
    }

    void aClickAppliesInOneStep()
    {
        const Scene before = m_editor->scene();
        apply("Gold");
        QCOMPARE(m_editor->scene().materials.size(), 1);
        QCOMPARE(m_editor->number("Gold._Metallic"), 1);
        apply("Headlight");
        QCOMPARE(m_editor->scene().node(m_editor->document().selection().node)->follow, Follow::Camera);
        m_editor->action("undo").trigger();
        m_editor->action("undo").trigger();
        QVERIFY(m_editor->scene() == before);
        apply("Gamestudio fog");
        QCOMPARE(m_editor->scene().fog.mode, FogMode::Linear);
    }

    void aSkyKeepsTheLights()
    {
        const Scene before = m_editor->scene();
        apply("Courtyard");
        QCOMPARE(m_editor->scene().sky.image, "builtin:courtyard");
        QVERIFY(m_editor->scene().nodes == before.nodes);
    }

    void everyMaterialIsInAGroup()
    {
        for (const Preset &material : listPresets(PresetKind::Material))
            QVERIFY2(!material.group.isEmpty(), qPrintable(material.name));
        QVERIFY(search("metal").contains("Gold"));
    }

    void tryingOneLeavesAnEntitysFileAlone()
    {
        const QByteArray entity = R"({"glint": 1, "mesh": "builtin:cube", "material": "box.gmaterial"})";
        const Folder &folder = m_editor->folder();
        folder.write("box.gentity", entity);
        folder.write("box.gmaterial", R"({"glint": 1})");
        const QString file = folder.write("a.glint", R"({"glint": 1, "nodes": [{"entity": "box.gentity"}]})");
        QVERIFY(m_editor->window().openDocument(file));
        apply("Gold");
        m_editor->action("save").trigger();
        QCOMPARE(folder.read("box.gentity"), entity);
        QVERIFY(m_editor->window().openDocument(file));
        QCOMPARE(m_editor->scene().material(m_editor->scene().nodes[0].material)->name, "Gold");
    }

    void aDragChangesOnlyTheMeshUnderIt()
    {
        m_editor->document().edit("Copy", [](Scene &scene) {
            scene.editNode(*duplicateNode(scene, scene.nodes.first().id))->position.x = 3;
        });
        const std::unique_ptr<QMimeData> drag(dragOf(preset(PresetKind::Material, "Gold")));
        m_editor->drop(*drag, m_editor->window().viewport());
        const auto materialOf = [this](int node) {
            return m_editor->scene().material(m_editor->scene().nodes[node].material)->name;
        };
        QTRY_COMPARE(materialOf(0), "Gold");
        QCOMPARE(materialOf(1), "Red plastic");
    }

    void usersKeepAndRemoveTheirOwn()
    {
        m_editor->document().edit("Grow", [](Scene &scene) {
            scene.nodes.first().scale = glm::dvec3(0.02);
            scene.nodes.first().position = {1, 0, 0};
            scene.camera.orbit({70, 0});
            scene.materials.first().look.values["_SpecPower"] = 123.0;
        });
        const QList<PlacedLight> lights = placeLights(m_editor->scene());
        keep("addMaterialPreset", "Mine/1");
        keep("addRigPreset", "Mine too");
        apply("Gold");
        apply("Neon");
        apply("Mine_1");
        apply("Mine too");
        QCOMPARE(m_editor->number("_SpecPower"), 123);
        const QList<PlacedLight> restored = placeLights(m_editor->scene());
        QCOMPARE(restored.size(), lights.size());
        for (int index = 0; index < lights.size(); ++index) {
            QVERIFY(glm::distance(restored[index].position, lights[index].position) < 1e-3);
            QVERIFY(std::abs(restored[index].light.radius / lights[index].light.radius - 1) < 1e-3);
        }

        m_editor->answerMessageBox(QMessageBox::Yes);
        m_editor->action("removePreset").trigger();
        m_editor->document().undoStack().setClean();
        m_editor->restart();
        QCOMPARE(search("mine"), QStringList{"Mine_1"});
        apply("Gold");
        QVERIFY(!m_editor->action("removePreset").isEnabled());
    }

private:
    PresetList &list() const { return m_editor->find<PresetList>("presetList"); }

    static Preset preset(PresetKind kind, const QString &name)
    {
        const QList<Preset> presets = listPresets(kind);
        return presets.at(std::ranges::find(presets, name, &Preset::name) - presets.begin());
    }

    QStringList search(const QString &text) const
    {
        auto &field = m_editor->find<QLineEdit>("presetSearch");
        field.selectAll();
        QTest::keyClicks(&field, text);
        QStringList names;
        for (int row = 0; row < list().count(); ++row) {
            if (!list().isRowHidden(row))
                names.append(list().item(row)->text());
        }
        return names;
    }

    void apply(const QString &name) const
    {
        QCOMPARE(search(name), QStringList{name});
        const QRect card = list().visualItemRect(list().findItems(name, Qt::MatchExactly).first());
        QTest::mouseClick(list().viewport(), Qt::LeftButton, {}, card.center());
    }

    void keep(const QString &command, const QString &name) const
    {
        m_editor->answerDialog([name](QDialog &dialog) {
            QTest::keyClicks(dialog.findChild<QLineEdit *>(), name);
            QTest::keyClick(&dialog, Qt::Key_Return);
        });
        m_editor->action(command).trigger();
    }

    std::unique_ptr<EditorFixture> m_editor;
};

GLINT_TEST(PresetBrowserTest)

} // namespace
} // namespace glint::test

#include "preset_browser_test.moc"
