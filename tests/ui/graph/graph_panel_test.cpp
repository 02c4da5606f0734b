#include "core/authoring/effect_edits.h"
#include "core/graph/shapes.h"
#include "core/shading/effects.h"
#include "render/verification.h"
#include "tests/support/suite.h"
#include "tests/ui/support/graph_driver.h"
#include "ui/code/code_editor.h"
#include "ui/graph/state/graph_state.h"
#include "ui/graph/state/picture_maker.h"
#include "ui/viewport/viewport.h"

#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QSignalSpy>
#include <QTextBlock>
#include <QUndoStack>

using namespace glint;
using namespace glint::test;

class GraphPanelTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<EditorFixture> m_editor;
    std::unique_ptr<GraphDriver> m_graph;

    QUndoStack &history() const { return m_editor->document().undoStack(); }
    Viewport &viewport() const { return m_editor->window().viewport(); }

    QColor ball() const
    {
        const QImage picture = finishedPicture(viewport());
        return picture.pixelColor(picture.rect().center());
    }

    void startWith(const QString &statements, const QString &before = {}) const
    {
        const QString text = before + "void surface(inout Surface s) {\n    " + statements + "\n}\n";
        m_editor->document().edit("Start", [&](Scene &scene) {
            authoring::carryEffect(scene.materials[0].look, parseEffect("Mine", text).value());
        });
    }

    void moveMouse(QPoint to) const
    {
        QMouseEvent event(QEvent::MouseMove, to, m_graph->view().mapToGlobal(to), Qt::NoButton, Qt::LeftButton,
                          {});
        QCoreApplication::sendEvent(&m_graph->view(), &event);
    }

