#include "core/documents/documents.h"
#include "core/shading/effects.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor_fixture.h"
#include "ui/inspector/row.h"
#include "ui/widgets/color_field.h"
#include "ui/widgets/color_picker.h"
#include "ui/widgets/number_field.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPointer>
#include <QUndoStack>
#include <QWheelEvent>

namespace glint::test {
namespace {

QByteArray effectWith(const QByteArray &properties)
{
    return "Properties {\n" + properties
           + "}\nvoid lighting(Surface s, Light l, out float3 diffuse, out float3 specular) {\n"
             "diffuse = l.color; specular = float3(0.0, 0.0, 0.0); }\n";
}

class InspectorTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { m_editor = std::make_unique<EditorFixture>(); }
    void init() { m_editor->document().reset(starterScene(m_editor->document().assets())); }
    void cleanupTestCase() { m_editor.reset(); }

    void slidersFollowTheirDescription()
    {
        const Property exponent = *builtinEffect("blinn-phong").property("_SpecPower");
        QCOMPARE(NumberScale::of(exponent).roundValueAt(0.5, 0.01), 100);
        QCOMPARE(NumberScale::of(exponent).roundValueAt(1, 0.01), 10000);
        const Property reach{
            .type = PropertyType::Range, .slider = {0, 8}, .attributes = {{"PowerSlider", {"3"}}, {"Distance"}}};
        QCOMPARE(NumberScale::of(reach).valueAt(0.5), 1.0);
        QCOMPARE(NumberScale::of(reach, 1700).valueAt(0.5), 1000.0);
        QCOMPARE(NumberScale::of(reach, 1700).positionOf(1000), 0.5);
    }

    void aDragIsLiveAndOneStep()
    {
        NumberField &field = number("_SpecPower");
        typeInto(field, "10");
        QList<double> seen;
        const auto watching = connect(&m_editor->document(), &Document::sceneChanged, this,
                                      [&] { seen.append(m_editor->number("_SpecPower")); });
        dragBy(field, field.width() / 2);
        disconnect(watching);
        QVERIFY(seen.size() > 2 && std::ranges::is_sorted(seen));
        QVERIFY2(seen.last() > 900 && seen.last() < 1100, "half of the bar is a factor of 100");
        QCOMPARE(history().count(), 2);
        m_editor->press(QKeySequence::Undo);
        QCOMPARE(field.value(), 10);

        dragBy(field, field.width() / 2, Qt::ShiftModifier);
        QVERIFY(field.value() > 15 && field.value() < 17);
    }

    void escapeTakesADragBack()
    {
        NumberField &field = number("radius");
        const Scene before = m_editor->scene();
        QTest::mousePress(&field, Qt::LeftButton, {}, {10, 5});
        QTest::mouseMove(&field, {50, 5});
        QVERIFY(m_editor->scene() != before);
        QTest::keyClick(&field, Qt::Key_Escape);
        QTest::mouseRelease(&field, Qt::LeftButton, {}, {50, 5});
        QVERIFY(m_editor->scene() == before);
        QCOMPARE(history().count(), 0);
    }

    void numbersAreTyped()
    {
        const QList<std::pair<QString, double>> typed{{"2,5", 2.5},      {"50000", 50000}, {" 0.25 ", 0.25},
                                                      {"10,000", 10000}, {"1,125", 1.125}, {"1e2", 100},
                                                      {"lots", 100},     {"nan", 100}};
        for (const auto &[text, expected] : typed) {
            typeInto(number("_SpecPower"), text);
            QCOMPARE(m_editor->number("_SpecPower"), expected);
        }
        typeInto(m_editor->field<NumberField>("position", "y"), "-3");
        QCOMPARE(m_editor->number("Key.position.y"), -3);
    }

