#include "core/scene/gradient.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor_fixture.h"
#include "ui/document/operations.h"
#include "ui/widgets/color_picker.h"
#include "ui/widgets/gradient_bar.h"
#include "ui/widgets/number_field.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QUndoStack>

namespace glint::test {
namespace {

class TextureRowsTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_editor = std::make_unique<EditorFixture>();
        QImage image(2, 2, QImage::Format_RGB32);
        image.fill(Qt::red);
        QVERIFY(image.save(m_editor->folder().path("a.png")));
        m_editor->folder().write(
            "toon.geffect",
            "Properties { [Gradient(0, \"#000000\", 1, \"#ffffff\")] _Ramp (\"Ramp\", 2D) = \"white\" {} }\n"
            "void lighting(Surface s, Light l, out float3 diffuse, out float3 specular) {\n"
            "diffuse = tex2D(_Ramp, s.uv).rgb; specular = 0; }");
        m_editor->window().openDocument(m_editor->folder().write(
            "a.gmaterial", R"({"glint": 1, "effect": "toon.geffect", "properties": {"_MainTex": "a.png"}})"));
    }
    void init() { history().setIndex(0); }
    void cleanupTestCase() { m_editor.reset(); }

    void aTexturesPopOverHasItsSettings()
    {
        QVERIFY(!m_editor->hasRow("wrap"));
        QWidget &details = m_editor->openDetails("_MainTex");
        part("offset", "v").setFocus();
        QTest::keyClick(&part("offset", "v"), Qt::Key_Tab);
        QCOMPARE(details.focusWidget(), &m_editor->field<NumberField>("rotation"));
        choose(m_editor->field<QComboBox>("wrap"), "Clamp U, mirror V");
        choose(m_editor->field<QComboBox>("filter"), "Nearest");
        choose(m_editor->field<QComboBox>("uv"), "Second");
        typeInto(m_editor->field<NumberField>("rotation"), "30");
        QTest::keyClick(&m_editor->field<QCheckBox>("srgb"), Qt::Key_Space);
        QCOMPARE(history().index(), 5);
        m_editor->answerFileDialog(m_editor->folder().write("b.png", m_editor->folder().read("a.png")));
        click(m_editor->find("browseButton", &details));
        const Texture expected{.image = {m_editor->folder().path("b.png")},
                               .rotation = 30,
                               .uvSet = UvSet::Second,
                               .wrap = WrapPair{Wrap::Clamp, Wrap::Mirror},
                               .filter = Filter::Nearest,
                               .isSrgb = false};
        QVERIFY(m_editor->value("_MainTex") == Value(expected));
    }

    void theMouseAddsMovesAndRemovesStops()
    {
        drag(bar(), bar().handleAt(0.25), bar().handleAt(0.75));
        QCOMPARE(gradient().stops.size(), 3);
        QCOMPARE_LT(std::abs(gradient().stops[1].position - 0.75), 0.01);
        QCOMPARE_LT(std::abs(gradient().stops[1].color.r - 0.25), 0.01);
        QCOMPARE(history().index(), 1);

        drag(bar(), bar().handleAt(0), bar().handleAt(0.9)); // past its neighbour
        QVERIFY(gradient().stops[1].color == Color(0, 0, 0, 1) && bar().current() == gradient().stops[1]);
        drag(bar(), bar().handleAt(0.9), bar().handleAt(0.9) + QPoint(0, 60));
        QCOMPARE(gradient().stops.size(), 2);
        drag(bar(), bar().handleAt(1), bar().handleAt(1) + QPoint(0, 60)); // the last two stops stay
        QCOMPARE(gradient().stops.size(), 2);
    }

    void escapeTakesADragBack()
    {
        QTest::mousePress(&bar(), Qt::LeftButton, {}, bar().handleAt(0.5));
        QCOMPARE(gradient().stops.size(), 3);
        m_editor->press(Qt::Key_Escape);
        QTest::mouseRelease(&bar(), Qt::LeftButton, {}, bar().handleAt(0.5));
        QCOMPARE(gradientText(gradient()), "gradient(0 #000000, 1 #ffffff)");
        QCOMPARE(history().index(), 0);
    }

    void theKeyboardAndFieldsDoItAll()
    {
        bar().setFocus();
        for (const Qt::Key key : {Qt::Key_Up, Qt::Key_Up, Qt::Key_Insert, Qt::Key_Right, Qt::Key_Return})
            m_editor->press(key);
        auto &hex = m_editor->find<QLineEdit>("hex", &m_editor->field<ColorPicker>("_Ramp"));
        QTest::keyClicks(&hex, "ff8000");
        QTest::keyClick(&hex, Qt::Key_Return);
        QCOMPARE(bar().accessibleDescription(), "Stop 2 of 3: #ff8000 at 0.51");
        QCOMPARE(history().index(), 3);

        typeInto(part("_Ramp", "stopPosition"), "0.2");
        click(part("_Ramp", "reverse"));
        choose(part("_Ramp", "blending"), "Steps");
        QCOMPARE(gradientText(gradient()), "gradient(0 #ffffff, 0.8 #ff8000, 1 #000000, steps)");
        const qsizetype nodes = m_editor->scene().nodes.size();
        QTest::keyClick(&bar(), Qt::Key_Delete);
        QCOMPARE(gradientText(gradient()), "gradient(0 #ffffff, 1 #000000, steps)");
        QCOMPARE(m_editor->scene().nodes.size(), nodes);
    }

    void anImageMayStandInItsPlace()
    {
        m_editor->field<QMenu>("_Ramp").actions().at(1)->trigger();
        const Gradient ready = gradient();
        QCOMPARE(ready.blending, Gradient::Blending::Steps);
        relinkImage(m_editor->document(), m_editor->folder().path("gone.png"), m_editor->folder().path("a.png"));
        QVERIFY(m_editor->value("_Ramp") == Value(Texture{{.gradient = ready}}));

        m_editor->drop({m_editor->folder().path("a.png")}, *bar().parentWidget()->parentWidget());
        QVERIFY(m_editor->value("_Ramp") == Value(Texture{{m_editor->folder().path("a.png")}}));
        QVERIFY(!bar().isVisible());
        click(m_editor->find("clearButton", &m_editor->openDetails("_Ramp")));
        QCOMPARE(gradientText(gradient()), "gradient(0 #000000, 1 #ffffff)");
        QVERIFY(bar().isVisible());
    }

private:
    QWidget &part(const QString &row, const QString &name) const { return m_editor->field<QWidget>(row, name); }
    GradientBar &bar() const { return m_editor->field<GradientBar>("_Ramp"); }
    Gradient gradient() const { return std::get<Texture>(m_editor->value("_Ramp")).image.gradient; }
    QUndoStack &history() const { return m_editor->document().undoStack(); }

    std::unique_ptr<EditorFixture> m_editor;
};

GLINT_TEST(TextureRowsTest)

} // namespace
} // namespace glint::test

#include "texture_rows_test.moc"
