#include "core/graph/edits/clipboard.h"
#include "core/graph/edits/constants.h"
#include "core/graph/edits/folding.h"
#include "core/graph/edits/wiring.h"
#include "tests/core/graph/graph_support.h"
#include "tests/support/suite.h"

using namespace glint;
using test::Board;
using test::surfaceWith;

/// Code in which moving a value could change what the effect does, or lose a comment.
class GraphHazardsTest : public QObject
{
    Q_OBJECT

private slots:
    void aClipStaysUnderItsCondition()
    {
        const QString cut = "float hole(float x) { clip(x); return 1; }\nfloat cut(float x) { return hole(x); }\n";
        const Board board = surfaceWith("s.albedo = s.uv.x > 2 ? cut(-1) : 0.5;", cut);
        QCOMPARE(board.nodes[board.output() - 1].kind, graph::Node::Kind::Code);

        Board other = surfaceWith("s.albedo = s.uv.x > 2 ? 1 : 0.5;", cut);
        other.add("cut", graph::LooseEnd{other.in("?", "then"), true});
        QCOMPARE(other.statements(), "float cutValue = cut(0.0);\ns.albedo = s.uv.x > 2 ? cutValue : 0.5;");
    }

    void aHiddenTypeIsNotGuessed()
    {
        for (const char *declaration :
             {"T c = s.normal;", "#if 1\nfloat3 c = s.normal;\n#else\nfloat c = 1;\n#endif"}) {
            const Board board =
                surfaceWith(QString(declaration) + "\ns.emission = c * 2 + 1;", "#define T float3\n");
            VERIFY_PROBLEM(renameNode(board, board.node("*"), "twice"), "hidden by a macro");
        }
    }

    void aDivisionStaysWholeOrNot()
    {
        const Board board =
            surfaceWith("int n = 7;\nfloat h = n / 2;\nfloat g = s.uv.x / 2;\ns.albedo = float3(h, g, f(3));",
                        "float f(int i) { return 1; }\nfloat f(float x) { return 2; }\n");
        QVERIFY(setConstant(board, board.in("h", "b"), {3})->graph->code().contains("h = n / 3;"));
        QVERIFY(link(board, {board.out("n"), board.in("g", "a")})->graph->code().contains("g = n / 2.0;"));
        for (const graph::Port input : {board.in("h", "b"), board.in("f", "i")})
            QVERIFY(test::isSameBehaviour(board.graph->text(), makeProperty(board, input)->graph->text()));
    }

    void pastedNodesKeepTheirOwnDefinitions()
    {
        const QString function = "float f(float x) { return x * G; }\n";
        const Board source = surfaceWith("float a = f(1);", "static const float G = 2;\n" + function);
        Board target = surfaceWith("", "static const float G = 9;\n" + function);
        target.take(paste(target, copyNodes(source, {source.node("a")})->effect, {}));
        QVERIFY2(target.statements() == "float a = f2(1);"
                     && target.graph->code().contains("float f2(float x) { return x * G2; }"),
                 qPrintable(target.graph->code()));

        const Board torn =
            surfaceWith("float a = f(1);", "#if 1\n#define G 2.0\n#else\n#define G 9.0\n#endif\n" + function);
        VERIFY_PROBLEM(paste(target, copyNodes(torn, {torn.node("a")})->effect, {}), "more than once");
    }

    void unfoldingKeepsArgumentsApartAndCommentsWhole()
    {
        Board board = surfaceWith(
            "// why\nh(s, s.alpha); // tail",
            "// Heading.\nvoid h(inout Surface t, float a) { // opening\n    for (int i = 0; i < 2; i++) { t.alpha += a; }\n    // closing\n}\n");
        const QString before = board.graph->text();
        board.take(unfold(board, board.node("h")));
        QVERIFY2(test::isSameBehaviour(before, board.graph->text()), qPrintable(board.graph->code()));
        QCOMPARE(board.graph->code().count("//"), before.count("//"));

        const Board hidden =
            surfaceWith("float a = 1;\ns.alpha = g(s.uv.x);",
                        "#define TWICE (a * 2.0)\nfloat g(float a) { float r = TWICE; return r; }\n");
        VERIFY_PROBLEM(unfold(hidden, hidden.node("g")), "macro");
    }

    void aWireGoesInBeforeTheReturn()
    {
        Board board("void surface(inout Surface s) {\n    if (s.alpha > 0.5) {\n        return;\n    }\n}\n",
                    "surface/1");
        board.add("Normal", graph::LooseEnd{board.in("output", "Emission"), true});
        QVERIFY2(board.graph->code().contains("        s.emission = s.normal;\n        return;"),
                 qPrintable(board.graph->code()));
    }

    void noCommentIsLost()
    {
        Board board = surfaceWith("float a = s.uv.x, b = a + 1.0; // mine",
                                  "// @graphics by someone\n// @graph of a curve\n");
        board.take(commentOn(board, board.node("b"), "mine, too"));
        QCOMPARE(board.statements(), "float a = s.uv.x;\n// mine, too\nfloat b = a + 1.0;");
        QVERIFY(board.graph->code().startsWith("// @graphics by someone\n// @graph of a curve\n"));

        Board tight("void surface(inout Surface s) { s.alpha = 1; // c\n s.emission = sin(s.uv.x); }", "surface");
        tight.take(removeNodes(tight, {tight.node("sin")}));
        QVERIFY(tight.graph->code().contains("// c\n"));
    }
};

GLINT_TEST(GraphHazardsTest)
#include "graph_hazards_test.moc"