    void keysStepAndTheWheelOnlyScrolls()
    {
        NumberField &field = number("_SpecPower");
        typeInto(field, "100");
        QTest::keyClick(&field, Qt::Key_Up);
        QCOMPARE(m_editor->number("_SpecPower"), 110);
        QTest::keyClick(&field, Qt::Key_PageDown);
        QVERIFY(field.value() > 40 && field.value() < 48);

        const Scene before = m_editor->scene();
        for (QWidget *widget : QWidgetList{&field, &m_editor->field<QComboBox>("effect")}) {
            widget->setFocus();
            QWheelEvent wheel({5, 5}, widget->mapToGlobal(QPoint(5, 5)), {}, {0, -120}, {}, {}, Qt::NoScrollPhase,
                              false);
            QApplication::sendEvent(widget, &wheel);
        }
        QVERIFY(m_editor->scene() == before);
    }

    void tabGoesThroughNewRowsInOrder()
    {
        auto &mode = m_editor->field<QComboBox>("fog.mode");
        choose(mode, "Linear");
        auto &color = m_editor->field<ColorField>("fog.color");
        mode.setFocus();
        QTest::keyClick(&mode, Qt::Key_Tab);
        QCOMPARE(m_editor->window().focusWidget(), &color);
    }

    void coloursChangeWhileThePickerIsOpen()
    {
        const Value original = m_editor->value("_Color");
        click(m_editor->field<ColorField>("_Color"));
        auto *picker = &m_editor->find<ColorPicker>("colorPicker");
        QVERIFY(!picker->isModal());
        QTest::keyClicks(&m_editor->find<QLineEdit>("hex", picker), "#3366CC");
        QVERIFY(m_editor->value("_Color") == Value(Color(0.2, 0.4, 0.8, 1)));
        typeInto(m_editor->find("alpha", picker), "0,5");
        QTest::keyClick(picker, Qt::Key_Return);
        QVERIFY(m_editor->value("_Color") == Value(Color(0.2, 0.4, 0.8, 0.5)));
        QCOMPARE(history().count(), 1);

        history().undo();
        click(m_editor->field<ColorField>("_Color"));
        picker = &m_editor->find<ColorPicker>("colorPicker");
        QWidget &shades = m_editor->find("shades", picker);
        drag(shades, shades.rect().center(), {-9, -9});
        QVERIFY(m_editor->value("_Color") == Value(Color(1)));
        QTest::keyClick(picker, Qt::Key_Escape);
        QVERIFY(m_editor->value("_Color") == original);
        QVERIFY(!m_editor->document().isModified());
    }

    void thePickerTakesHsvAndKeepsSwatches()
    {
        click(m_editor->field<ColorField>("_Color"));
        auto *picker = &m_editor->find<ColorPicker>("colorPicker");
        typeInto(m_editor->find("hue", picker), "210");
        typeInto(m_editor->find("saturation", picker), "50");
        typeInto(m_editor->find("value", picker), "80");
        QVERIFY(m_editor->value("_Color") == Value(Color(0.4, 0.6, 0.8, 1)));
        click(m_editor->find("keepSwatch", picker));
        QTest::keyClick(picker, Qt::Key_Escape);

        m_editor->restart();
        click(m_editor->field<ColorField>("_SpecColor"));
        picker = &m_editor->find<ColorPicker>("colorPicker");
        QWidget &swatch = m_editor->find("#6699cc", picker);
        click(swatch);
        QVERIFY(m_editor->value("_SpecColor") == Value(Color(0.4, 0.6, 0.8, 1)));
        QCOMPARE(m_editor->find<NumberField>("hue", picker).value(), 210);
        swatch.actions().first()->trigger();
        QVERIFY(!picker->findChild<QWidget *>("#6699cc"));
        picker->close();
    }

    void theEyedropperReadsTheScreen()
    {
        QLabel sample(&m_editor->window());
        sample.setStyleSheet("background: #336699");
        sample.setGeometry(20, 200, 40, 40);
        sample.show();
        QTest::qWait(200);
        click(m_editor->field<ColorField>("_Color"));
        auto &picker = m_editor->find<ColorPicker>("colorPicker");
        click(m_editor->find("sample", &picker));
        QWidget &eyedropper = m_editor->find("eyedropper", &picker);
        QTest::mouseClick(&eyedropper, Qt::LeftButton, {},
                          eyedropper.mapFromGlobal(sample.mapToGlobal(QPoint(20, 20))));
        QVERIFY(m_editor->value("_Color") == Value(Color(0.2, 0.4, 0.6, 1)));
        QVERIFY(picker.isVisible());
        picker.close();
        QCOMPARE(history().count(), 1);
    }

