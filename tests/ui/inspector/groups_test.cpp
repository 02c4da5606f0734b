#include "core/documents/showcase.h"
#include "core/shading/effects.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor_fixture.h"
#include "ui/inspector/effect_list.h"
#include "ui/presets/thumbnails.h"
#include "ui/widgets/number_field.h"

#include <QAbstractItemView>
#include <QCheckBox>
#include <QComboBox>
#include <QUndoStack>

namespace glint::test {
namespace {

class GroupsTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { m_editor = std::make_unique<EditorFixture>(); }
    void cleanupTestCase() { m_editor.reset(); }

    void init()
    {
        const QString text = "// Glows <b>green</b>.\nProperties {\n"
                             "[Feature] _Rim (\"Rim\", Float) = 0\n"
                             "[Needs(_Rim)] _Width (\"Width\", Range(0, 4)) = 1\n"
                             "[Feature] [Enum(Off, 0, Bands, 1, Ramp, 2)] _Shade (\"Shade\", Float) = 0\n"
                             "[Needs(_Shade)] _Steps (\"Steps\", Float) = 1\n}\n"
                             "void surface(inout Surface s) { s.albedo = 0; s.emission = float3(0, 1, 0); }\n"
                             "void lighting(Surface s, Light l, out float3 diffuse, out float3 specular) { }\n";
        Scene scene;
        showMaterial(
            scene,
            {.name = "M", .look = {.effect = parseEffect("Glow.geffect", text).value(), .carriesEffect = true}});
        m_editor->document().reset(scene);
    }

    void aFeatureShowsItsRowsAndKeepsTheirValues()
    {
        QVERIFY(!m_editor->hasRow("_Width"));
        click(m_editor->field<QCheckBox>("_Rim"));
        typeInto(m_editor->field<NumberField>("_Width"), "3");
        click(m_editor->field<QCheckBox>("_Rim"));
        QVERIFY(!m_editor->hasRow("_Width"));
        click(m_editor->row("_Rim"));
        QCOMPARE(m_editor->field<NumberField>("_Width").value(), 3);
        click(m_editor->field<QWidget>("_Rim", "reset"));
        QCOMPARE(m_editor->number("_Rim"), 0);
        QCOMPARE(m_editor->number("_Width"), 3);

        choose(m_editor->field<QComboBox>("_Shade"), "Ramp");
        QVERIFY(m_editor->row("_Steps").isVisible());
    }

    void aFeatureStartsAtTheModelsSize()
    {
        m_editor->document().edit({}, [](Scene &scene) {
            scene.nodes.editEach(
                [](Node &node) { node.scale = node.mesh.isEmpty() ? node.scale : glm::dvec3(100); });
        });
        choose(m_editor->field<QComboBox>("effect"), "Stylised");
        QVERIFY(!m_editor->hasRow("_OutlineWidth"));
        click(m_editor->field<QCheckBox>("_UseOutline"));
        QCOMPARE_LT(std::abs(m_editor->number("_OutlineWidth") - 2), 0.5);
        click(m_editor->field<QCheckBox>("_UseDissolve"));
        QCOMPARE(m_editor->number("_DissolveScale"), 3); // the mesh's own units are as they were
        QCOMPARE_LT(std::abs(m_editor->number("_OutlineWidth") - 2), 0.5);
        m_editor->document().undoStack().setIndex(2);
        QCOMPARE(m_editor->number("_UseOutline"), 0);
        QCOMPARE(m_editor->document().undoStack().count(), 4);

        QVERIFY(m_editor->hasRow("_Bands"));
        click(m_editor->field<QCheckBox>("_UseRamp"));
        QVERIFY(!m_editor->hasRow("_UseBands") && !m_editor->hasRow("_Bands"));
    }

    void featuresThatAreOffShareALine()
    {
        choose(m_editor->field<QComboBox>("effect"), "Stylised");
        QCOMPARE(m_editor->row("_UseRamp").y(), m_editor->row("_UseHighlight").y());
        click(m_editor->row("_UseHighlight"));
        QCOMPARE_LT(m_editor->row("_UseRamp").y(), m_editor->row("_UseHighlight").y());
        QCOMPARE(m_editor->row("_UseHighlight").width(), m_editor->row("_SpecPower").width());
        QVERIFY(m_editor->field<QWidget>("_UseHighlight", "fold").isVisible());
    }

    void foldingChangesNothingInTheScene()
    {
        click(m_editor->field<QCheckBox>("_Rim"));
        click(m_editor->field<QWidget>("_Rim", "fold"));
        QVERIFY(!m_editor->row("_Width").isVisible());
        QCOMPARE(m_editor->document().undoStack().count(), 1);
        choose(m_editor->field<QComboBox>("_Shade"), "Bands");
        QVERIFY(!m_editor->row("_Width").isVisible());
        click(m_editor->row("_Rim"));
        QVERIFY(m_editor->row("_Width").isVisible());
    }

    void keysPassOverTheHeadingsOfTheEffectList()
    {
        auto &list = m_editor->field<QComboBox>("effect");
        QCOMPARE(list.itemData(list.currentIndex() - 1, HeadingData).toString(), "In this scene");
        QVERIFY(list.currentData(Qt::ToolTipRole).toString().contains("Glows &lt;b&gt;green"));
        choose(list, "GGX (physical)");
        QCOMPARE(list.itemData(list.currentIndex() - 1, HeadingData).toString(), "Physical");
        QTest::keyClick(&list, Qt::Key_Up);
        QCOMPARE(m_editor->value("effect"), Value(QString("blinn-phong")));
        list.showPopup();
        QTest::keyClick(list.view(), 'p');
        QTest::keyClick(list.view(), Qt::Key_Return);
        QCOMPARE(std::get<QString>(m_editor->value("effect")), "phong-untinted");
    }

    void anOpenEffectListDrawsItsPicturesOnce()
    {
        auto &list = m_editor->field<QComboBox>("effect");
        const auto picture = [&] { return list.currentData(PictureData).value<QImage>(); };
        QVERIFY(picture().isNull());
        list.showPopup();
        QTRY_VERIFY_WITH_TIMEOUT(!picture().isNull(), 120'000);
        list.hidePopup();
        const QColor middle = picture().pixelColor(picture().rect().center());
        QVERIFY(middle.green() > 240 && middle.red() < 15);

        Effect effect = m_editor->scene().materials[0].look.effect;
        QVERIFY(!cachedThumbnail(effect, picture().size()).isNull());
        effect.text += '\n';
        QVERIFY(cachedThumbnail(effect, picture().size()).isNull());
    }

private:
    std::unique_ptr<EditorFixture> m_editor;
};

GLINT_TEST(GroupsTest)

} // namespace
} // namespace glint::test

#include "groups_test.moc"