private slots:
    void init()
    {
        m_editor = std::make_unique<EditorFixture>();
        QVERIFY(m_editor->window().openDocument(
            m_editor->folder().write("ball.glint", R"({"glint": 1, "colorSpace": "gamma", "ambient": [0, 0, 0],
            "materials": {"Ball": {}}, "nodes": [{"mesh": "builtin:sphere", "segments": 16, "material": "Ball"},
            {"light": {"type": "directional", "color": [0.5, 0.5, 0.5]}}]})")));
        m_graph = std::make_unique<GraphDriver>(*m_editor);
    }

    void cleanup()
    {
        m_graph.reset();
        m_editor.reset();
    }

    void theTutorialIsBuiltSweptAndExportedWithNoTypingOfCode()
    {
        m_editor->action("newEmptyEffect").trigger();
        m_graph->buildBlinnPhong();
        m_graph->buildRim();
        m_graph->buildDissolve();
        m_graph->buildWaves();
        QCOMPARE(
            m_graph->code().section("}\n\n", 1),
            "void surface(inout Surface s) {\n"
            "    float burn = dissolveEdge(cloudNoise(s.position, 3.0), _DissolveAmount, 0.08);\n"
            "    s.emission = fresnelRim(s.normal, s.view, 3.0) * _Tint.rgb + burn * _Glow.rgb;\n"
            "}\n\n"
            "void lighting(Surface s, Light l, out float3 diffuse, out float3 specular) {\n"
            "    float3 arriving = l.color * l.attenuation;\n"
            "    diffuse = arriving * lambertDiffuse(s.normal, l.direction);\n"
            "    specular = s.specular * (arriving * blinnSpecular(s.normal, l.direction, s.view, _SpecPower));\n"
            "}\n\n"
            "[Vertex] void moveVertex(inout Vertex v) {\n"
            "    float wave = travellingWave(v.worldPosition, float3(1.0, 0.5, 0.0), 0.6, 0.5, _Time.y);\n"
            "    v.offset = v.worldNormal * (wave * 0.04);\n"
            "}\n");
        QVERIFY(m_editor->hasRow("_SpecPower") && m_editor->hasRow("_Glow"));

        m_graph->showCanvas("Surface");
        m_graph->chooseFromMenu(m_graph->header("Dissolve amount"), "Sweep Across");
        m_graph->press(Qt::Key_F2);
        GraphDriver::answer("Burn");
        QVERIFY(m_editor->scene().comparison.sweeps[0].key.endsWith("_Burn"));
        QCOMPARE_GT(viewport().panes().size(), 2);
        for (const Choice &target : exportTargets()) {
            const Result<QList<Verdict>> verdicts = verifyExport(
                m_editor->scene(), {target.name}, m_editor->document().assets(), m_editor->offscreen());
            VERIFY_OK(verdicts);
            for (const Verdict &verdict : *verdicts)
                QVERIFY2(!verdict.failure, qPrintable(verdict.target + ": " + verdict.outcome()));
        }
    }

    void eachViewFollowsTheOtherAndBothUseTheOneUndo()
    {
        auto &text = m_editor->find<CodeEditor>("codeEditor");
        const QString builtIn = text.toPlainText();
        m_graph->wire("Light colour", "output", "Specular");
        QVERIFY(text.toPlainText().contains("specular = l.color;"));
        QCOMPARE(history().count(), 1);
        m_graph->press(QKeySequence::Undo);
        QCOMPARE(text.toPlainText(), builtIn);
        QCOMPARE(m_graph->code(), builtIn);

        text.setPlainText(QString(builtIn).replace("normalize(", "sin("));
        QTRY_VERIFY(m_graph->has("Sine"));
        QTRY_VERIFY(m_editor->find<PictureMaker>({}).pictures().contains(m_graph->idOf("Sine")));
        const QColor lit = ball();
        text.setPlainText(QString(builtIn).replace("normalize(", "sine("));
        QTRY_VERIFY(m_graph->has("sine") && m_graph->node("sine").mistake.contains("unknown function"));
        QVERIFY(m_graph->status().contains("unknown function"));
        QVERIFY(m_editor->find<PictureMaker>({}).pictures().contains(m_graph->idOf("Power")));
        QCOMPARE(ball(), lit);
        text.setPlainText(builtIn + '{');
        QTRY_VERIFY(m_editor->find<QLabel>("graphObstacle").isVisible());
    }

    void aRefusedWireChangesNothing()
    {
        startWith("float2 a = s.uv * 2; s.alpha = length(a);");
        m_graph->wire("a", "output", "Normal");
        QVERIFY(m_graph->status().contains("not a float2"));
        m_graph->wire("Length", "a", "b");
        QVERIFY(m_graph->status().contains("loop"));
        QCOMPARE(history().count(), 1);
    }

    void aWireIsMovedReroutedAndRemoved()
    {
        startWith("s.albedo = abs(s.normal);");
        drag(m_graph->view(), m_graph->input("output", "Albedo"), m_graph->input("output", "Emission"));
        QVERIFY(m_graph->code().contains("{\n    s.emission = abs(s.normal);\n}"));

        const QPoint middle = (m_graph->output("Absolute") + m_graph->input("output", "Emission")) / 2;
        m_graph->chooseFromMenu(middle, "Reroute");
        const QPoint dot = m_graph->node("output").inputs[1].route.value(0);
        drag(m_graph->view(), middle, middle + QPoint(0, 60));
        QCOMPARE_GT(m_graph->node("output").inputs[1].route.value(0).y(), dot.y() + 50);

        drag(m_graph->view(), m_graph->input("output", "Emission"), {5, 5});
        QVERIFY(!m_graph->code().contains("s.emission") && m_graph->has("Absolute"));
    }

    void draggingAConstantCompilesNothingAndIsOneStep()
    {
        startWith("s.albedo = 0.25 * s.alpha;");
        QCOMPARE(ball().red(), 64);
        const QPoint start = m_graph->value("Multiply", "a");
        QTest::mousePress(&m_graph->view(), Qt::LeftButton, {}, start);
        moveMouse(start + QPoint(40, 0));
        QCOMPARE(ball().red(), 89);
        for (const auto &[pixels, red] : {std::pair(60, 102), {100, 128}, {-200, 0}, {200, 191}}) {
            moveMouse(start + QPoint(pixels, 0));
            QCOMPARE_LE(std::abs(ball().red() - red), 1);
            QCOMPARE(viewport().statistics().programsBaked, 0);
        }
        QCOMPARE(history().count(), 1);
        QTest::mouseRelease(&m_graph->view(), Qt::LeftButton, {}, start + QPoint(200, 0));
        QVERIFY(m_graph->code().contains("0.75 * s.alpha") && !m_graph->code().contains("Tuned"));
        QCOMPARE(history().count(), 2);
        QCOMPARE(ball().red(), 191);

        QTest::mousePress(&m_graph->view(), Qt::LeftButton, {}, start);
        moveMouse(start - QPoint(50, 0));
        m_graph->press(Qt::Key_Escape);
        QTest::mouseRelease(&m_graph->view(), Qt::LeftButton, {}, start);
        QCOMPARE(ball().red(), 191);

        QTest::mouseClick(&m_graph->view(), Qt::LeftButton, {}, start);
        GraphDriver::answer("0,5");
        QVERIFY(m_graph->code().contains("0.5 * s.alpha"));
    }

    void aColourIsPickedOnItsNode()
    {
        startWith("float3 tint = float3(1, 0, 0); s.albedo = tint;");
        QTest::mouseClick(&m_graph->view(), Qt::LeftButton, {}, m_graph->value("tint", {}));
        auto &hex = m_editor->find<QLineEdit>("hex", QApplication::activePopupWidget());
        hex.setFocus();
        hex.selectAll();
        GraphDriver::answer("#00ff00");
        QTRY_VERIFY2(m_graph->code().contains("tint = float3(0.0, 1.0, 0)"), qPrintable(m_graph->code()));
        QCOMPARE(ball(), QColor(0, 255, 0));
    }

    void movingNodesCompilesNothingAndDrawsNoPictures()
    {
        startWith("s.albedo = abs(s.normal) * _Gain;", "Properties { _Gain (\"Gain\", Float) = 1 }\n");
        const auto &maker = m_editor->find<PictureMaker>({});
        QTRY_COMPARE(maker.pictures().size(), 2);
        const QSignalSpy drawn(&maker, &PictureMaker::drawn);
        ball();
        const QPoint before = m_graph->node("Absolute").position;
        const QPoint header = m_graph->header("Absolute");
        drag(m_graph->view(), header, header + QPoint(0, 85));
        QCOMPARE_GE((m_graph->node("Absolute").position - before).y(), 85);
        ball();
        QCOMPARE(viewport().statistics().programsBaked, 0);
        QTest::qWait(200);
        QCOMPARE(drawn.size(), 0);

        m_editor->document().set({Setting::Group::Property, m_editor->scene().materials[0].id, "_Gain"}, 0.0);
        QTRY_COMPARE(maker.pictures()[m_graph->idOf("Multiply")].pixel(32, 32), qRgb(0, 0, 0));
        m_graph->press(Qt::Key_H);
        QVERIFY(m_graph->node("Absolute").isFolded && !m_graph->node("Multiply").isFolded);
    }

    void anyWireIsShownOnTheModel()
    {
        startWith(
            "s.albedo = dim(s.alpha) * float3(1, 0, 0);",
            "float dim(float x) { return x * 0.2 + 0.2; }\n"
            "[Vertex] void f(inout Vertex v) { v.offset = (v.color.r - 0.4) * 0.01; }\n"
            "void lighting(Surface s, Light l, out float3 diffuse, out float3 specular) { diffuse = sqrt(l.color * 0.08); specular = 0; }\n"
            "[FinalColor] void g(Surface s, inout float4 color) { color.g = max(color.r * 10, 0.0); }\n");
        const auto greyShownBy = [this](const QString &word) {
            m_graph->select(word);
            m_graph->press(Qt::Key_M);
            const QColor shown = ball();
            return shown.red() == shown.blue() ? shown.red() : -1;
        };
        const QColor own = ball();
        QCOMPARE(greyShownBy("dim"), 102);
        m_graph->press(Qt::Key_Return);
        QCOMPARE(greyShownBy("Multiply"), 51);
        m_graph->showCanvas("Lighting");
        QCOMPARE(greyShownBy("Square root"), 51);
        m_graph->showCanvas("Vertex");
        QCOMPARE(greyShownBy("Subtract"), 153);
        m_graph->showCanvas("Final colour");
        QCOMPARE(greyShownBy("Multiply"), 204);
        m_graph->press(Qt::Key_M);
        QCOMPARE(ball(), own);
        QCOMPARE(history().count(), 1);
    }

    void aWireIsShownThoughOnlyCodeCallsItsFunction()
    {
        startWith("for (int i = 1; i <= 2; i++) if (s.alpha > 0) s.albedo.r = dim(i);",
                  "float dim(float x) { return x * 0.2 + 0.2; }\n");
        m_graph->view().state().show(*m_graph->canvas().graph->function("dim"));
        m_graph->select("Multiply");
        m_graph->press(Qt::Key_M);
        QCOMPARE(ball(), QColor(102, 102, 102));
    }

    void theKeyboardDoesItAll()
    {
        m_editor->action("newEmptyEffect").trigger();
        const qsizetype sceneNodes = m_editor->scene().nodes.size();
        m_graph->press(Qt::Key_Left);
        for (const auto &[key, text] : {std::pair(Qt::Key_1, "lerp"),
                                        {Qt::Key_3, "checker"},
                                        {Qt::Key_2, "4"},
                                        {Qt::Key_F2, "board"},
                                        {Qt::Key_Slash, "Four by four."},
                                        {Qt::Key_0, "alpha"}}) {
            m_graph->press(key);
            GraphDriver::answer(text);
        }
        QVERIFY(m_editor->bannerText().contains("opaque"));
        m_graph->press(Qt::Key_P);
        QVERIFY2(
            m_graph->code().contains(
                "    // Four by four.\n    float board = checkerPattern(s.uv, _BoardCount);\n    s.albedo = lerp(0.0, 1.0, board);\n    s.alpha = board;\n"),
            qPrintable(m_graph->code()));
        m_graph->press(Qt::Key_Right);
        QCOMPARE(m_graph->view().state().current(), m_graph->idOf("board"));
        m_graph->press(Qt::CTRL | Qt::Key_D);
        QVERIFY(m_graph->has("board2"));
        m_graph->press(Qt::Key_Delete);
        QVERIFY(!m_graph->has("board2") && m_graph->has("board"));
        QCOMPARE(m_editor->scene().nodes.size(), sceneNodes);
    }

    void nodesAreBoxedFramedFoldedAndPasted()
    {
        startWith("float k = sin(s.uv.x * 9); s.albedo = k;");
        const QPoint corner = m_graph->output("k") + QPoint(12, 100);
        drag(m_graph->view(), {2, 2}, corner);
        QCOMPARE(m_graph->view().state().selection().size(), 3);
        m_graph->press(QKeySequence::Copy);
        m_graph->press(Qt::Key_C);
        GraphDriver::answer("Stripes");
        const QPoint before = m_graph->node("k").position;
        const QPoint title = m_graph->view().toWidget(m_graph->canvas().frames[0].rect.topLeft() + QPoint(30, 10));
        drag(m_graph->view(), title, title + QPoint(0, 50));
        QCOMPARE_GT(m_graph->node("k").position.y(), before.y() + 40);

        m_graph->select("k");
        m_graph->select("Multiply", Qt::ShiftModifier);
        m_graph->press(Qt::CTRL | Qt::Key_G);
        GraphDriver::answer("stripes");
        QVERIFY2(m_graph->code().contains("float k = stripes(s.uv);"), qPrintable(m_graph->code()));
        m_graph->press(Qt::CTRL | Qt::SHIFT | Qt::Key_G);
        QVERIFY(!m_graph->code().contains("stripes"));

        m_graph->showCanvas("Vertex");
        m_graph->press(QKeySequence::Paste);
        QVERIFY2(m_graph->code().contains("float k = sin(v.uv.x * 9);"), qPrintable(m_graph->code()));
    }

    void aDoubleClickWithShiftRenamesThatNode()
    {
        startWith("s.albedo = abs(s.normal);");
        m_graph->select("Absolute");
        m_graph->select("Absolute", Qt::ShiftModifier);
        const QPoint point = m_graph->header("Absolute");
        QMouseEvent second(QEvent::MouseButtonDblClick, point, m_graph->view().mapToGlobal(point), Qt::LeftButton,
                           Qt::LeftButton, Qt::ShiftModifier);
        QCoreApplication::sendEvent(&m_graph->view(), &second);
        GraphDriver::answer("size");
        QVERIFY(m_graph->code().contains("float3 size = abs(s.normal);"));
    }

    void aBranchOpensAndEscapeGoesBack()
    {
        startWith(
            "if (s.alpha > 0) { s.albedo = abs(s.normal); }\n    for (int i = 0; i < 2; i++) s.alpha *= 0.5;");
        QTest::mouseDClick(&m_graph->view(), Qt::LeftButton, {}, m_graph->header("If"));
        QVERIFY(m_graph->has("Absolute"));
        m_graph->press(Qt::Key_Escape);
        QTest::mouseDClick(&m_graph->view(), Qt::LeftButton, {}, m_graph->header("Loop"));
        const auto &text = m_editor->find<CodeEditor>("codeEditor");
        QVERIFY(text.isVisible() && text.textCursor().block().text().contains("for ("));
    }
};

GLINT_TEST(GraphPanelTest)
#include "graph_panel_test.moc"