    void aGlowsSwatchAgreesWithThePicture()
    {
        for (const ColorSpace space : {ColorSpace::Linear, ColorSpace::Gamma}) {
            Scene dark{.colorSpace = space, .ambient = {0, 0, 0, 1}};
            dark.addNode(
                {.mesh = "builtin:sphere", .material = dark.addMaterial({.name = "Glow", .look = defaultLook()})});
            m_editor->document().reset(dark);
            auto &swatch = m_editor->field<ColorField>("_EmissionColor");
            click(swatch);
            auto &picker = m_editor->find<ColorPicker>("colorPicker");
            QTest::keyClicks(&m_editor->find<QLineEdit>("hex", &picker), "ff8040");
            const Result<QImage> picture = m_editor->offscreen().render(m_editor->scene(), {16, 16});
            VERIFY_OK(picture);
            QCOMPARE(picture->pixelColor(8, 8).name(), "#ff8040");
            QCOMPARE(swatch.grab().toImage().pixelColor(swatch.width() - 9, 9).name(), "#ff8040");

            typeInto(m_editor->find("intensity", &picker), "4");
            QCOMPARE(m_editor->number("_EmissionColor.r"), 4);
            picker.close();
        }
    }

    void rowsComeAndGoButTheRestStay()
    {
        const QPointer<QWidget> color = &m_editor->row("_Color");
        QVERIFY(!m_editor->hasRow("_Cutoff"));
        choose(m_editor->field<QComboBox>("alphaMode"), "Cut-out");
        QVERIFY(m_editor->row("_Cutoff").isVisible());
        choose(m_editor->field<QComboBox>("effect"), effectLabel("lambert"));
        QVERIFY(!m_editor->hasRow("_SpecPower"));
        QCOMPARE(&m_editor->row("_Color"), color.data());
    }

    void everyRowExplainsItselfFitsAndResets()
    {
        choose(m_editor->field<QComboBox>("effect"), effectLabel("ggx"));
        m_editor->row("_Metallic");
        const QWidget &inspector = m_editor->find("inspector");
        for (const Row *row : inspector.findChildren<Row *>()) {
            QVERIFY2(!row->description().tooltip.isEmpty(), qPrintable(row->objectName()));
            QVERIFY(!row->accessibleName().isEmpty());
            QVERIFY(!row->isVisible() || row->mapTo(&inspector, row->rect().topRight()).x() < inspector.width());
        }
        click(m_editor->field<QWidget>("_Color", "reset"));
        QVERIFY(m_editor->value("_Color") == Value(Color(1)));

        Setting announced;
        const auto watching = connect(&m_editor->window(), &Workbench::rowMenuOpening, this,
                                      [&](QMenu *, const Setting &setting) { announced = setting; });
        QMenu &menu = contextMenuOf(number("radius"));
        disconnect(watching);
        QCOMPARE(announced.name, "radius");
        m_editor->find<QAction>("copyKey", &menu).trigger();
        QCOMPARE(QApplication::clipboard()->text(), "Key.radius");
        m_editor->find<QAction>("resetRow", &menu).trigger();
        menu.close();
        QCOMPARE(m_editor->number("Key.radius"), 5);
    }

    void anEffectFileBringsItsOwnRows()
    {
        QByteArray properties =
            "[Toggle] _On (\"On\", Float) = 0\n[Enum(Dull, 0, Bright, 7)] _Mood (\"Mood\", Float) = 0\n"
            "[HideInInspector] _Secret (\"Secret\", Float) = 0\n"
            "[IntRange] _Count (\"<b>Count\", Range(1, 8)) = 3\n";
        for (int index = 0; index < 1100; ++index)
            properties += "_P" + QByteArray::number(index) + " (\"P\", Range(0, 1)) = 0\n";
        m_editor->answerFileDialog(m_editor->folder().write("many.geffect", effectWith(properties)));
        choose(m_editor->field<QComboBox>("effect"), "From file…");
        QCOMPARE(m_editor->field<QComboBox>("effect").currentText(), "many.geffect");
        QVERIFY(!m_editor->hasRow("_Secret"));
        QTest::keyClick(&m_editor->field<QCheckBox>("_On"), Qt::Key_Space);
        QCOMPARE(m_editor->number("_On"), 1);
        choose(m_editor->field<QComboBox>("_Mood"), "Bright");
        QCOMPARE(m_editor->number("_Mood"), 7);
        typeInto(number("_Count"), "4.4");
        QCOMPARE(m_editor->number("_Count"), 4);
        typeInto(number("_P1099"), "0.5");
        QCOMPARE(m_editor->number("_P1099"), 0.5);

        m_editor->answerFileDialog(m_editor->folder().write("bad.geffect", "void lighting("));
        choose(m_editor->field<QComboBox>("effect"), "From file…");
        QVERIFY(m_editor->bannerText().startsWith("bad.geffect:1"));
        QCOMPARE(m_editor->field<QComboBox>("effect").currentText(), "many.geffect");
    }

    void texturesAreDroppedTiledAndCleared()
    {
        const QString file = m_editor->folder().path("wall.png");
        QVERIFY(QImage(4, 4, QImage::Format_RGB32).save(file));
        m_editor->drop({file}, m_editor->field<QWidget>("_BumpMap", "slot"));
        const QWidget &details = m_editor->openDetails("_BumpMap");
        typeInto(m_editor->field<NumberField>("scale", "v"), "3");
        QTest::keyClick(&m_editor->field<QCheckBox>("flipGreen"), Qt::Key_Space);
        QVERIFY(m_editor->value("_BumpMap")
                == Value(Texture{.image = {file}, .scale = {1, 3}, .flipGreen = true}));
        QVERIFY(m_editor->hasRow("_BumpScale"));

        click(m_editor->find("clearButton", &details));
        QVERIFY(!std::get<Texture>(m_editor->value("_BumpMap")).isSet());
        m_editor->answerFileDialog(file);
        click(m_editor->field<QWidget>("_MainTex", "slot"));
        QCOMPARE(std::get<Texture>(m_editor->value("_MainTex")).image.file, file);
    }

    void materialsAreManaged()
    {
        const auto onMesh = [this] { return std::get<QString>(m_editor->value("material")); };
        m_editor->action("duplicateMaterial").trigger();
        m_editor->action("renameMaterial").trigger();
        auto &name = m_editor->find<QLineEdit>("materialName");
        QTest::keyClicks(&name, "Paint");
        QTest::keyClick(&name, Qt::Key_Return);
        QCOMPARE(onMesh(), "Paint");

        const auto &note = m_editor->find<QLabel>("materialNote");
        m_editor->answerFileDialog(m_editor->folder().path("paint"));
        m_editor->action("saveMaterial").trigger();
        QVERIFY(m_editor->folder().read("paint.gmaterial").contains("_SpecPower"));
        QCOMPARE(note.text(), "Shared: paint.gmaterial");
        m_editor->action("makeMaterialLocal").trigger();
        QVERIFY(note.isHidden());

        const QString first = m_editor->scene().materials.first().name;
        choose(m_editor->find("materialChooser"), first);
        QCOMPARE(note.text(), "Not on any mesh");
        m_editor->action("assignMaterial").trigger();
        QCOMPARE(onMesh(), first);
        m_editor->action("deleteMaterial").trigger();
        QCOMPARE(onMesh(), "");
        click(m_editor->find("newMaterialButton"));
        QCOMPARE(onMesh(), "Material");
        QCOMPARE(number("_SpecPower").value(), 32);
    }

private:
    NumberField &number(const QString &row) const { return m_editor->field<NumberField>(row); }
    QUndoStack &history() const { return m_editor->document().undoStack(); }

    std::unique_ptr<EditorFixture> m_editor;
};

GLINT_TEST(InspectorTest)

} // namespace
} // namespace glint::test

#include "inspector_test.moc"
